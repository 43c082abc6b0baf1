"""The Swiss events behind a leaderboard: when each was played, and what everyone scored in it."""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..errors import Notice
from ..results import Entry, Game, Results, Standing
from ..rules.stages import Leaderboard, Swiss
from .setting import Setting
from .swiss import SwissReport

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ENDINGS = "uary|ruary|ch|il|e|y|ust|t|tember|ober|ember"
_MONTH = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})(?:{_ENDINGS})?"
_DATES = (
    rf"{_MONTH}[\W_]+(?P<day>\d\d?)(?:st|nd|rd|th)?[\W_]+(?P<year>\d{{4}})(?!\d)",
    rf"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?[\W_]+{_MONTH}[\W_]+(?P<year>\d{{4}})(?!\d)",
    r"(?<!\d)(?P<year>\d{4})[-._/](?P<month>\d\d)[-._/](?P<day>\d\d)(?!\d)",
)


def date_in(name: str) -> tuple[datetime.date | None, str]:
    """The date that a name gives, and "early", "late" or nothing."""
    name = name.lower()
    session = found[1] if (found := re.search(r"(?<![a-z])(early|late)(?![a-z])", name)) else ""
    for pattern in _DATES:
        if found := re.search(pattern, name):
            month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
            try:
                return datetime.date(int(found["year"]), month, int(found["day"])), session
            except ValueError:
                continue
    return None, session


class WeekResult(NamedTuple):
    halves: int
    place: int
    rounds: int  # those certainly played
    exact: bool = False  # whether no more than those can have been
    span: int = 1


@dataclass
class Week:
    name: str
    date: datetime.date | None
    session: str
    finishes: dict[str, WeekResult] = field(default_factory=dict)
    final: bool = True

    @property
    def label(self) -> str:
        return f"{self.date.day} {self.date:%b %Y} {self.session}".strip() if self.date else self.name or "Unnamed"


def series(setting: Setting, stage: Leaderboard) -> tuple[list[Week], list[Notice]]:
    """The weeks in order. Where one comes as both, its standings give the scores and its games the rounds played."""
    facts, notices = setting.facts, []
    dated = {decision.other: decision.value for decision in facts.decisions if decision.kind == "date"}
    weeks: dict[object, Week] = {}

    def week_of(name: str) -> Week:
        date, session = date_in(dated.get(name, name))
        return weeks.setdefault((date, session) if date else name, Week(name, date, session))

    published: dict[str, list[Standing]] = {}
    played: dict[str, list[Game]] = {}
    for row in facts.standings:
        published.setdefault(row.event, []).append(row)
    for game in facts.games:
        played.setdefault(game.event, []).append(game)
    for name, rows in published.items():
        if (week := week_of(name)).finishes:
            notices.append(Notice("warning", f"“{name}” and “{week.name}” are the same event, which counts once."))
            continue
        week.finishes = {
            row.player: WeekResult(int(2 * row.score), row.rank, (row.wins or 0) + (row.draws or 0) - (row.byes or 0))
            for row in reversed(rows)
        }
    for name, games in played.items():
        week = week_of(name)
        entries = [e for e in facts.entries if e.event == name or (e.event and week.date and _same(e.event, week))]
        notices += _from_games(setting, stage, week, games, entries)
    return sorted(weeks.values(), key=lambda week: (week.date or datetime.date.max, week.session, week.name)), notices


def _same(name: str, week: Week) -> bool:
    return date_in(name) == (week.date, week.session)


def _from_games(
    setting: Setting, stage: Leaderboard, week: Week, games: Sequence[Game], entries: Sequence[Entry]
) -> list[Notice]:
    swiss = Swiss(format="swiss", id=stage.id, rounds=stage.rounds, tiebreaks=stage.event_tiebreaks)
    facts = Results(games=tuple(games), entries=tuple(entries))
    report = SwissReport(replace(setting, stage=swiss, facts=facts, seats=()))
    published = dict(week.finishes)
    week.final = report.final or bool(published)
    for row in report.rows:
        rounds = sum(1 for line in report.table.cards[row.player].values() if line[0])
        if row.player in published:
            week.finishes[row.player] = published[row.player]._replace(rounds=rounds, exact=True)
        elif row.place and not published:
            week.finishes[row.player] = WeekResult(int(2 * (row.points or 0)), row.place, rounds, True, row.span)
    return [each._replace(text=f"{week.label}: {each.text}") for each in report.notices if each.level == "error"]
