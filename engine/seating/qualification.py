"""Who goes on from each stage, and so who sits where in the next."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .. import words
from ..brackets.draw import Seat
from ..errors import Notice
from ..facts.roster import Roster
from ..results import Results
from ..rules.schema import Rules
from ..rules.stages import Bracket, Feeder, Stage
from ..stages.report import Qualification, StageReport
from .eligibility import objection
from .entry_list import EntryList


class Band(NamedTuple):
    """A run of a stage's places that leads somewhere."""

    source: Feeder
    to: str
    stage: Stage | None
    at: int | None = None  # which of that stage's sources; None where it gives no seat of its own


def bands(rules: Rules, stage: Stage) -> Iterator[Band]:
    for later in rules.stages:
        for at, source in enumerate(later.entrants):
            if source.stage == stage.id:
                yield Band(source, later.name_beside(stage), later, at)
    if goes := stage.qualifies:
        onward = rules.stage(goes.stage) if goes.stage else None
        yield Band(Feeder(stage=stage.id, places=(1, goes.places)), goes.to, onward)


class Seating:
    """Stages are taken in the rules' order: `seats` before each is ranked, then `send_on`."""

    def __init__(self, rules: Rules, roster: Roster, facts: Mapping[str, Results], default: str) -> None:
        self.rules, self.roster, self.facts, self.default = rules, roster, facts, default
        self.reports: dict[str, StageReport] = {}
        self._filled: dict[tuple[str, int], list[Seat]] = {}
        self._promised: dict[str, set[str]] = {}

    def invited(self, id: str) -> list[str]:
        """An invitation listed in a qualifier is to the stage that it leads to."""
        hosts = any(source.invited for source in self.rules.stage(id).entrants)
        stages = [s.id for s in self.rules.stages if s.id == id or (hosts and id in s.eligibility.not_seated_in)]
        named = [entry.player for each in stages for entry in self.facts[each].entries if entry.status == "invited"]
        if id == self.rules.stage().id:
            elsewhere = {entry.player for facts in self.facts.values() for entry in facts.entries if entry.status}
            named += [p.player for p in self.roster.people() if p.status == "invited" and p.player not in elsewhere]
        return list(dict.fromkeys(named))

    def _pre_seeded(self, id: str) -> set[str]:
        """Those entered for the seats from the event before. Where other seats have seeds too, nothing tells them."""
        feeders = enumerate(self.rules.stage(id).seat_feeders, 1)
        carried = {seed for seed, (feeder, _) in feeders if feeder.previous and not feeder.stage}
        seeds = {entry.player: entry.seed for entry in self.facts[id].entries if entry.seed} if carried else {}
        return set(seeds) if set(seeds.values()) <= carried else set()

    def seated(self, id: str) -> set[str]:
        """Those with a seat in a stage: invited, pre-seeded, or from the stages ranked so far."""
        if id not in self._promised:
            self._promised[id] = {*self.invited(id), *self._pre_seeded(id)}
        return self._promised[id]

    def send_on(self, report: StageReport) -> None:
        self._screen(report)
        taken: set[int] = set()
        for band in sorted(bands(self.rules, report.stage), key=lambda band: band.source.places):
            seats = self._fill(report, band, taken if band.at is not None else set())
            if band.stage and band.at is not None:
                self._filled[band.stage.id, band.at] = seats
        self.reports[report.stage.id] = report

    def _screen(self, report: StageReport) -> None:
        stage, rule = report.stage, report.stage.eligibility
        suspects = {person.player for person in self.roster.people()} | set(report.setting.statuses)
        suspects.update(*map(self.seated, rule.not_seated_in))
        suspects.update(
            q.player for id in rule.not_qualified_from if id in self.reports for q in self.reports[id].qualified
        )
        for row in report.rows:
            if row.status == "ineligible":
                report.barred[row.player] = "is marked ineligible"
            elif (row.player in suspects or rule.invited_only) and (
                found := objection(self.rules, stage, self.roster[row.player], self.reports, self.seated)
            ):
                (report.barred if found.bars else report.cautions)[row.player] = found.reason
        for reasons, effect in ((report.barred, "No prize or seat"), (report.cautions, "To be checked")):
            if reasons:
                who = words.listing((f"{player} {reason}" for player, reason in reasons.items()), 4)
                report.notices.append(Notice("warning", f"{effect} in {stage.title}: {who}."))

    def able(self, player: str, band: Band) -> bool:
        if band.stage is None or band.at is None:
            return True
        found = objection(self.rules, band.stage, self.roster[player], self.reports, self.seated)
        out = any(
            e.player == player and e.status in ("ineligible", "withdrawn") for e in self.facts[band.stage.id].entries
        )
        return player not in self.seated(band.stage.id) and not (found and found.bars) and not out

    def _line(self, report: StageReport, first: tuple[int, ...]) -> Iterator[list[str | None]]:
        """The stage's tiers without those who are barred, with None for each place that nobody holds yet."""
        ahead = {seat.player for at, seat in enumerate(report.setting.seats, 1) if at in first}
        for tier in report.queue():
            players = sorted((p for p in tier.players if p not in report.barred), key=lambda p: p not in ahead)
            yield [*players, *[None] * (tier.span - len(tier.players))]

    def _fill(self, report: StageReport, band: Band, taken: set[int]) -> list[Seat]:
        """One band's seats. `taken` holds the positions in the line that other bands have used."""
        source, seats, at = band.source, list[Seat](), 0
        labels = [f"{report.stage.label} {words.ordinal(source.places[0] + n)}" for n in range(source.seats)]
        ordered = report.stage.format == "bracket" and len(source.first) > 0
        for tier in self._line(report, source.first) if report.started else ():
            if len(seats) == source.seats:
                break
            numbered = list(enumerate(tier, at + 1))
            at += len(tier)
            free = [(n, p) for n, p in numbered if n >= source.places[0] and n not in taken]
            able = [(n, p) for n, p in free if p is None or self.able(p, band)]
            room = source.seats - len(seats)
            split = able and (len(able) > room or len(free) < len(tier))
            undecided = split and not ordered and not self._decided(report, [p for _, p in numbered])
            all_go = bool(undecided) and all(self._leads_to(report.stage, n, band.to) for n, _ in numbered)
            if undecided and report.final:
                level, until = words.listing(filter(None, tier)), "until an official's decision is entered"
                text = f"{level} are level for a seat in {band.to}. It stays open {until}."
                if all_go:
                    text = f"{level} are level and go on to {band.to}. Their seeds stay open {until}."
                report.notices.append(Notice("warning", text))
            for number, player in able[:room]:
                taken.add(number)
                sure = player is not None and not undecided and report.settled(player)
                if player and (all_go or not undecided):
                    onward = band.stage.id if band.stage else ""
                    report.qualified.append(Qualification(player, band.to, onward, report.settled(player)))
                if player and sure and band.stage and band.at is not None:
                    self.seated(band.stage.id).add(player)
                seats.append(Seat(player if sure else None, labels[len(seats)]))
        going = [report.index[q.player] for q in report.qualified if q.to == band.to]
        if going and (line := (max(going), band.to)) not in report.seat_lines:
            report.seat_lines = [*(each for each in report.seat_lines if each[1] != band.to), line]
        while len(seats) < source.seats:
            seats.append(Seat(None, labels[len(seats)], empty=report.final))
        return seats

    def _leads_to(self, stage: Stage, place: int, to: str) -> bool:
        return any(b.to == to and b.source.places[0] <= place <= b.source.places[1] for b in bands(self.rules, stage))

    @staticmethod
    def _decided(report: StageReport, tier: list[str | None]) -> bool:
        """Whether an official has ordered a bracket's shared place; a table's ranking has taken that in already."""
        named = set(report.setting.put_ahead())
        return report.stage.format == "bracket" and None not in tier and bool(named & set(tier))

    def seats(self, stage: Stage) -> tuple[list[Seat], list[Notice]]:
        """A stage's field, in seeding order."""
        invited = self.invited(stage.id)
        entry_list = EntryList(stage, self.facts[stage.id], self.reports, invited, stage.id == self.default)
        earned = [self._filled.get((stage.id, at)) for at in range(len(stage.entrants))]
        return entry_list.seats(earned, self._everyone(stage)), entry_list.notices

    def _everyone(self, stage: Stage) -> list[str]:
        """The players table is the default stage's field, while no other stage has any results."""
        others = any(
            facts.games or facts.matches or facts.standings or facts.rushes
            for id, facts in self.facts.items()
            if id != stage.id
        )
        if stage.id != self.default or others or stage.format in ("leaderboard", "tour"):
            return []
        entered = {entry.player for id, facts in self.facts.items() if id != stage.id for entry in facts.entries}
        entered |= {row.player for row in self.facts[stage.id].standings}  # a renamed account is not a second player
        names = self.roster.teams if isinstance(stage, Bracket) and stage.teams and self.roster.teams else None
        return list(names or (person.player for person in self.roster.people() if person.player not in entered))
