"""The events that this server can show, saved ones and samples, each evaluated once per revision."""

import os

from cachetools.func import lru_cache

from engine.evaluation import evaluate
from engine.facts.references import numbered
from engine.report import Report
from engine.rules.loader import load_rules, rules_from
from engine.store.events import Saved, Store
from sample_data.catalogue import SAMPLES, load

SAMPLE = {sample.id: sample for sample in SAMPLES}


def store() -> Store:
    return _store(os.environ.get("CROSSTABLE_HOME"))


@lru_cache(1)
def _store(home: str | None) -> Store:
    return Store()


def revision(id: str, before: float | None = None) -> int:
    return 0 if id in SAMPLE else store().revision(id, before)


def saved(id: str, number: int | None = None) -> Saved | None:
    """The saved event; None for a sample."""
    return None if id in SAMPLE else store().load(id, number)


def name(id: str) -> str:
    return SAMPLE[id].name if id in SAMPLE else store().load(id).name


@lru_cache(
    12
)  # those who ask at the same moment wait for one evaluation; Streamlit's caches would not serve the routes
def report(id: str, number: int) -> Report:
    if id in SAMPLE:
        return evaluate(load_rules(SAMPLE[id].event), numbered(load(SAMPLE[id]), 1))  # as a copy of it will be
    event = store().load(id, number)
    return evaluate(rules_from(event.rules), event.results)


def opening_stage(id: str, report: Report) -> str:
    return SAMPLE[id].stage if id in SAMPLE else report.opening_stage
