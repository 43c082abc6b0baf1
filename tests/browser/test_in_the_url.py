"""Reload, Back and a shared link on Results, Manage, Bracket, What if and Rules."""

import re

from playwright.sync_api import expect

from tests.browser.steps import choose, go_to, pick, press, sees, settle, tab
from tests.browser.test_live import swiss
from tests.browser.test_own_event import boards, click, pairs, saved, start


def again(window, page):
    """The page reloaded, and its address in another browser."""
    page.reload()
    yield page
    yield window(page.url)


def back(page):
    page.go_back()
    settle(page)


def chosen(page, name):
    expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()


def on_tab(page, name):
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


def holds(page, label, value):
    expect(page.get_by_role("combobox", name=label, exact=True)).to_have_value(value)


def test_the_games_and_the_tab_of_manage(window, store):
    id = swiss(store, "Ash-Birch 1-0, Cedar-Dock 0-1; Dock-Ash *, Birch-Cedar =")
    page = window(f"/results?event={id}")
    pick(page, "1")
    pick(page, "By name")
    back(page)
    chosen(page, "By board")
    chosen(page, "1")
    pick(page, "By name")
    page.get_by_label("Find a player's games").fill("cedar")
    expect(page).to_have_url(re.compile("find=cedar"))
    for each in again(window, page):
        chosen(each, "1")
        chosen(each, "By name")
        expect(each.locator("tbody tr")).to_have_count(4)
    page.get_by_role("link", name="Dock").first.click()
    expect(page).to_have_url(re.compile(r"/player\?.*name=Dock"))
    back(page)
    chosen(page, "By name")
    go_to(page, "Manage")
    tab(page, "History")
    tab(page, "Sharing")
    back(page)
    for each in again(window, page):
        on_tab(each, "History")
        sees(each, "Undo the last change")


def test_a_finished_round_of_a_round_robin_stays_through_a_reload(window):
    page = window()
    start(page, "Round robin", "Ash\nBirch\nCedar\nDamson")
    first = pairs(page)
    for pair in first:
        click(page, pair, "Draw")
    saved(page)
    expect(page).to_have_url(re.compile("games=1"))
    page.reload()
    assert pairs(page) == first
    go_to(page, "Standings")
    go_to(page, "Results")
    expect(boards(page).first).to_have_attribute("aria-label", "Board 1: Damson v Cedar")


def test_the_bracket(window):
    page = window("/bracket?event=sample-cct-event&stage=division-1")
    pick(page, "Losers")
    page.get_by_role("combobox", name="Follow a player").click()
    name = page.get_by_role("option").first.inner_text()
    choose(page, "Follow a player", name)
    choose(page, "Open a match", "Grand final")
    for each in again(window, page):
        expect(each.get_by_role("dialog")).to_contain_text("Grand final")
    back(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    chosen(page, "Losers")
    holds(page, "Follow a player", name)
    page.go_forward()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page).not_to_have_url(re.compile("match="))
    choose(page, "Open a match", "Grand final")
    page.get_by_role("dialog").locator("a.ct-name").first.click()
    expect(page).to_have_url(re.compile(r"/player\?"))
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_scenario_follows_back_and_outlasts_another_page(window, store):
    id = swiss(store, "Ash-Birch 1-0, Cedar-Dock 0-1; Dock-Ash *, Birch-Cedar *")
    page = window(f"/what-if?event={id}")
    banner = page.locator(".st-key-banner")
    press(page, "Dock v Ash: White wins")
    press(page, "Birch v Cedar: Black wins")
    expect(banner).to_contain_text("Cedar beats Birch")
    back(page)
    expect(banner).not_to_contain_text("Cedar")
    expect(banner).to_contain_text("Dock beats Ash")
    back(page)
    expect(banner).to_contain_text("Try any result below")
    page.go_forward()
    expect(banner).to_contain_text("Dock beats Ash")
    go_to(page, "Rules")
    go_to(page, "What if")
    expect(banner).to_contain_text("Dock beats Ash")
    tab(page, "What a player needs")
    choose(page, "Player", "Cedar")
    aim = page.locator(".st-key-address-aim").get_by_role("radio", checked=False).first.inner_text()
    pick(page, aim)
    for each in again(window, page):
        sees(each, "Dock beats Ash")
        on_tab(each, "What a player needs")
        holds(each, "Player", "Cedar")
        chosen(each, aim)


def test_the_rules_being_read(window):
    page = window("/rules?event=sample-titled-tuesday")
    choose(page, "Rules of", "2024 · Speed Chess Championship")
    tab(page, "Schedule")
    for each in again(window, page):
        holds(each, "Rules of", "2024 · Speed Chess Championship")
        on_tab(each, "Schedule")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").click()
    assert 'id = "speed-championship"' in download.value.path().read_text()
    back(page)
    on_tab(page, "Format")
    back(page)
    holds(page, "Rules of", "")
    page.get_by_role("link", name="Change them").click()
    on_tab(page, "Settings")


def test_the_other_prizes_that_are_open(window):
    page = window("/prizes?event=sample-cct-event")
    page.get_by_text("Division III", exact=True).click()
    expect(page).to_have_url(re.compile("paid=division-3"))
    for each in again(window, page):
        sees(each, "Division III 1st")
