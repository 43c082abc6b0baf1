"""Every bundled bracket, played out at random and given in every form."""

from itertools import chain
from random import Random

import pytest

from engine.results import Entry, MatchScore
from engine.rules.base import span
from engine.rules.loader import load_rules
from tests.brackets.simulated import Simulated
from tests.stages.reports import places, ranked, report, said

BRACKETS = [
    *(("cct-event", f"{kind}-{number}") for kind in ("placement", "division") for number in (1, 2, 3)),
    ("bullet-championship", "knockout-1"),
    ("bullet-championship", "main"),
    ("hyperbullet-championship", "main"),
    ("speed-championship", "knockout"),
    ("speed-championship", "main"),
    ("chess960-championship", "main"),
    ("chesskid-championship", "u13-knockout"),
    ("puzzles-championship", "knockout"),
    ("team-battle", "main"),
]


@pytest.fixture(params=BRACKETS, ids="/".join)
def simulate(request):
    event, stage = request.param
    return lambda seed, **how: Simulated(load_rules(event), stage, seed, **how)


def read(truth, *facts):
    return ranked(truth.rules, *facts, stage=truth.stage.id)


def check(truth, *facts):
    stage = read(truth, *facts)
    assert (places(stage), stage.final, said(stage, "error")) == (truth.places, True, "")
    assert len(stage.rows) == len(truth.places)
    return stage


@pytest.mark.parametrize("redraw", [False, True])
def test_everyone_gets_their_one_place(simulate, redraw):
    truth = simulate(redraw, redraw=redraw)
    winners = [MatchScore(winner, loser, winner=winner) for winner, loser, _ in truth.played]
    for results in (truth.scores(), winners, list(chain(*truth.games()))):
        check(truth, results)
        stage = check(truth, results, truth.entries())
        lives = 2 if truth.stage.shape in ("double", "split") else 1
        for player in truth.places:
            before_last = [
                match for match in stage.draw.path(player)[:-1] if stage.draw.path(player)[-1].key != "third-place"
            ]
            assert sum(match.loser == player for match in before_last) < lives


def test_the_order_of_the_rows_does_not_matter(simulate):
    truth = simulate(2)
    scores = truth.scores()
    check(truth, scores[::-1])
    check(truth, list(chain(*truth.games()))[::-1], truth.entries())
    check(truth, Random(0).sample(scores, len(scores)), truth.entries())


def test_a_place_once_given_does_not_change(simulate):
    truth = simulate(3)
    scores = truth.scores()
    for count in Random(0).sample(range(1, len(scores)), 2):
        stage = read(truth, scores[:count], truth.entries())
        assert not stage.final and not said(stage, "error")
        for player, place in places(stage).items():
            best, worst = stage.draw.outlook(player)
            assert place in (None, truth.places[player]) and best <= truth.places[player] <= worst


@pytest.mark.parametrize("players", [5, 6, 7])
@pytest.mark.parametrize("event", ["hyperbullet-championship", "chess960-championship"])
def test_a_short_field(event, players):
    for seed in range(4):
        truth = Simulated(load_rules(event), "main", seed, players=players)
        check(truth, truth.scores(), truth.entries())
        check(truth, truth.scores(), [Entry(player) for player in sorted(truth.places)])
        unlisted = read(truth, truth.scores())  # which a full field with missing matches would give too
        assert not unlisted.final and "missing_matches" in {doubt.kind for doubt in unlisted.doubts}


@pytest.mark.parametrize(
    ("event", "stage", "total"),
    [
        ("bullet-championship", "main", 98_000),
        ("bullet-championship", "knockout-1", 1000),
        ("hyperbullet-championship", "main", 1900),
        ("chess960-championship", "main", 7000),
        ("team-battle", "main", 25_000),
        ("speed-championship", "knockout", 2000),
        ("cct-event", "placement-3", 10_000),
    ],
)
def test_a_complete_table_pays_exactly_its_rows(event, stage, total):
    rules = load_rules(event)
    rows = next(prize for prize in rules.prizes if prize.stage == stage).places
    for seed in range(3):
        truth = Simulated(rules, stage, seed)
        got = {each.player: each.amount for each in report(rules, truth.scores(), stage=stage).prizes()}
        due = {
            p: amount
            for p, place in truth.places.items()
            for row, amount in rows.items()
            if span(row)[0] <= place <= span(row)[1]
        }
        assert (got, sum(got.values())) == (due, total)
