"""Scores are written one way wherever people read them, in a player's words."""

import re
from decimal import Decimal
from fractions import Fraction

import pytest
from PIL import ImageFont

from engine import words
from engine.exports.sheets import prizes_in_words, standings_in_words
from pages.shell import library
from pages.ui.markup import ASSETS


@pytest.mark.parametrize(
    ("value", "text"),
    [(Fraction(141, 2), "70½"), (35.75, "35¾"), (Decimal("0.25"), "¼"), (0, "0"), (80.0, "80"), (45.3, "45.3")],
)
def test_halves_and_quarters_are_written_as_on_a_scoresheet(value, text):
    assert words.halves(value) == text


@pytest.mark.parametrize("id", ["titled-tuesday", "titled-tuesday-2025", "chesskid-championship", "titled-cup"])
def test_no_table_reason_or_card_has_a_decimal_score_beside_a_half(id):
    report, texts = library.report(f"sample-{id}", 0), []
    for stage in report.stages.values():
        for sheet in (standings_in_words(report, stage), prizes_in_words(report, stage)):
            texts += [cell for row in sheet.rows for cell in row]
        card = stage.breakdown(stage.rows[0].player)
        texts += [str(cell) for row in (*card.rows, card.total, card.notes) for cell in row]
    assert any("½" in text for text in texts)
    scores = r"(?<![$,\d])\d{1,3}\.(5|25|75)\b"  # not money, nor an average rating
    assert [text for text in texts if re.search(scores, text)] == []


def test_a_prize_that_passes_down_says_that_the_player_above_takes_another():
    reasons = [each.reason for each in library.report("sample-titled-cup", 0).payouts.paid]
    assert any(re.search(r"Moved up past \w+, who takes another prize\.$", each) for each in reasons)
    assert any(re.search(r"Moved up past \w+ and \w+, who take other prizes\.$", each) for each in reasons)


@pytest.mark.parametrize("file", ["inter-whole.woff2", "inter-latin-wght-normal.woff2"])
def test_the_fonts_of_cards_and_pages_have_the_fractions(file):
    font = ImageFont.truetype(ASSETS / "fonts" / file, 40, layout_engine=ImageFont.Layout.BASIC)
    assert len({bytes(font.getmask(mark)) for mark in ("¼", "½", "¾", "\u4e00")}) == 4  # the last is one that it lacks
