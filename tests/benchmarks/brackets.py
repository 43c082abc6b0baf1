"""What it costs to fit results to a bracket, when they are in order and when they are not."""

from functools import partial
from random import Random

from engine import Results, evaluate
from engine.importing.assumptions import Assumptions
from engine.importing.knockout import size_double_elimination, size_knockout
from tests.benchmarks.figures import Figure, duration
from tests.benchmarks.timing import medians, seconds
from tests.brackets.generated import double_elimination, games_of, knockout, reversed_at, winners_of

FIT_AIM, IMPORT_AIM = 0.5, 2  # seconds


def run():
    scores = winners_of(double_elimination(1, 64))
    rules = size_double_elimination(Results.of(*scores), Assumptions(), None).rules
    forms = {
        "in playing order": scores,
        "with one result reversed": reversed_at(scores, 83),
        "shuffled": Random(1).sample(scores, len(scores)),
    }
    times = medians({name: partial(evaluate, rules, Results.of(*form)) for name, form in forms.items()}, 5)
    for name, time in times.items():
        yield Figure(f"A double elimination of 64, {name}", duration(time), f"aim {duration(FIT_AIM)}", time <= FIT_AIM)
    games = Results.of(*games_of(knockout(1, 512)[0]))
    time = seconds(lambda: size_knockout(games, Assumptions(), None), 5)
    yield Figure("Importing a knockout of 512", duration(time), f"aim {duration(IMPORT_AIM)}", time <= IMPORT_AIM)
