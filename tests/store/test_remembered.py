import pytest

from engine.errors import InputError
from engine.results import Player
from engine.store.events import Store
from tests.scoresheet import sheet


def test_what_lasts_is_remembered_for_a_later_event(store):
    store.remember(Player("Ann", rating=2200, status="withdrawn", woman=True, birth_year=2008, streamer=False))
    store.remember(Player("Absent", woman=True))
    recalled = Store().recall(sheet("ann-Bob 1-0"))
    assert recalled == sheet("ann-Bob 1-0", Player("ann", woman=True, birth_year=2008, streamer=False))
    assert store.recall(recalled) == recalled


def test_the_event_has_the_last_word(store):
    store.remember(Player("Ann", streamer=True, birth_year=2008))
    recalled = store.recall(sheet("Ann-Bob 1-0", Player("Ann", streamer=False)))
    assert recalled.players == (Player("Ann", streamer=False, birth_year=2008),)


def test_a_player_is_known_by_an_alias_unless_two_share_it(store):
    store.remember(Player("Ann", woman=True, aliases=("annie", "ace")))
    store.remember(Player("Bob", woman=False, aliases=("ace",)))
    assert store.recall(sheet("annie-ace 1-0")).players == (Player("annie", woman=True, aliases=("Ann",)),)


def test_remembering_again_replaces_and_forgetting_removes(store):
    store.remember(Player("Ann", woman=True))
    store.remember(Player("ANN", birth_year=2008))
    assert store.remembered() == [Player("ANN", birth_year=2008)]
    store.forget(" ann ")
    assert store.remembered() == []


@pytest.mark.parametrize("player", [Player(" "), Player("Ann", birth_year="2008")])
def test_a_player_that_cannot_be_remembered(store, player):
    with pytest.raises(InputError):
        store.remember(player)
    assert store.remembered() == []
