"""Our figures for each player of a stage, in the terms that published standings use."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..ranking.rank import Step
from ..results import Game, Standing
from ..stages.report import StageReport

_ROUNDING = Fraction(1, 100)  # what a published tiebreak may have lost


class Tally(NamedTuple):
    score: Fraction | None
    tiebreak: Fraction | None
    games: Sequence[Game]  # finished, against an opponent
    wins: int  # byes included
    draws: int
    byes: int
    bye_worth: Fraction

    def same_tiebreak(self, row: Standing) -> bool:
        published = exact(row.tie_break)
        if self.tiebreak is None or published is None:
            return False
        return self.tiebreak == published or abs(self.tiebreak - published) <= _ROUNDING


@lru_cache(maxsize=4096)  # few figures come many times
def exact(published: float | None) -> Fraction | None:
    return None if published is None else Fraction(str(published))


def published_tiebreak(own: StageReport) -> Step | None:
    """The one that standings print: a table's first, if each player has a value of their own."""
    first = own.tiebreaks[0] if own.table and own.tiebreaks else None
    return first if first and first.own else None


def tallies(own: StageReport) -> dict[str, Tally]:
    step, found = published_tiebreak(own), {}
    table = own.table
    worth = Fraction(table.bye, table.unit) if table else Fraction()
    for row in own.rows:
        games = own.games_of(row.player)
        halves = [game.halves_of(row.player) for game in games]
        byes = table.totals[row.player].full_byes if table else 0
        value = own.ranking.value(step, row.player) if step else None
        tiebreak = Fraction(value, step.unit) if step and isinstance(value, int | Fraction) else None
        found[row.player] = Tally(row.points, tiebreak, games, halves.count(2) + byes, halves.count(1), byes, worth)
    return found
