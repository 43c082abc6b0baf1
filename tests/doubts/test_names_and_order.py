"""Renaming players and reordering rows change no place, seat or prize, in any format."""

from dataclasses import replace
from random import Random

import pytest

from engine import Results, evaluate, load_rules
from engine.facts.roster import Roster
from engine.results import KINDS
from sample_data.catalogue import SAMPLES, load
from tests.forecast import events

NAMES = ("player", "white", "black", "player_a", "player_b", "winner", "opponent", "other", "team")


def renamed(results, dice):
    """Everyone under a new name, in a random place in the alphabet. Also the way back."""
    new, spelling = {"": ""}, Roster(results).spelling

    def respelt(fact):
        own = {field: spelling(getattr(fact, field)) for field in NAMES if field in fact._fields}
        own = {} if getattr(fact, "kind", "") == "date" else own
        return fact._replace(**{f: new.setdefault(name, f"N{dice.getrandbits(48):x}") for f, name in own.items()})

    return Results(*(tuple(map(respelt, getattr(results, kind))) for kind in KINDS)), {b: a for a, b in new.items()}


def reordered(rules, results, dice):
    """Rows in any order, but for those whose order is a fact: a pair's games, an arena's, a player's statuses."""
    keys = {}

    def key(fact):
        stage = rules.stage(fact.stage or None)
        if stage.format == "swiss" or (stage.format == "arena" and fact.end_time is not None):
            return dice.random()
        whole = stage.format in ("arena", "round_robin")
        return keys.setdefault((stage.id, None if whole else frozenset(fact.players)), dice.random())

    loose = {kind: getattr(results, kind) for kind in ("players", "standings", "rushes", "picks")}
    return replace(
        results,
        **{kind: tuple(dice.sample(rows, len(rows))) for kind, rows in loose.items()},
        entries=tuple(sorted(results.entries, key=lambda each: keys.setdefault(each.player, dice.random()))),
        games=tuple(sorted(results.games, key=key)),
        matches=tuple(sorted(results.matches, key=key)),
    )


def outcome(whole, old=None):
    """Amounts are in whole units, since an odd cent goes to the first listed."""
    name = old.get if old else str
    stages = whole.stages.items()
    return (
        {(id, name(row.player), row.place) for id, stage in stages for row in stage.rows},
        {(id, name(seat.player), seat.to, seat.settled) for id, stage in stages for seat in stage.qualified},
        {
            (name(each.player), each.table.key, each.prize, each.amount and int(each.amount))
            for each in whole.payouts.paid
        },
    )


def check(rules, results, dice):
    before = outcome(evaluate(rules, results))
    again, old = renamed(results, dice)
    assert outcome(evaluate(rules, again), old) == before
    assert outcome(evaluate(rules, reordered(rules, results, dice))) == before


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.id)
def test_a_sample(sample):
    check(load_rules(sample.event), load(sample), Random(sample.id))


@pytest.mark.parametrize("make", [events.swiss, events.round_robin, events.bracket])
def test_small_events_that_are_full_of_ties(make):
    for seed in range(30):
        rules, results = make(seed, 2 if make is events.bracket else 0)
        check(rules, results, Random(seed))


def test_round_robins_after_each_ending_of_their_playoffs():
    seen = 0
    for seed in range(60):
        rules, results = events.round_robin(seed, 0)
        for ending in list(events.match_endings(rules, results))[:6]:
            seen += bool(ending.stage().matches)
            check(rules, ending.results, Random(seed))
    assert seen > 20
