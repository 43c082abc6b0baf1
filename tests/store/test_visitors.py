import pytest

from engine.errors import InputError
from engine.facts.references import unnumbered
from engine.results import Player, Results
from engine.store.caps import Caps
from engine.store.events import Store
from tests.scoresheet import sheet
from tests.store.club_night import RESULTS, RULES, exported

LONG = sheet("A-B *", moves="e4 " * 3000)


def create(store, owner, results=RESULTS):
    return store.create("Club night", RULES, results, "Created", owner).id


def test_only_the_events_own_key_edits(store):
    id = create(store, "ann")
    key, copy = store.key(id), store.copy(id, "bob").id
    assert store.may_edit(id, key) and len(key) >= 32 and len(id) == 32
    for wrong in ("", id, "ann", key[:-1], key + " ", "ключ", "\ud800", store.key(copy)):
        assert not store.may_edit(id, wrong)
    assert not store.may_edit("0" * 32, key) and not store.may_edit("0" * 32, "")
    store.delete(id)
    assert store.may_edit(id, key)


def test_nothing_that_a_viewer_reads_holds_the_key_or_the_owner(store):
    id = create(store, "secret-owner")
    shown = repr((store.load(id), store.history(id), exported(store.load(id))))
    assert store.key(id) not in shown and "secret-owner" not in shown


def test_owners_list_nothing_of_each_other(store):
    ids = {owner: create(store, owner) for owner in ("", "ann", "bob")}
    for owner, id in ids.items():
        assert [listing.id for listing in store.events(owner)] == [id]
    store.delete(ids["ann"])
    assert store.events("%") == store.events("bob", deleted=True) == store.events(deleted=True) == []


def test_owners_remember_their_own_players(store):
    store.remember(Player("A", woman=True), "ann")
    for other in ("", "bob"):
        store.forget("A", other)
        assert store.remembered(other) == []
        assert store.recall(sheet("A-B *"), other) == sheet("A-B *")
    assert store.remembered("ann") == [Player("A", woman=True)]


@pytest.mark.parametrize("source", ["games.pgn", "http://127.0.0.1/games.pgn"])
def test_a_visitors_event_follows_nothing(store, source):
    with pytest.raises(InputError, match="cannot follow"):
        store.follow(create(store, "ann"), source, "")
    assert store.sources.all() == []


def test_the_cap_on_events_counts_copies_imports_and_deleted_ones():
    store = Store(caps=Caps(events=2))
    first, second = create(store, "ann"), create(store, "ann")
    store.delete(first)
    for add in (
        lambda: store.copy(second, "ann"),
        lambda: store.import_file("x", exported(store.load(second)), "ann"),
    ):
        with pytest.raises(InputError, match="at most 2 events"):
            add()
    create(store, "bob")
    store.purge(first)
    create(store, "ann")
    assert len(store.events("ann")) == 2


def test_the_cap_on_size_counts_history_and_a_refusal_saves_nothing():
    store = Store(caps=Caps(event_bytes=15_000))
    id = create(store, "ann", LONG)
    with pytest.raises(InputError, match="Carry on in a copy"):
        store.change(id, 1, "Clear", Results())
    assert (unnumbered(store.load(id).results), Store().revision(id)) == (LONG, 1)
    with pytest.raises(InputError, match="Leave out the games' moves"):
        create(store, "ann", LONG + LONG)
    assert len(store.events("ann")) == 1


def test_the_caps_on_remembered_players():
    store = Store(caps=Caps(players=1))
    store.remember(Player("A"), "ann")
    store.remember(Player("A", woman=True), "ann")
    with pytest.raises(InputError, match="remembers at most 1"):
        store.remember(Player("B"), "ann")
    with pytest.raises(InputError, match="too long"):
        store.remember(Player("A", aliases=("x" * 3000,)), "ann")
    assert store.remembered("ann") == [Player("A", woman=True)]


def test_the_cap_on_all_visitors_together():
    store = Store(caps=Caps(total_bytes=15_000))
    create(store, "", LONG)
    create(store, "ann", LONG)
    with pytest.raises(InputError, match="no room left"):
        create(store, "bob", LONG)


def test_the_person_at_this_machine_has_no_caps():
    store = Store(caps=Caps(0, 0, 0, 0, 0))
    create(store, "")
    store.remember(Player("A"))
    assert (len(store.events()), store.remembered()) == (1, [Player("A")])
