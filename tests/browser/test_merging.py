"""The preview of what a file will do to an event."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import drop, press, sees, spills, tab
from tests.browser.test_doubts import file
from tests.editing.desk import EIGHT, Desk, seeds
from tests.importing.merging.test_repeats import GRAND_FINAL

ROUNDS = "round,white,black,result\n1,Ann,Bob,1-0\n1,Cy,Di,0-1\n"


def files_tab(window, id, size):
    page = window(f"/manage?event={id}", size)
    tab(page, "Files")
    return page


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_it_asks_which_match_and_shows_where_the_games_go(window, store, size):
    desk = Desk(store, "hyperbullet-championship", seeds("Ann", "Bob"))
    desk.score("Ann", "Bob", Decimal(9), Decimal(5))
    page = files_tab(window, desk.id, size)
    drop(page, file("grand-final.csv", GRAND_FINAL))
    sees(page, "Which match are these games from?")
    sees(page, "Grand final, Ann v Bob, gets 8 games. Bob wins 5–3")
    assert not spills(page)
    press(page, "Grand final")
    press(page, "Apply")
    desk.look()
    assert (desk.match("Ann", "Bob", 2).score_for("Bob"), desk.problems) == ("5–3", [])


def test_it_shows_what_will_not_count_and_which_names_are_new(window, store):
    page = files_tab(window, Desk(store, "hyperbullet-championship", seeds(*EIGHT)).id, PHONE)
    drop(page, file("games.csv", GRAND_FINAL.replace("Ann", "knight_77").replace("Bob", "rook_12")))
    sees(page, "8 results will not count.")
    sees(page, "2 names are new to this event: knight_77 and rook_12.")
    assert not spills(page)


def test_it_shows_what_a_newer_version_removes(window, store):
    desk = Desk(store, "titled-tuesday")
    page = files_tab(window, desk.id, DESKTOP)
    drop(page, file("games.csv", ROUNDS + "2,Ann,Di,*\n2,Bob,Cy,*\n"))
    press(page, "Apply")
    drop(page, file("games.csv", ROUNDS + "2,Ann,Cy,*\n2,Bob,Di,*\n"))
    expect(page.locator(".ct-figures")).to_contain_text("New2Changed0Removed2")
    sees(page, "Round 2: Ann v Di, in progress")
    press(page, "Apply")
    desk.look()
    assert [game.players for game in desk.results.games[2:]] == [("Ann", "Cy"), ("Bob", "Di")]
