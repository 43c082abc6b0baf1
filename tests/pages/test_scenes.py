"""What the scenes say. The figures are worked out by hand from the games given."""

import re

import pytest

from engine.evaluation import evaluate
from engine.results import Entry, Player, Results
from pages.overlay.palette import contrast, palette
from tests.brackets.seeded import seeds, wins
from tests.pages.broadcast import in_words, names, on_air
from tests.scoresheet import sheet
from tests.stages.reports import report, varied

#: Before the last round A has 2, B and C have 1 and D has none.
TWO_ROUNDS = "A-D 1-0, B-C 1-0; A-B 1-0, C-D 1-0"


def swiss(games, *facts, rounds=3):
    return evaluate(varied("titled-tuesday", rounds=rounds), sheet(games) + Results.of(*facts))


def said(whole, scene, **options):
    return in_words(on_air(whole, scene, **options))


def row_of(markup, key):
    return in_words(re.search(f'<tr[^>]*data-key="{key}".*?</tr>', markup)[0])


@pytest.mark.parametrize(("status", "shown"), [("", "Still in"), ("invited", "Still in"), ("disqualified", "Out")])
def test_a_player_card_says_whether_they_are_still_in(status, shown):
    whole = report("cct-event", Entry("1", seed=1, status=status), seeds(8)[1:], wins("1-8"))
    assert f">{shown}</b>" in on_air(whole, "player", player="1")


def test_standings_give_real_names_places_gained_and_who_is_playing():
    ada = Player("A", name="Ada <Quill>", title="IM", federation="NOR")
    shown = on_air(swiss("A-D 1-0, B-C =; D-B 1-0, A-C *", ada), "standings")
    assert "IM Ada <Quill> A · NOR" in row_of(shown, "A") and "<Quill>" not in shown
    assert row_of(shown, "D").startswith("1 ▲3")  # from last, and above A by having met a player with more points
    assert "places since round 1" in shown
    assert re.findall(r'data-key="(\w)"(?:(?!</tr>).)*class="playing"', shown) == ["A", "C"]


@pytest.mark.parametrize("scene", ["standings", "prizes", "player", "compare", "podium"])
def test_money_reads_as_it_stands_until_the_end(scene):
    assert "as it stands" in said(swiss(f"{TWO_ROUNDS}; A-C 1-0, B-D *"), scene).lower()
    final = said(swiss(f"{TWO_ROUNDS}; A-C 1-0, B-D 1-0"), scene)
    assert "$1,000" in final and "as it stands" not in final.lower()


def test_the_ticker_keeps_pins():
    shown = said(swiss(TWO_ROUNDS), "standings", ticker=1, rows=1, pin=("d",))
    assert re.findall(r"\b[A-D]\b", shown) == ["A", "D"] * 2


def test_a_board_is_worth_the_difference_between_its_prizes():
    """The winner takes $1,000. A would lose into second on Cut 1, with $750, and C share $1,100 with B."""
    shown = on_air(swiss("A-B 1-0, C-D 1-0; B-D 1-0, A-C *", rounds=2), "boards")
    assert row_of(shown, names(shown)[0]) == "1 A on 1 $250 at stake v C on 1 $450 at stake"
    assert "1–0" in row_of(shown, names(shown)[1]) and "Estimates" in shown


def test_a_comparison_goes_step_by_step_to_the_one_that_decides():
    shown = on_air(swiss(TWO_ROUNDS), "compare", player="c", other="B")
    assert [row_of(shown, key) for key in names(shown)] == ["Points 1 1 Level", "Buchholz Cut 1 2 1 Decides"]
    assert "B is above C" in in_words(shown)
    assert on_air(swiss(TWO_ROUNDS), "compare", player="Nobody") == ""


@pytest.mark.parametrize("scene", ["compare", "podium"])
def test_a_sum_says_what_it_includes_besides_the_place(scene):
    women = [Player(name, woman=name == "B") for name in "ABCD"]
    shown = said(swiss(f"{TWO_ROUNDS}; A-C 1-0, B-D 1-0", *women), scene, player="A")
    assert "$850 includes Top woman" in shown and shown.count("includes") == 1


def test_what_a_player_needs_has_a_tile_for_each_result():
    shown = said(swiss("A-B 1-0, C-D 1-0; B-D 1-0, A-C *", rounds=2), "needs", player="C", aim="first")
    assert re.search("Win Clinched first place 1st .* Draw .* Loss Gone first place", shown)


def test_likely_pairings_give_way_to_the_real_ones():
    shown = on_air(swiss(TWO_ROUNDS), "pairings")
    assert "Likely pairings of round 3" in shown and "estimate" in shown
    assert set(re.findall(r"\b[A-D]\b", row_of(shown, names(shown)[0]))) == {"A", "C"}  # the only one A has not met
    assert "Top boards" in on_air(swiss(f"{TWO_ROUNDS}; A-C *, B-D *"), "pairings")


def test_a_podium_waits_for_its_places():
    final = said(swiss(f"{TWO_ROUNDS}; A-C 1-0, B-D 1-0"), "podium")
    assert final.endswith("2nd B 2 points $750 1st A 3 points $1,000 3rd C 1 point $350")
    under_way = on_air(report("cct-event", seeds(8), wins("1-8")), "podium")
    assert "panel standings" in under_way


def test_text_can_be_read_on_any_panel():
    assert round(contrast("#777777", "#ffffff"), 2) == 4.48  # WCAG's own formula
    shades = ("00", "55", "77", "aa", "ff")
    for panel in (red + green + blue for red in shades for green in shades for blue in shades):
        colours = palette("4fd8be", panel)
        for ink in (colours.text, colours.strong, colours.muted, colours.gold, colours.up, colours.down):
            assert min(contrast(ink, colours.panel), contrast(ink, colours.stripe)) >= 4.5, (panel, ink)
