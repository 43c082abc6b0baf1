"""The New event form, the players' table and the games' rows, without a browser."""

import pytest

from engine.editing.new_event import cautions
from engine.results import Player, Results
from engine.rules.loader import event_ids
from engine.rules.own import OWN_EVENTS, own_rules
from pages.results import games
from pages.shell import library
from tests.pages.driver import checked, entered, markup, press, set_cell, set_result, visit, widget, words
from tests.pages.test_entering import now

FIVE = "Ash 1500\nBirch 1900\nCedar 1700\nDamson\nElm 1600"


def created(format, typed=FIVE):
    app = visit("new", state={"new-format": format, "new-players": typed})
    press(app, "Create the event")
    return app.session_state["event"]


def rounds(id):
    return [(game.round, "-".join(game.players), game.result) for game in now(id).results.games]


@pytest.mark.parametrize("format", [*OWN_EVENTS, *event_ids()])
def test_every_format_starts_from_the_form(format):
    id = created(format, "Owls: A, B\nElks: C, D" if format == "team-battle" else "Ash 1500\nBirch 1900")
    assert now(id).rules.id == format and len(now(id).results.entries) == 2
    assert "Problem" not in words(visit("results", id))


def test_the_form_shows_what_it_understood_and_loses_no_line():
    app = visit("new", state={"new-players": "Zed Ash (1500)\n1800\nAnn Lee 2100 Leeds"})
    assert "Zed Ash 1500" in words(app) and 'Not used: "Leeds" after Ann Lee' in words(app)
    assert 'cannot be used. Line 2: "1800" has no name' in words(press(app, "Create the event"))
    assert library.store().events() == [] and "1800" in app.text_area[0].value


def test_too_many_rounds_for_the_field_are_pointed_out():
    rules, field = own_rules("swiss", Results(), 5), [Player(f"P{at}") for at in range(9)]
    assert "cannot all be paired" in cautions(rules, "swiss", field[:4])[0]
    assert "may not all be possible" in cautions(rules, "swiss", field[:6])[0]
    assert cautions(rules, "swiss", field) == []


def test_a_knockout_is_seeded_by_rating_and_grows_and_shrinks_until_it_begins():
    id = created("knockout")
    assert now(id).stage().setting.seeds == {"Birch": 1, "Cedar": 2, "Elm": 3, "Ash": 4, "Damson": 5}
    set_cell(id, "", "add", "Fir 2000")
    set_cell(id, "Fir", "seed", "1", "6")
    set_cell(id, "Cedar", "remove", "")
    assert now(id).stage().setting.seeds == {"Fir": 1, "Elm": 2, "Ash": 3, "Damson": 4, "Birch": 5}
    assert now(id).rules.stage().size == 5 and "Cedar" not in now(id).stage().index
    entered(id, games.save, "R1-2\tDamson\tBirch\t\t1", "result", "0-1", "*")
    assert now(id).stage().row("Damson").place == 5
    assert "does not fit the results so far" in words(set_cell(id, "Birch", "seed", "1", "5"))
    assert "has 5 seats" in words(set_cell(id, "", "add", "Gorse"))


def test_a_late_entry_takes_the_free_number_of_an_odd_round_robin():
    id = created("round-robin")
    set_result(id, now(id).stage().to_begin[0], "1-0")
    set_cell(id, "", "add", "Fir")
    assert rounds(id) == [(1, "Birch-Elm", "1-0")]
    assert [game.players for game in now(id).stage().to_begin if game.round == 1] == [
        ("Ash", "Fir"),
        ("Cedar", "Damson"),
    ]


def test_the_late_entrys_games_get_boards_of_their_own_and_an_even_field_has_no_room():
    id = created("round-robin")
    for game in now(id).stage().to_begin[:2]:
        set_result(id, game, "1-0")
    set_cell(id, "", "add", "Fir")
    late = now(id).stage().to_begin[0]
    assert (late.players, late.round, late.subround) == (("Ash", "Fir"), 1, 3)
    assert "raise its number of players" in words(set_cell(id, "", "add", "Gorse"))


def test_byes_are_set_by_round_and_refused_where_the_player_is_paired():
    id = created("swiss")
    set_cell(id, "Ash", "half", "1, 3-4")
    set_cell(id, "Ash", "absent", "4")
    assert rounds(id) == [(1, "Ash-", "1/2-1/2"), (3, "Ash-", "1/2-1/2"), (4, "Ash-", "0-1")]
    assert "Ash, Half-point byes: “6” is not a round from 1 to 5" in words(set_cell(id, "Ash", "half", "6", "1, 3"))
    press(visit("results", id), "Pair round 1")
    assert rounds(id)[3:] == [(1, "Birch-Elm", "*"), (1, "Damson-Cedar", "*")]
    assert "Take the round back first" in words(set_cell(id, "Elm", "half", "1"))
    assert now(id).stage().row("Ash").points == 0.5


def test_a_withdrawal_or_a_late_entry_after_the_pairing_is_pointed_out():
    press(visit("results", id := created("swiss")), "Pair round 1")
    set_cell(id, "Birch", "status", "withdrawn")
    shown = words(set_cell(id, "", "add", "Fir 1200"))
    assert "Paired, but no longer playing: Birch" in shown and "Not in round 1: Fir" in shown
    press(press(visit("results", id), "Take back round 1"), "Pair round 1")
    assert {name for game in now(id).results.games for name in game.players} == {
        "",
        "Ash",
        "Cedar",
        "Damson",
        "Elm",
        "Fir",
    }


def test_one_who_withdrew_before_playing_can_come_back():
    set_cell(id := created("swiss"), "Ash", "status", "withdrawn")
    assert "Ash: Status" in markup(visit("manage", id, tab="Players"))
    set_cell(id, "Ash", "status", "", "withdrawn")
    assert now(id).stage().row("Ash").status == ""


@pytest.mark.parametrize(
    ("column", "typed", "why"),
    [
        ("rating", "strong", 'Ash, Rating: "strong" is not a rating'),
        ("birth_year", "12", "has no year of four digits"),
        ("player", "birch", "Birch is in this event already"),
        ("add", "ASH 1400", "Ash: entered already"),
    ],
)
def test_a_bad_cell_is_named_and_changes_nothing(column, typed, why):
    id = created("swiss")
    assert why in words(set_cell(id, "Ash", column, typed, {"rating": "1500", "player": "Ash"}.get(column, "")))
    assert library.store().revision(id) == 1


def test_a_result_for_a_pairing_that_has_been_swapped_is_refused():
    app = press(visit("results", id := created("swiss")), "Pair round 1")
    first = now(id).results.games[0]
    widget(app, "selectbox", "Swap").set_value(first.white)
    checked(widget(app, "selectbox", "With").set_value(first.black).run())
    press(app, "Swap them")
    assert "That pairing has changed" in words(set_result(id, first, "1-0"))
    assert rounds(id)[0] == (1, f"{first.black}-{first.white}", "*")


def test_an_impossible_round_says_why_and_can_be_paired_by_hand():
    id = created("swiss", "Ash\nBirch")
    press(visit("results", id), "Pair round 1")
    app = press(set_result(id, now(id).results.games[0], "1-0"), "Pair round 2")
    assert "Round 2 cannot be paired: everyone has met all the others" in words(app)
    assert widget(app, "number_input", "In round").value == 2


def test_an_arena_runs_until_time_is_called():
    app = visit("results", id := created("arena"))
    widget(app, "selectbox", "White").set_value("Ash").run()
    widget(app, "selectbox", "Black").set_value("Elm").run()
    press(app, "1–0")
    assert not now(id).stage().over
    widget(app, "selectbox", "White").set_value("Ash").run()
    widget(app, "selectbox", "Black").set_value("Birch").run()
    press(app, "Pair them, no result yet")
    assert "games without a result do not count" in words(press(app, "Time is up"))
    assert now(id).stage().final


def test_a_viewer_sees_the_games_with_scores_and_ratings_and_nothing_to_press(monkeypatch):
    press(visit("results", id := created("swiss")), "Pair round 1")
    monkeypatch.setenv("CROSSTABLE_PUBLIC", "1")
    app = visit("results", id)
    assert "1 Birch 1900 · 0 pts v Elm 1600 · 0 pts" in words(app) and "Damson 0 pts Bye" in words(app)
    assert "<button" not in markup(app) and "<select" not in markup(app) and not (app.button or app.toggle)
    assert "Ash 1500 · 0 pts 2 White Cedar" in words(visit("results", id, by="name"))


def test_a_bracket_that_is_entered_a_match_at_a_time_lists_all_its_games_too():
    sample = "sample-cct-event"
    played = library.report(sample, 0).stages["division-1"].games
    shown = markup(visit("results", sample, "division-1", all="True"))
    assert f"Board 1: {played[0].white} v {played[0].black}" in shown and 'tabindex="0" role' not in shown
