"""What is certain: each player's best and worst place, and what they have clinched or lost. Proofs only."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ... import words
from ...report import Report
from ...rules.shape import Feed
from ...stages.report import StageReport
from ..open_table import OpenTable
from ..points_table import PointsTable
from ..rewards import Range, Rewards, Verdict, rewards
from .published import PointsBounds
from .safe import Fixed, SafeBounds

if TYPE_CHECKING:
    from .enumeration import Enumeration

#: How many places may be worked out, over all players and outcomes, before safe limits are used instead.
_BUDGET = 1_500_000
_IN_DOUBT = "The results are in doubt, so nothing that they could move is certain."
#: The ranges that a player can finish in, counted without the given players.
Ranges = Callable[[frozenset[str]], list[Range]]


class Bounds(NamedTuple):
    """A shared place counts as its first. A verdict is empty where the stage has no such thing to win."""

    best: int
    worst: int
    first: Verdict
    prize: Verdict
    seat: Verdict

    @property
    def in_contention(self) -> bool:
        return bool({self.first, self.prize, self.seat} & {"clinched", "open"})


@dataclass(frozen=True)
class Outlook:
    players: dict[str, Bounds] = field(default_factory=dict)  # in table order; nobody else can reach a prize or a seat
    exact: bool = False  # every bound is reached by some outcome
    note: str = ""
    seat_in: str = ""  # where the seats lead
    doubted: bool = False  # the bounds are widened, since the results are in doubt


def outlook(report: Report, stage: str | None = None) -> Outlook:
    own = report.stage(stage)
    stakes = rewards(report, own)
    return with_doubts(by_the_results(report, own, stakes), own, stakes)


def with_doubts(proven: Outlook, stage: StageReport, stakes: Rewards) -> Outlook:
    """Nothing is proven of a player whose place is in doubt: it may be any of those that are."""
    doubts = [doubt for doubt in stage.doubts if doubt.moves_places]
    if not doubts or not proven.players:
        return proven
    players = {}
    for row in (each for each in stage.rows if each.status != "disqualified"):
        bounds, place = proven.players.get(row.player), stage.worst_place(row.player) or 0
        own = [doubt.places for doubt in doubts if not stage.over or place in doubt.places]
        if own and (bounds or any(row.player in doubt.players for doubt in doubts)):
            best = min(bounds.best if bounds else place, *(places[0] for places in own))
            worst = max(bounds.worst if bounds else place, *(min(places[-1], len(stage.rows)) for places in own))
            bounds = _anywhere(row.player, stakes, Range(best, worst, worst))
        if bounds and bounds.in_contention:
            players[row.player] = bounds
    return Outlook(players, False, f"{_IN_DOUBT} {proven.note}".strip(), proven.seat_in, doubted=True)


def _anywhere(player: str, stakes: Rewards, span: Range) -> Bounds:
    bounds = _judge(player, stakes, lambda out: [span._replace(best=max(1, span.best - len(out)))])
    return bounds._replace(prize="open") if stakes.purses else bounds


def by_the_results(report: Report, own: StageReport, stakes: Rewards) -> Outlook:
    """What is certain if the results are right."""
    if own.over:
        found = _final(own, stakes, report)
    elif own.draw:
        found = {
            row.player: in_bracket(report, own, stakes, row.player) for row in own.rows if row.status != "disqualified"
        }
    elif own.onward:
        return points_outlook(PointsTable(own), stakes)
    elif own.table:
        return table_outlook(OpenTable(own), stakes)
    elif own.follows:
        return Outlook(note=f"Nothing is certain until the standings hold the whole of round {own.follows}.")
    else:
        return Outlook(
            note=f"Nothing is certain in {own.stage.title} until it is over: its results have no fixed number."
        )
    players = {player: bounds for player, bounds in found.items() if bounds.in_contention}
    return Outlook(players, True, stakes.left_out, stakes.seat_in)


def _judge(player: str, stakes: Rewards, ranges: Ranges) -> Bounds:
    ranges = cache(ranges)
    own = ranges(frozenset())
    first, prize, seat = (reward.verdict(player, ranges(reward.out)) for reward in stakes.aims.values())
    best, worst = min(each.best for each in own), max(each.worst for each in own)
    return Bounds(best, worst, first, prize, seat)


def _final(stage: StageReport, stakes: Rewards, report: Report) -> dict[str, Bounds]:
    """A finished stage is read off the report. Only a seat that waits for an official's decision can be open."""
    id, seats = stage.stage.id, stakes.aims["seat"]
    paid = {
        each.player
        for each in report.payouts.paid
        if each.table.stage == id and each.amount != 0 and stakes.covers(each.table)
    }
    found, skipped = {}, 0
    for tier in stage.tiers():
        out = sum(player in seats.out for player in tier.players)
        span = Range(tier.place - skipped, tier.place - skipped, tier.place - skipped + tier.span - out - 1)
        skipped += out
        for player in tier.players:
            prize: Verdict = "clinched" if player in paid else "gone" if stakes.pays else ""
            first: Verdict = "clinched" if tier.place == 1 else "gone"
            found[player] = Bounds(tier.place, tier.place, first, prize, seats.verdict(player, [span]))
    return found


def in_bracket(report: Report, stage: StageReport, stakes: Rewards, player: str, after: Feed | None = None) -> Bounds:
    """A player's bounds in a bracket, from where they stand or from the given end of a match."""
    draw = stage.draw
    assert draw
    ahead = {feed: node.match.id for node in draw.nodes for feed in node.feeds}

    @cache
    def ends(feed: Feed) -> frozenset[tuple[int, int]]:
        if feed in draw.exits:
            return frozenset({draw.exits[feed]})
        return ends(Feed("winner", ahead[feed])) | ends(Feed("loser", ahead[feed]))

    left = {feed for node in draw.nodes if node.match.winner for feed in node.feeds}
    held = [feed for feed, holder in draw.holders.items() if holder == player and feed not in left]
    spans = set[tuple[int, int]]().union(*map(ends, [after] if after else held))
    if after and after.match == "GF" and any(round_.key == "reset" for round_ in draw.shape.rounds):
        challenger = draw.holders.get(draw.shape.rounds[-2].slots[0].feeds[1])
        if (player == challenger) == (after.kind == "winner"):
            spans = {(1, 1), (2, 2)}

    def ranges(out: frozenset[str]) -> list[Range]:
        above = [draw.outlook(other) for other in out & set(stage.index) - {player}]
        return [
            Range(
                first - sum(best < first for best, _ in above),
                first - (sure := sum(worst < first for _, worst in above)),
                last - sure,
            )
            for first, last in spans
        ]

    bounds = _judge(player, stakes, ranges)
    if not stakes.purses or bounds.prize == "clinched":
        return bounds
    won = any(each.amount != 0 and each.table in stakes.purses for each in report.prizes_of(player))
    waiting = player not in draw.places and player not in stage.barred
    return bounds._replace(prize="clinched" if won else "open" if waiting else bounds.prize or "gone")


class Prover:
    """Bounds in a table, with some open games taken as decided. `exact` stays true while all are enumerated."""

    def __init__(self, table: OpenTable, stakes: Rewards, fixed: Fixed) -> None:
        self.table, self.stakes, self.fixed = table, stakes, fixed
        self.limits = SafeBounds(table, fixed)
        self.pool = self.limits.pool(stakes.depth, stakes.out)
        ruled = table.ties_stand and table.stage.setting.decisions_step()
        self.exact = table.paired and not ruled and not any(match.facts for match in table.stage.matches)
        self._whole: Enumeration | None = None

    def bounds(self, player: str) -> Bounds:
        table, limits = self.table, self.limits
        if not table.paired:
            return _judge(player, self.stakes, lambda out: [limits.by_points(player, out)])
        above, rivals = limits.rivals(player)
        if self._whole is None and self._few(table.players, 1):
            self._whole = self._enumerate(table.players)
        if whole := self._whole:
            return _judge(player, self.stakes, lambda out: [whole.range(player, 0, out)])
        if rivals and not table.ties_stand and self._few([player, *rivals], len(self.pool)):
            part = self._enumerate([player, *rivals])
            return _judge(player, self.stakes, lambda out: [part.range(player, len(set(above) - out), out)])
        bounds = _judge(player, self.stakes, lambda out: [limits.range(player, above, rivals, out)])
        self.exact &= not (rivals and bounds.in_contention)
        return bounds

    def _few(self, players: list[str], shares: int) -> bool:
        games: set[int] = set()
        for player in players:
            games |= self.table.reads(player) - self.fixed.keys()
            if 3 ** len(games) * len(players) * shares > _BUDGET:
                return False
        return True

    def _enumerate(self, players: list[str]) -> Enumeration:
        from .enumeration import Enumeration  # NumPy is loaded only when it is needed

        return Enumeration(self.table, players, self.fixed)


def table_outlook(table: OpenTable, stakes: Rewards) -> Outlook:
    prover = Prover(table, stakes, {})
    found = {player: prover.bounds(player) for player in prover.pool}
    players = {player: bounds for player, bounds in found.items() if bounds.in_contention}
    return Outlook(players, prover.exact, " ".join(_notes(table, stakes, prover.exact)), stakes.seat_in)


def by_points(limits: PointsBounds, stakes: Rewards, player: str) -> Bounds:
    return _judge(player, stakes, lambda out: [limits.of(player, out)])


def points_outlook(table: PointsTable, stakes: Rewards) -> Outlook:
    limits = PointsBounds(table, {})
    found = {player: by_points(limits, stakes, player) for player in limits.pool(stakes.depth, stakes.out)}
    players = {player: bounds for player, bounds in found.items() if bounds.in_contention}
    notes = [*limits.notes(list(players), stakes), stakes.left_out]
    return Outlook(players, False, " ".join(filter(None, notes)), stakes.seat_in)


def _notes(table: OpenTable, stakes: Rewards, exact: bool) -> Iterator[str]:
    unpaired = table.unpaired
    if unpaired.missing:
        yield f"The field is {words.count(unpaired.missing, 'player')} short, so the bounds go by points."
    elif not table.paired:
        left = [f"the rest of round {table.drawn.last_round}"] if unpaired.late else []
        if unpaired.rounds:
            left.append(words.count(unpaired.rounds, "round"))
        yield f"Still unpaired: {words.listing(left)}. The bounds go by points, and hold if nobody joins or withdraws."
    elif not exact:
        yield "The bounds are safe, but may be wider than any real outcome."
    if stakes.left_out:
        yield stakes.left_out
