import pytest

from engine.editing.edits import set_player
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.results import Player
from engine.rules.loader import load_rules
from engine.store.events import Store
from tests.scoresheet import sheet
from tests.store.club_night import RULES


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


def answer(store, id, woman):
    saved, person = store.load(id), Player("Ann", woman=woman)
    edited = set_player("Ann", woman=woman)(saved.results)
    return store.change(id, saved.revision, "Answer", edited, along=store.answer(id, [person]))


def test_undo_forgets_an_answer_and_going_back_to_it_remembers_it_again(store):
    id = store.create("Club night", RULES, sheet("Ann-Bob 1-0"), "Created").id
    answer(store, id, False)
    store.undo(id, 2)
    assert store.remembered() == []
    store.revert(id, 3, to=2)
    assert store.remembered() == [Player("Ann", woman=False)]


def test_undo_brings_back_what_was_remembered_before_and_leaves_a_later_answer(store):
    first, second = (store.create(name, RULES, sheet("Ann-Bob 1-0"), "Created").id for name in "12")
    store.remember(Player("Ann", woman=True))
    answer(store, first, False)
    store.undo(first, 2)
    assert store.remembered() == [Player("Ann", woman=True)]
    store.forget("Ann")
    answer(store, first, False)
    answer(store, second, True)
    store.undo(first, 4)
    assert store.remembered() == [Player("Ann", woman=True)]


def test_an_answer_that_overrides_a_w_title_is_pointed_out(store):
    store.remember(Player("Ann", woman=False))
    report = evaluate(load_rules("titled-tuesday"), store.recall(sheet("Ann-Bob 1-0", Player("Ann", title="WGM"))))
    assert any("Ann holds the title WGM, but is marked as not a woman" in each.text for each in report.notices())
