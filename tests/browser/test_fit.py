"""Every scene of every sample, measured at 720p and 1080p: nothing is cut, and no text is under 14 px at 720p."""

from pathlib import Path

import httpx
import pytest

from pages.overlay.options import PLACES, SCENES
from sample_data.catalogue import SAMPLES
from tests.pages.long_names import with_long_names

MEASURE = Path(__file__).with_name("on_air.js").read_text()
SHOW = "(html) => (document.querySelector('main').innerHTML = html)"


@pytest.fixture(scope="module")
def faults(chromium, server):
    """Of the overlay at an address. Its picture is put into two pages that stay open, which is quicker than loading."""
    context = chromium.new_context()
    pages = {height: context.new_page() for height in (720, 1080)}
    for height, page in pages.items():
        page.set_viewport_size({"width": height * 16 // 9, "height": height})
        page.goto(f"{server.url}/overlay/none/standings")
        page.wait_for_selector("main.fitted")
        page.evaluate("Promise.all([...document.fonts].map((face) => face.load()))")

    def of(path, query):
        html, found = client.get(f"{server.url}/overlay/{path}/picture?{query}").raise_for_status().text, []
        assert html or path.endswith("/match")
        for height, page in pages.items() if html else ():
            page.evaluate(SHOW, html)
            measured = page.evaluate(MEASURE)
            small = [f"{measured['smallest']:.1f} px"] if measured["smallest"] < 14 * height / 720 else []
            found += [f"{path}?{query} at {height}p: {each}" for each in (*measured["faults"], *small)]
        return found

    with httpx.Client(trust_env=False, timeout=120) as client:
        yield of
    context.close()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.id)
def test_every_scene_in_every_place(faults, store, sample):
    """Long names go in each place. The sample's own take the places in turn."""
    long, places, found = with_long_names(store, sample.id), [*PLACES, ""], []
    for at, scene in enumerate(SCENES, SAMPLES.index(sample)):
        found += faults(f"{sample.id}/{scene}", f"place={places[at % 5]}&size={(50, 100, 200)[at % 3]}")
        for place in PLACES:
            found += faults(f"{long}/{scene}", f"stage={sample.stage}&place={place}")
    assert not found


@pytest.mark.parametrize(
    ("sample", "scene", "query"),
    [
        ("sample-cct-event", "bracket", "stage=division-3&side=losers"),
        ("sample-cct-event", "bracket", "stage=division-3"),
        ("sample-arena-kings", "odds", "size=200"),
        ("sample-titled-tuesday", "standings", "size=200&rows=30&pages=2"),
        ("sample-titled-tuesday", "standings", "ticker=1"),
        ("sample-titled-tuesday-midway", "standings", "rows=2&pages=2&pin=ToffeePawn&pin=MapleTempo&pin=CobaltPin"),
    ],
)
def test_the_hard_cases(faults, store, sample, scene, query):
    ids = sample, with_long_names(store, sample)
    assert not [
        each for id in ids for place in (*PLACES, "") for each in faults(f"{id}/{scene}", f"{query}&place={place}")
    ]


def test_the_note_under_a_boards_stake_stays_on_one_line_in_a_corner(window):
    page = window("/overlay/sample-titled-tuesday-midway/boards?place=corner", (1280, 720))
    page.wait_for_selector("main.fitted td.money small:text('at stake')", timeout=90_000)
    lines = "(all) => all.map((each) => each.offsetHeight / parseFloat(getComputedStyle(each).fontSize))"
    assert max(page.locator("td.money small").evaluate_all(lines)) < 1.5


def test_the_measure_finds_what_is_cut_or_small(window):
    page = window("/overlay/sample-arena-kings/odds", (1280, 720))
    page.add_style_tag(
        content=".panel { min-width: 0 !important; max-width: 99px !important; }"
        "td { white-space: nowrap !important; font-size: 9px; }"
    )
    measured = page.evaluate(MEASURE)
    assert measured["smallest"] < 10 and measured["faults"][0].startswith("cut: ")
