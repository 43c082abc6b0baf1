"""Fewer players than seats, with nothing but the results to tell by."""

from engine.evaluation import evaluate
from engine.results import MatchScore, Results
from engine.rules.loader import load_rules


def stage(*pairs):
    results = Results.of(*(MatchScore(winner, loser, winner=winner) for winner, loser in pairs))
    return evaluate(load_rules("team-battle"), results).stage()


def test_results_that_could_be_the_start_of_a_full_bracket_are_read_so():
    assert not stage("AB", "CD", "AC").final


def test_results_that_fit_only_with_byes_say_so():
    found = stage("BC", "AB")
    assert [(row.player, row.place) for row in found.rows] == [("A", 1), ("B", 2), ("C", 3)]
    assert any("fit only a bracket of 3" in notice.text for notice in found.notices)
