"""A file that repeats a timed match which is still running, and goes on."""

from decimal import Decimal

import pytest

from engine.editing import match_edits
from engine.store.events import Store
from tests.editing.desk import Desk, seeds
from tests.importing.command import run

from .test_repeats import GRAND_FINAL, HEAD, scores

BOB_WINS_THE_RESET = "Ann,Bob,0-1\nBob,Ann,0-1\nAnn,Bob,0-1\nBob,Ann,1-0\n"
BOB_LEADS = ["Ann", "Bob", "=", "Bob"] * 2


def in_the_grand_final(store, winners=BOB_LEADS):
    desk = Desk(store, "hyperbullet-championship", seeds("Ann", "Bob"))
    desk.score("Ann", "Bob", Decimal(9), Decimal(5))
    desk.click("Ann", "Bob", *winners, meeting=2)
    return desk


def test_the_further_games_are_first_offered_as_the_reset(store):
    desk = in_the_grand_final(store)
    desk.merge(GRAND_FINAL + BOB_WINS_THE_RESET)
    (question,) = desk.results.assumptions
    assert (question.status, question.options[:2]) == ("open", ("next", "same"))
    assert "Ann 3–5 Bob" in question.outcomes[0] and "Ann 1–3 Bob" in question.outcomes[0]
    assert scores(desk) == ["5–9", "5–3", "3–1"]
    assert desk.merge(GRAND_FINAL + BOB_WINS_THE_RESET).summary == "nothing new"


@pytest.mark.parametrize(("answer", "expected"), [("next", ["5–9", "5–3", "3–1"]), ("same", ["5–9", "8–4"])])
def test_either_answer_is_kept(store, answer, expected):
    desk = in_the_grand_final(store)
    desk.merge(GRAND_FINAL + BOB_WINS_THE_RESET, answer=answer)
    assert (scores(desk), desk.problems) == (expected, [])


def test_no_reset_is_offered_while_the_unbeaten_player_leads(store):
    desk = in_the_grand_final(store, ["Ann"])
    desk.merge(GRAND_FINAL)
    assert all("next" not in each.options for each in desk.results.assumptions)
    assert scores(desk) == ["5–9", "5–3"]


def test_a_file_of_the_whole_bracket_is_asked_about_too(store):
    desk = Desk(store, "hyperbullet-championship", seeds("Ann", "Bob", "Cat", "Dan"))
    rows = ""
    for winner, loser, meeting in [
        ("Ann", "Dan", 1),
        ("Bob", "Cat", 1),
        ("Ann", "Bob", 1),
        ("Cat", "Dan", 1),
        ("Bob", "Cat", 2),
    ]:
        desk.click(winner, loser, winner, winner, meeting=meeting, white=winner)
        desk.change(match_edits.set_clock(desk.stage.stage.id, desk.match(winner, loser, meeting), "final"))
        rows += f"{winner},{loser},1-0\n" * 2
    desk.click("Ann", "Bob", *BOB_LEADS, meeting=2)
    desk.merge(HEAD + rows + GRAND_FINAL.removeprefix(HEAD) + BOB_WINS_THE_RESET)
    assert [each.status for each in desk.results.assumptions] == ["open"]
    assert [desk.match("Ann", "Bob", meeting).score_for("Bob") for meeting in (2, 3)] == ["5–3", "3–1"]


@pytest.mark.parametrize("time_is_up", [False, True])
def test_on_the_command_line(tmp_path, time_is_up):
    desk = in_the_grand_final(Store())
    if time_is_up:
        desk.change(match_edits.set_clock(desk.stage.stage.id, desk.match("Ann", "Bob", 2), "final"))
    path = tmp_path / "grand-final-and-reset.csv"
    path.write_text(GRAND_FINAL + BOB_WINS_THE_RESET)
    status, _, messages = run("save", "hyperbullet-championship", path, "--into", desk.id)
    desk.look()
    assert (status, scores(desk)) == (0, ["5–9", "5–3", "3–1"])
    assert ("--answer" in messages) != time_is_up


@pytest.mark.parametrize(("answer", "expected"), [("next", ["5–9", "5–3", "3–1"]), ("same", ["5–9", "8–4"])])
def test_the_answer_can_come_later(tmp_path, answer, expected):
    desk = in_the_grand_final(Store())
    path = tmp_path / "finals.csv"
    path.write_text(GRAND_FINAL + BOB_WINS_THE_RESET)
    command = "save", "hyperbullet-championship", path, "--into", desk.id
    run(*command)
    desk.look()
    (question,) = desk.results.assumptions
    run(*command, "--answer", f"{question.id}={answer}")
    desk.look()
    assert (scores(desk), desk.problems) == (expected, [])
    assert desk.match("Ann", "Bob", 2).running == (answer == "same")
