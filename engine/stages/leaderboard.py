"""A season's table: each player's best results over a series of events."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from .. import words
from ..errors import Notice
from ..ranking.rank import Step
from ..results import Entry
from ..rules.base import span
from ..rules.stages import Leaderboard
from .report import Breakdown, Cell, Race, StageReport
from .series import Week, WeekResult, date_in, series
from .setting import Setting


class LeaderboardReport(StageReport):
    """Results are held in halves of a point."""

    stage: Leaderboard

    def __init__(self, setting: Setting) -> None:
        season = tuple(entry for entry in setting.facts.entries if not _for_one_week(entry))
        super().__init__(replace(setting, facts=replace(setting.facts, entries=season)))
        stage, roster = self.stage, setting.roster
        boards = [report for report in setting.earlier.values() if isinstance(report, LeaderboardReport)]
        twin = next((b for b in boards if _but_for_category(b.stage) == _but_for_category(stage)), None)
        self.series: tuple[list[Week], list[Notice]] = twin.series if twin else series(setting, stage)
        self.notices += self.series[1]
        self.weeks = [week for week in self.series[0] if self._counts(week)]
        self.results: dict[str, list[int | Fraction]] = twin.results if twin else self._collect()
        self.totals: dict[str, int | Fraction] = (
            twin.totals if twin else {player: sum(own[: stage.best]) for player, own in self.results.items()}
        )
        belongs = (
            {} if stage.category.open else {player: stage.category.holds(roster[player]) for player in self.totals}
        )
        self.unknown = [player for player, known in belongs.items() if known is None]
        steps = {
            "highest_scores": Step("highest_scores", lambda p: tuple(self.counted(p)), unit=2, show=_best_three),
            "events_played": Step("events_played", self._events_played),
        }
        self.started = bool(self.weeks)
        points = Step("points", self.totals.get, unit=2, show=words.halves, tiebreak=False)
        members = [player for player in self.totals if belongs.get(player, True)]
        self._rank(members, points, [steps[id] for id in stage.tiebreaks], matters=self._places_that_matter())
        self._take_stock()

    def _counts(self, week: Week) -> bool:
        stage = self.stage
        if week.date is None:
            text = f"“{week.label}” has no date in its name, so it counts without a check that it belongs."
            self.notices.append(Notice("warning", text))
            return True
        for each in stage.excluded:
            if each.date == week.date and each.session in ("", week.session):
                self.notices.append(Notice("info", f"{week.label} does not count. {each.reason}"))
                return False
        return _within(stage, week)

    def worth(self, finish: WeekResult) -> int | Fraction:
        """What one finish adds. Players who share a place share the points of the places they cover."""
        if not self.stage.place_points:
            return finish.halves
        covered = self.stage.place_points[finish.place - 1 : finish.place - 1 + finish.span]
        return 2 * Fraction(sum(covered)) / finish.span if covered else 0

    def _collect(self) -> dict[str, list[int | Fraction]]:
        results: dict[str, list[int | Fraction]] = {}
        for week in self.weeks:
            for player, finish in week.finishes.items():
                if (worth := self.worth(finish)) or not self.stage.place_points:
                    results.setdefault(player, []).append(worth)
        for own in results.values():
            own.sort(reverse=True)
        return results

    def counted(self, player: str) -> list[int | Fraction]:
        return self.results[player][: self.stage.best]

    def _events_played(self, player: str) -> int | None:
        finishes = [week.finishes[player] for week in self.weeks if player in week.finishes]
        short = [finish for finish in finishes if finish.rounds < self.stage.played_rounds]
        return len(finishes) - len(short) if all(finish.exact for finish in short) else None

    def _places_that_matter(self) -> int:
        """Twice the places that lead to a prize or a seat, since both can pass down."""
        rules, id = self.setting.rules, self.stage.id
        paid = [span(row)[1] for prize in rules.prizes if prize.stage == id for row in prize.places]
        seats = [source.places[1] for stage in rules.stages for source in stage.entrants if source.stage == id]
        return 2 * max([*paid, *seats], default=5)

    def _take_stock(self) -> None:
        stage, declared = self.stage, self.setting.declared_over()
        latest = max((week.date for week in self.series[0] if week.date), default=None)
        over = bool(latest and stage.last_day and latest > stage.last_day - datetime.timedelta(7))
        self.final = self.started and (over and all(w.final for w in self.weeks) if declared is None else declared)
        if self.started:
            self.progress = f"{'Final, from' if self.final else 'After'} {words.count(len(self.weeks), 'event')}"
        boards = [each for each in self.setting.rules.stages if isinstance(each, Leaderboard)]
        if outside := sum(1 for week in self.series[0] if not any(_within(board, week) for board in boards)):
            text = f"Left out of {stage.title} as outside its dates: {words.count(outside, 'event')}."
            self.notices.append(Notice("info", text))
        if self.unknown:
            who = words.count(len(self.unknown), "player")
            text = f"{stage.title} is for {stage.category.words()}. Left out because that is not known of them: {who}."
            self.notices.append(Notice("info", text))

    def rivals_unknown(self, player: str) -> list[str]:
        ahead = [other for other in self.unknown if self.totals[other] >= self.totals[player]]
        return sorted(ahead, key=lambda other: -self.totals[other])

    def to_improve(self, player: str) -> str:
        counted = self.counted(player)
        if room := self.stage.best - len(counted):
            return f"Every point counts in {player}'s next {words.count(room, 'event')}."
        lowest = Fraction(counted[-1], 2)
        if not self.stage.place_points:
            return f"To improve, {player} needs a score of {words.halves(lowest + Fraction(1, 2))} or more."
        better = sum(1 for points in self.stage.place_points if points > lowest)
        return f"To improve, {player} needs {words.ordinal(better)} or better." if better else "This cannot improve."

    def breakdown(self, player: str) -> Breakdown:
        own = [(week, week.finishes[player]) for week in self.weeks if player in week.finishes]
        own.sort(key=lambda each: -self.worth(each[1]))
        rows: list[list[str | Cell]] = [
            [
                week.label,
                words.ordinal(finish.place),
                words.halves(Fraction(finish.halves, 2)),
                Cell(words.halves(Fraction(self.worth(finish), 2)), at >= self.stage.best),
            ]
            for at, (week, finish) in enumerate(own)
        ]
        total = (f"Best {self.stage.best}", "", "", words.halves(Fraction(self.totals[player], 2)))
        return Breakdown(("Event", "Place", "Score", "Counts"), rows, total, [self.to_improve(player)])

    def race(self, players: Sequence[str]) -> Race:
        lines: dict[str, list[tuple[float, float]]] = {}
        for player in players:
            so_far: list[int | Fraction] = []
            for number, week in enumerate(self.weeks, 1):
                so_far += [self.worth(week.finishes[player])] if player in week.finishes else []
                lines.setdefault(player, []).append((number, float(sum(sorted(so_far)[-self.stage.best :])) / 2))
        return Race("Event", "Points", lines)


def _within(stage: Leaderboard, week: Week) -> bool:
    return week.date is None or (stage.first_day or week.date) <= week.date <= (stage.last_day or week.date)


def _for_one_week(entry: Entry) -> bool:
    """Leaving an event, or being removed from one that is named, costs no place in the season."""
    return entry.status == "withdrawn" or (entry.status == "disqualified" and date_in(entry.event)[0] is not None)


def _but_for_category(stage: Leaderboard) -> dict[str, object]:
    return stage.model_dump(exclude={"id", "name", "category", "note", "eligibility", "qualifies"})


def _best_three(scores: tuple[Fraction, ...]) -> str:
    return ", ".join(map(words.halves, scores[:3])) + "…" * (len(scores) > 3)
