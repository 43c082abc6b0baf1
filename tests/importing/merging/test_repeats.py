"""The same games, or more games? And in a bracket, of which match?"""

from decimal import Decimal

import pytest

from engine.editing import match_edits
from engine.formats.read import read
from engine.importing.assemble import assemble
from engine.importing.assumptions import Assumptions
from engine.importing.merging.merge import merge
from engine.results import Game, Results
from engine.rules.loader import load_rules
from tests.editing.desk import Desk, seeds
from tests.forecast.events import club

HEAD = "white,black,result\n"
TWO_DRAWS = HEAD + "Ada,Ben,1/2-1/2\nBen,Ada,1/2-1/2\n"
ARENA = HEAD + "A,B,1-0\nC,A,0-1\nB,C,1-0\n"
#: Bob wins 5–3, and then Ann wins the reset 3–1.
GRAND_FINAL = HEAD + "Ann,Bob,1-0\nBob,Ann,1-0\nAnn,Bob,1/2-1/2\nBob,Ann,1-0\n" * 2
RESET = "Ann,Bob,1-0\nBob,Ann,0-1\nAnn,Bob,1-0\nBob,Ann,1-0\n"


def joined(*texts, answer=None, names="abc"):
    readings = [read(f"{name}.csv", text.encode())[0] for name, text in zip(names, texts, strict=False)]
    results = assemble(readings, sourced=True)
    if answer:
        results = assemble(readings, sourced=True, assumptions=Assumptions({results.assumptions[0].id: answer}))
    return results


def test_two_draws_and_two_more_are_asked_about_with_each_outcome():
    (question,) = joined(TWO_DRAWS, TWO_DRAWS).assumptions
    assert (question.status, question.options) == ("open", ("same", "more"))
    assert question.outcomes == ("2 games: Ada 1–1 Ben", "4 games: Ada 2–2 Ben")
    assert [len(joined(TWO_DRAWS, TWO_DRAWS, answer=answer).games) for answer in question.options] == [2, 4]


def test_a_batch_is_asked_about_once():
    results = joined(TWO_DRAWS, TWO_DRAWS, TWO_DRAWS, answer="more")
    assert (len(results.games), len(results.assumptions)) == (6, 1)


@pytest.mark.parametrize(("second", "games"), [(ARENA, 3), (ARENA + "A,B,1-0\n", 4), (ARENA[:-8], 3)])
def test_an_exact_repeat_with_various_opponents_needs_no_question(second, games):
    results = joined(ARENA, second)
    assert (len(results.games), results.assumptions) == (games, ())


@pytest.mark.parametrize(
    "second",
    [ARENA.replace("C,A,0-1", "C,A,1-0"), HEAD + "C,A,0-1\nB,C,1-0\n", HEAD + "B,C,1-0\nC,A,0-1\nA,B,1-0\n"],
    ids=["corrected", "from the second", "in reverse"],
)
def test_any_other_repeat_is_asked_about(second):
    asked = Assumptions()
    merge(joined(ARENA), joined(second, names="b"), load_rules("bullet-brawl"), assumptions=asked)
    assert [(each.status, each.answer) for each in asked.made] == [("open", "same")]


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        ("1.1,Ada,Ben,1/2-1/2\n1.2,Ben,Ada,1/2-1/2\n", "1.3,Ada,Ben,1/2-1/2\n1.4,Ben,Ada,1/2-1/2\n", 4),
        ("1.1,Ada,Ben,1/2-1/2\n1.2,Ben,Ada,1/2-1/2\n", "1.2,Ben,Ada,1/2-1/2\n1.3,Ada,Ben,1/2-1/2\n", 3),
        ("1,Ada,Ben,1/2-1/2\n2,Ben,Ada,1/2-1/2\n", "2,Ben,Ada,1/2-1/2\n3,Ada,Ben,1/2-1/2\n", 3),
    ],
)
def test_a_round_decides(first, second, games):
    results = joined("round," + HEAD + first, "round," + HEAD + second)
    assert (len(results.games), results.assumptions) == (games, ())


def test_a_round_that_names_a_whole_match_decides_nothing():
    text = "round," + HEAD + "1,Ada,Ben,1/2-1/2\n1,Ben,Ada,1/2-1/2\n"
    assert [each.status for each in joined(text, text).assumptions] == ["open"]


def test_subrounds_tell_the_two_games_of_a_swiss_round_apart():
    first, second = Game("A", "B", "1-0", 1, subround=1), Game("B", "A", "1-0", 1, subround=2)
    assert merge(Results.of(first), Results.of(second), load_rules("titled-tuesday")).summary == "1 new"


@pytest.mark.parametrize("saved_day", ["", "2024-01-02"])
def test_a_day_is_never_a_change_or_a_conflict(saved_day):
    saved = Results.of(Game("A", "B", "1-0", 1, day=saved_day))
    merged = merge(saved, Results.of(Game("A", "B", "1-0", 1, day="2024-01-03")), load_rules("titled-tuesday"))
    assert (merged.summary, merged.apply(True)) == ("nothing new", saved)


def test_an_answer_decides_nothing_about_the_next_file():
    saved = joined(TWO_DRAWS, TWO_DRAWS, answer="more")
    asked = Assumptions({saved.assumptions[0].id: "more"})
    merge(saved, joined(TWO_DRAWS, names="c"), assumptions=asked)
    assert [each.status for each in asked.made] == ["open"]


def test_two_pastes_that_look_alike_are_asked_about():
    assert [each.status for each in assemble(read("pasted text", TWO_DRAWS.encode()) * 2).assumptions] == ["open"]


@pytest.mark.parametrize(
    ("second", "answer", "games"),
    [(TWO_DRAWS, "more", 4), (HEAD + "Ada,Ben,1-0\nBen,Ada,1-0\nAda,Ben,1-0\n", "same", 3)],
)
def test_a_file_that_came_in_unanswered_can_come_again_with_the_other_answer(second, answer, games):
    saved, again = joined(TWO_DRAWS, second), joined(second, names="b")
    (question,) = saved.assumptions
    assert question.answer != answer
    assert merge(saved, again).apply() == saved
    results = merge(saved, again, assumptions=Assumptions({question.id: answer})).apply()
    assert (len(results.games), [each.status for each in results.assumptions]) == (games, ["stated"])


@pytest.fixture
def hyperbullet(store):
    """Ann has won the winners final 9–5, and meets Bob again in the grand final."""
    desk = Desk(store, "hyperbullet-championship", seeds("Ann", "Bob"))
    desk.score("Ann", "Bob", Decimal(9), Decimal(5))
    return desk


def scores(desk):
    return [match.score_for("Bob") for match in desk.stage.matches if match.score]


def test_a_grand_finals_games_go_to_the_grand_final(hyperbullet):
    hyperbullet.merge(GRAND_FINAL)
    (question,) = hyperbullet.results.assumptions
    assert (question.status, question.labels) == ("open", ("Grand final", "Winners final"))
    assert scores(hyperbullet) == ["5–9", "5–3"]


def test_or_to_the_winners_final_if_that_is_the_answer(hyperbullet):
    hyperbullet.merge(GRAND_FINAL, answer="same")
    assert scores(hyperbullet) == ["5–9"] and len(hyperbullet.match("Ann", "Bob").games) == 8


def test_games_that_cannot_be_of_the_earlier_match_need_no_question(hyperbullet):
    hyperbullet.merge(GRAND_FINAL + "Bob,Ann,1-0\n")
    assert [each.status for each in hyperbullet.results.assumptions] == ["checked"]
    assert scores(hyperbullet) == ["5–9", "6–3"]


def test_games_that_make_the_typed_score_are_likeliest_to_be_its_games(hyperbullet):
    hyperbullet.merge(HEAD + "Ann,Bob,1-0\nBob,Ann,1-0\n" * 5 + "Ann,Bob,1-0\nBob,Ann,0-1\n" * 2)
    assert scores(hyperbullet) == ["5–9"] and len(hyperbullet.match("Ann", "Bob").games) == 14


def test_what_follows_a_grand_final_that_was_entered_by_hand_is_the_reset(hyperbullet):
    hyperbullet.click("Ann", "Bob", *["Ann", "Bob", "=", "Bob"] * 2, meeting=2)
    stage = hyperbullet.stage.stage.id
    hyperbullet.change(match_edits.set_clock(stage, hyperbullet.match("Ann", "Bob", 2), "final"))
    assert hyperbullet.merge(GRAND_FINAL + RESET).summary == "4 new"
    assert (scores(hyperbullet), hyperbullet.problems) == (["5–9", "5–3", "1–3"], [])


def test_a_score_in_a_file_is_asked_about_likewise(hyperbullet):
    hyperbullet.merge("player_a,player_b,score_a,score_b\nAnn,Bob,7,6\n", answer="more")
    assert (scores(hyperbullet), hyperbullet.stage.rows[0].player) == (["5–9", "6–7"], "Ann")


def test_a_grand_final_after_a_score_that_came_from_a_file(store):
    desk = Desk(store, "hyperbullet-championship", seeds("Ann", "Bob"))
    desk.merge("player_a,player_b,score_a,score_b\nAnn,Bob,9,5\n")
    desk.merge(GRAND_FINAL, answer="more")
    assert scores(desk) == ["5–9", "5–3"]


def test_a_grand_final_and_its_reset_in_one_file_after_a_typed_score(store):
    """A match is two games."""
    rules = club({"format": "bracket", "shape": "double", "size": 2, "match": "two"})
    desk = Desk(store, rules, seeds("Ann", "Bob"))
    desk.score("Ann", "Bob", Decimal(2), Decimal(0))
    desk.merge(HEAD + "Ann,Bob,0-1\nBob,Ann,1-0\n" + "Ann,Bob,1-0\nBob,Ann,1/2-1/2\n")
    assert (scores(desk), desk.problems) == (["0–2", "2–0", "½–1½"], [])


def test_the_return_game_of_a_swiss_round_is_another_game():
    rules = club({"format": "swiss", "rounds": 2, "games_per_round": 2})
    first, second = Game("A", "B", "1-0", 1), Game("B", "A", "0-1", 1)
    assert merge(Results.of(first), Results.of(second), rules).summary == "1 new"


def test_rows_alike_in_one_file_are_asked_about_where_a_round_may_be_a_match():
    text = ("round," + HEAD + "1,A,B,1-0\n" * 2 + "1,C,D,0-1\n" * 2 + "1,E,F,1-0\n").encode()
    results = read("games.csv", text)[0].results
    (question,) = results.assumptions
    assert (len(results.games), question.status) == (5, "open")
    assert len(read("games.csv", text, answers={question.id: "same"})[0].results.games) == 3
