"""Puzzle Rush Royale."""

from decimal import Decimal

import pytest

from engine.results import Decision, Figure, Rush
from tests.stages.reports import order, qualified, ranked, report, said

EVENT = "puzzles-championship"


def royale(*facts):
    return ranked(EVENT, *facts, stage="royale")


def round_of(number, players):
    return [Rush(player, number, 60 - at, stage="royale") for at, player in enumerate(players)]


def figure(name, value):
    return Figure(f"royale:{name}", Decimal(value))


def test_the_best_attempt_counts_with_its_own_tiebreaks():
    stage = royale(Rush("A", 1, 50, 10), Rush("A", 1, 45, 45), Rush("B", 1, 50, 20), Rush("B", 1, 12, 3))
    assert (order(stage), stage.rows[0].decided_by) == (["B", "A"], "streak")


@pytest.mark.parametrize(
    ("better", "step"), [((31, 2000, 9), "streak"), ((30, 2801, 9), "top_puzzle"), ((30, 2800, 2), "average_time")]
)
def test_each_tiebreak(better, step):
    stage = royale(Rush("A", 1, 50, 30, 2800, Decimal(3)), Rush("Z", 1, 50, *better[:2], Decimal(better[2])))
    assert (order(stage), stage.rows[0].decided_by) == (["Z", "A"], step)


def test_an_attempt_begun_after_the_window_does_not_count():
    assert order(royale(Rush("A", 1, 40), Rush("A", 1, 60, minute=Decimal(30)), Rush("B", 1, 50)))[0] == "B"
    assert order(royale(Rush("A", 1, 60, minute=Decimal("29.9")), Rush("B", 1, 50)))[0] == "A"


def test_entered_seats_and_cuts():
    facts = [*round_of(1, "ABCDE"), figure("seats-1", 1), figure("cut-1", 3), figure("seats-2", 2)]
    stage = royale(facts, round_of(2, "EADCB"))
    assert stage.through == {"A": 1, "D": 2, "C": 2}
    assert stage.out == {"E": 1}
    assert stage.verdict("D", "A") == "A is above D because A went through in round 1, and D in round 2"
    assert stage.verdict("B", "E") == "B is above E for playing a later round"
    assert "does not count for A and E" in said(stage, "warning")


def test_seats_are_read_from_who_plays_on_and_seed_the_knockout():
    fields = ("ABCDEFGHIJ", "CBDEFGHIJ", "EDBFGHIJ", "BFGHIJ", "JIHGF")
    whole = report(EVENT, *(round_of(number, field) for number, field in enumerate(fields, 1)))
    assert (whole.stage("royale").final, qualified(whole.stage("royale"))) == (True, list("ACEDBJIH"))
    assert [match.players for match in whole.stage().matches[:4]] == [("A", "H"), ("D", "B"), ("C", "I"), ("E", "J")]


def test_a_full_tie_for_a_seat_waits_for_an_official():
    facts = [Rush("A", 1, 50), Rush("B", 1, 50), figure("seats-1", 1)]
    assert royale(facts).through == {}
    assert royale(facts, Decision("tie", player="B")).through == {"B": 1}


def test_a_sixth_round_is_refused():
    assert "there are 5 rounds" in said(royale(Rush("A", 6, 50)), "error")
