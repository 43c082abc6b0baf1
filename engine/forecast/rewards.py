"""What a stage's places lead to: first place, the prizes by place, and seats."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .. import words
from ..report import Report
from ..rules.figures import Amount, total
from ..rules.schema import Prize
from ..rules.stages import Bracket, RoundRobin
from ..seating.eligibility import all_must_stream, streams
from ..seating.routes import bands
from ..stages.report import StageReport

Aim = Literal["first", "prize", "seat"]
Verdict = Literal["clinched", "open", "gone", ""]


class Range(NamedTuple):
    """Where a player can finish. `last` is the lowest place that they can share, counted to the end of the tie."""

    best: int
    worst: int
    last: int


@dataclass(frozen=True)
class Reward:
    """Something that goes to certain places, counted without the players who are `out`."""

    places: frozenset[int] = frozenset()
    out: frozenset[str] = frozenset()
    whole: bool = False  # it cannot be shared, so a tie across its edge leaves it open
    slack: int = 0  # how far it may pass down, past those who take something else instead
    doubtful: frozenset[str] = frozenset()  # those who may not be able to take it

    @property
    def depth(self) -> int:
        return max(self.places) + self.slack if self.places else 0

    def verdict(self, player: str, ranges: Iterable[Range]) -> Verdict:
        """What is certain of a player who finishes within one of these ranges."""
        if not self.places:
            return ""
        ranges = list(ranges)
        if player in self.out or all(self.places.isdisjoint(range(r.best - self.slack, r.last + 1)) for r in ranges):
            return "gone"
        sure = (range(max(1, r.best - self.slack), (r.last if self.whole else r.worst) + 1) for r in ranges)
        return "clinched" if player not in self.doubtful and all(map(self.places.issuperset, sure)) else "open"


@dataclass(frozen=True)
class Rewards:
    aims: dict[Aim, Reward]
    amounts: dict[int, Amount] = field(default_factory=dict)  # by place
    purses: tuple[Prize, ...] = ()  # tables that pay by the match
    seat_in: str = ""
    left_out: str = ""  # a sentence on the prizes that do not go by place alone

    @property
    def depth(self) -> int:
        return max(reward.depth for reward in self.aims.values())

    @property
    def pays(self) -> bool:
        return bool(self.aims["prize"].places or self.purses)

    @staticmethod
    def covers(table: Prize) -> bool:
        """Whether a table's prizes are among these."""
        return table.basis == "match" or (table.by_place_alone)

    @property
    def out(self) -> frozenset[str]:
        """Those whom some reward passes over."""
        return frozenset().union(*(reward.out for reward in self.aims.values()))


def rewards(report: Report, stage: StageReport) -> Rewards:
    rules, id = report.rules, stage.stage.id
    own = [table for table in rules.prizes if table.pays_in(id) and table.basis != "panel"]
    purses = [table for table in own if table.basis == "match"]
    tables = [table for table in own if table.by_place_alone]
    others = [table for table in own if not Rewards.covers(table)]
    cells = [report.figures.by_place(table) for table in tables]
    amounts = {place: total(each[place] for each in cells if place in each) for places in cells for place in places}
    unpaid = set(stage.barred)
    if all_must_stream(rules):
        refused = (False,) if rules.rulings.unknown_streamers_eligible else (False, None)
        unpaid.update(player for player in stage.index if streams(rules, report.roster[player]) in refused)
    paid = frozenset(place for place, amount in amounts.items() if amount.value != 0)
    prize = Reward(paid, frozenset(unpaid), slack=_passes_down(report, tables, own))
    seat, seat_in = _seats(report, stage)
    names = words.listing(f"“{table.name or table.key}”" for table in others)
    left_out = f"Prizes that do not go by place alone are left out: {names}." if others else ""
    return Rewards(
        {"first": Reward(frozenset({1})), "prize": prize, "seat": seat}, amounts, tuple(purses), seat_in, left_out
    )


def _passes_down(report: Report, tables: list[Prize], own: list[Prize]) -> int:
    """How many players can pass on these tables' prizes because they take another."""
    if any(table.without_other_prize for table in tables):
        rivals = list(report.rules.prizes)
    else:
        groups = {table.one_prize for table in tables} - {""}
        rivals = [table for table in report.rules.prizes if table.one_prize in groups]
        rivals += [] if report.rules.rulings.category_prizes_add else own
    return sum(cell.times for table in rivals if [table] != tables for cell in report.figures.cells(table))


def _seats(report: Report, stage: StageReport) -> tuple[Reward, str]:
    """Any seat counts, except that where the whole field goes on, the lowest seats do not."""
    own = stage.stage
    onward = sorted(bands(report.rules, own), key=lambda band: band.source.places)
    if isinstance(own, Bracket | RoundRobin) and len(onward) > 1 and onward[-1].source.places[1] >= own.size:
        onward.pop()
    if not onward:
        return Reward(), ""
    places = frozenset(place for band in onward for place in range(band.source.places[0], band.source.places[1] + 1))
    seating = report.seating.reaching(own.id)
    unable = [{player for player in stage.index if not seating.able(player, band)} for band in onward]
    never = set.intersection(*unable) if len(places) == max(places) else set()
    doubtful = frozenset(set.union(*unable) - never)
    reward = Reward(places, frozenset({*stage.barred, *never}), True, len(doubtful), doubtful)
    names = dict.fromkeys(band.to for band in onward)
    return reward, words.listing(names, joint="or") if len(names) < 3 else "a later stage"
