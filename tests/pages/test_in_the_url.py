"""What Results, Manage, Bracket, What if and Rules show is in the URL, and what a viewer is spared."""

import pytest

from engine.editing.edits import correct
from engine.results import Game, Player, Results
from engine.rules.loader import load_rules
from engine.scenarios.changes import SetResult, encode
from pages.manage.doubts import _ADD
from pages.shell import library
from pages.ui.doubts import REMEDIES
from tests.editing.desk import EIGHT, seeds
from tests.pages.driver import checked, in_url, markup, press, visit, widget, words
from tests.pages.test_entering import now, saved
from tests.pages.test_own_event import created
from tests.scoresheet import sheet

PLAYED = sheet("Ash-Birch 1-0, Cedar-Dock 0-1; Dock-Ash *, Birch-Cedar =", Player("Dock", name="Ida Rumex"))
CCT = "sample-cct-event"
PARAMETERS = ("tab", "games", "by", "match", "game", "side", "player", "aim", "rules", "part", "zone", "model", "all")


def someone_enters(id, *games):
    for game in games:
        library.store().change(id, library.store().revision(id), "Result", correct(game, result="1-0")(now(id).results))


@pytest.mark.parametrize("page", ["results", "manage", "bracket", "what_if", "rules"])
@pytest.mark.parametrize("nonsense", ["<i>9", "nan_1e999_-1"])
def test_nonsense_shows_what_no_parameter_shows(page, nonsense):
    id = saved("cct-event", seeds(*EIGHT)) if page == "bracket" else saved("titled-tuesday", PLAYED)
    assert words(visit(page, id, **dict.fromkeys(PARAMETERS, nonsense))) == words(visit(page, id))


def test_the_round_of_games_is_its_own_parameter():
    id = saved("titled-tuesday", PLAYED)
    assert "Dock v Ash" in markup(visit("results", id, round="1"))
    shown = markup(visit("results", id, games="1"))
    assert "Ash v Birch" in shown and "Dock v Ash" not in shown


def test_the_search_finds_games_as_the_standings_find_players():
    shown = markup(visit("results", saved("titled-tuesday", PLAYED), find="rumex, nobody"))
    assert [pair in shown for pair in ("Cedar v Dock", "Dock v Ash", "Ash v Birch")] == [True, True, False]


def test_a_new_pairing_moves_an_editor_on():
    id = created("swiss", "Ash\nBirch\nCedar\nDock")
    for number in (1, 2):
        press(visit("results", id), f"Pair round {number}")
        someone_enters(id, *now(id).results.games[-2:])
    app = press(visit("results", id, games="1"), "Pair round 3")
    assert in_url(app, "games") is None
    assert all(" v ".join(game.players) in markup(app) for game in now(id).results.games[-2:])


def test_an_editor_stays_at_a_match_that_is_decided():
    app = visit("results", id := saved("cct-event", seeds(*EIGHT)))
    for _ in range(3):
        press(app, "Ada wins")
    assert "Ada won 3–0" in words(app)
    assert "Ada won 3–0" in words(visit("results", id, match=in_url(app, "match")))
    assert "Ada won 3–0" not in words(visit("results", id))


def test_the_bracket_opens_on_its_side_player_and_match():
    match = library.report(CCT, 0).stages["division-1"].matches[0]
    app = visit("bracket", CCT, "division-1", side="losers", player=match.names[0], match=match.id)
    assert widget(app, "selectbox", "Follow a player").value == match.names[0]
    assert app.session_state["address-side"] == "losers" and match.summary in words(app)


def test_the_scenario_follows_a_url_that_changes():
    first, second = (encode([SetResult("swiss", "Dock", "Ash", 2, result)]) for result in ("1-0", "0-1"))
    app = visit("what_if", saved("titled-tuesday", PLAYED), scenario=first)
    for scenario, said in ((second, "Ash beats Dock"), (first, "Dock beats Ash"), ("", "Try any result below")):
        app.query_params["scenario"] = scenario
        assert said in words(checked(app.run()))


def test_the_model_behind_the_chances_is_in_the_url():
    app = visit("what_if", id := saved("titled-tuesday", PLAYED))
    widget(app, "number_input", "Draws between equals, in per cent").set_value(40.0)
    shared = visit("what_if", id, model=in_url(press(app, "Use this model"), "model"))
    assert widget(shared, "number_input", "Draws between equals, in per cent").value == 40


def test_the_rules_being_read_start_a_new_event():
    app = visit("rules", saved("titled-tuesday", PLAYED), rules="cct-event", part="division-2")
    assert load_rules("cct-event").stage("division-2").title in words(app) and "Change them" not in words(app)
    press(app, "Start a new event with them")
    assert now(app.session_state["event"]).rules == load_rules("cct-event")


def test_a_remedy_names_a_tab_that_there_is():
    tabs = [tab.label for tab in visit("manage", CCT).tabs]
    assert tabs == ["Players", "Files", "Settings", "Decisions", "Checks", "History", "Sharing", "Event"]
    assert {each.tab for each in (*REMEDIES.values(), *_ADD.values())} <= set(tabs)


def test_a_viewer_has_no_editors_tools(monkeypatch):
    id = saved("cct-event", seeds(*EIGHT) + Results.of(Game("Ada", "Hal", "1-0", moves="1. e4")), "someone else")
    monkeypatch.setenv("CROSSTABLE_PUBLIC", "1")
    manage, rules = visit("manage", id, tab="Settings"), visit("rules", id, tab="Settings")
    assert "takes its edit link" in words(manage) and not (manage.tabs or manage.button or manage.text_input)
    assert "Change them" not in words(rules) and not (rules.text_input or rules.number_input)
    results = visit("results", id, checks="True")
    assert "Doubts" in words(results) and not results.tabs
    assert [each.label for each in results.button] == ["Check the games", "Start", "Back", "Next", "End"]
    match, game = now(id).stage().matches[0], now(id).results.games[0]
    bracket = visit("bracket", id, match=match.id, game=game.ref)
    assert "Game 1: Ada" in words(bracket) and "Correct it" not in [each.label for each in bracket.button]


def test_names_are_links_unless_a_click_chooses_their_row(monkeypatch):
    id = saved("titled-tuesday", PLAYED, "someone else")
    link = f'href="/player?event={id}&amp;name=Dock"'
    assert link not in markup(visit("results", id))
    assert markup(visit("results", id, by="name")).count(link) == 2
    assert link in markup(visit("what_if", id))
    monkeypatch.setenv("CROSSTABLE_PUBLIC", "1")
    assert link in markup(visit("results", id))
