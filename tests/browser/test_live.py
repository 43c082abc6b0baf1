"""Several windows on one event, the overlay, and who may do what."""

import io
import re

import httpx
from PIL import Image
from playwright.sync_api import expect

from engine.rules.loader import load_rules, rules_data
from engine.store.events import Store
from tests.browser.server import Server
from tests.browser.steps import drop, give_link, go_to, press, row, sees, settle, tab, type_in
from tests.scoresheet import sheet

ODD = ("<b>x</b>", "![a](b)")
CSV = "round,white,black,result\n1,Ash,Birch,1-0\n1,Cedar,Damson,{}\n"


def swiss(store, games, name="Club night"):
    return store.create(name, rules_data(load_rules("titled-tuesday")), sheet(games), "Made").id


def test_a_result_reaches_another_window_and_an_overlay_that_outlives_the_server(window, server, store):
    id = swiss(store, f"{ODD[0]}-{ODD[1]} *, :red[c]-$d$ =", name="_Club_ <i>night</i>")
    editor, viewer = window(f"/results?event={id}"), window(f"/standings?event={id}")
    overlay = window(f"/overlay/{id}/standings")
    row(viewer, ODD[1]).locator(".points").click()
    sees(viewer, "Select a second row")
    press(editor, f"{ODD[0]} v {ODD[1]}: Black wins")
    expect(viewer.locator(".ct-table tbody tr").first).to_contain_text(ODD[1])
    expect(viewer.locator(".ct-subject")).to_have_text(ODD[1])
    expect(viewer.locator(".ct-title")).to_have_text("_Club_ <i>night</i>")
    viewer.get_by_text("The race").click()
    expect(viewer.locator(".legendtext")).to_have_text(ODD[1])
    names = overlay.locator(".page .name")
    expect(names).to_have_text([ODD[1], "$d$", ":red[c]", ODD[0]])
    picture = Image.open(io.BytesIO(overlay.screenshot(omit_background=True)))
    assert (picture.getpixel((1500, 900))[3], picture.getpixel((60, 40))[3]) == (0, 255)

    before = overlay.inner_text("body")
    server.kill()
    with overlay.expect_event("requestfailed"):
        pass
    assert overlay.inner_text("body") == before
    server.start()
    store.undo(id, store.revision(id))
    expect(names.first).to_have_text("$d$")


def test_names_stay_as_typed_in_a_bracket_and_on_its_buttons(window, store):
    id = store.create("Odd", rules_data(load_rules("hyperbullet-championship")), sheet(""), "Made").id
    page = window(f"/results?event={id}")
    names = (*ODD, ":red[a] :smile: www.a.bc", "$1$ *b* -> c@d.ef")
    type_in(page, "Names, one a line, top seed first", "\n".join(names))
    press(page, "Add them")
    buttons = page.locator(".st-key-outcomes button:visible")
    expect(buttons).to_have_count(3)
    shown = [text.replace("\u2060", "").replace("\ufeff", "") for text in buttons.all_inner_texts()]
    assert shown == [f"{names[0]} wins", "Draw", f"{names[3]} wins"]
    go_to(page, "Bracket")
    expect(page.locator(".st-key-wide-bracket .textpoint text").first).to_be_attached()
    assert set(names) <= set(page.locator(".textpoint text").all_text_contents())


def test_a_scenario_has_a_link_and_leaves_the_real_standings_alone(window, store):
    id = swiss(store, "Ash-Birch 1-0, Cedar-Damson 0-1; Damson-Ash *, Birch-Cedar 1-0")
    page = window(f"/what-if?event={id}")
    press(page, "Damson v Ash: White wins")
    sees(page, "Scenario, not the real results")
    press(page, "Share", exact=False)
    shared = window(page.locator("code").inner_text())
    sees(shared, "Damson beats Ash")
    tab(shared, "Table")
    expect(shared.locator("tbody tr", has_text="Damson").locator(".points")).to_have_text("2")
    go_to(shared, "Standings")
    expect(row(shared, "Damson").locator(".points")).to_have_text("1")
    assert store.revision(id) == 1
    page.keyboard.press("Escape")
    press(page, "Undo", exact=False)
    expect(page.get_by_role("button", name="Damson v Ash: White wins")).to_have_attribute("aria-pressed", "false")
    assert "scenario" not in page.url


def test_a_newer_file_is_shown_before_it_is_merged_and_a_followed_one_comes_by_itself(window, store, tmp_path):
    id = swiss(store, "Ash-Birch 0-1, Cedar-Damson *")
    page, file = window(f"/manage?event={id}"), tmp_path / "games.csv"
    tab(page, "Files")
    file.write_text(CSV.format("1-0"))
    drop(page, file)
    expect(page.locator(".ct-figures")).to_have_text(re.compile(r"New0Changed1In conflict1"))
    assert store.revision(id) == 1
    press(page, "Apply")
    assert [game.result for game in store.load(id).results.games] == ["0-1", "1-0"]
    give_link(page, file, "Follow live")
    go_to(page, "Standings")
    file.write_text(CSV.format("1-0") + "2,Cedar,Birch,1-0\n2,Damson,Ash,0-1\n")
    expect(row(page, "Cedar").locator(".points")).to_have_text("2")
    file.unlink()
    expect(page.locator(".ct-note.warning")).to_contain_text("games.csv")
    expect(row(page, "Cedar").locator(".points")).to_have_text("2")


def test_on_a_public_server_only_the_secret_link_edits(window, tmp_path):
    store = Store(tmp_path / "public")
    swiss(store, "Ash-Birch 1-0", name="The host's own")
    (tmp_path / "games.csv").write_text(CSV.format("*"))
    with Server(store.home, public=True) as server:
        maker = window(server.url)
        expect(maker.get_by_text("See an example")).to_be_visible()
        settle(maker)
        expect(maker.get_by_text("Saved events")).to_have_count(0)
        drop(maker, tmp_path / "games.csv")
        press(maker, "Open it now and answer later")
        sees(maker, "in progress")
        go_to(maker, "Manage")
        maker.reload()
        tab(maker, "Files")
        sees(maker, "Add or update from files")
        expect(maker.get_by_text("Follow a file")).to_have_count(0)
        tab(maker, "Sharing")
        maker.get_by_text("Show the edit link").click()
        expect(maker.locator("code")).to_have_count(2)
        viewing, secret = maker.locator("code").all_text_contents()
        id = re.search(r"event=([^&]+)", viewing)[1]

        stranger = window(viewing.replace("standings", "results") + "&key=guess")
        sees(stranger, "Checks on these results")
        expect(stranger.locator(".ct-board")).to_have_count(2)
        expect(stranger.locator(".ct-board :is(button, select)")).to_have_count(0)
        expect(stranger.get_by_role("link", name="Manage")).to_have_count(0)
        stranger.goto(viewing.replace("standings", "manage") + "&tab=Sharing")
        sees(stranger, "Managing this event takes its edit link")
        expect(stranger.get_by_role("tab")).to_have_count(0)
        go_to(stranger, "Home")
        expect(stranger.get_by_text("Saved events")).to_have_count(0)
        assert httpx.post(f"{server.url}/api/events/{id}", trust_env=False).status_code in (404, 405)
        assert store.revision(id) == 1

        press(window(secret), "Cedar v Damson: Draw")
        assert store.load(id).results.games[1].result == "1/2-1/2"
    store.close()
