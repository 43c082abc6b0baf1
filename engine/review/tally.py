"""Our figures for each player of a stage, in the terms that published standings use."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..ranking.rank import Step
from ..results import HALVES, Game, Standing
from ..stages.arena import ArenaReport, score
from ..stages.report import StageReport
from ..stages.round_robin import RoundRobinReport
from ..stages.swiss import SwissReport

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
        return self.tiebreak is not None and published is not None and abs(self.tiebreak - published) <= _ROUNDING


def exact(published: float | None) -> Fraction | None:
    return None if published is None else Fraction(str(published))


def published_tiebreak(own: StageReport) -> Step | None:
    """The one that standings print: a table's first, if each player has a value of their own."""
    first = own.tiebreaks[0] if isinstance(own, SwissReport | RoundRobinReport) and own.tiebreaks else None
    return first if first and first.own else None


def tallies(own: StageReport) -> dict[str, Tally]:
    step, found = published_tiebreak(own), {}
    table = own.table if isinstance(own, SwissReport | RoundRobinReport) else None
    worth = Fraction(table.bye, table.unit) if table else Fraction()
    for row in own.rows:
        games = _games(own, row.player)
        halves = [_halves(game, row.player) for game in games]
        byes = table.full_byes(row.player) if table else 0
        value = own.ranking.value(step, row.player) if step else None
        tiebreak = Fraction(value, step.unit) if step and isinstance(value, int | Fraction) else None
        found[row.player] = Tally(row.points, tiebreak, games, halves.count(2) + byes, halves.count(1), byes, worth)
    return found


def score_with(own: StageReport, player: str, game: Game, changed: Game) -> Fraction | None:
    """What the player would have scored, had one game ended otherwise."""
    if isinstance(own, ArenaReport):
        halves = [_halves(changed if each is game else each, player) for each in own.games[player]]
        return Fraction(
            sum(each.points for each in score(halves, own.stage, own.setting.rules.rulings.draw_ends_streak))
        )
    if isinstance(own, SwissReport | RoundRobinReport):
        table = own.table
        gain = table.worth[_halves(changed, player)] - table.worth[_halves(game, player)]
        return Fraction(table.scores[player] + gain, table.unit)
    return None


def _games(own: StageReport, player: str) -> Sequence[Game]:
    if isinstance(own, SwissReport | RoundRobinReport):
        return [line[3] for _, line in sorted(own.table.cards[player].items()) if line[0] and line[3]]
    if isinstance(own, ArenaReport):
        return own.games[player]
    return [each.game for match in own.matches if player in match.players for each in match.games if each.halves]


def _halves(game: Game, player: str) -> int:
    return HALVES[game.result][game.black == player]
