"""An event, evaluated: every stage ranked and every prize paid."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from . import words
from .errors import Notice
from .facts.roster import Roster
from .prizes.funds import Balance, balance
from .prizes.payout import Payout, Payouts
from .results import Fact, Results
from .rules.figures import Amount, Figures, total
from .rules.schema import Prize, Rules
from .stages.report import StageReport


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

    @staticmethod
    def pays_in(table: Prize, stage: str) -> bool:
        return stage == table.stage or stage in table.stages

    def prizes(self, stage: str | None = None) -> list[Payout]:
        """The payouts of one stage's tables, and of tables that span it for those who played in it."""
        report = self.stage(stage)
        id = report.stage.id
        return [
            p for p in self.payouts.paid if p.table.stage == id or (id in p.table.stages and p.player in report.index)
        ]

    @cached_property
    def _by_player(self) -> dict[str, list[Payout]]:
        found: dict[str, list[Payout]] = {}
        for payout in self.payouts.paid:
            found.setdefault(payout.player, []).append(payout)
        return found

    def prizes_of(self, player: str, stage: str | None = None) -> list[Payout]:
        """A player's payouts, in one stage or else in the whole event."""
        return [each for each in self._by_player.get(player, ()) if stage is None or self.pays_in(each.table, stage)]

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

    def compare(self, one: str, other: str, stage: str | None = None) -> str:
        """Why one of two players is above the other, and what that is worth."""
        report = self.stage(stage)
        above, below = sorted((one, other), key=report.index.__getitem__)
        verdict, id = report.verdict(above, below), report.stage.id
        rows = report.rows[report.index[above]], report.rows[report.index[below]]
        if rows[0].place in (None, rows[1].place):
            return f"{verdict}."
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
        return f"{verdict}, and that is worth {words.listing(worth)}." if worth else f"{verdict}."
