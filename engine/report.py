"""An event, evaluated: every stage ranked and every prize paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from . import words
from .errors import Notice
from .facts.roster import Roster
from .grouping import grouped
from .prizes.funds import Balance, balance
from .prizes.payout import Payout, Payouts
from .results import Fact, Results
from .rules.figures import Amount, Figures, total
from .rules.schema import Prize, Rules
from .stages.report import StageReport


class Comparison(NamedTuple):
    """Why one player is above another, and what that gives them."""

    verdict: str
    worth: Sequence[str] = ()

    def __str__(self) -> str:
        return f"{self.verdict}, and that is worth {words.listing(self.worth)}." if self.worth else f"{self.verdict}."


@dataclass
class Report:
    """What `evaluate` gives. Treat it as read-only: one report may serve many viewers."""

    rules: Rules
    results: Results
    default_stage: str
    stages: dict[str, StageReport]
    payouts: Payouts
    roster: Roster
    figures: Figures
    strays: list[Notice]  # facts that belong to no stage
    given: dict[Fact, Fact]  # each respelt fact, as it stands in `results`

    def stage(self, id: str | None = None) -> StageReport:
        return self.stages[self.rules.stage(id or self.default_stage).id]

    def original(self, fact: Fact) -> Fact:
        return self.given.get(fact, fact)

    def notices(self, stage: str | None = None) -> list[Notice]:
        """The notices of one stage, after the errors of all, since an error anywhere can change it."""
        own = self.stage(stage)
        found = [*self.strays, *self.payouts.notices]
        found += [n for report in self.stages.values() for n in report.notices if report is own or n.level == "error"]
        found += [
            Notice("info", f"{payout.prize} is unconfirmed. {payout.unconfirmed}")
            for payout in self.prizes(own.stage.id)
            if payout.unconfirmed and not payout.table.category.open
        ]
        found.sort(key=lambda notice: ("error", "warning", "info").index(notice.level))
        return [n._replace(fact=self.original(n.fact)) if n.fact else n for n in dict.fromkeys(found)]

    def prizes(self, stage: str | None = None) -> list[Payout]:
        """The payouts of one stage's tables, and of tables that span it for those who played in it."""
        report = self.stage(stage)
        id = report.stage.id
        return [
            p for p in self.payouts.paid if p.table.stage == id or (id in p.table.stages and p.player in report.index)
        ]

    @cached_property
    def _by_player(self) -> dict[str, list[Payout]]:
        return grouped(self.payouts.paid, attrgetter("player"))

    def prizes_of(self, player: str, stage: str | None = None) -> list[Payout]:
        """A player's payouts, in one stage or else in the whole event."""
        return [each for each in self._by_player.get(player, ()) if stage is None or each.table.pays_in(stage)]

    def winnings(self, player: str, stage: str | None = None) -> Amount:
        return total(payout.worth for payout in self.prizes_of(player, stage))

    def earnings(self, stage: str | None = None) -> list[tuple[str, Amount]]:
        """The winnings of everyone who is paid, in one stage or else in the whole event, the largest first."""
        sums = [(player, self.winnings(player, stage)) for player in self._by_player if self.prizes_of(player, stage)]
        return sorted(sums, key=lambda each: -(each[1].value or 0))

    def money(self, amount: Amount | Decimal) -> str:
        """An amount in words, marked if it is an estimate."""
        if isinstance(amount, Decimal):
            return words.money(amount, self.rules.unit)
        return amount.text(self.rules.unit)

    def balances(self) -> list[Balance]:
        return [balance(self.figures, fund) for fund in self.rules.funds]

    pays_in = staticmethod(Prize.pays_in)

    def compare(self, one: str, other: str, stage: str | None = None) -> str:
        """Why one of two players is above the other, and what that is worth."""
        return str(self.comparison(self.stage(stage), one, other))

    def is_current(self, report: StageReport) -> bool:
        """Money is spoken of only for a stage as it now stands, not as it stood after an earlier round."""
        return report is self.stages[report.stage.id]

    def comparison(self, report: StageReport, one: str, other: str) -> Comparison:
        above, below = sorted((one, other), key=report.index.__getitem__)
        verdict, id = report.verdict(above, below), report.stage.id
        higher, lower = (report.rows[report.index[player]].place for player in (above, below))
        if higher in (None, lower) or not self.is_current(report):
            return Comparison(verdict)
        ours, theirs = (
            total(p.worth for p in self.prizes_of(player, id) if p.table.category.open) for player in (above, below)
        )
        worth = []
        if ours.value is None or theirs.value is None:
            worth.append("an amount that is not published")
        elif ours.value > theirs.value:
            worth.append(self.money(Amount(ours.value - theirs.value, total([ours, theirs]).source)))
        kept = {payout.table.key for payout in self.prizes_of(below, id)}
        for payout in self.prizes_of(above, id):
            category = payout.table.category
            if (
                not category.open
                and payout.table.key not in kept
                and category.holds(self.roster[below], report.rating(below))
            ):
                worth.append(f"the prize “{payout.prize}” ({self.money(payout.worth)})")
        seats = {each.player: each.to for each in report.qualified}
        if above in seats and seats[above] != seats.get(below):
            worth.append(f"a seat in {seats[above]}")
        return Comparison(verdict, worth)

    def prize_line(self, report: StageReport) -> int | None:
        """The last row that takes a prize for its place."""
        paid = self.prizes(report.stage.id) if self.is_current(report) else ()
        return max((report.index[each.player] for each in paid if each.table.by_place_alone), default=None)

    def top_ties(self, report: StageReport) -> dict[int, Comparison]:
        """By row, the broken ties that are worth something; failing those, any down to the last prize or seat."""
        last = max([2, self.prize_line(report) or 0, *(at for at, _ in report.seat_lines)])
        ties = {
            at: self.comparison(report, row.player, report.rows[at + 1].player)
            for at, row in enumerate(report.rows[: last + 1])
            if row.decided_by not in (None, "points", "round", "withdrawn")
        }
        return {at: tie for at, tie in ties.items() if tie.worth} or ties

    @property
    def opening_stage(self) -> str:
        """The stage to show first: the default, unless only others have begun; then one under way, else the last."""
        begun = [id for id, stage in self.stages.items() if stage.started]
        if self.default_stage in begun or not begun:
            return self.default_stage
        return next((id for id in begun if not self.stages[id].final), begun[-1])
