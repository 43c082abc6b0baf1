"""Files that arrive at an event which has been run by hand."""

from decimal import Decimal

import pytest

from engine.evaluation import evaluate
from engine.facts.provenance import from_source
from engine.formats.write import write_pgn, write_tables
from engine.results import Entry, Game, Results
from engine.rules.loader import load_rules
from engine.sources.following import poll
from engine.sources.inputs import read_results
from tests.editing.desk import EIGHT, Desk, file_of, outcome, seeds

HEAD = "white,black,result\n"
DRAWS = HEAD + "Ada,Hal,1/2-1/2\nHal,Ada,1/2-1/2\n" * 2
LOSSES = HEAD + "Ada,Hal,0-1\nHal,Ada,1-0\nAda,Hal,0-1\n"
THREE_NIL = "player_a,player_b,score_a,score_b\nAda,Hal,3,0\n"


@pytest.fixture
def cct(store):
    return Desk(store, "cct-event", seeds(*EIGHT))


def test_a_fifth_draw_is_the_armageddon(cct):
    cct.click("Ada", "Hal", *"====")
    merged = cct.merge(DRAWS + "Ada,Hal,1/2-1/2\n")
    assert (merged.summary, cct.match("Ada", "Hal").winner) == ("1 new", "Hal")


@pytest.mark.parametrize(
    "fifth", ["white,black,result,phase\nAda,Hal,1/2-1/2,armageddon\n", HEAD + "Ada,Hal,1/2-1/2\n"]
)
def test_so_is_a_file_of_that_game_alone_if_it_or_the_official_says_so(cct, fifth):
    cct.click("Ada", "Hal", *"====")
    cct.merge(fifth, answer=None if "phase" in fifth else "more")
    assert cct.match("Ada", "Hal").winner == "Hal"


@pytest.mark.parametrize("white", [None, "Nepomniachtchi"])
def test_three_wins_by_hand_and_then_the_real_games_are_the_finished_event(store, real, white):
    games, players = (read_results(real / f"brackets/cct-crunchlabs-division-1.{x}.csv") for x in ("games", "players"))
    desk = Desk(store, "cct-event", players)
    desk.click("Carlsen", "Nepomniachtchi", *["Carlsen"] * 3, white=white)
    merged = desk.merge(games, take=True)
    assert (len(merged.new), len(merged.conflicts)) == (44, 2 if white else 0)
    assert desk.stage.final and outcome(desk.report) == outcome(evaluate(desk.rules, players + games))


def test_the_real_games_day_by_day_after_a_match_by_hand(store, real):
    games, players = (read_results(real / f"brackets/cct-crunchlabs-division-1.{x}.csv") for x in ("games", "players"))
    desk = Desk(store, "cct-event", players)
    desk.click("Carlsen", "Nepomniachtchi", *["Carlsen"] * 3)
    answers = {37: "more", 42: "more"}  # these days begin with a rematch
    for start, end in ((0, 16), (16, 29), (29, 37), (37, 40), (40, 42), (42, 47)):
        day = Results.of(*(game._replace(event=f"day {start}") for game in games.games[start:end]))
        day = from_source(day, f"day-{start}.csv")
        assert not desk.merge(day, answer=answers.get(start)).conflicts
        assert desk.merge(day).summary == "nothing new"
    assert outcome(desk.report) == outcome(evaluate(desk.rules, players + games))


def type_three_nil(desk):
    desk.score("Ada", "Hal", Decimal(3), Decimal(0))


@pytest.mark.parametrize("take", [False, True])
@pytest.mark.parametrize(
    ("saved", "file", "stands"),
    [
        (type_three_nil, LOSSES, "Ada"),
        (lambda desk: desk.merge(THREE_NIL), LOSSES, "Ada"),
        (lambda desk: desk.click("Ada", "Hal", *["Hal"] * 3), THREE_NIL, "Hal"),
        (lambda desk: desk.merge(LOSSES), THREE_NIL, "Hal"),
    ],
)
def test_a_score_against_games_is_a_conflict_and_what_is_saved_stands_unless_chosen(cct, saved, file, stands, take):
    saved(cct)
    merged = cct.merge(file, take)
    assert merged.summary == "1 conflict" and "3 games that make it Ada 0–3 Hal" in merged.conflicts[0].text
    assert (cct.match("Ada", "Hal").winner == stands, cct.problems) == (not take, [])


def test_games_that_bear_out_a_typed_score_join_it(cct):
    type_three_nil(cct)
    assert cct.merge(HEAD + "Ada,Hal,1-0\nHal,Ada,0-1\nAda,Hal,1-0\n").summary == "3 new"
    assert (len(cct.match("Ada", "Hal").games), cct.problems) == (3, [])


def test_a_followed_file_goes_on_disagreeing_with_a_typed_score(store, cct, tmp_path):
    type_three_nil(cct)
    store.follow(cct.id, str(feed := tmp_path / "feed.csv"), "division-1")
    for text in (LOSSES, LOSSES + "Dee,Eli,1-0\n"):
        feed.write_text(text)
        assert "differs from this event in 1 place" in poll(store, cct.id).follow_error
    cct.look()
    assert (cct.match("Ada", "Hal").winner, len(cct.results.games)) == ("Ada", 1)


def test_a_game_after_a_typed_score_is_found_by_its_number(cct):
    cct.score("Ada", "Hal", Decimal(1), Decimal(1))
    cct.click("Ada", "Hal", "Hal")
    merged = cct.merge(HEAD + "Ada,Hal,1-0\nHal,Ada,1-0\nAda,Hal,0-1\nHal,Ada,1/2-1/2\n")
    assert (merged.summary, cct.match("Ada", "Hal").summary) == ("3 new", "Hal won 2½–1½.")


SIX = "Ada,Hal,1-0\nHal,Ada,0-1\n" + "Ada,Hal,0-1\nHal,Ada,1-0\n" * 2


@pytest.mark.parametrize(("later", "winner"), [("", None), ("Dee,Eli,1-0\n" * 2 + "Hal,Dee,1-0\n", "Hal")])
def test_a_timer_runs_on_until_a_file_shows_that_the_players_have_moved_on(store, later, winner):
    desk = Desk(store, "bullet-championship", seeds("Ada", "Dee", "Eli", "Hal"))
    desk.click("Ada", "Hal", "Ada", "Ada")
    desk.merge(HEAD + SIX + later)
    assert (desk.match("Ada", "Hal").score_for("Hal"), desk.match("Ada", "Hal").winner) == ("4–2", winner)


@pytest.fixture
def going_on(cct):
    """Typed as 1–1, and then a win for Hal."""
    cct.score("Ada", "Hal", Decimal(1), Decimal(1))
    cct.click("Ada", "Hal", "Hal")
    return cct


def test_games_after_a_typed_score_are_not_doubled_by_their_export_or_by_the_score_they_make(going_on):
    games, tables = going_on.results.games, write_tables(going_on.results)
    score = "player_a,player_b,score_a,score_b\nHal,Ada,2,1\n"
    for text in (write_pgn(games), *tables.values(), HEAD + "Ada,Hal,0-1\n", score):
        assert not going_on.merge(text, take=True).new
        assert going_on.match("Ada", "Hal").score_for("Hal") == "2–1"


def test_a_files_first_game_is_one_that_the_typed_score_covers(going_on):
    going_on.merge(HEAD + "Ada,Hal,1-0\n", answer="same")
    assert (going_on.match("Ada", "Hal").score_for("Hal"), going_on.problems) == ("2–1", [])


def test_a_newer_score_covers_the_games_after_the_typed_one(going_on):
    going_on.merge("player_a,player_b,score_a,score_b\nAda,Hal,2,2\n", take=True)
    assert going_on.match("Ada", "Hal").next.armageddon


def test_a_files_armageddon_follows_a_level_score(cct):
    cct.score("Ada", "Hal", Decimal(2), Decimal(2))
    cct.merge("white,black,result,phase\nAda,Hal,1/2-1/2,armageddon\n")
    assert (cct.match("Ada", "Hal").winner, cct.problems) == ("Hal", [])


def test_a_game_numbered_as_the_next_is_the_next(cct):
    cct.click("Ada", "Hal", "Ada", "Ada")
    cct.merge("round,white,black,result\n1.3,Ada,Hal,1-0\n")
    assert cct.match("Ada", "Hal").winner == "Ada"


def test_mistaken_colours_in_an_arena_are_a_conflict(store):
    desk = Desk(store, "bullet-brawl", Results.of(Game("Ada", "Ben", "1-0"), Game("Ada", "Cai", "1-0")))
    assert desk.merge(HEAD + "Ben,Ada,0-1\nAda,Cai,1-0\n").summary == "1 conflict"


def test_an_arena_with_several_results_corrected_is_not_doubled_by_its_file(store):
    rows = "A,B,{0}\nC,D,1-0\nA,C,{0}\nB,D,0-1\nD,A,{0}\n"
    desk = Desk(store, "bullet-brawl", file_of(load_rules("bullet-brawl"), HEAD + rows.format("1-0"), "first.csv"))
    assert desk.merge(HEAD + rows.format("0-1")).summary == "3 conflicts"


def test_an_arena_entered_in_another_order_takes_the_files(store):
    """Streaks depend on it: two wins and then a loss score 5, and a win, a loss and a win score 4."""
    by_hand = Game("A", "B", "1-0"), Game("A", "D", "1-0"), Game("C", "A", "1-0")
    desk = Desk(store, "bullet-brawl", Results.of(*by_hand))
    assert desk.merge(HEAD + "A,B,1-0\nC,A,1-0\nA,D,1-0\n").summary == "1 changed"
    assert desk.stage.row("A").points == 4


def test_a_team_is_known_by_its_members(store):
    teams = file_of(Desk(store, "team-battle").rules, "team,player\nOwls,A\nOwls,B\nElks,C\nElks,D\n")
    desk = Desk(store, "team-battle", teams + Results.of(Entry("Owls"), Entry("Elks")))
    desk.click("Owls", "Elks", "Owls")
    assert desk.merge(HEAD + "A,C,1-0\nC,A,0-1\n").summary == "1 new"
