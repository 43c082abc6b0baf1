"""An event's prize tables and funds, in the order in which they concern someone who is looking at one stage."""

from typing import NamedTuple

from ..rules.figures import Figures
from ..rules.schema import Fund, Prize
from ..rules.stages import Stage
from .funds import Balance, balance, tables_of


class Overview(NamedTuple):
    lead: str | None  # the stage whose prizes come first: this one, or if it pays nothing the main one. A tour has none
    here: list[Prize]  # the lead's tables, and those that span this stage
    elsewhere: list[Prize]
    balances: list[Balance]  # the nearest fund first

    @property
    def tables(self) -> list[Prize]:
        return [*self.here, *self.elsewhere]

    @property
    def needs_totals(self) -> bool:
        """Whether a player's money is made of several payouts: match by match, or over other stages."""
        return not self.here or any(table.basis == "match" for table in self.here)


def overview(figures: Figures, stage: Stage, default_stage: str) -> Overview:
    """In a tour, a stage of one event leaves out the other events."""
    rules = figures.rules
    tables = sorted(rules.prizes_around(stage), key=lambda table: table.stage != stage.id)
    paying = [table.stage for table in tables]
    wanted = [stage.id] if stage.format == "tour" else [stage.id, default_stage, *paying]
    lead = next((id for id in wanted if id in paying), None)
    here = [table for table in tables if table.stage == lead or table.pays_in(stage.id)]

    def nearness(fund: Fund) -> tuple[bool, int]:
        covered = tables_of(rules, fund)
        return not any(table in here for table in covered), len(covered) if here else -len(covered)

    funds = sorted(
        (fund for fund in rules.funds if any(table in tables for table in tables_of(rules, fund))), key=nearness
    )
    return Overview(
        lead, here, [table for table in tables if table not in here], [balance(figures, fund) for fund in funds]
    )
