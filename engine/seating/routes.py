"""Where a stage's places lead, as the rules have it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..rules.schema import Rules
from ..rules.stages import Feeder, Stage


class Band(NamedTuple):
    """A run of a stage's places that leads somewhere."""

    source: Feeder
    to: str
    stage: Stage | None
    at: int | None = None  # which of that stage's sources; None where it gives no seat of its own


def bands(rules: Rules, stage: Stage) -> Iterator[Band]:
    for later in rules.stages:
        for at, source in enumerate(later.entrants):
            if source.stage == stage.id:
                yield Band(source, later.name_beside(stage), later, at)
    if goes := stage.qualifies:
        onward = rules.stage(goes.stage) if goes.stage else None
        yield Band(Feeder(stage=stage.id, places=(1, goes.places)), goes.to, onward)


def feeders(rules: Rules, stage: Stage) -> set[str]:
    """The stages of its own event that lead to this one, directly or not."""
    direct = (rules.stage(source.stage) for source in stage.entrants if source.stage and not source.previous)
    return {id for each in direct for id in (each.id, *feeders(rules, each))}


def takes_from(rules: Rules, other: Stage, stage: Stage) -> bool:
    """Whether a seat in the other stage comes in place of one in this: both draw on one field, as Divisions do."""
    ours = feeders(rules, stage)
    return other is not stage and other.id not in ours and bool(ours & feeders(rules, other))
