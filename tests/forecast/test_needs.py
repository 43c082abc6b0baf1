import pytest

from engine.errors import InputError
from engine.evaluation import evaluate
from engine.forecast.needs import needs
from engine.results import Entry, MatchScore, Results
from tests.forecast import events
from tests.scoresheet import sheet

RULES = events.club({"format": "swiss", "rounds": 2, "tiebreaks": ["buchholz"]}, [100])
FIRST = "A-C 1-0, B-D 1-0, E-G 1-0, F-H 1-0; "


def test_each_result_is_spelt_out():
    report = evaluate(RULES, sheet(FIRST + "A-E *, B-F =, C-G 1-0, D-H 0-1"))
    assert needs(report, "main", "A", "first")[1:] == [
        "A win against E clinches first place, and A finishes 1st.",
        "A draw with E clinches first place, and A finishes 1st.",
        "A loss to E rules out first place, and A finishes 4th.",
    ]


def test_a_far_board_that_moves_a_tiebreak_is_named():
    report = evaluate(RULES, sheet(FIRST + "A-E 1-0, B-F 1-0, C-G *, D-H ="))
    said = needs(report, "main", "A", "prize")
    assert "(estimate)" in said[0]
    assert said[1].startswith("Board 3, C–G: ")
    assert said[1].endswith("over a win for G. It moves A's Buchholz, since A played C.")


def test_what_is_settled_takes_one_sentence():
    report = evaluate(RULES, sheet(FIRST + "A-E 1-0, B-F =, C-G *, D-H ="))
    assert needs(report, "main", "A", "first") == ["A has clinched first place, and finishes 1st."]
    assert needs(report, "main", "H", "prize")[0].startswith("H can no longer reach a prize")
    assert needs(report, "main", "A", "seat") == ["Main has no seats to play for."]
    with pytest.raises(InputError, match="Z is not in"):
        needs(report, "main", "Z", "first")


def test_a_grand_final_can_be_reset():
    rules = events.club({"format": "bracket", "shape": "double", "size": 4, "match": "two"})
    seeds = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
    played = [MatchScore(*pair, winner=pair[0]) for pair in ("AD", "BC", "CD", "AB", "BC")]
    report = evaluate(rules, Results.of(*seeds, *played))
    win, loss = needs(report, "main", "A", "first")[1:]
    assert win == "A win against B clinches first place, and A finishes 1st."
    assert loss.startswith("A loss to B leaves the chance of first place at about")
    assert needs(report, "main", "B", "first")[2] == "A loss to A rules out first place, and B finishes 2nd."
