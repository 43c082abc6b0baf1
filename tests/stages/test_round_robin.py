"""ChessKid groups and their playoffs."""

from decimal import Decimal
from itertools import combinations

import pytest

from engine.results import Decision, Figure, Game, MatchScore, Player
from tests.forecast.events import club
from tests.scoresheet import games
from tests.stages.reports import order, paid, places, points, qualified, ranked, report, said

EVENT, GROUP = "chesskid-championship", "u13-group-a"
TWO_FOR_SECOND = {"BC": "==", "BD": "1=", "CD": "1=", "BE": "11", "CE": "11", "BF": "1=", "CF": "1="}
CIRCLE_FOR_SECOND = {"BD": "00"}
CIRCLE_FOR_FIRST = {"AC": "00"}


def group(changes=None, stage=""):
    """The earlier letter wins both games of a pair, unless `changes` gives that player's two results."""
    played = []
    for one, other in combinations("ABCDEF", 2):
        first, second = (changes or {}).get(one + other, "11")
        played.append(Game(one, other, {"1": "1-0", "0": "0-1", "=": "1/2-1/2"}[first], stage=stage))
        played.append(Game(other, one, {"1": "0-1", "0": "1-0", "=": "1/2-1/2"}[second], stage=stage))
    return played


def table(changes=None, playoff="", *facts):
    extra = [game._replace(round=None) for game in games(playoff)]
    return ranked(EVENT, group(changes), extra, *facts, stage=GROUP)


def due(stage):
    return next(match for match in stage.matches if match.ready)


def test_the_top_two_go_on():
    stage = table()
    assert points(stage) == {"A": 10, "B": 8, "C": 6, "D": 4, "E": 2, "F": 0}
    assert (stage.final, qualified(stage), stage.matches) == (True, ["A", "B"], [])


def test_a_group_under_way_knows_what_is_left():
    stage = ranked(EVENT, group()[:-3], stage=GROUP)
    assert (stage.final, stage.progress, len(stage.to_begin)) == (False, "27 of 30 games played", 3)


def test_two_level_for_first_go_by_tiebreak_rank():
    stage = table({"AB": "0=", "BC": "10"})
    assert (points(stage)["A"], points(stage)["B"]) == (8.5, 8.5)
    assert (qualified(stage), stage.rows[0].decided_by, stage.matches) == (["B", "A"], "direct_encounter", [])


def test_ties_below_second_stand_and_split_the_prizes():
    figures = [Figure(f"{GROUP}:{place}", Decimal(700 - 100 * place)) for place in range(3, 7)]
    whole = report(EVENT, group({"CD": "1=", "CE": "10"}), figures, stage=GROUP)
    assert places(whole.stage())["C"] == places(whole.stage())["D"] == 3
    assert paid(whole) == {"C": 350, "D": 350, "E": 200, "F": 100}


def test_a_playoff_stays_out_of_the_table():
    waiting = table(TWO_FOR_SECOND)
    assert (waiting.final, qualified(waiting), waiting.progress) == (False, ["A"], "Playoff due: B v C")
    stage = table(TWO_FOR_SECOND, "B-C =, C-B 0-1")
    assert points(stage)["B"] == points(stage)["C"] == 6
    assert (stage.final, qualified(stage), stage.why(1)) == (True, ["A", "B"], "The playoff")


def test_a_level_playoff_goes_to_armageddon():
    assert due(table(TWO_FOR_SECOND, "B-C =, C-B =")).next.armageddon
    assert qualified(table(TWO_FOR_SECOND, "B-C =, C-B =, B-C =")) == ["A", "C"]


def test_a_playoff_given_as_a_score():
    assert qualified(table(TWO_FOR_SECOND, "", MatchScore("B", "C", winner="C"))) == ["A", "C"]


def test_a_three_way_playoff_says_who_plays_and_who_chooses():
    first = due(table(CIRCLE_FOR_SECOND))
    assert (first.players, first.next.white) == (("B", "C"), None)
    assert "chooses colour" not in first.summary  # no tiebreak parts them, and the alphabet must not
    assert "B chooses colour" in due(table(CIRCLE_FOR_SECOND, "", *(Decision("tie", player=p) for p in "BC"))).summary
    second = due(table(CIRCLE_FOR_SECOND, "B-C 1-0"))
    assert (second.players, second.next.white) == (("C", "D"), "C")
    third = due(table(CIRCLE_FOR_SECOND, "B-C 1-0, C-D 1-0"))
    assert (third.players, third.next.white) == (("D", "B"), "D")


def test_the_losers_of_a_playoff_share_what_is_left():
    stage = table(CIRCLE_FOR_SECOND, "B-C 0-1, C-D 1-0, D-B 1-0")
    assert places(stage) == {"A": 1, "C": 2, "B": 3, "D": 3, "E": 5, "F": 6}


def test_a_three_way_playoff_repeats_while_all_are_level():
    circle = "B-C 1-0, C-D 1-0, D-B 1-0"
    assert due(table(CIRCLE_FOR_SECOND, circle)).round == "Playoff 2"
    assert qualified(table(CIRCLE_FOR_SECOND, f"{circle}, B-C =, C-D 0-1, D-B =")) == ["A", "D"]


def test_two_level_for_the_last_seat_of_three_play_armageddon():
    cycle = "A-B 1-0, B-C =, C-A 0-1"
    decider = due(table(CIRCLE_FOR_FIRST, cycle))
    assert (decider.players, decider.next.armageddon) == (("B", "C"), True)
    assert order(table(CIRCLE_FOR_FIRST, f"{cycle}, B-C ="))[:3] == ["A", "C", "B"]


def test_two_level_at_the_top_of_three_both_go_on():
    assert qualified(table(CIRCLE_FOR_FIRST, "A-B =, B-C 1-0, C-A 0-1")) == ["A", "B"]


def test_four_level_play_a_knockout_of_single_games():
    level = {one + other: "==" for one, other in combinations("ABCD", 2)}
    assert [match.players for match in table(level).matches[:2]] == [("A", "D"), ("B", "C")]
    assert due(table(level, "A-D =")).next.white == "D"
    stage = table(level, "A-D =, D-A 1-0, B-C 1-0, B-D 0-1")
    assert (stage.final, qualified(stage)) == (True, ["D", "B"])
    assert places(stage)["A"] == places(stage)["C"] == 3


def test_a_game_that_nothing_asks_for_is_pointed_out():
    stage = table(None, "F-A 1-0")
    assert points(stage)["F"] == 0
    assert "does not count" in said(stage, "warning")


def test_group_winners_meet_the_other_second_and_equal_seeds_go_by_rating():
    other = [game._replace(white=game.white * 2, black=game.black * 2) for game in group(stage="u13-group-b")]
    facts = [*group(stage=GROUP), *other, Player("A", rating=2400), Player("AA", rating=2500)]
    semifinals = ranked(EVENT, facts).matches[:2]
    assert [(match.players, match.next.white) for match in semifinals] == [(("A", "BB"), "A"), (("AA", "B"), "AA")]
    final = ranked(EVENT, facts, MatchScore("A", "BB", winner="A"), MatchScore("AA", "B", winner="AA")).matches[2]
    assert final.next.white == "AA"


def test_the_groups_still_cross_when_a_seat_passes_down():
    other = [game._replace(white=game.white * 2, black=game.black * 2) for game in group(stage="u13-group-b")]
    stage = ranked(EVENT, group(stage=GROUP), other, Player("B", birth_year=2010))
    assert [match.players for match in stage.matches[:2]] == [("A", "BB"), ("AA", "C")]


@pytest.mark.parametrize("listed", [0, 6])
def test_a_playoff_that_counts_its_rounds_from_1_displaces_no_game(listed):
    played = games("A-D 1-0, B-C 1-0; A-C 1-0, D-B 0-1; A-B =, C-D 1-0")
    played.insert(listed, Game("B", "A", "1-0", 1))
    rules = club({"format": "round_robin", "size": 4, "cycles": 1})
    assert points(ranked(rules, played)) == {"A": 2.5, "B": 2.5, "C": 1, "D": 0}
