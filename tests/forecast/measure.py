"""Fit the game model and measure it: `python -m tests.forecast.measure [FOLDER of Titled Tuesdays]`.

The scores of games and of the last round are for an event that was left out of the fit.
"""

import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from engine.evaluation import evaluate
from engine.facts.dates import date_in
from engine.forecast.forecast import Forecast
from engine.forecast.model import DEFAULT, GameModel
from engine.forecast.next_round import likely_pairings
from engine.forecast.odds import odds, odds_so_far
from engine.forecast.scores import score_chances
from engine.rules.loader import load_rules
from engine.scenarios.changes import Rewind, RewindTo
from engine.scenarios.scenario import play
from engine.sources.inputs import read_results
from tests.conftest import REAL

ROUNDS = range(6, 11)
RESULTS = ("1-0", "1/2-1/2", "0-1")


def real_events(folder):
    """Each from its games, and from its players table or else its published standings."""
    files = (folder.glob(f"{path.name.partition('.')[0]}.*") for path in sorted(folder.glob("*.games.csv")))
    own = ([path for path in paths if path.suffix != ".pgn"] for paths in files)
    chosen = ([path for path in paths if path.suffix == ".csv" or len(paths) == 2] for paths in own)
    return [evaluate(load_rules("titled-tuesday"), read_results(*sorted(paths))) for paths in chosen]


def of_leaders(report, game):
    table = report.stage().table
    before = (table.score_before(report.roster.spelling(player), game.round) for player in game.players)
    return game.round >= 7 and min(before) >= 0.8 * 2 * (game.round - 1)


def rated_games(report, wanted=lambda report, game: True):
    """White's lead in rating and the result, for each game whose players both have a tag from an earlier one."""
    before, rows = {}, []
    for game in sorted(report.results.games, key=lambda game: game.round):
        if before.get(game.white) and before.get(game.black) and game.result in RESULTS and wanted(report, game):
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
    """The Brier score for a top-five finish, as the last round is paired."""
    found = odds(play(report, [Rewind("swiss")]).report, model=model, with_swings=False)
    return brier((each.paid_place, report.stage().row(each.player).place <= 5) for each in found.players)


def cut(report, number):
    """The event as it stood when that round ended."""
    return play(report, [RewindTo("swiss", number)]).report


class Scored(NamedTuple):
    """One event's forecast from one round, beside what came of it."""

    top_five: list  # each listed player's chance, and whether it happened
    first: list
    opponents: list  # for each of the top 20 who played the next round: the likeliest one's chance, and whether it was
    broken: list  # those who finished outside their bounds
    needed: list  # for each player who finished on a score that might pay: that score's share, and whether it did


def scored(report, number, simulations=10_000):
    then, final = cut(report, number), report.stage()
    forecast = Forecast(then, simulations=simulations).complete()
    found, coming = odds_so_far(forecast), likely_pairings(forecast)
    places = {row.player: row.place for row in final.rows}
    unlisted = [name for name in places if places[name] <= 5 and name not in found.any_prize]
    real = {row.player: final.table.cards[row.player].get(number + 1) for row in then.stage().rows[:20]}
    likeliest = {name: (coming.opponents.get(name) or [("", 0)])[0] for name, line in real.items() if line}
    shares = {score: share for score, share in score_chances(forecast, "prize") if 0.02 < share < 0.98}
    return Scored(
        [(each.paid_place, places[each.player] <= 5) for each in found.players] + [(0, True)] * len(unlisted),
        [(each.first, places[each.player] == 1) for each in found.players],
        [(chance, name == real[player].opponent) for player, (name, chance) in likeliest.items()],
        [each.player for each in found.players if not each.best_place <= places[each.player] <= each.worst_place]
        + unlisted,
        [(shares[row.points], row.place <= 5) for row in final.rows if row.points in shares],
    )


def brier(pairs):
    """Summed over an event's players, so that it does not depend on how many are listed."""
    return sum((chance - happened) ** 2 for chance, happened in pairs)


def calibration(title, pairs, edges):
    print(f"\n| {title} | Cases | Mean chance given | Happened |\n|---|---|---|---|")
    for low, high in pairwise(edges):
        if own := [pair for pair in pairs if low <= pair[0] < high or pair[0] == high == 1]:
            said, happened = np.mean(own, axis=0)
            print(f"| {low:.0%} to {high:.0%} | {len(own):,} | {said:.1%} | {happened:.1%} |")


def from_any_round(reports):
    found = {number: [scored(report, number) for report in reports] for number in ROUNDS}
    print("\n| After round | Next opponent | Brier, top five | Brier, first | Bounds broken |\n|---|---|---|---|---|")
    for number, own in found.items():
        right = np.mean([hit for each in own for _, hit in each.opponents])
        five, first = (np.mean([brier(each[at]) for each in own]) for at in (0, 1))
        print(f"| {number} | {right:.1%} | {five:.3f} | {first:.3f} | {sum(len(each.broken) for each in own)} |")
    for number in range(1, ROUNDS.start):
        said, right = np.mean([each for report in reports for each in scored(report, number, 500).opponents], axis=0)
        print(f"After round {number}, the likeliest opponent is given {said:.0%} and is right {right:.0%} of the time.")
    every = [each for own in found.values() for each in own]
    for title, at, edges in (
        ("Top five", 0, (0, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1)),
        ("Likeliest next opponent", 2, (0, 0.7, 0.85, 0.95, 1)),
        ("A score pays", 4, (0, 0.2, 0.5, 0.8, 1)),
    ):
        calibration(title, [pair for each in every for pair in each[at]], edges)


def season(folder):
    """The Titled Cup's open top ten, from the end of each month from March to November."""
    results = read_results(*sorted(folder.glob("*.json")))
    rules, pairs = load_rules("titled-cup"), []
    top = {row.player for row in evaluate(rules, results).stage().rows[:10]}
    for month in range(3, 12):
        events = {name for name in {row.event for row in results.standings} if date_in(name).month <= month}
        so_far = replace(results, standings=tuple(row for row in results.standings if row.event in events))
        pairs += [(sum(each.places[:10]), each.player in top) for each in odds(evaluate(rules, so_far)).players]
    calibration("The Cup's top ten", [(min(1, said), did) for said, did in pairs], (0, 0.01, 0.1, 0.5, 0.9, 0.99, 1))


def main(folder):
    if not (reports := real_events(folder)):
        sys.exit(f"{folder} holds no *.games.csv files, so the model cannot be fitted.")
    games = [rated_games(report) for report in reports]
    every, models = np.concatenate(games), held_out(games) if games[1:] else [DEFAULT]
    print(f"{len(reports)} events, {len(every):,} games, {np.mean(every[:, 1] == 1):.1%} drawn: {fit(every)}")
    leaders = np.concatenate([rated_games(report, of_leaders) for report in reports])
    print(f"Between leaders from round 7, {len(leaders):,} games: {fit(leaders)}")
    losses = list(map(log_loss, models, games))
    mean = np.average(losses, weights=list(map(len, games)))
    print(f"Log loss: {mean:.3f} (worst event {max(losses):.3f}; equal chances {np.log(3):.3f})")
    equal = SimpleNamespace(chances=lambda white, black: (1 / 3,) * 3)
    for name, used in (("the model", models), ("equal chances in every game", [equal] * len(models))):
        errors = list(map(top_five_errors, reports, used))
        print(f"Brier score for the top five as the last round is paired, {name}: {np.mean(errors):.3f}")
    from_any_round(reports)
    if (cup := folder.parent / "titled-tuesday-2024").exists():
        season(cup)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else REAL / "titled-tuesday-2023")
