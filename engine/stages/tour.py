"""A tour's table: points for places in the divisions of its events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from .. import words
from ..errors import Notice
from ..ranking.rank import Step
from ..rules.figures import Amount, points_table
from ..rules.stages import Tour
from .knockout import KnockoutReport
from .report import Breakdown, Race, StageReport, Tier
from .setting import Setting


class Appearance(NamedTuple):
    report: KnockoutReport
    place: int  # the worst they can still take, while they are in
    points: Amount | None  # None for a place that earns none


class TourReport(StageReport):
    stage: Tour

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.divisions = [
            report
            for report in setting.earlier.values()
            if isinstance(report, KnockoutReport) and _kind(report) in self.stage.divisions
        ]
        self.appearances: dict[str, list[Appearance]] = {}
        for report in (each for each in self.divisions if each.started):
            table = points_table(report.stage, setting.figures)
            for row in (each for each in report.rows if each.status != "disqualified"):
                place = report.draw.outlook(row.player)[1]
                self.appearances.setdefault(row.player, []).append(Appearance(report, place, table.get(place)))
        self.totals = {
            player: Fraction(sum(each.points.value or 0 for each in own if each.points))
            for player, own in self.appearances.items()
        }
        self.partial = {
            p for p, own in self.appearances.items() if any(a.points and a.points.value is None for a in own)
        }
        self.estimated = {
            p for p, own in self.appearances.items() if any(a.points and a.points.source == "estimated" for a in own)
        }
        self.started = bool(self.appearances)
        steps = [step for id in self.stage.tiebreaks for step in self._steps(id)]
        self._rank(self.totals, Step("points", self.totals.get, tiebreak=False), steps, restart=True)
        self.rows = [row._replace(points=None) if row.player in self.partial else row for row in self.rows]
        events = {report.stage.section for report in self.divisions}
        open_ = {report.stage.section for report in self.divisions if not report.final}
        declared = setting.declared_over()
        self.final = self.started and not self.partial and (not open_ if declared is None else declared)
        if self.started:
            self.progress = "Final" if self.final else f"{len(events - open_)} of {len(events)} events complete"
        if self.estimated:
            self.progress += ", on estimated points"
            text = "The points for some places are estimates, so the totals, the order and the seats are estimates too."
            self.notices.append(Notice("warning", text))
        if self.partial:
            text = (
                f"The points for some places are not published, so {words.count(len(self.partial), 'total')} cannot be "
                "given, and the order goes by the points that are known. Enter the rest on the Prizes page."
            )
            self.notices.append(Notice("warning", text))

    def _steps(self, id: str) -> list[Step]:
        if id == "head_to_head":
            return [Step(id, among=self._head_to_head, two_only=True)]
        if id == "average_points":
            return [Step(id, lambda player: self.totals[player] / max(1, self.events_played(player)))]

        def step(at: int, division: str) -> Step:
            label = next((report.stage.label for report in self.divisions if _kind(report) == division), division)
            wording = Step(id).words._replace(column=label, name=f"{label} appearances", meaning=f"Events in {label}.")
            return Step(
                f"{id}_{at}",
                lambda player: sum(_kind(each.report) == division for each in self.appearances[player]),
                wording=wording,
            )

        return [step(at, division) for at, division in enumerate(self.stage.divisions, 1)]

    def _head_to_head(self, level: Sequence[str]) -> list[int] | None:
        brackets = [report for report in self.setting.earlier.values() if isinstance(report, KnockoutReport)]
        won = [m.winner for report in brackets for m in report.matches if m.winner and set(m.players) == set(level)]
        return [won.count(player) for player in level] if won else None

    def events_played(self, player: str) -> int:
        counted = (r for r in self.setting.earlier.values() if not self.stage.played or _kind(r) in self.stage.played)
        return len({r.stage.section for r in counted if r.started and player in r.index and r.took_part(player)})

    def winners(self) -> list[str]:
        tops = (report for report in self.divisions if _kind(report) == self.stage.divisions[0])
        return list(dict.fromkeys(row.player for report in tops for row in report.rows if row.place == 1))

    def queue(self) -> Iterator[Tier]:
        first = [player for player in self.winners() if player in self.index] if self.stage.winners_qualify else []
        yield from (Tier(at, 1, [player]) for at, player in enumerate(first, 1))
        for tier in self.tiers():
            if rest := [player for player in tier.players if player not in first]:
                yield Tier(tier.place, len(rest), rest)

    def why(self, at: int) -> str:
        player = self.rows[at].player
        known = f"At least {words.count(int(self.totals[player]), 'point')}"
        return known if player in self.partial else super().why(at)

    def breakdown(self, player: str) -> Breakdown:
        rows = []
        for report, place, points in self.appearances[player]:
            worth = "0" if points is None else words.UNKNOWN if points.value is None else words.decimal(points.value)
            finish = words.ordinal(place) + " or better" * (not report.settled(player))
            rows.append([report.stage.section, report.stage.label, finish, worth, points.source if points else ""])
        total = "at least " * (player in self.partial) + words.decimal(self.totals[player])
        total += " (estimate)" * (player in self.estimated)
        notes = [f"Events played: {self.events_played(player)}."]
        return Breakdown(("Event", "Division", "Place", "Points", "Source"), rows, ("Total", "", "", total, ""), notes)

    def race(self, players: Sequence[str]) -> Race:
        events = list(dict.fromkeys(report.stage.section for report in self.divisions if report.started))
        lines = {}
        for player in players:
            line = [(0.0, 0.0)]
            for event in events:
                won = (
                    a.points.value or 0 for a in self.appearances[player] if a.points and a[0].stage.section == event
                )
                line.append((len(line), line[-1][1] + float(sum(won))))
            lines[player] = line
        return Race("Event", "Known points" if self.partial else "Points", lines)


def _kind(report: StageReport) -> str:
    """A stage's id within its own event."""
    return report.stage.id.rpartition("/")[2]
