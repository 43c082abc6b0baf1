"""Matches given by a score or a winner."""

from decimal import Decimal
from itertools import product

import pytest

from engine.results import MatchScore
from tests.matches.duel import bracket, duel, played
from tests.stages.reports import said

CCT = "cct-event", "four-games"


def score(a, b, winner=""):
    return MatchScore("A", "B", Decimal(str(a)), Decimal(str(b)), winner)


def test_every_score_of_a_four_game_match():
    won = {(3, 0), (2.5, 0.5), (3, 1), (2.5, 1.5), (3, 2)}
    open_ = {(0, 0), (1, 0), (0.5, 0.5), (2, 0), (1.5, 0.5), (1, 1), (2, 1), (1.5, 1.5), (2, 2), (2.5, 2.5)}
    for a, b in product([n / 2 for n in range(10)], repeat=2):
        stage, high_first = bracket(*CCT, score(a, b)), (max(a, b), min(a, b))
        assert stage.matches[0].winner == ("AB"[b > a] if high_first in won else None), (a, b)
        assert ("impossible" in said(stage, "error")) == (high_first not in won | open_), (a, b)


def test_a_level_score_needs_its_winner():
    assert "name its winner" in said(bracket(*CCT, score(2.5, 2.5)), "warning")
    assert duel(*CCT, score(2.5, 2.5, "B")).how == "by drawing the Armageddon with Black"


def test_a_score_that_leaves_out_the_armageddon():
    stage = bracket(*CCT, score(2, 2, "B"))
    assert (stage.matches[0].summary, stage.notices) == ("B won 2–2 in Armageddon.", [])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (score(3, 1, "B"), "B cannot have won"),
        (score(3, 1, "C"), "not one of the two"),
        (score(2.3, 1.7), "impossible"),
    ],
)
def test_a_score_that_contradicts_itself(given, cause):
    stage = bracket(*CCT, given)
    assert stage.matches[0].winner is None and cause in said(stage, "error")


def test_the_players_in_either_order():
    assert duel(*CCT, MatchScore("B", "A", Decimal(3), Decimal(1))).score == (1, 3)


def test_a_winner_alone_and_a_walkover():
    assert duel(*CCT, MatchScore("A", "B", winner="B")).summary == "B won."
    assert duel(*CCT, MatchScore("A", "B", winner="B", walkover=True)).summary == "B won by walkover."


def test_a_score_that_repeats_the_games_is_the_same_match():
    stage = bracket(*CCT, played("AAA"), score(3, 0))
    assert (stage.final, stage.notices) == (True, [])


@pytest.mark.parametrize(
    ("event", "a", "b", "winner"),
    [
        ("hyperbullet-championship", 12, 10, "A"),
        ("hyperbullet-championship", 15, 14, None),
        ("bullet-championship", 15, 14, "A"),
        ("bullet-championship", 3, 2, None),
        ("speed-championship", 11.5, 12.5, "B"),
        ("speed-championship", 12, 12, None),
    ],
)
def test_timed_scores(event, a, b, winner):
    assert duel(event, "standard", score(a, b)).winner == winner
