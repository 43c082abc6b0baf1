"""Who gains and who loses by a scenario, and why."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from ..forecast.rewards import Aim
from ..forecast.scope import joined
from ..report import Report
from ..rules.figures import Amount
from ..stages.report import StageReport
from .reasons import Reasons
from .scenario import Scenario

if TYPE_CHECKING:
    from ..forecast.prospects import Prospect

_NOWHERE = 10**9


class Effect(NamedTuple):
    """Places are in one stage, and None for a player without one. Money is over the whole event.

    So are seats: those lost and those won, or where none differ, the last one that the player holds.

    While results are still to come, `before` and `after` hold the player's prospects. A place or a seat is then given
    only where it is certain, and money that is not exact is what the player can expect, marked as an estimate.
    """

    player: str
    place_before: int | None
    place_after: int | None
    money_before: Amount
    money_after: Amount
    seat_before: str
    seat_after: str
    reason: str  # a clause
    sentence: str = ""  # the same to stand alone, if it is worth a line
    before: Prospect | None = None
    after: Prospect | None = None
    moved: tuple[Aim, ...] = ()  # the chances that differ by more than sampling error
    within_luck: bool = False  # the two amounts differ by no more than sampling error

    @property
    def gain(self) -> Decimal | None:
        """Money gained or lost; None if either amount is unknown."""
        before, after = self.money_before.value, self.money_after.value
        return None if before is None or after is None else Decimal(0) if self.within_luck else after - before


def effects(scenario: Scenario, stage: str | None = None) -> list[Effect]:
    """Everyone whose place, prizes or seats differ: first by money and seats, then from the top of the table down."""
    if scenario.before is scenario.report:
        return []
    if is_decided(scenario, stage):
        return as_tables(scenario, stage)
    from ..forecast.forecast import Forecast  # NumPy is loaded only when it is needed
    from .open_effects import as_prospects

    also = moved_apart(scenario, stage)
    was, now = (Forecast(each, stage, also=also).complete() for each in (scenario.before, scenario.report))
    return as_prospects(scenario, was, now)


def between(before: Report, after: Report, stage: str | None = None) -> list[Effect]:
    """The same for any two reports with the same stages as they stand, such as one event under two sets of rules."""
    return [] if before is after else as_tables(Scenario(after, before, (), ()), stage)


def moved_apart(scenario: Scenario, stage: str | None) -> tuple[str, ...]:
    """The stages that the scenario moves, and that a forecast of this one would leave out."""
    before, after = scenario.before, scenario.report
    near, changed = joined(after, [after.stage(stage).stage.id]), {change.stage for change in scenario.kept}
    far = (id for id in after.stages if id not in near)
    return tuple(id for id in far if id in changed or before.stages[id].rows != after.stages[id].rows)


def is_decided(scenario: Scenario, stage: str | None) -> bool:
    """Whether, with the scenario and without, every stage that it bears on is over or has nobody in it."""
    ids = [scenario.report.stage(stage).stage.id, *moved_apart(scenario, stage)]
    stages = (each for report in (scenario.before, scenario.report) for each in joined(report, ids).values())
    return all(each.over or not each.rows for each in stages)


def as_tables(scenario: Scenario, stage: str | None) -> list[Effect]:
    """By the two reports as they stand."""
    before, after = scenario.before, scenario.report
    was, now = before.stage(stage), after.stage(stage)
    reasons, found = Reasons(scenario, was, now), list[tuple[tuple[bool, float, int], Effect]]()
    old_seats, new_seats, old_prizes, new_prizes = seats_of(before), seats_of(after), _prizes(before), _prizes(after)
    for player in dict.fromkeys([*now.index, *was.index, *new_prizes, *old_prizes, *new_seats, *old_seats]):
        old, new = _place(was, player), _place(now, player)
        ours, theirs = old_seats.get(player, []), new_seats.get(player, [])
        paid = old_prizes.get(player) != new_prizes.get(player)
        if paid or ours != theirs or old != new:
            money, why = (before.winnings(player), after.winnings(player)), reasons.of(player)
            effect = Effect(player, old, new, *money, *exchanged(ours, theirs), why.text, why.sentence)
            size = size_of(effect) if paid else 0
            found.append(((not paid and ours == theirs, -size, min(old or _NOWHERE, new or _NOWHERE)), effect))
    return [effect for _, effect in sorted(found, key=lambda each: each[0])]


def size_of(effect: Effect) -> float:
    """A change in an unknown amount may be the largest of all."""
    return float("inf") if effect.gain is None else float(abs(effect.gain))


def exchanged(before: Sequence[str], after: Sequence[str]) -> tuple[str, str]:
    if before == after:
        return ", ".join(before[-1:]), ", ".join(after[-1:])
    return ", ".join(each for each in before if each not in after), ", ".join(
        each for each in after if each not in before
    )


def _place(stage: StageReport, player: str) -> int | None:
    row = stage.row(player)
    return row.place if row else None


def seats_of(report: Report, earned: bool = False) -> dict[str, list[str]]:
    seats: dict[str, list[str]] = {}
    for stage in report.stages.values():
        for each in (each for each in stage.qualified if each.earned or not earned):
            seats.setdefault(each.player, []).append(each.to)
    return seats


def _prizes(report: Report) -> dict[str, list[tuple[str, Decimal | str]]]:
    """Each player's prizes, by amount, or by name where the amount is unknown."""
    prizes: dict[str, list[tuple[str, Decimal | str]]] = {}
    for each in report.payouts.paid:
        prizes.setdefault(each.player, []).append((each.table.key, each.prize if each.amount is None else each.amount))
    return prizes
