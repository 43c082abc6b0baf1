"""Corrections where focus, timing or a second window matter."""

import pytest
from playwright.sync_api import expect

from engine.results import Game, Player, Results
from tests.browser.steps import choose, go_to, manage, press, sees, settle
from tests.editing.desk import EIGHT, Desk, seeds
from tests.scoresheet import sheet


@pytest.fixture
def cct(store):
    return Desk(store, "cct-event", seeds(*EIGHT))


def results_of(window, desk):
    page = window(f"/results?event={desk.id}")
    settle(page)
    return page


def results(desk):
    desk.look()
    return [game.result for game in desk.results.games]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true").first


def tick(page, label):
    page.get_by_text(label, exact=True).locator("visible=true").last.click()


def test_the_game_that_was_picked_changes_though_another_is_entered_meanwhile(window, cct):
    cct.click("Ada", "Hal", "=", "Ada", "=")
    a, b = results_of(window, cct), results_of(window, cct)
    press(b, "Correct game 1")
    form = b.locator(".st-key-opened-game")
    expect(form.get_by_role("radio", name="Draw")).to_be_checked()
    tick(form, "Hal wins")
    press(a, "Draw")
    sees(b, "Ada won 2½–1½")
    expect(form.get_by_role("radio", name="Hal wins")).to_be_checked()
    press(b, "Correct it")
    assert results(cct) == ["0-1", "0-1", "1/2-1/2", "1/2-1/2"]
    manage(b, "History")
    sees(b, "Ada ½–½ Hal (division-1) → Ada 0–1 Hal (division-1)")


def test_half_filled_forms_and_a_refusal_outlast_another_editors_change(window, cct):
    cct.click("Ada", "Hal", *"====")
    page = results_of(window, cct)
    page.get_by_label("Ada bids").fill("11:00")
    page.get_by_label("Hal bids").fill("8:00")
    press(page, "Enter the bids")
    sees(page, "cannot be above the base time")
    page.get_by_label("Ada bids").fill("7:")
    cct.click("Dee", "Eli", "Dee", "Dee", "Dee")
    page.wait_for_timeout(2500)
    page.keyboard.type("30")
    expect(page.get_by_label("Ada bids")).to_have_value("7:30")
    expect(page.get_by_label("Hal bids")).to_have_value("8:00")
    sees(page, "cannot be above the base time")
    press(page, "OK")
    expect(page.get_by_text("cannot be above the base time")).to_have_count(0)
    press(page, "Enter the bids")
    sees(page, "Hal has White")


def test_an_open_page_runs_only_when_there_is_news(window, cct):
    """A run that the visitor did not ask for can swallow their click, or leave on screen what it took away."""
    page, sent = window(f"/results?event={cct.id}"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    sees(page, "Ada wins")
    settle(page)
    sent.clear()
    page.wait_for_timeout(2500)
    assert sent == []
    cct.click("Ada", "Hal", "Ada", "Ada", "Ada")
    sees(page, "Ada won 3–0")
    assert sent
    settle(page)
    sent.clear()
    page.wait_for_timeout(2500)
    assert sent == []


def test_a_half_made_pairing_outlasts_another_editors_game(window, store):
    desk = Desk(store, "bullet-brawl", seeds(*EIGHT))
    a, b = results_of(window, desk), results_of(window, desk)
    for page, pair in ((b, ("Ada", "Ben")), (a, ("Gus", "Hal"))):
        choose(page, "White", pair[0])
        choose(page, "Black", pair[1])
    press(a, "1–0")
    expect(b.get_by_role("group", name="Gus v Hal")).to_be_visible()
    press(b, "0–1")
    assert results(desk) == ["1-0", "0-1"] and desk.results.games[1].players == ("Ada", "Ben")


def test_a_result_needs_the_armageddons_colours_first(window, cct):
    cct.click("Ada", "Hal", *"====")
    page = results_of(window, cct)
    page.get_by_label("Ada bids").fill("7:00")
    page.get_by_label("Hal bids").fill("8:00")
    expect(button(page, "Draw")).to_be_disabled()
    press(page, "Enter the bids")
    press(page, "Draw")
    sees(page, "Ada won 2½–2½ by drawing the Armageddon with Black")


def twice(page, name, pause):
    """As a hand does it: on one spot, with the second click told to be a second one."""
    box = button(page, name).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(pause)
    settle(page)


@pytest.mark.parametrize("pause", [0, 150, 450])
def test_a_double_click_counts_once(window, store, cct, pause):
    page = results_of(window, cct)
    for name in ("Draw", "Ada wins", "Ada wins"):
        twice(page, name, pause)
    assert results(cct) == ["1/2-1/2", "0-1", "1-0"]
    manage(page, "History")
    twice(page, "Undo the last change", pause)
    assert results(cct) == ["1/2-1/2", "0-1"]

    arena = Desk(store, "bullet-brawl", Results.of(Game("A", "B", "*"), Game("C", "D", "*")))
    twice(results_of(window, arena), "A v B: White wins", pause)
    assert results(arena) == ["1-0", "*"]


@pytest.mark.parametrize("pause", [0, 250, 1500])
def test_amounts_typed_on_a_sample_each_land_in_their_box(window, store, pause):
    before = {each.id for each in store.events()}
    page = window("/prizes?event=sample-cct-event&stage=division-2")
    choose(page, "Table to fill in", "Division III")
    boxes = page.get_by_placeholder("unknown")
    boxes.first.click()
    for amount in ("900", "600", "300"):
        page.keyboard.type(amount, delay=30)
        page.keyboard.press("Tab")
        page.wait_for_timeout(pause)
    settle(page)
    (copy,) = {each.id for each in store.events()} - before
    assert [float(box.input_value()) for box in boxes.all()[:3]] == [900, 600, 300]
    figures = store.load(copy).results.figures
    assert [each.value for each in figures if each.figure.startswith("division-3")] == [900, 600, 300]
    assert copy in page.url


def test_each_of_two_games_with_one_label_can_be_replayed(window, store):
    games = (Game("Ada", "Hal", "1/2-1/2", moves=moves) for moves in ("1. e4", "1. d4 d5", "1. c4 c5 2. g3"))
    desk = Desk(store, "cct-event", seeds(*EIGHT) + Results.of(*games))
    page = results_of(window, desk)
    manage(page, "Checks")
    choose(page, "Game to replay", "game 3")
    sees(page, "2. g3")
    go_to(page, "Bracket")
    choose(page, "Open a match", "Ada v Hal")
    press(page, "Replay game 2")
    expect(page.get_by_role("dialog")).to_contain_text("d5")
    tick(page.get_by_role("dialog"), "Ada wins")
    press(page, "Correct it")
    assert results(desk) == ["1/2-1/2", "1-0", "1/2-1/2"]


def test_an_answer_that_is_undone_is_forgotten(window, store):
    desk = Desk(store, "titled-tuesday", sheet("Ann-Bob 1-0", Player("Ann", title="WGM")))
    page = window(f"/prizes?event={desk.id}")
    choose(page, "Is a player among the women?", "Ann")
    press(page, "No")
    sees(page, "Ann holds the title WGM, but is marked as not a woman")
    assert store.remembered() == [Player("Ann", woman=False)]
    manage(page, "History")
    press(page, "Undo the last change")
    assert store.remembered() == []
