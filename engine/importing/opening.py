"""What to make of some files that are to become an event: its stages, its name, and what the user should see first."""

import datetime
import re
from collections.abc import Collection, Mapping, Sequence
from string import capwords

from .. import words
from ..errors import Notice
from ..evaluation import evaluate
from ..facts.dates import date_in, dates_in, months_in, without_date
from ..formats.reading import Reading
from ..report import Report
from ..results import Results
from ..rules.own import OWN_EVENTS
from ..rules.schema import Rules
from .assemble import place_of
from .suggest import misfit

_LONGEST = 120  # of a name


def has_stage_choice(rules: Rules) -> bool:
    """Whether it matters which stage a file is put in. Leaderboards share their results."""
    return len(rules.stages) > 1 and any(stage.format != "leaderboard" for stage in rules.stages)


def objections(rules: Rules, readings: Sequence[Reading], stages: Mapping[str, str], results: Results) -> list[Notice]:
    """A warning where the files look like another event, and an error for each result that has no place in this one."""
    by_stage = {id: [each for each in readings if stages[each.name] == id] for id in stages.values()}
    misfits = dict.fromkeys(misfit(rules, id, own) for id, own in by_stage.items() if rules.id not in OWN_EVENTS)
    report = evaluate(rules, results)
    errors = (notice for notice in report.notes() if notice.level == "error")
    placed = [
        each._replace(text=f"{place_of(readings, each.fact)}: {each.text}") if each.fact else each for each in errors
    ]
    return [*(Notice("warning", text) for text in [*misfits, *other_events(report)] if text), *placed]


def other_events(report: Report) -> list[str]:
    """A question for each stage whose standings do not seem to be those of its games."""
    return [doubt.what for doubt in report.doubts() if doubt.kind == "other_event"]


def name_for(rules: Rules, readings: Sequence[Reading]) -> str:
    """The files' one title if it is more than a word such as "games", or else the rules' name, with when it was."""
    played = [each for each in readings if each.kind != "players"]  # a list of players may be of any day
    titles = {each.title for each in played or readings if each.title}
    weeks = {date for each in played for event in _events(each.results) if (date := date_in(event))}
    if len(weeks) > 1:
        return _dated(rules.name, weeks)
    title = titles.pop() if len(titles) == 1 else ""
    dates = {date for each in played if (date := date_in(each.results.plan.first_day) or each.date)}
    if not (written := dates_in(title)):
        name = _tidied(title, "_" if " " in title else "-_")
        return _dated(name if " " in name else rules.name, dates)
    meant = written if len(written) == 1 else written & dates
    if " " in title or len(meant) != 1:  # somebody's own wording, or 01-02-2024 with nothing to say which day that is
        return _tidied(title, "_")
    return _dated(_tidied(without_date(title), "-_") or rules.name, meant)


def _events(results: Results) -> set[str]:
    return {fact.event for facts in (results.games, results.standings) for fact in facts}


def _tidied(title: str, spaces: str) -> str:
    name = " ".join(re.sub(f"[{spaces}]", " ", title).split())
    return (capwords(name) if name.islower() else words.sentence(name))[:_LONGEST]


def _dated(name: str, dates: Collection[datetime.date]) -> str:
    """With as much of a day or a span as the name does not say already."""
    if not dates:
        return name
    first, last = min(dates), max(dates)
    when = words.days(first, last)
    if first.year == last.year:
        day = "" if first.month in months_in(name) else when.removesuffix(f" {last.year}")
        when = day if re.search(rf"\b{last.year}\b", name) else f"{day} {last.year}".strip()
    return f"{name[: _LONGEST - len(when) - 2].rstrip()}, {when}" if when else name
