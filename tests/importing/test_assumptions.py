"""The one mechanism: which answer is used, and whether it has to be asked for."""

import pytest

from engine import Decision, Results, evaluate, load_rules, report_data
from engine.importing.assumptions import Assumptions, Option
from tests.scoresheet import sheet


def option(answer, failures=(), effect=None):
    return Option(answer, answer.upper(), answer, f"{answer} wins", failures, effect)


FAILS = ["It drops a game."]


@pytest.mark.parametrize(
    ("options", "answers", "used", "status"),
    [
        ([option("a", FAILS), option("b")], {}, "b", "checked"),
        ([option("a", effect=1), option("b", effect=1), option("c", FAILS, 2)], {}, "a", "checked"),
        ([option("a", effect=1), option("b", effect=2)], {}, "a", "open"),
        ([option("a"), option("b")], {}, "a", "open"),
        ([option("a", FAILS), option("b", FAILS)], {}, "a", "open"),
        ([option("a"), option("b", FAILS)], {"q": "B"}, "b", "stated"),
        ([option("a"), option("b")], {"q": "gone"}, "a", "open"),
    ],
    ids=["one passes", "all alike", "they differ", "not compared", "none passes", "answered", "stale answer"],
)
def test_the_status_follows_from_the_checks(options, answers, used, status):
    assumptions = Assumptions(answers)
    assert assumptions.choose("q", "Which?", options, scope="files") == used
    assert [(each.answer, each.status) for each in assumptions.made] == [(used, status)]


@pytest.mark.parametrize(("answers", "sure"), [({}, False), ({"q": "a"}, True)])
def test_an_open_assumption_is_a_doubt_that_names_its_cause(answers, sure):
    assumptions = Assumptions(answers)
    assumptions.choose("q", "Which?", [option("a", FAILS)], scope="files")
    results = sheet(";".join(f"A-B{number} 1-0" for number in range(11)))
    over = Results.of(*assumptions.made) + results + Results.of(Decision("final"), Decision("dismiss", value="Which?"))
    data = report_data(evaluate(load_rules("titled-tuesday"), over))
    doubts = [doubt["text"] for doubt in data["doubts"] if doubt["kind"] == "assumption"]
    assert [text.startswith("It drops a game. Which?") for text in doubts] == ([] if sure else [True])
    if not sure:
        assert not data["final"] and not any(prize["settled"] for prize in data["prizes"])
