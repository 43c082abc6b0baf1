"""Opening results, and reading standings and brackets."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.evaluation import evaluate
from engine.results import Entry, MatchScore, Results
from engine.rules.loader import load_rules, rules_data
from sample_data.catalogue import SAMPLES, load
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import choose, drop, follow, go_to, press, row, sees, select, settle, spills, tab

FAINT, CLASHES = (Path(__file__).with_name(name).read_text() for name in ("faint_text.js", "clashing_labels.js"))
PGN = "titled-tuesday-2023/late-titled-tuesday-blitz-november-07-2023.pgn"


def test_the_sites_pgn_gives_standings_and_a_wrong_file_loses_nothing(window, real, tmp_path):
    page = window()
    drop(page, real / PGN)
    first = page.locator(".ct-table tbody tr").first
    expect(first).to_contain_text("MagnusCarlsen")
    expect(first).to_contain_text("$1,000")
    sees(page, "1,508 games")
    go_to(page, "Home")
    (tmp_path / "shopping.txt").write_text("Remember to buy some milk.\n")
    drop(page, tmp_path / "shopping.txt")
    expect(page.get_by_role("alert")).to_contain_text("shopping.txt")
    go_to(page, "Standings")
    expect(first).to_contain_text("MagnusCarlsen")
    page.reload()
    expect(first).to_contain_text("MagnusCarlsen")


def test_unclear_columns_are_asked_and_bad_rows_are_skipped_only_on_request(window, tmp_path):
    (tmp_path / "odd.csv").write_text("Tour,Eins,Zwei,Wie\n1,Ash,Birch,1-0\n1,Cedar,Damson,0-1\n2,Ash,Damson,maybe\n")
    page = window()
    choose(page, "Event type", "2024 · Titled Tuesday")
    drop(page, tmp_path / "odd.csv")
    for ours, theirs in (
        ("White (needed)", "Eins"),
        ("Black (needed)", "Zwei"),
        ("Result (needed)", "Wie"),
        ("Round", "Tour"),
    ):
        choose(page, ours, theirs)
    press(page, "Use these columns")
    expect(row(page, "maybe")).to_contain_text("4")
    page.get_by_text("Skip these rows").click()
    sees(page, "After round 1 of 11")


def test_a_match_in_the_32_player_bracket_opens_on_a_click(window):
    sample = next(each for each in SAMPLES if each.id == "sample-cct-event")
    matches = evaluate(load_rules(sample.event), load(sample)).stage("division-3").matches
    page = window(f"/bracket?event={sample.id}&stage=division-3")
    expect(page.locator(".bars .point")).to_have_count(len(matches))
    for match in matches[:2]:
        settle(page)
        caption = page.locator(".textpoint text").get_by_text(match.id, exact=True)
        expect(caption).to_be_visible()
        box = caption.bounding_box()
        page.mouse.click(box["x"] + 92, box["y"] + 32)
        games = page.get_by_role("dialog").locator("tbody tr:not(.line)").filter(has=page.locator(".name"))
        expect(games).to_have_count(len(match.games))
        expect(games.first).to_contain_text(match.games[0].game.white)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    with page.expect_download() as download:
        page.locator(".modebar-btn").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_long_names_neither_overlap_nor_leave_their_boxes(window, store):
    shapes = (
        "W" * 22,
        "Maximiliana Wolfeschlegel-Hausenberger",
        "Шахматный_Щелкунчик_Жжж",
        "TheExceedinglyPatientBishop",
    )
    names = [f"{shapes[at % 4]}{at}" for at in range(32)]
    rules, results = load_rules("cct-event"), Results.of(*(Entry(n, "division-3", at) for at, n in enumerate(names, 1)))
    while due := [m for m in evaluate(rules, results).stage("division-3").matches if m.ready]:
        results += Results.of(
            *(MatchScore(*m.names, winner=m.names[1], stage="division-3", match=f"@{m.id}") for m in due)
        )
    page = window(f"/bracket?event={store.create('Long names', rules_data(rules), results, 'Made').id}")
    expect(page.locator(".bars .point")).to_have_count(63)
    settle(page)
    clashes = page.evaluate(CLASHES)
    assert clashes[0] > 300
    assert clashes[1] == []


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_page_fits_the_window_and_has_enough_contrast(window, size):
    page = window("/?event=sample-bullet-championship-midway", size)
    for title in ("Standings", "Bracket", "Prizes", "What if", "Results", "Stream", "Home", "Rules", "Manage"):
        go_to(page, title)
        expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
        assert (spills(page), page.evaluate(FAINT)) == ([], []), title
    tab(page, "Settings")
    assert (spills(page), page.evaluate(FAINT)) == ([], [])


def test_what_dropped_files_need_is_in_sight_on_a_laptop(window, real):
    page = window(size=(1366, 768))
    drop(page, *(real / "brackets" / f"cct-chessable-division-1.{kind}.csv" for kind in ("matches", "players")))
    expect(page.get_by_role("button", name="Champions Chess Tour event")).to_be_in_viewport()
    press(page, "Start again", exact=False)
    sees(page, "See an example")


def test_a_comparison_keeps_its_words_whole_on_a_phone(window):
    page = window(size=PHONE)
    follow(page, "A finished Swiss")
    for name in ("TurnipEndgame", "ToffeeZugzwang"):
        select(page, name)
    lines = """(cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
    }"""
    assert page.locator(".pair .ct-small", has_text="Decides").evaluate(lines) == 1
    assert page.locator(".pair").evaluate("(table) => table.offsetWidth <= table.parentElement.clientWidth")
