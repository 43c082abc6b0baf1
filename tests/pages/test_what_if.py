"""Every tab of What if, on events that are under way."""

import pytest

from engine.scenarios.changes import RewindTo, SetResult, SetStatus, SetWinner, encode
from pages.shell import library
from sample_data.catalogue import SAMPLES
from tests.pages.driver import checked, in_url, visit, widget, words

SWISS = "sample-titled-tuesday-midway"


def tabs(event, **more):
    """What each tab shows, by its name."""
    names = [tab.label for tab in visit("what_if", event, **more).tabs]
    shown = {name: visit("what_if", event, tab=name, **more) for name in names}
    return {name: " ".join([words(app), *(each.value for each in app.code)]) for name, app in shown.items()}


@pytest.mark.parametrize("sample", [each for each in SAMPLES if each.midway], ids=lambda each: each.id)
def test_every_tab_opens_after_a_change(sample):
    stage = library.report(sample.id, 0).stage(sample.stage)
    shown = tabs(sample.id, scenario=encode([SetStatus(sample.stage, stage.rows[0].player, "disqualified")]))
    assert all("What changes" in each and "Problem" not in each for each in shown.values())


def test_a_swiss_wound_back_has_a_next_round_and_a_brief():
    shown = tabs("sample-freestyle-friday", scenario=encode([RewindTo("swiss", 10)]))
    assert "Next round" not in shown and "Quick sums" not in shown  # published tables do not tell who has met whom
    assert "Percentages are estimates" in shown["Who can still win"]
    shown = tabs(SWISS, scenario=encode([RewindTo("swiss", 9)]))
    assert "The likely top boards of round 10" in shown["Next round"]
    assert "After round 9 of 11" in shown["Brief"] and "The likeliest winning score is" in shown["Brief"]
    assert "A final score of" in shown["Who can still win"] and "10,000 simulations" in shown["Who can still win"]
    assert "In round 10 Win" in shown["What a player needs"]


def test_what_a_player_needs_starts_on_the_selected_player_and_keeps_another():
    name, other = (row.player for row in library.report(SWISS, 0).stage().rows[3:5])
    app = visit("what_if", SWISS, tab="What a player needs", player=name)
    assert widget(app, "selectbox", "Player").value == name
    assert all(each in words(app) for each in ("Win", "Draw", "Loss"))
    checked(widget(app, "selectbox", "Player").select(other).run())
    assert in_url(app, "player") == other


def test_the_games_that_matter_come_without_pages():
    app = visit("what_if", SWISS)
    assert words(app).count("swings about") == 8
    assert widget(app, "toggle", "Page through all 2,100 games")


def test_a_change_that_is_dropped_is_still_said_once_the_simulations_are_done():
    changes = [RewindTo("swiss", 10), SetResult("swiss", "Nobody", "At all", 3, "1-0")]
    assert "Dropped, since it no longer applies" in words(visit("what_if", SWISS, scenario=encode(changes)))


def test_a_pick_shows_what_is_secured_and_names_its_round():
    event = "sample-bullet-championship-midway"
    match = next(each for each in library.report(event, 0).stage().matches if each.ready)
    shown = words(visit("what_if", event, scenario=encode([SetWinner("main", match.id, *match.names[::-1])])))
    assert "in the winners final" in shown and match.id not in shown
    assert "secured $12,000 → $16,000" in shown


def test_quick_sums_are_all_there_without_an_event():
    assert all(each in words(visit("what_if")) for each in ("Armageddon bid", "win percentage", "Arena points"))
    shown = words(visit("what_if", "sample-bullet-brawl", tab="Quick sums"))
    assert "Arena points" in shown and "Armageddon" not in shown
