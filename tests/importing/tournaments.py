"""Invented Swisses and round robins, and sizing them as an import does."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from engine.errors import InputError
from engine.evaluation import evaluate
from engine.importing.assumptions import Assumptions
from engine.importing.round_robin import size_round_robin
from engine.importing.swiss import check_swiss, size_swiss
from engine.pairing.berger import games_to_come
from engine.results import Game, Results

RESULTS = ("1-0", "0-1", "1/2-1/2")
POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}


def plain_points(games):
    points = {}
    for game in games:
        for name, scored in zip(game.players, POINTS[game.result], strict=True):
            if name:
                points[name] = points.get(name, 0) + scored
    return points


def a_swiss(players, rounds, seed):
    """Each round pairs down the table, and avoids rematches."""
    dice, names, played = Random(seed), [f"P{number:02}" for number in range(players)], []
    for number in range(1, rounds + 1):
        points = plain_points(played)
        met = {frozenset(game.players) for game in played}
        for pair in _pairs(sorted(names, key=lambda name: -points.get(name, 0)), met):
            played.append(Game(*dice.sample(pair, 2), dice.choice(RESULTS), number))
    return played


def _pairs(waiting, met):
    if not waiting:
        return []
    for other in waiting[1:]:
        if frozenset((waiting[0], other)) not in met:
            rest = _pairs([name for name in waiting[1:] if name != other], met)
            if rest is not None:
                return [[waiting[0], other], *rest]
    return None


def a_round_robin(players, cycles, seed):
    dice, names = Random(seed), [f"P{number:02}" for number in range(players)]
    dice.shuffle(names)
    return [game._replace(result=dice.choice(RESULTS), subround=None) for game in games_to_come(names, cycles, [])]


def as_results(games):
    return games if isinstance(games, Results) else Results.of(*games)


def as_swiss(games, rules=None, **answers):
    results, assumptions = as_results(games), Assumptions(answers)
    rules = rules or size_swiss(results, assumptions, None).rules
    check_swiss(rules, rules.stage().id, results, assumptions)
    return evaluate(rules, replace(results, assumptions=assumptions.made))


def as_round_robin(games, **answers):
    results, assumptions = as_results(games), Assumptions(answers)
    rules = size_round_robin(results, assumptions, None).rules
    return evaluate(rules, replace(results, assumptions=assumptions.made))


def formats_of(games):
    fitting = set()
    for name, size in {"swiss": size_swiss, "round-robin": size_round_robin}.items():
        with suppress(InputError):  # too many players or cycles
            if not size(as_results(games), Assumptions(), None).failures:
                fitting.add(name)
    return fitting


def assumed(report):
    return {each.id: (each.answer, each.status) for each in report.results.assumptions}


def asked(report):
    return [each.id for each in report.results.assumptions if each.status == "open"]
