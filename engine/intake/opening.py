"""What to make of some files that are to become an event: its rules, its name, and what the user should see first."""

import re
from collections.abc import Mapping, Sequence
from string import capwords

from .. import words
from ..errors import Notice
from ..evaluation import evaluate
from ..formats.reading import Reading
from ..report import Report
from ..results import Results
from ..rules.own import own_swiss
from ..rules.schema import Rules
from .assemble import place_of
from .suggest import misfit, suggest_stage


def swiss_for(readings: Sequence[Reading]) -> Rules:
    """A plain Swiss with the rounds that the files have."""
    return own_swiss(max((game.round or 0 for each in readings for game in each.results.games), default=0) or 5)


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
