"""Finding one's way: the URL holds what is in view, every page fits its window, and a keyboard is enough."""

import csv
import io
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import choose, follow, go_to, pick, press, sees, select, settle, type_in
from tests.pages.long_names import with_long_names

FAULTS, UNREACHED = (Path(__file__).with_name(name).read_text() for name in ("layout_faults.js", "unreached.js"))
SWISS, MIDWAY = "event=sample-titled-tuesday", "event=sample-titled-tuesday-midway"
SIZES = (PHONE, (1280, 800), DESKTOP)


def in_view(page):
    settle(page)
    page.locator("tr.selected").first.wait_for()
    return (
        page.get_by_label("Find a player").input_value(),
        page.locator(".ct-facts .ct-badge").first.inner_text(),
        page.locator(".st-key-standings tr[data-pick]").evaluate_all("rows => rows.map((row) => row.dataset.pick)"),
        page.locator(".st-key-standings table").get_attribute("class"),
        page.locator(".st-key-detail .ct-answer").inner_text(),
    )


def test_the_standings_survive_a_reload_back_another_page_and_sharing(window):
    page = window(f"/standings?{SWISS}")
    page.get_by_role("combobox", name="Standings after").click()
    page.get_by_role("option", name="Round 7").click()
    sees(page, "After round 7 of 11")
    follow(page, "Rating")
    type_in(page, "Find a player", "ToffeePawn, WalnutRook")
    for name in ("ToffeePawn", "WalnutRook"):
        select(page, name)
    sorted_table = in_view(page)
    pick(page, "Crosstable")
    seen = in_view(page)
    assert seen[:2] == ("ToffeePawn, WalnutRook", "After round 7 of 11") and "grid" in seen[3]
    go_to(page, "Prizes")
    go_to(page, "Standings")
    assert in_view(page) == seen
    page.reload()
    assert in_view(page) == seen == in_view(window(page.url))
    for _ in range(3):
        page.go_back()
        settle(page)
    assert in_view(page) == sorted_table
    press(page, "Download", exact=False)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "after-round-7" in download.value.suggested_filename
    assert max(float(row["points"]) for row in csv.DictReader(io.StringIO(download.value.path().read_text()))) == 7


def test_a_search_is_one_step_back_and_home_is_another(window):
    page = window()
    follow(page, "A finished Swiss")
    for typed in ("Wal", "Walnut", "WalnutRook"):
        type_in(page, "Find a player", typed)
    page.go_back()
    expect(page.get_by_label("Find a player")).to_have_value("")
    page.go_back()
    sees(page, "See an example")


def test_a_players_page_is_one_link(window):
    page = window(f"/standings?{MIDWAY}", PHONE)
    follow(page, "WalnutRook")
    expect(page.locator(".ct-fixture")).to_contain_text("White against GMLullabyBishop")
    expect(page.locator(".ct-tiles > div")).to_have_count(3)
    expect(page.locator(".ct-tiles")).to_be_in_viewport(ratio=1)
    choose(page, "Against", "ToffeePawn")
    page.reload()
    for each in (page, window(page.url, PHONE)):
        sees(each, "WalnutRook has won 0, drawn 0 and lost 1")
    follow(page, "LullabyBishop")
    expect(page.locator(".ct-fixture")).to_contain_text("Black against GMWalnutRook")
    page.go_back()
    sees(page, "WalnutRook has won 0, drawn 0 and lost 1")


def test_a_phone_has_a_sample_on_its_first_screen_and_the_table_in_its_top_third(window):
    page = window(size=PHONE)
    expect(page.get_by_role("link", name="A finished Swiss")).to_be_in_viewport(ratio=0.9)
    for sample in ("titled-tuesday", "titled-tuesday-midway", "titled-cup", "cct-event", "arena-kings"):
        arrive(page, f"/standings?event=sample-{sample}")
        assert page.locator(".standings").bounding_box()["y"] < PHONE[1] / 3, sample
    page.get_by_text("could move a prize").click()
    sees(page, "It is not known whether NectarPin")
    arrive(page, f"/standings?{SWISS}")
    page.locator(".under .ct-term").first.click()
    expect(page.locator(".ct-meaning:popover-open")).to_contain_text("opponents")
    expect(page.locator("tr.selected")).to_have_count(0)


def arrive(page, address):
    page.evaluate("(to) => (history.pushState({}, '', to), dispatchEvent(new PopStateEvent('popstate')))", address)
    settle(page)


def faults_of(page, addresses):
    found = {}
    for address in addresses:
        arrive(page, address)
        expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            settle(page)
            words, faults = page.evaluate(FAULTS)
            assert words > 20, address
            found |= {(address, width): faults} if faults else {}
    return found


def test_no_page_scrolls_sideways_cuts_text_or_breaks_a_word(window):
    cct, cup = "event=sample-cct-event", "event=sample-titled-cup"
    addresses = ["/", "/new", f"/standings?{SWISS}&player=TurnipEndgame&player=ToffeeZugzwang"]
    addresses += [f"/{page}?{MIDWAY}" for page in ("standings", "results", "prizes", "what-if", "manage", "stream")]
    addresses += [f"/{page}?{cct}" for page in ("standings", "bracket", "results", "prizes", "rules")]
    addresses += [f"/{page}?{cup}" for page in ("standings", "season", "prizes")]
    addresses += [f"/player?{MIDWAY}&name=WobblyZugzwang&versus=ToffeePawn", f"/player?{cup}&name=AcornKnight"]
    addresses += [f"/{page}?event=sample-arena-kings" for page in ("results", "what-if")]
    assert faults_of(window(), addresses) == {}


def test_long_names_fit_too(window, store):
    event = f"event={with_long_names(store, 'sample-chesskid-championship-midway')}"
    page = window(f"/standings?{event}")
    player = page.locator("a.ct-name").first.get_attribute("href")
    assert faults_of(page, [*(f"/{name}?{event}" for name in ("standings", "results", "what-if")), player]) == {}


def test_the_check_of_the_layout_sees_each_fault(window):
    page = window(size=PHONE)
    styles = ("overflow: auto", "overflow: hidden", "overflow-wrap: anywhere")
    added = "".join(f'<p style="width: 30px; overflow-wrap: normal; {each}">Zugzwang</p>' for each in styles)
    page.locator(".ct-hero").evaluate("(hero, added) => hero.insertAdjacentHTML('beforeend', added)", added)
    assert sorted(fault.partition(":")[0] for fault in page.evaluate(FAULTS)[1]) == ["broken", "cut", "scrolls"]


def key_to(page, target, key="Enter"):
    """Press Tab until the target has the focus, then the key."""
    expect(target.first).to_be_attached()
    for _ in range(300):
        if target.first.evaluate("(element) => element === document.activeElement"):
            page.keyboard.press(key)
            return settle(page)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_standings_and_the_menu_work_by_keyboard(window, size):
    page = window(size=size)
    key_to(page, page.get_by_role("link", name="A finished Swiss"))
    key_to(page, page.get_by_role("link", name="Player", exact=True))
    expect(page.get_by_role("columnheader", name="Player")).to_have_attribute("aria-sort", "ascending")
    expect(page.get_by_role("link", name="Player", exact=True)).to_be_focused()
    for at in range(2):
        key_to(page, page.locator(".standings td.place button").nth(at))
    expect(page.locator(".ct-answer")).to_contain_text("is above")
    key_to(page, page.locator(".standings a.ct-name"))
    sees(page, "Head-to-head")
    if size == PHONE:
        key_to(page, page.get_by_role("button", name="More"))
    key_to(page, page.get_by_role("link", name="Rules", exact=True))
    expect(page).to_have_title("Rules · Crosstable")


def test_tab_reaches_every_control_of_every_page(window):
    page = window()
    page.evaluate("addEventListener('focusin', (e) => e.composedPath().forEach((each) => (each.reached = true)))")
    event = "event=sample-bullet-championship-midway"
    names = ("standings", "bracket", "results", "prizes", "what-if", "rules", "manage", "stream")
    others = ["/", "/new", "/season?event=sample-titled-cup", f"/player?{MIDWAY}&name=WalnutRook"]
    for address in [*(f"/{name}?{event}" for name in names), *others]:
        arrive(page, address)
        page.locator(".ct-menu a").first.focus()
        for _ in range(20):
            if not (left := page.evaluate(UNREACHED)):
                break
            for _ in range(25):
                page.keyboard.press("Tab")
        assert left == [], address
