"""What goes on air, and into a download, about players whom a published table leaves out."""

from engine import evaluate
from engine.exports.sheets import prizes_in_words, unawarded_sheet
from pages.overlay.options import Options
from pages.overlay.scene import Scene
from pages.overlay.scenes import player, prizes
from tests.importing.test_pasted import TEN, TUESDAY, table

REPORT = evaluate(TUESDAY, table(TEN, after=11).results)


def scene(**options):
    return Scene("Tuesday", REPORT, REPORT.stage(), Options(**options))


def test_a_player_below_the_table_is_not_in_its_top():
    assert [block.words for block in player(scene(player="Zoe")).blocks] == ["Zoe is not in the top 6."]


def test_the_top_woman_is_not_known_yet():
    assert "Not known yet" in repr(prizes(scene()).blocks)
    assert prizes_in_words(REPORT, REPORT.stage()).rows[-1][:2] == ["Top woman", "Not known yet"]
    assert [row["status"] for row in unawarded_sheet(REPORT).records()] == ["Not known yet"]
