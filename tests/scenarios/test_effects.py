import pytest

from engine.evaluation import evaluate
from engine.results import Entry, MatchScore, Results
from engine.scenarios.changes import SetResult, SetStatus, SetWinner
from engine.scenarios.effects import between, effects
from engine.scenarios.scenario import play
from tests.forecast import events
from tests.scoresheet import sheet

SWISS = {"format": "swiss", "rounds": 2, "tiebreaks": ["buchholz"]}
PLAYED = "A-C 1-0, B-D 1-0, E-G 1-0, F-H 1-0; A-E 1-0, B-F 1-0, C-G 0-1, D-H 0-1"


def test_a_far_board_moves_a_tiebreak_and_the_money():
    report = evaluate(events.club(SWISS), sheet(PLAYED))
    found = effects(play(report, [SetResult("main", "C", "G", 2, "1/2-1/2")]), "main")
    assert [(each.player, each.place_before, each.place_after, each.gain) for each in found[:2]] == [
        ("A", 1, 1, 25),
        ("B", 1, 2, -25),
    ]
    assert found[0].reason == "the draw on board 3 lifts A's Buchholz by ½"
    assert found[1].reason == "passed by A, as the draw on board 3 lifts A's Buchholz by ½"
    assert all(each.gain == 0 and each.reason for each in found[2:])


def test_seats_are_won_and_lost():
    report = evaluate(events.club(SWISS, (), seats=2), sheet(PLAYED))
    found = {
        each.player: each
        for each in effects(
            play(report, [SetStatus("main", "A", "withdrawn"), SetResult("main", "B", "F", 2, "0-1")]), "main"
        )
    }
    assert (found["A"].seat_before, found["A"].seat_after, found["A"].reason) == ("Next", "", "A withdraws")
    assert (found["F"].seat_before, found["F"].seat_after) == ("", "Next")


def test_a_match_that_is_set_aside_is_the_reason():
    seeds = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
    played = [MatchScore(*pair, winner=pair[0]) for pair in ("AD", "BC", "BA")]
    rules = events.club({"format": "bracket", "shape": "single", "size": 4, "match": "two"})
    found = effects(play(evaluate(rules, Results.of(*seeds, *played)), [SetWinner("main", "R1-1", "D", "A")]), "main")
    by_player = {each.player: each for each in found}
    assert by_player["D"].reason == "D beats A in the semifinal"
    assert by_player["B"].reason == "A v B (final) no longer takes place"
    assert (by_player["B"].after.secured.value, by_player["B"].money_after) == (
        50,
        (pytest.approx(75, abs=3), "estimated"),
    )


def test_two_sets_of_rules_are_compared():
    results = sheet(PLAYED.replace("C-G 0-1", "C-G 1-0"))
    before, after = (evaluate(events.club({**SWISS, "tiebreaks": ids}), results) for ids in ([], ["buchholz"]))
    assert between(before, after, "main")[1].reason.startswith("A is above B on Buchholz")
    assert not between(before, before, "main")
