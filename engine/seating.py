"""Who goes on from each stage, and so who sits where in the next."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from . import words
from .eligibility import objection
from .errors import Notice
from .results import Results
from .roster import Roster
from .rules.schema import Rules
from .rules.stages import Bracket, Source, Stage
from .stages.report import Qualification, StageReport
from .stages.setting import Seat


class Band(NamedTuple):
    """A run of a stage's places that leads somewhere."""

    source: Source
    to: str
    stage: Stage | None
    at: int | None = None  # which of that stage's sources; None where it gives no seat of its own


class Seating:
    """Stages are taken in the rules' order: `seats` before each is ranked, then `send_on`."""

    def __init__(self, rules: Rules, roster: Roster, facts: Mapping[str, Results], default: str) -> None:
        self.rules, self.roster, self.facts, self.default = rules, roster, facts, default
        self.reports: dict[str, StageReport] = {}
        self._filled: dict[tuple[str, int], list[Seat]] = {}
        self._promised: dict[str, set[str]] = {}

    def invited(self, id: str) -> list[str]:
        named = [entry.player for entry in self.facts[id].entries if entry.status == "invited"]
        if id == self.rules.stage().id:
            elsewhere = {entry.player for facts in self.facts.values() for entry in facts.entries if entry.status}
            named += [p.player for p in self.roster.people() if p.status == "invited" and p.player not in elsewhere]
        return list(dict.fromkeys(named))

    def seated(self, id: str) -> set[str]:
        """Those with a seat in a stage, by invitation or from the stages ranked so far."""
        if id not in self._promised:
            self._promised[id] = set(self.invited(id))
        return self._promised[id]

    def send_on(self, report: StageReport) -> None:
        self._screen(report)
        taken: set[int] = set()
        for band in sorted(self._bands(report.stage), key=lambda band: band.source.places):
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

    def _bands(self, stage: Stage) -> Iterator[Band]:
        for later in self.rules.stages:
            for at, source in enumerate(later.entrants):
                if source.stage == stage.id:
                    yield Band(source, later.label if later.section == stage.section else later.title, later, at)
        if goes := stage.qualifies:
            onward = self.rules.stage(goes.stage) if goes.stage else None
            yield Band(Source(stage=stage.id, places=(1, goes.places)), goes.to, onward)

    def _able(self, player: str, band: Band) -> bool:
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
            able = [(n, p) for n, p in free if p is None or self._able(p, band)]
            room = source.seats - len(seats)
            split = able and (len(able) > room or len(free) < len(tier))
            undecided = split and not ordered and not self._decided(report, [p for _, p in numbered])
            if undecided and report.final:
                level = words.listing(filter(None, tier))
                text = (
                    f"{level} are level for a seat in {band.to}. It stays open until an official's decision is entered."
                )
                report.notices.append(Notice("warning", text))
            for number, player in able[:room]:
                taken.add(number)
                sure = player is not None and not undecided and report.settled(player)
                if player and not undecided:
                    report.qualified.append(Qualification(player, band.to, band.stage.id if band.stage else "", sure))
                if player and sure and band.stage and band.at is not None:
                    self.seated(band.stage.id).add(player)
                seats.append(Seat(player if sure else None, labels[len(seats)]))
        going = [report.index[q.player] for q in report.qualified if q.to == band.to]
        if going and (line := (max(going), band.to)) not in report.seat_lines:
            report.seat_lines = [*(each for each in report.seat_lines if each[1] != band.to), line]
        while len(seats) < source.seats:
            seats.append(Seat(None, labels[len(seats)], empty=report.final))
        return seats

    @staticmethod
    def _decided(report: StageReport, tier: list[str | None]) -> bool:
        """Whether an official has ordered a bracket's shared place; a table's ranking has taken that in already."""
        named = {decision.player for decision in report.setting.facts.decisions if decision.kind == "tie"}
        return report.stage.format == "bracket" and None not in tier and bool(named & set(tier))

    def seats(self, stage: Stage) -> tuple[list[Seat], list[Notice]]:
        facts, invited = self.facts[stage.id], self.invited(stage.id)
        seeded = {entry.player: entry.seed for entry in facts.entries if entry.seed}
        guests = iter(sorted(invited, key=lambda player: seeded.get(player) or 10**6))
        seats: list[Seat] = []
        for at, source in enumerate(stage.entrants):
            if (stage.id, at) in self._filled:
                seats += self._filled[stage.id, at]
            else:
                origin = "Invited" if source.invited else "Pre-seed"
                seats += [Seat(next(guests, None), origin) for _ in range(source.seats)]
        seats = self._reseeded(stage, seats)
        listed = [
            entry.player for entry in facts.entries if entry.status not in ("ineligible", "withdrawn") or entry.seed
        ]
        listed += [*invited, *self._everyone(stage)]
        notices: list[Notice] = []
        if isinstance(stage, Bracket):
            seats = self._in_bracket(stage, seats, seeded, list(dict.fromkeys(listed)), notices)
        else:
            there = {seat.player for seat in seats}
            seats += [Seat(player, seeded=False) for player in dict.fromkeys(listed) if player not in there]
        for decision in (each for each in facts.decisions if each.kind == "replace"):
            seats = [Seat(None, s.origin) if s.player == decision.other and not s.seeded else s for s in seats]
            if decision.player not in (seat.player for seat in seats):
                notices.append(Notice("warning", f"{decision.player} has no seat to give {decision.other}.", decision))
            seats = [s._replace(player=decision.other) if s.player == decision.player else s for s in seats]
        return seats, notices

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
        names = self.roster.teams if isinstance(stage, Bracket) and stage.teams and self.roster.teams else None
        return list(names or (person.player for person in self.roster.people() if person.player not in entered))

    def _reseeded(self, stage: Stage, seats: list[Seat]) -> list[Seat]:
        """Seats in the order of score or of place, where the rules seed that way. Equal ones keep their order."""
        if not isinstance(stage, Bracket) or stage.seeding not in ("score", "place"):
            return seats
        sources = [self.reports.get(source.stage or "") for source in stage.entrants for _ in range(source.seats)]
        by_score = stage.seeding == "score"

        def merit(seat: Seat, report: StageReport | None) -> tuple[int, Fraction, int]:
            row = report.row(seat.player) if report and seat.player else None
            if report is None or row is None:
                return (2 if seat.empty else 1 if report else -1), Fraction(), 0
            return (0, -(row.points or Fraction()), 0) if by_score else (0, Fraction(row.place or 0), 0)

        key: Callable[[int], tuple[int, Fraction, int]] = lambda at: merit(seats[at], sources[at])  # noqa: E731
        return [seats[at] for at in sorted(range(len(seats)), key=key)]

    def _in_bracket(
        self, stage: Bracket, seats: list[Seat], seeded: Mapping[str, int], listed: list[str], notices: list[Notice]
    ) -> list[Seat]:
        facts = self.facts[stage.id]
        seats += [Seat(None)] * (stage.size - len(seats))
        fed = [seat.player for seat in seats if seat.player]
        fixed: dict[int, str] = {}
        for player, seed in seeded.items():
            entry = next(entry for entry in facts.entries if entry.player == player and entry.seed)
            if not 1 <= seed <= stage.size:
                notices.append(
                    Notice("error", f"{player} is seed {seed}, and {stage.title} has {stage.size} seats.", entry)
                )
            elif fixed.setdefault(seed, player) != player:
                notices.append(Notice("error", f"{player} and {fixed[seed]} are both seed {seed}.", entry))
        seats = [seat._replace(player=None) if seat.player in fixed.values() else seat for seat in seats]
        for seed, player in fixed.items():
            seats[seed - 1] = Seat(player, seats[seed - 1].origin)
        there = {seat.player for seat in seats}
        waiting = [player for player in dict.fromkeys([*fed, *listed]) if player not in there]
        played = {name for fact in (*facts.games, *facts.matches) for name in fact[:2] if name}
        free = [at for at, seat in enumerate(seats) if seat.player is None]
        if len(waiting) > len(free):
            if left := [player for player in waiting if player in fed and player not in played]:
                notices.append(
                    Notice("warning", f"The seeds that were entered leave no seat for {words.listing(left)}.")
                )
            waiting = [player for player in waiting if player in played]
        for at, player in zip(free, waiting, strict=False):
            seats[at] = Seat(player, seats[at].origin, seeded=player in fed)
        there = {seat.player for seat in seats}
        fed_later = any(self.reports[source.stage].started for source in stage.entrants if source.stage in self.reports)
        whole = played <= there and len(there - {None, *self.invited(stage.id)}) > 1 and not fed_later
        if whole and (stage.id == self.default or played):
            seats = [seat if seat.player else seat._replace(empty=True) for seat in seats]
        return seats
