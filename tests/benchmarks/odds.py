"""Simulating a last round."""

from engine.evaluation import evaluate
from engine.forecast.odds import odds
from engine.rules.loader import load_rules
from tests.benchmarks.events import EVENT, last_round_open, swiss
from tests.benchmarks.figures import within
from tests.benchmarks.timing import seconds


def run():
    report = evaluate(load_rules(EVENT), last_round_open(swiss()))
    assert odds(report).simulations == 10_000
    measure = "10,000 simulations of an 800-player last round, with bounds and swings"
    yield within(measure, seconds(lambda: odds(report), 5), 0.5)
