"""The line of players for each prize table: who may take its prizes, best first."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from .. import words
from ..rules.schema import Prize, Rules
from ..seating.eligibility import all_must_stream, streams
from ..stages.report import StageReport, Tier

_NOWHERE = 10**9


@dataclass
class Board:
    """`tiers` yields those who may take a prize. A tier's span counts them, and any places that nobody holds yet."""

    rules: Rules
    table: Prize
    reports: Mapping[str, StageReport]
    excluded: Collection[str] = ()
    doubts: dict[str, str] = field(default_factory=dict)
    rivals: dict[str, tuple[str, ...]] = field(default_factory=dict)  # those of unknown category above each player
    passed_over: dict[str, list[str]] = field(default_factory=dict)  # the ineligible above each player

    @cached_property
    def sources(self) -> list[StageReport]:
        return [self.reports[id] for id in self.table.stages or (self.table.stage,)]

    def settled(self, player: str) -> bool:
        if self.table.by_place_alone and not self.table.one_prize:
            return self.sources[0].settled(player)
        return all(report.final for report in self.sources if report.started)

    def home(self, player: str) -> StageReport:
        """The stage whose result puts the player on this board."""
        own = [report for report in self.sources if player in report.index]
        if self.table.basis == "best_qualifier":
            return min(own, key=lambda report: _merit(report, player))
        return own[0]

    def tiers(self) -> Iterator[Tier]:
        unknown: list[str] = []
        barred: list[str] = []
        category = self.table.category
        if self._nobody_belongs():
            return
        for tier in self._ranked():
            belongs = {player: self._belongs(player, barred) for player in tier.players}
            unknown += [player for player, known in belongs.items() if known is None]
            players = [player for player, known in belongs.items() if known]
            for player in players:
                self.passed_over[player] = list(barred)
                home = self.home(player)
                if rivals := unknown or home.rivals_unknown(player):
                    self.rivals[player] = tuple(rivals)
                    among = (home.stage.category if home.stage.format == "leaderboard" else category).words()
                    self.doubts[player] = f"It is not known whether the {among} include {words.listing(rivals, 4)}."
            if span := len(players) + (tier.span - len(tier.players)) * category.open:
                yield Tier(tier.place, span, players)

    def _nobody_belongs(self) -> bool:
        """Whether the players table alone shows this, which saves a walk down the whole field."""
        category = self.table.category
        if category.open or category.streamer or category.rating_below:
            return False
        return not any(map(category.holds, self.sources[0].setting.roster.people()))

    def _ranked(self) -> Iterator[Tier]:
        started = [report for report in self.sources if report.started]
        if self.table.basis == "place":
            yield from (tier for report in started for tier in report.tiers())
            return
        players = dict.fromkeys(row.player for report in started for row in report.rows if row.status != "disqualified")
        if self.table.basis == "best_qualifier":
            keys: dict[str, object] = {player: _merit(self.home(player), player) for player in players}
        else:
            keys = {player: [_place(report, player) for report in started] for player in players}
        order = sorted(players, key=keys.__getitem__)  # type: ignore[arg-type]
        for place, (_, group) in enumerate(groupby(order, keys.__getitem__), 1):
            level = list(group)
            yield Tier(place, len(level), level)

    def _belongs(self, player: str, barred: list[str]) -> bool | None:
        rules, category, home = self.rules, self.table.category, self.home(player)
        if player in self.excluded or not home.took_part(player):
            return False
        person = home.setting.roster[player]
        conditional = rules.conditions and (category.streamer or all_must_stream(rules))
        streaming = streams(rules, person) if conditional else True
        if conditional and streaming is None and rules.rulings.unknown_streamers_eligible:
            self.doubts[player] = f"It is not known whether {player} met the streaming conditions."
            streaming = True
        if conditional:
            person = person._replace(streamer=streaming)
        belongs = category.holds(person, home.rating(player) if category.rating_below else None)
        if belongs is not False and (player in home.barred or streaming is False):
            if belongs:
                barred.append(player)
            return False
        return belongs if streaming or belongs is False else None


def _place(report: StageReport, player: str) -> int:
    return report.worst_place(player) or _NOWHERE


def _merit(report: StageReport, player: str) -> tuple[int, Fraction]:
    return _place(report, player), -(report.rows[report.index[player]].points or Fraction())
