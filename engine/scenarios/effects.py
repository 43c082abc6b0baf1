"""Who gains and who loses by a scenario, and why."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from .. import words
from ..report import Report
from ..rules.figures import Amount
from ..stages.report import StageReport
from .changes import Change, Rewind, SetResult, SetWinner, describe_change
from .scenario import Scenario

_NOWHERE = 10**9


class Effect(NamedTuple):
    """Places are in one stage, and None for a player without one. Money is over the whole event.

    So are seats: those lost and those won, or where none differ, the last one that the player holds.
    """

    player: str
    place_before: int | None
    place_after: int | None
    money_before: Amount
    money_after: Amount
    seat_before: str
    seat_after: str
    reason: str  # a clause
    sentence: str = ""  # the same to stand alone

    @property
    def gain(self) -> Decimal | None:
        """Money gained or lost; None if either amount is unknown."""
        before, after = self.money_before.value, self.money_after.value
        return None if before is None or after is None else after - before


def effects(scenario: Scenario, stage: str | None = None) -> list[Effect]:
    """Everyone whose place, prizes or seats differ: first by money and seats, then from the top of the table down."""
    before, after = scenario.before, scenario.report
    if before is after:
        return []
    was, now = before.stage(stage), after.stage(stage)
    reasons, found = _Reasons(scenario, was, now), list[tuple[tuple[bool, Decimal, int], Effect]]()
    old_seats, new_seats, old_prizes, new_prizes = _seats(before), _seats(after), _prizes(before), _prizes(after)
    for player in dict.fromkeys([*now.index, *was.index, *new_prizes, *old_prizes, *new_seats, *old_seats]):
        old, new = _place(was, player), _place(now, player)
        ours, theirs = old_seats.get(player, []), new_seats.get(player, [])
        matters = ours != theirs or old_prizes.get(player) != new_prizes.get(player)
        if matters or old != new:
            lost, won = [seat for seat in ours if seat not in theirs], [seat for seat in theirs if seat not in ours]
            seats = (lost, won) if ours != theirs else (ours[-1:], theirs[-1:])
            money = before.winnings(player), after.winnings(player)
            why, (gave, took) = reasons.of(player), map(", ".join, seats)
            effect = Effect(player, old, new, *money, gave, took, why.text, why.sentence)
            order = not matters, -abs(effect.gain or Decimal(0)), min(old or _NOWHERE, new or _NOWHERE)
            found.append((order, effect))
    return [effect for _, effect in sorted(found, key=lambda each: each[0])]


def between(before: Report, after: Report, stage: str | None = None) -> list[Effect]:
    """The same for any two reports with the same stages, such as one event under two sets of rules."""
    return effects(Scenario(after, before, (), ()), stage)


def _place(stage: StageReport, player: str) -> int | None:
    row = stage.row(player)
    return row.place if row else None


def _seats(report: Report) -> dict[str, list[str]]:
    seats: dict[str, list[str]] = {}
    for stage in report.stages.values():
        for each in stage.qualified:
            seats.setdefault(each.player, []).append(each.to)
    return seats


def _prizes(report: Report) -> dict[str, list[tuple[str, Decimal | str]]]:
    """Each player's prizes, by amount, or by name where the amount is unknown."""
    prizes: dict[str, list[tuple[str, Decimal | str]]] = {}
    for each in report.payouts.paid:
        prizes.setdefault(each.player, []).append((each.table.key, each.prize if each.amount is None else each.amount))
    return prizes


def _named(change: Change) -> tuple[str, ...]:
    if isinstance(change, SetResult):
        return change.white, change.black
    if isinstance(change, SetWinner):
        return change.winner, change.loser
    return () if isinstance(change, Rewind) else (change.player,)


class _Clause(NamedTuple):
    text: str
    named: bool = False  # it opens with a player's name, whose case must stay as it is

    @property
    def sentence(self) -> str:
        return self.text if self.named else words.sentence(self.text)


class _Reasons:
    def __init__(self, scenario: Scenario, was: StageReport, now: StageReport) -> None:
        self.scenario, self.was, self.now = scenario, was, now
        self.changes = [change for change in scenario.kept if not isinstance(change, Rewind)]
        self.own: dict[str, list[Change]] = {}
        for change in self.changes:
            for player in _named(change):
                self.own.setdefault(player, []).append(change)
        self._boards = cache(was.boards)

    def of(self, player: str) -> _Clause:
        """The player's own cause, else that of whoever changed places with them."""
        if cause := self._own(player, here=True):
            return _Clause(cause, named=True)
        crossed = [] if self.now.draw else self._crossed(player)
        for other, passed in crossed:
            how = f"{'passed by' if passed else 'moves above'} {other}"
            if not self.changes:
                return _Clause(self.now.verdict(player, other), named=True) if other in self.now.index else _Clause(how)
            if cause := self._own(other, here=True):
                return _Clause(f"{how}, as {cause}")
            if moved := self._tiebreak(player, rises=not passed):
                return moved
            if moved := self._tiebreak(other, rises=passed):
                return _Clause(f"{how}, as {moved.text}")
        if cause := self._own(player, here=False):
            return _Clause(cause, named=True)
        for match in self.scenario.set_aside:
            if player in match.players:
                return _Clause(f"{' v '.join(match.names)} ({match.round.lower()}) no longer takes place", named=True)
        if len(self.changes) == 1:
            return _Clause(f"follows when {describe_change(self.changes[0])}")
        return _Clause("follows from the other changes" if self.changes else "")

    def _crossed(self, player: str) -> Iterator[tuple[str, bool]]:
        """Those now on the other side of the player, nearest first, and whether they went past."""
        old, new = self.was.row(player), self.now.row(player)
        if not (old and new and old.place and new.place) or (old.place, old.span) == (new.place, new.span):
            return
        rose = (new.place, new.span) < (old.place, old.span)
        (lower, row), (higher, top) = ((self.was, old), (self.now, new))[:: 1 if rose else -1]
        for other in reversed(lower.rows[: (row.place or 0) + row.span - 1]):
            gap = (_place(higher, other.player) or _NOWHERE) - (top.place or 0)
            if other.player != player and gap >= (other.place == row.place):
                yield other.player, not rose

    def _own(self, player: str, here: bool) -> str:
        """The changes that name the player, in this stage or in the others."""
        own = (change for change in self.own.get(player, ()) if (change.stage == self.now.stage.id) == here)
        return words.listing(map(describe_change, own), 3)

    def _tiebreak(self, player: str, rises: bool) -> _Clause | None:
        """How games between others moved the first of the player's tiebreaks to move, if it went that way."""
        was, now = self.was, self.now
        if not (was.table and now.table and player in was.index and player in now.index):
            return None
        met = (line.opponent for line in now.table.cards[player].values() if line.opponent)
        moved = [name for name in met if now.table.scores[name] != was.table.scores.get(name)]
        changes = dict.fromkeys(change for name in moved for change in self.own.get(name, ()))
        games = [change for change in changes if isinstance(change, SetResult) and change.stage == now.stage.id]
        for earlier, later in zip(was.tiebreaks, now.tiebreaks, strict=False) if games else ():
            old, new = (step.own(player) if step.own else None for step in (earlier, later))
            if isinstance(old, int) and isinstance(new, int) and old != new:
                verb = words.noun(len(games), "lifts", "lift") if rises else words.noun(len(games), "lowers", "lower")
                causes = list(map(self._game, games)) if len(games) < 3 else [_Clause(f"{len(games)} other results")]
                amount = words.halves(Fraction(abs(new - old), later.unit))
                text = f"{words.listing(each.text for each in causes)} {verb} {player}'s {later.words.name} by {amount}"
                return causes[0]._replace(text=text) if rises == (new > old) else None
        return None

    def _game(self, change: SetResult) -> _Clause:
        """Such as "the draw on board 41"."""
        board = self._boards(change.round).get((change.white, change.black))
        where = f"on board {board}" if board else f"in {change.white}–{change.black}"
        if board and change.round != self.was.last_round:
            where += f" of round {change.round}"
        if change.result in ("1-0", "+/-", "0-1", "-/+"):
            winner = change.white if change.result in ("1-0", "+/-") else change.black
            return _Clause(f"{winner}'s win {where}", named=True)
        kind = {"1/2-1/2": "draw", "-/-": "double forfeit", "*": "unfinished game"}.get(change.result, "half point")
        return _Clause(f"the {kind} {where}")
