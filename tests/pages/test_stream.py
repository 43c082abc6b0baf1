"""The desk, when players and events come and go under it."""

import pytest

from engine.results import Player, Results
from pages.overlay.desk import Desk, Shot, read_desk
from pages.shell import library
from tests.pages.broadcast import saved
from tests.pages.driver import markup, press, visit, widget, words
from tests.scoresheet import sheet


@pytest.fixture
def early():
    return saved("Ash-Birch 1-0, Cedar-Damson 1-0")


@pytest.fixture
def late():
    return saved("Elm-Fir 0-1")


def card(event, player):
    return Shot(event=event, scene="player").given(player=player, stage="swiss" if event else "")


def channel(**desk):
    return library.store().channels.create("", Desk(**desk).model_dump_json()).id


def desk_of(id):
    return read_desk(library.store().channels.among([id])[id].desk)


def test_a_chosen_player_outlasts_an_event_without_them(early, late):
    id = channel(preview=card(early, "Birch"))
    away = visit("stream", late, channel=id)
    assert "Player card: Birch · Club night · Birch is not in this stage" in words(away)
    assert "player.png" not in markup(away) and "standings.png" in markup(away)
    back = visit("stream", early, channel=id)
    assert widget(back, "selectbox", "Player").value == "Birch" and "not in this stage" not in words(back)


@pytest.mark.parametrize("button", ["On air", "Start the rotation"])
def test_a_preset_puts_nobody_on_air_in_place_of_its_player(early, late, button):
    presets = {"Card": card("", "Damson"), "Table": Shot(event="")}
    id = channel(presets=presets, rotation=tuple(presets))
    refused = press(visit("stream", late, channel=id), button)
    assert "“Card” did not go on air: Damson is not in this stage" in words(refused) and not desk_of(id).on_air
    press(visit("stream", early, channel=id), button)
    assert desk_of(id).on_air[0].options.player == "Damson"


def test_a_rotation_names_the_preset_whose_event_is_gone(early, late):
    presets = {"Old": Shot(event=early), "New": Shot(event=late)}
    id = channel(presets=presets, rotation=tuple(presets), on_air=tuple(presets.values()))
    library.store().delete(early)
    shown = words(press(visit("stream", late, channel=id), "Start the rotation"))
    assert "the preset “Old” is gone" in shown and "not shown, since its event is gone" in shown


def test_an_event_that_cannot_be_opened_is_not_called_gone(early, late):
    presets = {"Old": Shot(event=early), "New": Shot(event=late)}
    id = channel(presets=presets, rotation=tuple(presets), on_air=(presets["Old"],))
    library.store().change(early, 1, "Spoilt", rules=library.saved(early).rules | {"stages": []})
    shown = words(press(visit("stream", late, channel=id), "Start the rotation"))
    assert "the preset “Old” cannot be opened: " in shown and "since its event cannot be opened: " in shown
    assert "is gone" not in shown


def test_what_is_on_air_can_be_hidden_after_the_previews_event_is_deleted(early, late):
    id = channel(preview=card(late, "Fir"), on_air=(Shot(event=early),))
    library.store().delete(late)
    press(visit("stream", late, channel=id), "Hide")
    assert not desk_of(id).on_air and desk_of(id).preview.event == early


def test_the_desk_follows_a_player_to_a_new_name(early):
    id = channel(preview=card(early, "Damson"), on_air=(card(early, "Damson"),))
    renamed = sheet("Ash-Birch 1-0, Cedar-Plum 1-0") + Results.of(Player("Plum", aliases=("Damson",)))
    library.store().change(early, 1, "Renamed", renamed)
    app = visit("stream", early, channel=id)
    assert widget(app, "selectbox", "Player").value == "Plum" and "Damson" not in words(app)
    assert "On air Player card: Plum" in words(app)
