"""Bringing an event in by link or by paste, and renaming, copying, deleting and restoring it."""

from pages.shell import library
from tests.pages.driver import checked, press, visit, widget, words
from tests.pages.test_entering import saved
from tests.scoresheet import sheet
from tests.sources.test_chesscom import LINK, site  # noqa: F401

LINK_BOX, CONTACT = (
    "A Lichess or Chess.com link, or the link or path of a file",
    "Your e-mail address, for Chess.com only",
)


def opening():
    return checked(widget(visit("home"), "selectbox", "Event type").set_value("swiss").run())


def only_event():
    (event,) = library.store().events()
    return library.store().load(event.id)


def test_a_tournament_link_is_imported(site):  # noqa: F811
    app = opening()
    widget(app, "text_input", LINK_BOX).set_value("https://www.chess.com/play/tournament/123")
    assert "copy that link" in words(press(app, "Import once"))
    widget(app, "text_input", LINK_BOX).set_value(LINK)
    widget(app, "text_input", CONTACT).set_value("ben@example.org")
    press(press(app, "Import once"), "Open it now and answer later")
    assert all("ben@example.org" in agent for _, agent in site.asked)
    assert widget(visit("home"), "text_input", CONTACT).value == "ben@example.org"
    assert only_event().results.games


def test_pasted_rows_are_opened():
    app = opening()
    app.text_area[0].set_value("Round\tWhite\tBlack\tResult\n1\tAsh\tBirch\t0-1\n")
    press(app, "Read it")
    assert [game[:3] for game in only_event().results.games] == [("Ash", "Birch", "0-1")]


def test_an_event_is_renamed_copied_deleted_restored_and_purged():
    store, id = library.store(), saved("titled-tuesday", sheet("A-B 1-0"))
    app = visit("manage", id, tab="Event")
    widget(app, "text_input", "Name").set_value("Club night")
    press(app, "Rename")
    assert store.load(id).name == "Club night"
    press(app, "Make a copy")
    copy = app.session_state["event"]
    assert (copy != id, store.load(copy).results) == (True, store.load(id).results)
    press(app, "Delete")
    assert only_event().id == id
    press(visit("home"), "Restore")
    assert len(store.events()) == 2
    store.delete(copy)
    press(visit("home"), "Yes, there is no way back")
    assert (only_event().id, store.events(deleted=True)) == (id, [])
