"""The games and matches between others that move one player's chance most."""

from collections.abc import Iterator, Sequence

import numpy as np

from .. import words
from .forecast import Forecast
from .rewards import Aim
from .simulation.simulator import Contest

_SIFTED, _SHOWN = 8, 3  # how many of each kind get a close look, and how many are named
_LEAST = 0.005  # a smaller effect on the chance is not worth a sentence
_BEYOND_LUCK = 4  # standard errors, since hundreds of games are looked at


def other_games(forecast: Forecast, player: str, aim: Aim) -> Iterator[str]:
    """The games of rivals that matter most, then those that only move a tiebreak."""
    contests = [each for each in forecast.event.own.contests if player not in each.players]
    if not contests or player not in forecast.event.people:
        return
    hopeful = {player, *forecast.winners()}
    find = _tried if forecast.event.own.steady else _observed
    found = sorted(
        find(forecast, contests, player, aim), key=lambda each: min(each[1].values()) - max(each[1].values())
    )
    for far in (False, True):
        for contest, chances in [each for each in found if hopeful.isdisjoint(each[0].players) == far][:_SHOWN]:
            if max(chances.values()) - min(chances.values()) >= _LEAST:
                why = _tiebreak(forecast, contest, [player, *forecast.winners()]) if far else ""
                yield f"{_sentence(contest, chances)} {why}".strip()


def _tried(
    forecast: Forecast, contests: Sequence[Contest], player: str, aim: Aim
) -> Iterator[tuple[Contest, dict[int, float]]]:
    """Each outcome is forced in the same samples: in a few for every contest, then in more for the likeliest."""
    hopeful = {player, *forecast.winners()}
    near, at = forecast.event.narrowed(forecast.finish, hopeful), forecast.event.people[player]

    def chances(some: Sequence[Contest], outcomes: Sequence[int], width: int) -> list[dict[int, float]]:
        worths = near.forced(forecast.samples, width, [(each.row or 0, halves) for each in some for halves in outcomes])
        return [{halves: float(next(worths).aims[aim][at]) for halves in outcomes} for _ in some]

    contests, met = [each for each in contests if near.own.moved_by(each)], _opponents(forecast, player)
    sifted = chances(contests, (2, 0), max(20, min(1000, 15_000 // max(1, len(contests)))))
    swing = {contest: abs(own[2] - own[0]) for contest, own in zip(contests, sifted, strict=True)}
    ranked = sorted(contests, key=lambda contest: (-swing[contest], met.isdisjoint(contest.players)))
    for far in (False, True):
        close = [contest for contest in ranked if hopeful.isdisjoint(contest.players) == far][:_SIFTED]
        yield from zip(close, chances(close, (2, 0) if forecast.stage.draw else (2, 1, 0), 1000), strict=True)


def _observed(
    forecast: Forecast, contests: Sequence[Contest], player: str, aim: Aim
) -> Iterator[tuple[Contest, dict[int, float]]]:
    """Where a result changes the pairings to come, the samples are sorted by it. Only a clear difference counts."""
    batches = list(forecast.batches)
    got = forecast.worth([player], batches).aims[aim][0].astype(np.float32)
    outcomes = np.hstack([each.outcomes for each in batches])
    counts = np.array([(outcomes == halves).sum(axis=1) for halves in (0, 2)]).clip(1)
    means = np.array([(outcomes == halves) @ got for halves in (0, 2)]) / counts
    clear = np.abs(means[1] - means[0]) > _BEYOND_LUCK * got.std() * np.sqrt((1 / counts).sum(axis=0))
    for contest in (each for each in contests if each.row is not None and clear[each.row]):
        yield contest, dict(zip((0, 2), means[:, contest.row].tolist(), strict=True))


def _opponents(forecast: Forecast, player: str) -> set[str]:
    table = forecast.stage.table
    if not table:
        return set()
    waiting = (game.opponent_of(player) for game in table.open if player in game.players)
    return {*waiting, *(line.opponent for line in table.cards[player].values())}


def _sentence(contest: Contest, chances: dict[int, float]) -> str:
    names = {2: f"a win for {contest.white}", 1: "a draw", 0: f"a win for {contest.black}"}
    best, worst = (pick(chances, key=chances.__getitem__) for pick in (max, min))
    game = f"{contest.white}–{contest.black}" if contest.game else f"{contest.white} v {contest.black}"
    gain = words.count(max(1, round(100 * (chances[best] - chances[worst]))), "percentage point")
    board = f"Board {contest.board}, " if contest.board else ""
    return f"{board}{game}: {names[best]} helps most, by about {gain} over {names[worst]}."


def _tiebreak(forecast: Forecast, contest: Contest, players: Sequence[str]) -> str:
    """Whose tiebreak a game moves, from the first of these who has played someone in it."""
    stage = forecast.stage
    moved = (each.words.name for each in stage.stage.chosen_tiebreaks if stage.table and each.moved_by == "opponents")
    if tiebreak := next(moved, ""):
        for name in filter(stage.index.__contains__, players):
            if met := [each for each in contest.players if each in _opponents(forecast, name)]:
                return f"It moves {name}'s {tiebreak}, since {name} played {words.listing(met)}."
    return ""
