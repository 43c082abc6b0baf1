"""Small events, each partial, contradictory or in a corner of the rules."""

from pathlib import Path

from engine import evaluate, load_rules
from tests.real.published import read_all

FOLDER = Path(__file__).parent / "events"


def paths(*patterns):
    found = [sorted(FOLDER.glob(pattern)) for pattern in patterns]
    assert all(found), patterns
    return [path for own in found for path in own]


def rules(event):
    return load_rules(FOLDER / event if event.endswith(".toml") else event)


def given(event, *patterns, stage=None):
    return evaluate(rules(event), read_all(*paths(*patterns)), stage)
