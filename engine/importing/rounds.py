"""Which round a published table follows, and which round some pairings are for."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from statistics import mean

from ..facts.snapshots import Snapshot, gains, most_have_scored
from ..formats.reading import Reading
from ..results import Results, Standing
from ..stages.report import StageReport

#: In real Titled Tuesdays, the top ten's opponents have about this share of the points on offer.
_OPPONENTS_SHARE = 0.66
#: And the leader has about this share, once nobody is left on a perfect score.
_LEADERS_SHARE = 0.87
_TOP = 25


def possible_rounds(rows: Sequence[Standing], stage: StageReport) -> range:
    """The rounds that a table of a Swiss or a round robin can follow. There are none if its scores are too high."""
    return range(max(1, ceil(max(row.score for row in rows) / _win(stage))), stage.setting.rounds + 1)


def likely_round(rows: Sequence[Standing], stage: StageReport) -> int:
    """A guess, for the user to confirm. It is one of the `possible_rounds`, which must not be empty."""
    rounds, win = possible_rounds(rows, stage), _win(stage)
    earlier = [table for table in stage.setting.snapshots if table.after_round]
    if midway := _round_in_play(stage):  # its table holds an unknown part of that round
        earlier = [earlier[-1]._replace(after_round=midway - 1), *earlier[:-1]]
    guess = next(filter(None, (_since(table, rows, win) for table in reversed(earlier))), None)
    guess = guess and max(guess, midway)
    if stage.stage.format == "round_robin" and len(rows) >= stage.stage.size:
        guess = guess or round(sum(row.score for row in rows) / win / (len(rows) // 2))
    guess = guess or _by_buchholz(rows, stage, rounds) or int(max(row.score for row in rows) / win / _LEADERS_SHARE)
    return min(max(guess, rounds[0]), rounds[-1])


def seems_in_play(rows: Sequence[Standing], stage: StageReport, number: int) -> bool:
    """Whether a table seems to be from the middle of this round. In a whole one, most of those at the top score."""
    before = next((table.rows for table in stage.setting.snapshots if table.after_round == number - 1), ())
    gained = gains(before, sorted(rows, key=lambda row: row.rank)[:_TOP])
    return number == _round_in_play(stage) or not most_have_scored(gained)


def _round_in_play(stage: StageReport) -> int:
    """That of the latest table, if it is from the middle of it."""
    running = stage.as_published and stage.setting.facts.plan.state == "running"
    return max((table.after_round or 0 for table in stage.setting.snapshots if running), default=0)


def _since(table: Snapshot, rows: Sequence[Standing], win: float) -> int | None:
    """Someone at the top wins every game between two tables."""
    gained = gains(table.rows, rows)
    if not gained or min(gained) < 0 or table.after_round is None:
        return None
    return table.after_round + ceil(max(gained) / win)


def _by_buchholz(rows: Sequence[Standing], stage: StageReport, rounds: range) -> int | None:
    """The opponents' scores grow with the square of the rounds, so they tell neighbouring rounds apart."""
    first = [each.id for each in stage.stage.chosen_tiebreaks[:1]]
    values = [row.tie_break for row in sorted(rows, key=lambda row: row.rank)[:10] if row.tie_break is not None]
    if not values or first not in (["buchholz"], ["buchholz_cut1"]):
        return None
    cut, seen = first == ["buchholz_cut1"], mean(values) / _win(stage)
    return min(rounds, key=lambda number: abs(_OPPONENTS_SHARE * number * (number - cut) - seen))


def _win(stage: StageReport) -> float:
    rules = stage.stage
    assert rules.format == "swiss" or rules.format == "round_robin"
    return rules.scoring.most


def after_round(reading: Reading, number: int) -> Reading:
    """The reading with its standings as those after this round, whatever the file said."""
    rows = tuple(row._replace(after_round=number) for row in reading.results.standings)
    return with_standings(reading, rows)


def with_standings(reading: Reading, rows: tuple[Standing, ...]) -> Reading:
    """The reading with a new version of each of its rows."""
    if rows == reading.results.standings:
        return reading
    changed = zip(rows, reading.results.standings, strict=True)
    return reading.with_results(replace(reading.results, standings=rows), changed)


def lack_rounds(results: Results) -> bool:
    """Whether the games are one round's pairings that nothing places: no round, no time, and nobody twice."""
    names = [name for game in results.games for name in game.players if name]
    bare = not any(game.round or game.start_time or game.end_time for game in results.games)
    return bool(names) and bare and len(set(names)) == len(names)


def in_round(reading: Reading, number: int) -> Reading:
    games = tuple(game._replace(round=number) for game in reading.results.games)
    return reading.with_results(replace(reading.results, games=games), zip(games, reading.results.games, strict=True))
