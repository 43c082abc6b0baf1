"""Every page, scene and download copes with a playoff, two games a round, and a game outside the rounds."""

import pytest

from engine.exports.downloads import DOWNLOADS
from engine.results import Game
from engine.rules.loader import rules_data
from pages.overlay.options import SCENES
from tests.importing.test_playoffs import SWISS, TWO_LEVEL, playoff
from tests.importing.test_swiss_and_round_robin import TWO_A_ROUND
from tests.importing.tournaments import as_round_robin, as_swiss
from tests.pages.broadcast import on_air
from tests.pages.driver import visit, words
from tests.scoresheet import games

EVENTS = {
    "a playoff": lambda: as_swiss([*games(SWISS), *playoff("A-B =; B-A 1-0", 3)]),
    "a playoff in progress": lambda: as_swiss([*games(SWISS), *playoff("A-B =; B-A *", 3)]),
    "a round robin's playoff": lambda: as_round_robin([*games(TWO_LEVEL), *playoff("A-B =; B-A *", 3)]),
    "two games a round": lambda: as_swiss(games(f"{TWO_A_ROUND}; A-D 1-0, D-A *, B-C *"), rounds="4"),
    "a game outside the rounds": lambda: as_swiss([*games(SWISS), Game("A", "H", "1-0", 2)], rounds="4"),
}


@pytest.mark.parametrize("event", EVENTS)
def test_every_page_opens(store, event):
    report = EVENTS[event]()
    id = store.create("Village Cup", rules_data(report.rules), report.results, "Made").id
    for page in ("standings", "results", "what_if", "rules", "manage", "stream"):
        assert "Village Cup" in words(visit(page, id))
    assert "Place" in words(visit("player", id, name="A", versus="B"))


@pytest.mark.parametrize("event", EVENTS)
def test_every_scene_and_download_is_made(event):
    report = EVENTS[event]()
    stage = report.stage()
    for scene in SCENES:
        on_air(report, scene, player="A")
    assert "A" in on_air(report, "standings")
    for download in DOWNLOADS:
        assert not download.fits(report, stage.stage.id) or download.make(report, stage.stage.id, "Village Cup")
