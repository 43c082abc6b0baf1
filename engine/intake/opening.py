"""What to make of some files that are to become an event: its rules, its name, and what the user should see first."""

import re
from collections.abc import Mapping, Sequence
from string import capwords

from .. import words
from ..errors import InputError, Notice
from ..evaluation import evaluate
from ..formats.reading import Reading
from ..report import Report
from ..results import Results
from ..rules.loader import load_rules
from ..rules.own import OWN_EVENTS, own_rules
from ..rules.schema import Rules
from ..stages.report import StageReport
from .assemble import assemble, place_of
from .match_length import fitted
from .suggest import misfit, suggest_event, suggest_stage


def own_rules_for(id: str, readings: Sequence[Reading], rounds: int | None = None) -> Rules:
    """One of the plain formats, sized by the files and dated by them."""
    results, dates = assemble(readings, skipped=[]), [each.date for each in readings if each.date]
    rules = own_rules(id, results, rounds, min(dates, default=None))
    return fitted(rules, results) if rules.matches else rules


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


def suggest_stages(rules: Rules, readings: Sequence[Reading], in_view: str = "") -> dict[str, str]:
    """Each file's stage, by the file's name. One that points nowhere in particular goes to the stage in view."""
    found = {reading.name: suggest_stage(rules, reading) for reading in readings}
    return {name: in_view if in_view and id == rules.stage().id else id for name, id in found.items()}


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
    """The files' one title, if it is more than a word such as "games"."""
    titles = {reading.title for reading in readings if reading.title}
    name = re.sub("[-_]", " ", titles.pop()) if len(titles) == 1 else ""
    if " " not in name:
        return rules.name
    return (capwords(name) if name.islower() else words.sentence(name))[:120]
