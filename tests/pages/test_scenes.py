import pytest

from engine.results import Entry
from pages.overlay.options import Options
from pages.overlay.scenes import Scene
from tests.brackets.seeded import seeds, wins
from tests.stages.reports import report


@pytest.mark.parametrize(("status", "shown"), [("", "Still in"), ("invited", "Still in"), ("disqualified", "Out")])
def test_a_player_card_says_whether_they_are_still_in(status, shown):
    whole = report("cct-event", Entry("1", seed=1, status=status), seeds(8)[1:], wins("1-8"))
    assert f">{shown}</b>" in Scene("Event", whole, whole.stage(), Options(player="1")).draw("player")
