from decimal import Decimal

import pytest

from engine import InputError, evaluate, load_rules
from engine.editing import match_edits
from engine.editing.next_steps import checked_bids, earliest_forfeit, opponent_choice, score_refusal
from engine.results import Entry, Game, Results
from tests.forecast import events
from tests.scoresheet import sheet


def seeded(count):
    return Results.of(*(Entry(f"P{seed}", seed=seed) for seed in range(1, count + 1)))


def test_a_picker_is_offered_those_whom_no_higher_seed_has_picked():
    rules, results = (
        events.club({"format": "bracket", "shape": "placement", "size": 6, "match": "two", "picks": [1]}),
        seeded(6),
    )
    stage = (report := evaluate(rules, results)).stage()
    assert opponent_choice(stage, stage.matches[0]) == (["P6", "P5", "P4"], True)
    stage = evaluate(
        rules, match_edits.set_opponent(report, "main", stage.matches[0], "P4", picked=True)(results)
    ).stage()
    assert stage.matches[0].players == ("P1", "P4")
    assert opponent_choice(stage, stage.matches[1]) == (["P6", "P5"], True)


def test_a_seeded_bracket_offers_no_choice():
    stage = evaluate(load_rules("speed-championship"), seeded(4)).stage()
    assert opponent_choice(stage, stage.matches[0]) is None


def test_a_speed_match_may_be_given_up_in_its_last_ten_minutes():
    """The final has 90, 60 and 30 minutes."""
    match = evaluate(load_rules("speed-championship"), seeded(2) + Results.of(Game("P1", "P2", "*"))).stage().matches[0]
    assert earliest_forfeit(match) == 170
    assert [bool(match.forfeit_refusal(minute)) for minute in (169, 170, None)] == [True, False, False]


def test_scores_and_bids_that_cannot_be_are_refused():
    match = (
        evaluate(events.club({"format": "bracket", "shape": "single", "size": 2, "match": "two"}), seeded(2))
        .stage()
        .matches[0]
    )
    assert "impossible" in score_refusal(match, (Decimal(5), Decimal(0)), "")
    assert not score_refusal(match, (Decimal(2), Decimal(0)), "")
    assert [bid.seconds for bid in checked_bids("main", match, ["4:30", "5"], "black")] == [270, 300]
    with pytest.raises(InputError, match="P2's bid is refused"):
        checked_bids("main", match, ["4:30", "5:01"], "black")


@pytest.mark.parametrize(
    ("played", "number", "free"),
    [
        ("", 1, "ABCD"),
        ("A-B 1-0", 1, "CD"),
        ("A-B 1-0, C-D *", 1, ""),
        ("A-B 1-0, C-D =", 2, "ABCD"),
        ("A-B 1-0, C-D =; A-C =, B-D =", 2, ""),
    ],
)
def test_the_next_round_begins_when_the_last_is_whole(played, number, free):
    stage = evaluate(events.club({"format": "swiss", "rounds": 2}), sheet(played, *map(Entry, "ABCD"))).stage()
    assert (stage.next_round, stage.free_in(stage.next_round)) == (number, list(free))


def test_a_speed_match_has_begun_once_it_has_a_score():
    rules, results = load_rules("speed-championship"), seeded(2)
    match = evaluate(rules, results).stage().matches[0]
    assert earliest_forfeit(match) is None
    results = match_edits.set_score(rules.stage().id, match, (Decimal(5), Decimal(3)), "", True)(results)
    assert earliest_forfeit(evaluate(rules, results).stage().matches[0]) == 170
