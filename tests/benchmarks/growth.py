"""What ten times the usual event costs, from a file's bytes to the report."""

import tracemalloc
from functools import partial

from engine.evaluation import evaluate
from engine.formats.read import read
from engine.formats.write import write_tables
from engine.rules.loader import load_rules
from tests.benchmarks.events import EVENT, USUAL, pgn, swiss
from tests.benchmarks.figures import Figure, duration
from tests.benchmarks.timing import tenfold

AIM = 12
WRITERS = {"PGN": pgn, "CSV": lambda results: write_tables(results)["games"]}


def run():
    for kind, write in WRITERS.items():
        small, big = (write(swiss(size)).encode() for size in (USUAL, 10 * USUAL))
        usual, large = tenfold(partial(_report, small), partial(_report, big))
        ours = f"{large / usual:.1f}× ({duration(usual)} to {duration(large)})"
        yield Figure(f"Ten times the event as {kind}: time", ours, f"aim {AIM}×", large <= AIM * usual)
        usual, large = _peak(small), _peak(big)
        ours = f"{large / usual:.1f}× ({usual / 1e6:.1f} to {large / 1e6:.0f} MB)"
        yield Figure(f"Ten times the event as {kind}: memory", ours, f"aim {AIM}×", large <= AIM * usual)


def _report(data):
    return evaluate(load_rules(EVENT), read("event", data)[0].results)


def _peak(data):
    tracemalloc.start()
    _report(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
