"""A match and a large knockout, as they are imported, on every page."""

import pytest

from engine.importing.knockout import size_knockout, size_match
from engine.results import Results
from engine.rules.loader import rules_data
from pages.shell import library
from tests.brackets.generated import games_of, imported, knockout, match
from tests.pages.broadcast import on_air
from tests.pages.driver import charts, visit, widget, words

PAGES = ("standings", "bracket", "results", "prizes", "what_if", "rules", "manage", "stream")


def saved(sizer, games, **answers):
    candidate, made, _ = imported(sizer, games, **answers)
    results = candidate.results + Results.of(*made.values())
    return library.store().create("Cup", rules_data(candidate.rules), results, "Made").id


@pytest.mark.parametrize(
    ("results", "answer", "shown"),
    [("W=W", "3", "Wins 2½–½"), ("W=W", "8", "Leads 2½–½"), ("W=W", "more", "Leads 2½–½"), ("WL", "2", "Draws 1–1")],
)
def test_a_match_on_every_page(results, answer, shown):
    id = saved(size_match, match("Ada", "Ben", results), match_length=answer)
    assert shown in words(visit("standings", id))
    for page in PAGES:
        assert "Problem" not in words(visit(page, id))
    assert "Ben" in words(visit("player", id, name="Ada", versus="Ben"))


def test_a_knockout_with_late_byes_on_every_page():
    id = saved(size_knockout, games_of(knockout(1, 11, byes_first=False)[0][:8]))
    for page in PAGES:
        assert "Problem" not in words(visit(page, id))


def test_a_large_bracket_opens_at_its_last_sixteen():
    id = saved(size_knockout, games_of(knockout(1, 100, (1,))[0]))
    app = visit("bracket", id)
    assert widget(app, "selectbox", "Start from").value == "R4"
    assert "R3-1" not in str(charts(app)) and "R3-1" in str(charts(visit("bracket", id, from_round="R1")))


@pytest.mark.parametrize("scene", ["standings", "bracket", "match", "podium"])
@pytest.mark.parametrize(("results", "answer"), [("W=W", "3"), ("W=W", "more"), ("WL", "2")])
def test_a_match_on_air(results, answer, scene):
    candidate, _, _ = imported(size_match, match("Ada", "Ben", results), match_length=answer)
    assert "Ada" in on_air(candidate.report, scene)
