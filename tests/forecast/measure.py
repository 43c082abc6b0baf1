"""Fit the game model and measure it: `python -m tests.forecast.measure [FOLDER of Titled Tuesdays]`.

Every score is for an event that was left out of the fit.
"""

import statistics
import sys
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np

from engine.evaluation import evaluate
from engine.forecast.model import DEFAULT, GameModel
from engine.forecast.odds import odds
from engine.formats.read import read_path
from engine.results import Game, Player, Results
from engine.rules.loader import load_rules
from engine.scenarios.changes import Rewind, set_result
from engine.scenarios.effects import effects
from engine.scenarios.scenario import play
from tests.conftest import REAL

RESULTS = ("1-0", "1/2-1/2", "0-1")


def real_events(folder):
    reports = []
    for path in sorted(folder.glob("*.games.csv")):
        games, players = (read_path(each)[0].results for each in (path, str(path).replace(".games.", ".players.")))
        reports.append(evaluate(load_rules("titled-tuesday"), games + players))
    return reports


def rated_games(report):
    """White's lead in rating and the result, for each game whose players both have a tag from an earlier one."""
    before, rows = {}, []
    for game in sorted(report.results.games, key=lambda game: game.round):
        if before.get(game.white) and before.get(game.black) and game.result in RESULTS:
            rows.append((before[game.white] - before[game.black], RESULTS.index(game.result)))
        before |= {game.white: game.white_elo, game.black: game.black_elo}
    return np.array(rows)


def log_loss(model, games):
    return float(-np.log(np.choose(games[:, 1], model.at_lead(games[:, 0]))).mean())


def fit(games):
    """Maximum likelihood by Newton's method: the model is a softmax that is linear in these three weights."""
    rows, counts = np.unique(games, axis=0, return_counts=True)
    half, zero = np.stack([rows[:, 0] / 800, np.full(len(rows), 0.5), np.zeros(len(rows))], axis=1), np.zeros(len(rows))
    features = np.stack([half, np.stack([zero, zero, zero + 1], axis=1), -half], axis=1)
    weights = np.zeros(3)
    for _ in range(10):
        chances = np.exp(features @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        centred = features - np.einsum("gr,grf->gf", chances, features)[:, None]
        slope = counts @ centred[np.arange(len(rows)), rows[:, 1]]
        weights += np.linalg.solve(np.einsum("gr,grf,grh->fh", counts[:, None] * chances, centred, centred), slope)
    draw = np.exp(weights[2])
    return GameModel(
        float(400 * np.log(10) / weights[0]), float(400 * weights[1] / weights[0]), float(draw / (2 + draw))
    )


def held_out(games):
    """For each event's games, the model fitted on all the other events."""
    return [fit(np.concatenate(games[:at] + games[at + 1 :])) for at in range(len(games))]


def top_five_errors(report, model):
    """The squared error of each contender's chance of a top-five finish, as the last round is paired."""
    found = odds(play(report, [Rewind("swiss")]).report, model=model)
    return [(each.paid_place - (report.stage().row(each.player).place <= 5)) ** 2 for each in found.players]


def last_round(size=800, seed=0):
    """An invented Titled Tuesday with its last round just paired."""
    random = Random(seed)
    rating = {f"P{at}": round(random.gauss(2500, 220)) for at in range(size)}
    score, games = dict.fromkeys(rating, 0), []
    for number in range(1, 12):
        order = sorted(rating, key=lambda name: (-score[name], random.random()))
        for white, black in zip(order[::2], order[1::2], strict=True):
            (at,) = random.choices(range(3), DEFAULT.chances(rating[white], rating[black]))
            games.append(Game(white, black, RESULTS[at] if number < 11 else "*", number))
            score[white], score[black] = score[white] + 2 - at, score[black] + at
    players = (Player(name, rating=each) for name, each in rating.items())
    return evaluate(load_rules("titled-tuesday"), Results.of(*games, *players))


def seconds(work):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main(folder):
    report = last_round()
    change = set_result(report, "swiss", report.stage().table.open[0], "1-0")
    print(f"10,000 simulations, 800 players, with bounds and swings: {seconds(lambda: odds(report)):.2f} s")
    print(f"One changed result and its effects, 800 players: {seconds(lambda: effects(play(report, [change]))):.2f} s")
    if not (reports := real_events(folder)):
        sys.exit(f"{folder} holds no *.games.csv files, so the model cannot be fitted.")
    games = [rated_games(report) for report in reports]
    every, models = np.concatenate(games), held_out(games)
    print(f"{len(reports)} events, {len(every):,} games, {np.mean(every[:, 1] == 1):.1%} drawn: {fit(every)}")
    losses = list(map(log_loss, models, games))
    mean = np.average(losses, weights=list(map(len, games)))
    print(f"Log loss: {mean:.3f} (worst event {max(losses):.3f}; equal chances {np.log(3):.3f})")
    equal = SimpleNamespace(chances=lambda white, black: (1 / 3,) * 3)
    for name, used in (("the model", models), ("equal chances in every game", [equal] * len(models))):
        errors = list(map(top_five_errors, reports, used))
        print(f"Brier score for the top five, {name}: {np.concatenate(errors).mean():.4f}")
    flat = sum(5 * (1 - 5 / len(each)) for each in errors) / sum(map(len, errors))
    print(f"Brier score, equal chances for each of the {sum(map(len, errors))} contenders: {flat:.4f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else REAL / "titled-tuesday-2023")
