"""Fewer players than seats."""

from engine.results import Entry, MatchScore
from tests.stages.reports import places, ranked, said


def stage(*pairs, entered=""):
    scores = [MatchScore(winner, loser, winner=winner) for winner, loser in pairs]
    return ranked("team-battle", scores, list(map(Entry, entered)))


def test_results_that_could_be_the_start_of_a_full_bracket_are_read_so():
    assert not stage("AB", "CD", "AC").final


def test_results_that_would_fit_a_smaller_bracket_leave_its_size_alone():
    found = stage("BC", "AB")
    assert places(found) == {"A": None, "B": 3, "C": 5}
    assert "missing" in said(found, "warning")


def test_a_list_of_the_players_says_that_the_other_seats_are_byes():
    found = stage("BC", "AB", entered="ABC")
    assert (places(found), found.final, found.doubts) == ({"A": 1, "B": 2, "C": 3}, True, [])
