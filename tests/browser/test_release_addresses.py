"""Every page address of the release, opened in a browser on the release's database."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.steps import sees
from tests.release.test_promises import FIRST, FOLDER, frozen

NIGHT = frozen(FIRST, "database.json.gz")[""]["events"]["Club night"]
SCENARIO = frozen(FIRST, "links.json.gz")[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    shutil.copy(FOLDER / FIRST / "events.sqlite", home)
    with Server(home, public=True) as running:
        yield running


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/", "Titled Tuesday"),
        (f"/standings?event={NIGHT['id']}&stage=swiss", "Bob"),
        ("/bracket?event=sample-cct-event&stage=division-2", "Grand final"),
        (f"/prizes?event={NIGHT['id']}", "$1,000"),
        (f"/what-if?event={SCENARIO['event']}&stage=swiss&scenario={SCENARIO['link']}", "is disqualified"),
        (f"/results?event={NIGHT['id']}&stage=swiss&key={NIGHT['key']}", "Add a game"),
        (f"/stream?event={NIGHT['id']}", f"/overlay/{NIGHT['id']}/"),
        (f"/rules?event={NIGHT['id']}", "A Swiss of 11 rounds"),
    ],
    ids=lambda value: value.partition("?")[0] if value.startswith("/") else "",
)
def test_a_page_address_opens_its_page(window, address, words):
    page = window(address)
    sees(page, words)
    expect(page.get_by_text("Page not found")).to_have_count(0)
