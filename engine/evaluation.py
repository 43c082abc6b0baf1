"""From rules and results to a report. Pure: no files, no clock, no chance."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from . import words
from .errors import Notice
from .facts.names import fold
from .facts.roster import Roster
from .garbage import uncollected
from .prizes.allocate import allocate
from .prizes.funds import estimate
from .report import Report
from .results import Fact, Results
from .rules.figures import Figures
from .rules.schema import Rules
from .rules.stages import Bracket
from .seating.qualification import Seating
from .stages.arena import ArenaReport
from .stages.knockout import KnockoutReport
from .stages.leaderboard import LeaderboardReport
from .stages.published import PublishedReport
from .stages.report import StageReport
from .stages.round_robin import RoundRobinReport
from .stages.rush import RushReport
from .stages.setting import Setting
from .stages.swiss import SwissReport
from .stages.tour import TourReport

#: Each format's report, and the kinds of result that it reads.
FORMATS: dict[str, tuple[Callable[[Setting], StageReport], tuple[str, ...]]] = {
    "swiss": (SwissReport, ("games", "standings")),
    "arena": (ArenaReport, ("games", "standings")),
    "round_robin": (RoundRobinReport, ("games", "matches", "standings", "bids")),
    "bracket": (KnockoutReport, ("games", "matches", "standings", "bids", "picks", "positions")),
    "rush": (RushReport, ("rushes", "standings")),
    "leaderboard": (LeaderboardReport, ("games", "standings")),
    "tour": (TourReport, ()),
}
_PLAY = {
    "games": "games",
    "matches": "match scores",
    "standings": "published standings",
    "rushes": "Puzzle Rush attempts",
    "bids": "bids",
    "picks": "picks",
    "positions": "positions",
}


@uncollected()
def evaluate(rules: Rules, results: Results, stage: str | None = None) -> Report:
    """Rank every stage and pay every prize. Facts that name no stage belong to `stage`, else to the rules' default.

    A fact that cannot fit is left out and named in an `error` notice; only an unknown `stage` raises InputError.
    """
    default = rules.stage(stage).id
    roster = Roster(results, teams=any(isinstance(each, Bracket) and each.teams for each in rules.stages))
    given: dict[Fact, Fact] = {}
    respelt = roster.respell(results, given)
    facts, strays = _by_stage(rules, respelt, default)
    figures = Figures(rules, results)
    if any(decision.kind == "estimate" for decision in results.decisions):
        estimate(figures)
    seating = Seating(rules, roster, facts, default)
    for each in rules.stages:
        own = facts[each.id]
        seats, notices = seating.seats(each)
        published = own.standings and not (own.games or own.matches or own.rushes) and each.format != "leaderboard"
        build = PublishedReport if published else FORMATS[each.format][0]
        report = build(Setting(rules, each, roster, own, figures, seats, dict(seating.reports)))
        report.notices[:0] = notices
        seating.send_on(report)
    payouts = allocate(figures, seating.reports, respelt.awards)
    return Report(rules, results, default, seating.reports, payouts, roster, figures, strays, given)


def stage_named(rules: Rules, name: str) -> str | None:
    """The id of the stage that a cell names, by its id or its title."""
    wanted = fold(name)
    spellings = ((each.id, (each.id, each.id.replace("-", " "), each.title)) for each in rules.stages)
    return next((id for id, names in spellings if wanted in map(fold, names)), None)


def _by_stage(rules: Rules, results: Results, default: str) -> tuple[dict[str, Results], list[Notice]]:
    kinds: dict[str, dict[str, Any]] = {each.id: {} for each in rules.stages}
    strays: list[Notice] = []
    for kind in (*_PLAY, "entries", "decisions"):
        facts = getattr(results, kind)
        homes = {
            name: stage_named(rules, name) if name else default
            for name in dict.fromkeys(map(attrgetter("stage"), facts))
        }
        for id in dict.fromkeys(homes.values()):
            own = facts if len(homes) == 1 else tuple(fact for fact in facts if homes[fact.stage] == id)
            if id is None:
                known = words.listing(kinds, 12)
                for fact in {fact.stage: fact for fact in reversed(own)}.values():
                    strays.append(Notice("error", f"{rules.name} has no stage “{fact.stage}”. It has {known}.", fact))
            elif kind in _PLAY and kind not in FORMATS[rules.stage(id).format][1]:
                text = f"{rules.stage(id).title} cannot use {_PLAY[kind]}. Name the stage that they belong to."
                strays.append(Notice("error", text, own[0]))
            else:
                kinds[id][kind] = own
    boards = [each.id for each in rules.stages if each.format == "leaderboard"]
    for kind in ("games", "standings", "entries", "decisions") if len(boards) > 1 else ():
        shared = tuple(f for id in boards for f in kinds[id].get(kind, ()) if kind != "decisions" or f.kind == "date")
        for id in boards:
            own = tuple(f for f in kinds[id].get(kind, ()) if f.kind != "date") if kind == "decisions" else ()
            kinds[id][kind] = shared + own
    return {id: Results(**own) for id, own in kinds.items()}, strays
