"""The steps that put one player above another, in words, for the page and for the stream."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import words
from engine.stages.report import StageReport

_OUTCOMES = {"level": "Level", "decides": "Decides", "skipped": "Skipped", "unreached": "Never reached"}


class StepBetween(NamedTuple):
    id: str
    name: str
    values: tuple[str, str]
    said: str
    tone: str  # decides, faint or none


def steps_between(stage: StageReport, above: str, below: str) -> Iterator[StepBetween]:
    for trial in stage.trials(above, below):
        step, (ours, theirs) = trial.step, trial.values
        if trial.outcome != "decides" and not (step.tiebreak or step.id == "points"):
            continue
        values = step.text(ours), step.text(theirs)
        if trial.outcome == "decides" and ours is not None and theirs is not None:
            values = step.versus(ours, theirs)
        said = ": ".join(filter(None, [_OUTCOMES[trial.outcome], trial.note]))
        tone = {"decides": "decides", "unreached": "faint"}.get(trial.outcome, "")
        yield StepBetween(step.id, words.sentence(step.words.name), values, said, tone)
