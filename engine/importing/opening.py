"""What to make of some files that are to become an event: its rules, its name, and what the user should see first."""

import datetime
import re
from collections.abc import Collection, Mapping, Sequence
from statistics import median_high
from string import capwords

from .. import words
from ..errors import InputError, Notice
from ..evaluation import evaluate
from ..facts.dates import date_in, dates_in, months_in, without_date
from ..formats.reading import Reading
from ..report import Report
from ..results import Results
from ..rules.loader import load_rules
from ..rules.own import OWN_EVENTS, SERIES, own_rules, rounds_played
from ..rules.schema import Rules
from ..rules.stages import Swiss
from ..stages.report import StageReport
from .assemble import assemble, place_of
from .match_length import fitted
from .stage_choice import suggest_stages
from .suggest import misfit, suggest_event, weekly_events
from .weeks import by_week

_LONGEST = 120  # of a name


def own_rules_for(id: str, readings: Sequence[Reading], rounds: int | None = None) -> Rules:
    """One of the plain formats, sized by the files and dated by them."""
    if id == SERIES:
        return _series_rules(readings, rounds)
    results, dates = assemble(readings, skipped=[]), [each.date for each in readings if each.date]
    rules = own_rules(id, results, rounds, min(dates, default=None))
    return fitted(rules, results) if rules.matches else rules


def _series_rules(readings: Sequence[Reading], rounds: int | None) -> Rules:
    """Weeks of a bundled event are ranked and paid as that event is. Any others have no prizes."""
    if not (weekly := weekly_events(readings)):
        return own_rules(SERIES, Results(), rounds or usual_rounds(readings))
    rules, first = own_rules(SERIES, Results()), weekly[0]
    if not isinstance(swiss := first.stage(), Swiss):
        if any(each.results.games for each in readings):
            raise InputError(
                f"A season here ranks games as a Swiss, which {first.name} is not. Give each event's standings "
                "without its games, or use `crosstable season`."
            )
        ranked = {}
    else:
        ranked = {"rounds": swiss.rounds, "event_tiebreaks": swiss.tiebreaks}
    board = rules.stage().model_copy(update=ranked | {"event_rules": tuple(each.id for each in weekly)})
    name = f"{min((each.name for each in weekly), key=len)} season"
    return rules.model_copy(update={"name": name, "stages": (board,), "rulings": first.rulings})


def usual_rounds(readings: Sequence[Reading]) -> int | None:
    """How many most of these events have, or are planned to have."""
    if not any(each.results.games or each.results.standings for each in readings):
        return None
    weeks = (sum((each.results for each in own), Results()) for _, own in by_week(readings))
    return median_high(min(99, each.plan.rounds or rounds_played(each) or 1) for each in weeks)


def rounds_guess(rules: Rules, results: Results) -> str:
    """What has to be said where a plain Swiss has as many rounds as its files happen to hold."""
    stage = rules.stage()
    if rules.id != "swiss" or stage.format != "swiss" or results.plan.rounds:
        return ""
    return f"Nothing says how many rounds are planned, so round {stage.rounds} is taken as the last."


def stage_in(rules: Rules, id: str, readings: Sequence[Reading], saved: Report | None = None) -> StageReport:
    """The stage that some files are for, as it stands before their results: saved, or else only planned."""
    plans = Results(plans=tuple(plan for each in readings for plan in each.results.plans)).in_stage(id)
    return (saved or evaluate(rules, plans)).stages[id]


def offer(rules: Rules, readings: Sequence[Reading]) -> tuple[str, Rules] | None:
    """Another type of event, with its id, that these files fit where they do not fit these rules."""
    if not (suggestion := suggest_event(readings)) or suggestion.event == rules.id:
        return None
    try:
        other = rules_for(suggestion.event, readings)
    except InputError:
        return None
    stages = suggest_stages(other, readings)
    return None if any(misfit(other, stages[each.name], [each]) for each in readings) else (suggestion.event, other)


def rules_for(id: str, readings: Sequence[Reading], rounds: int | None = None) -> Rules:
    return own_rules_for(id, readings, rounds) if id in OWN_EVENTS else load_rules(id)


def has_stage_choice(rules: Rules) -> bool:
    """Whether it matters which stage a file is put in. Leaderboards share their results."""
    return len(rules.stages) > 1 and any(stage.format != "leaderboard" for stage in rules.stages)


def objections(rules: Rules, readings: Sequence[Reading], stages: Mapping[str, str], results: Results) -> list[Notice]:
    """A warning where the files look like another event, and an error for each result that has no place in this one."""
    by_stage = {id: [each for each in readings if stages[each.name] == id] for id in stages.values()}
    misfits = dict.fromkeys(misfit(rules, id, own) for id, own in by_stage.items())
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
