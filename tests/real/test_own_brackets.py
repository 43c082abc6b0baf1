"""Real brackets with no seeds and no rules. The places are the published ones."""

import pytest

from tests.importing.command import questions, report

PLACES = {
    "brackets/cct-chessable-division-1.matches.csv": ("double-elimination", "Carlsen Firouzja Lazavik Nepomniachtchi"),
    "brackets/cct-crunchlabs-division-1.games.csv": ("double-elimination", "Vachier Firouzja Nepomniachtchi Carlsen"),
    "brackets/cct-crunchlabs-division-1.pgn": ("double-elimination", "Vachier Firouzja Nepomniachtchi Carlsen"),
    "brackets/bullet-championship-main.matches.csv": ("double-elimination", "Firouzja Nakamura Naroditsky Sevian"),
    "brackets/speed-championship-main.matches.csv": ("knockout", "Carlsen Firouzja Nakamura Niemann"),
    "tours/*american-chess-congress*": ("knockout", "Morphy Paulsen Lichtenhein Raphael"),
    "tours/*fide-world-cup*": ("knockout", "Carlsen Praggnanandhaa Caruana Abasov"),
    "tours/*chessable-masters*": ("knockout", "Carlsen Nakamura"),
}


@pytest.mark.parametrize("name", PLACES)
def test_it_is_final_with_no_question(real, name):
    event, surnames = PLACES[name]
    data = report(event, *real.glob(name))
    assert data["final"] and not questions(data)
    for place, (surname, row) in enumerate(zip(surnames.split(), data["standings"], strict=False), 1):
        assert (row["place"], row["player"][: len(surname)]) == (place, surname)
