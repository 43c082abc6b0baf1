"""What a knockout's results leave unsaid: when its byes were, how long its final is, and that it is a knockout."""

from random import Random

import pytest

from engine.importing.knockout import size_double_elimination, size_knockout
from engine.importing.plain_format import fitting_formats
from engine.importing.review import review
from engine.importing.sizing import Sizing
from engine.results import Assumption, Game, Results
from tests.brackets.generated import double_elimination, games_of, imported, knockout, match, winners_of
from tests.importing.command import run
from tests.stages.reports import places, said


def wins(pairs):
    """Games without rounds, as "AB CD" for A's win over B and then C's over D."""
    return [Game(*pair, "1-0") for pair in pairs.split()]


def open_questions(made):
    return [id for id, each in made.items() if each.status == "open"]


def test_the_time_of_a_bye_is_asked_where_it_moves_a_place():
    games = wins("AB CD EF AC AE")
    _, made, stage = imported(size_knockout, games)
    assert (open_questions(made), stage.final) == (["late_byes"], False)
    assert made["late_byes"].outcome_of("yes") == "F is 4th–6th, B is 4th–6th and D is 4th–6th"
    for answer, place_of_f, place_of_b in (("no", 3, 5), ("yes", 4, 4)):
        stage = imported(size_knockout, games, late_byes=answer)[2]
        assert stage.final
        assert places(stage) == {"A": 1, "E": 2, "C": 3, "F": place_of_f, "B": place_of_b, "D": place_of_b}


def test_the_answer_about_byes_can_be_changed_on_a_saved_event():
    candidate = imported(size_knockout, wins("AB CD EF AC AE"))[0]
    event = Assumption("event", "", "knockout", ("knockout",), scope="rules")
    late = review(candidate.rules, candidate.results + Results.of(event), {"late_byes": "yes"})
    assert late.rules.stage().late_byes
    assert not review(*late, {"late_byes": "no"}).rules.stage().late_byes


@pytest.mark.parametrize("pairs", ["AB CD AE CF AC", "AB AC DE AD", "AB CD EF AC EG AE", "AB AC AD AE"])
def test_byes_that_the_results_show_are_not_asked_about(pairs):
    _, made, stage = imported(size_knockout, wins(pairs))
    assert (open_questions(made), stage.final) == ([], True)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("players", [5, 6, 9, 11, 13, 14, 22, 27])
def test_late_byes_are_right_once_answered(players, backwards):
    matches, expected = knockout(players, players, (1,), byes_first=False)
    games = games_of(matches[::-1] if backwards else matches, rounds=False)
    stage = imported(size_knockout, games)[2]
    assert places(stage) == expected or not stage.final
    stage = imported(size_knockout, games, late_byes="yes")[2]
    assert (places(stage), stage.final) == (expected, True)


@pytest.mark.parametrize("byes_first", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_a_shuffled_knockout_is_right_or_not_final(seed, byes_first):
    matches, expected = knockout(seed, 11 + seed, (1,), byes_first, third_place=seed % 2)
    stage = imported(size_knockout, games_of(Random(seed).sample(matches, len(matches)), rounds=False))[2]
    assert places(stage) == expected or not stage.final


def test_a_shuffle_that_makes_an_odd_bracket_is_a_doubt():
    stage = imported(size_knockout, wins("JD GK GA IF BH LB JE CI JG CJ CL"))[2]
    assert not stage.final and "not in playing order" in said(stage, "warning")


def up_to_the_final(quarterfinal, semifinal, final):
    games = [game for pair in ("AH", "BG", "CF", "DE") for game in match(*pair, quarterfinal, 1)]
    return games + match("A", "D", semifinal, 2) + match("B", "C", semifinal, 2) + match("A", "B", final, 3)


@pytest.mark.parametrize(
    ("semifinal", "so_far", "in_the_end"),
    [("W===", "W===", "W===LL"), ("W===", "WW====", "WW====LLLL"), ("W===", "W=====", "W=====LL")],
)
def test_a_final_may_be_longer_where_rounds_grow(semifinal, so_far, in_the_end):
    games = up_to_the_final("W=", semifinal, so_far)
    _, made, stage = imported(size_knockout, games)
    assert (open_questions(made), stage.final) == (["match_length"], False)
    assert imported(size_knockout, games, match_length=str(len(so_far)))[2].final
    planned = str(len(in_the_end))
    assert not imported(size_knockout, games, match_length=planned)[2].over
    stage = imported(size_knockout, up_to_the_final("W=", semifinal, in_the_end), match_length=planned)[2]
    assert (places(stage)["B"], stage.final) == (1, True)


@pytest.mark.parametrize(
    ("quarterfinal", "semifinal", "final"), [("W=", "W=", "W==="), ("W===", "W===", "W==="), ("W=", "W===", "WWW===")]
)
def test_a_final_that_nothing_suggests_is_longer_is_over(quarterfinal, semifinal, final):
    _, made, stage = imported(size_knockout, up_to_the_final(quarterfinal, semifinal, final))
    assert (open_questions(made), stage.final) == ([], True)


def test_a_final_that_went_to_faster_games_is_over():
    games = [game._replace(time_control="5400") for game in up_to_the_final("W=", "W===", "====W=")]
    games[-2:] = [game._replace(time_control="900") for game in games[-2:]]
    assert imported(size_knockout, games)[2].final


def formats_of(games):
    return fitting_formats(Sizing(Results.of(*games), {}, None))


def test_a_half_played_double_elimination_of_four_is_offered():
    assert "double-elimination" in formats_of(wins("AD BC CD AB BC"))
    assert "double-elimination" in formats_of(wins("AD BC DC AB BD"))


@pytest.mark.parametrize("rounds", [1, None])
@pytest.mark.parametrize("results", [("W=", "WW", "==W=", "WLWW"), ("W", "=W", "W", "==W"), ("==W=",) * 4])
def test_a_first_round_with_tiebreaks_is_offered_as_a_knockout(results, rounds):
    pairs = zip(("AH", "BG", "CF", "DE"), results, strict=True)
    assert "knockout" in formats_of([game for pair, each in pairs for game in match(*pair, each, rounds)])


@pytest.mark.parametrize("players", [11, 13, 21, 23])
def test_a_double_elimination_fits_before_those_with_a_bye_have_played(players):
    scores = winners_of(double_elimination(players, players))
    for played in range(2, players):
        _, _, stage = imported(size_double_elimination, scores[:played])
        assert (said(stage, "error"), stage.final) == ("", False), played


@pytest.mark.parametrize("sizer", [size_knockout, size_double_elimination])
def test_counting_rules_out_the_top_boards_of_a_swiss(sizer):
    others = [Game(f"W{number}", f"L{number}", "1-0", 1) for number in range(6)]
    drawn = [Game(f"A{number}", f"B{number}", "1/2-1/2", 1) for number in range(3)]
    next_round = [Game(f"{side}{number}", f"N{side}{number}", "1-0", 2) for side in "AB" for number in range(3)]
    (failure,) = imported(sizer, others + drawn + next_round)[0].failures
    assert "both played on with no tiebreak" in failure
    losses = [Game(f"W{round}{loser}", loser, "1-0", round) for round in (1, 2, 3) for loser in "ABC"]
    (failure,) = imported(sizer, losses)[0].failures
    assert failure.startswith("A, B and C each lose to more than")


def test_a_match_of_unknown_length_has_no_chances(tmp_path):
    file = tmp_path / "match.csv"
    file.write_text("round,white,black,result\n1,Ada,Ben,1-0\n2,Ben,Ada,1/2-1/2\n")
    _, out, err = run("odds", "match", file, "--answer", "match_length=more")
    assert "Chances need the number of games in the match" in out + err
    assert "%" not in out
    status, out, _ = run("odds", "match", file, "--answer", "match_length=6")
    assert status == 0 and "%" in out
