"""The tour's leaderboard. Every place is given points here, so that ties can be arranged."""

from decimal import Decimal

from engine.results import Decision, Entry, Figure, MatchScore
from engine.rules.loader import rules_from
from tests.stages.reports import order, points, qualified, ranked, said

MATCH = {"short": {"phases": [{"kind": "first_win"}]}}


def tour(*finals):
    """Each final is an event, a division, and its winner and loser with their points."""
    stages, facts = [], []
    for event, division, (winner, most), (loser, least) in finals:
        id = f"{event}/division-{division}"
        stage = {"id": id, "section": event, "format": "bracket", "shape": "single", "size": 2, "match": "short"}
        stages.append(stage | {"points": [most, least]})
        facts.append(MatchScore(winner, loser, winner=winner, stage=id))
    table = {"id": "table", "format": "tour", "divisions": ["division-1", "division-2"], "winners_qualify": True}
    table |= {
        "tiebreaks": ["head_to_head", "appearances", "average_points"],
        "qualifies": {"places": 3, "to": "Finals"},
    }
    return ranked(rules_from({"id": "tour", "name": "Tour", "stages": [*stages, table], "matches": MATCH}), facts)


def test_a_circular_tie_starts_the_steps_again():
    stage = tour(
        ("e1", 1, ("A", 10), ("X", 0)),
        ("e2", 1, ("A", 10), ("X", 0)),
        ("e3", 1, ("A", 10), ("X", 0)),
        ("e4", 1, ("C", 15), ("B", 10)),
        ("e5", 1, ("C", 15), ("Y", 0)),
        ("e6", 1, ("B", 10), ("Y", 0)),
        ("e1", 2, ("B", 10), ("Y", 0)),
    )
    assert [(row.player, row.points) for row in stage.rows[:3]] == [("A", 30), ("C", 30), ("B", 30)]
    assert [row.decided_by for row in stage.rows[:2]] == ["appearances_1", "head_to_head"]
    met = [trial.outcome for trial in stage.trials("C", "B") if trial.step.id == "head_to_head"]
    assert met == ["skipped", "decides"]


def test_winners_of_the_top_division_are_seated_before_the_leaders():
    stage = tour(("e1", 1, ("A", 1), ("B", 90)), ("e1", 2, ("C", 50), ("D", 40)))
    assert (order(stage), qualified(stage)) == (["B", "C", "D", "A"], ["A", "B", "C"])


def division_one(leg, players):
    """The first of the players wins every match, then the second, and so on."""
    id = f"{leg}/division-1"
    pairs = "18 45 27 36 58 67 14 23 35 46 34 12 23 12"
    scores = [
        MatchScore(*(players[int(n) - 1] for n in pair), None, None, players[int(pair[0]) - 1], id)
        for pair in pairs.split()
    ]
    return [*scores, *(Entry(player, id, seed) for seed, player in enumerate(players, 1))]


def test_places_2_1_2_2_make_the_340_that_were_reported():
    fields = {"chessable": "AFCDEBGH", "classic": "FACDEBGH", "crunchlabs": "CFADEBGH", "generation": "AFCDEBGH"}
    stage = ranked("cct-tour", *(division_one(leg, players) for leg, players in fields.items()))
    assert points(stage)["F"] == 340
    assert points(stage)["D"] is None
    assert "not published" in said(stage, "warning")


def test_entered_points_count_in_every_event():
    figure = Figure("division-1-points:3", Decimal(65))
    stage = ranked("cct-tour", division_one("chessable", "ABCDEFGH"), division_one("classic", "ABCDEFGH"), figure)
    assert points(stage)["C"] == 130


def test_estimated_points_fall_with_the_place_and_are_labelled():
    stage = ranked("cct-tour", division_one("chessable", "ABCDEFGH"), Decision("estimate"))
    totals = points(stage)
    assert 80 == totals["B"] > totals["C"] > totals["D"] > totals["E"] == totals["F"] > totals["G"] > 0
    assert "estimates" in said(stage, "warning") and "estimated" in stage.progress
    assert "(estimate)" in stage.breakdown("C").total[3] and "(estimate)" not in stage.breakdown("A").total[3]
