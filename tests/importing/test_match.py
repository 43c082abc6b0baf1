"""One match between two players."""

from decimal import Decimal

import pytest

from engine.importing.candidates import outcome_of
from engine.importing.knockout import size_knockout, size_match
from engine.results import Decision, MatchScore, Plan
from engine.rules.loader import rules_data, rules_from
from tests.brackets.generated import imported, match
from tests.stages.reports import places, points

NINE = match("Ada", "Ben", "=LW=WWWW=")  # Ben wins the first decisive game, and Ada the match


@pytest.mark.parametrize("sizer", [size_match, size_knockout])
@pytest.mark.parametrize(
    ("results", "ada", "ben"), [("=LW=WWWW=", 6.5, 2.5), ("LLWWW", 3, 2), ("L" * 60 + "W" * 61, 61, 60)]
)
def test_every_game_counts(sizer, results, ada, ben):
    _, _, stage = imported(sizer, match("Ada", "Ben", results))
    assert (points(stage), places(stage)) == ({"Ada": ada, "Ben": ben}, {"Ada": 1, "Ben": 2})


def test_games_alone_do_not_make_it_final():
    candidate, made, stage = imported(size_match, NINE)
    asked = made["match_length"]
    assert (asked.status, asked.options) == ("open", ("9", "more"))
    assert asked.outcomes == ("Ada wins 6½–2½", "Ada leads 6½–2½")
    assert (stage.final, candidate.failures, stage.why(0)) == (False, (), "Wins 6½–2½")


@pytest.mark.parametrize(("answer", "final"), [("9", True), ("12", True), ("14", False), ("more", False)])
def test_any_length_can_be_the_answer(answer, final):
    candidate, made, stage = imported(size_match, NINE, match_length=answer)
    assert (stage.final, stage.doubts, made["match_length"].status) == (final, [], "stated")
    assert places(stage) == {"Ada": 1, "Ben": 2}
    assert rules_from(rules_data(candidate.rules)) == candidate.rules


def test_an_answer_that_would_drop_games_is_asked_again():
    _, made, stage = imported(size_match, NINE, match_length="2")
    assert (made["match_length"].status, stage.final, points(stage)["Ada"]) == ("open", False, 6.5)
    assert "do not fit the answer “2”" in made["match_length"].cause


@pytest.mark.parametrize(
    ("said", "final"),
    [
        (Plan(rounds=12), True),
        (Plan(rounds=14), False),
        (Plan(state="finished"), True),
        (Plan(state="running"), False),
        (Decision("final"), True),
        (match("Ben", "Ada", "*")[0], False),
    ],
)
def test_what_is_stated_is_not_asked(said, final):
    _, made, stage = imported(size_match, [*NINE, said])
    assert (made, stage.final, places(stage)) == ({}, final, {"Ada": 1, "Ben": 2})


def test_a_level_match_is_drawn_or_goes_on():
    games = match("Ada", "Ben", "WL==")
    drawn, going_on = (imported(size_match, games, match_length=answer)[2] for answer in ("4", "more"))
    assert places(drawn) == places(going_on) == {"Ada": 1, "Ben": 1}
    assert (drawn.final, drawn.why(0), going_on.final, going_on.why(0)) == (True, "Draws 2–2", False, "Is level at 2–2")


def test_tiebreak_games_decide():
    _, _, stage = imported(size_match, match("Ada", "Ben", "WL==LL"), match_length="4")
    assert (stage.final, stage.matches[0].summary) == (True, "Ben won 4–2 in the tiebreak games.")


def test_a_drawn_last_game_may_be_an_armageddon():
    games = match("Ada", "Ben", "WL=")
    assert imported(size_match, games)[1]["match_length"].options == ("3", "more", "armageddon")
    assert places(imported(size_match, games, match_length="armageddon")[2]) == {"Ben": 1, "Ada": 2}
    _, made, stage = imported(size_match, [*games[:2], games[2]._replace(phase="armageddon")])
    assert (made, stage.final, places(stage)) == ({}, True, {"Ben": 1, "Ada": 2})


def test_a_score_is_a_match_that_is_over():
    candidate, made, stage = imported(size_match, [MatchScore("Ada", "Ben", Decimal("2.5"), Decimal("6.5"))])
    assert (made, stage.final, outcome_of(candidate.report)) == ({}, True, "Ben wins 6½–2½")


def test_three_players_are_no_match():
    assert "two players" in imported(size_match, [*NINE, *match("Ada", "Cai", "W")])[0].failures[0]
