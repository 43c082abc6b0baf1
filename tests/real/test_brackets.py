from dataclasses import replace
from random import Random

import pytest

from tests.real.published import read_all
from tests.stages.reports import paid, places, ranked, report, said

#: The rules, the file of results, and who took each place.
BRACKETS = {
    "cct-chessable-division-1": (
        "cct-event",
        "matches",
        "Carlsen; Firouzja; Lazavik; Nepomniachtchi; Fedoseev, Martinez Alcantara; Vachier Lagrave, So",
    ),
    "cct-crunchlabs-division-1": (
        "cct-event",
        "games",
        "Vachier Lagrave; Firouzja; Nepomniachtchi; Carlsen; So, Duda; Caruana, Andreikin",
    ),
    "bullet-championship-main": (
        "bullet-championship",
        "matches",
        "Firouzja; Nakamura; Naroditsky; Sevian; Nihal, Martinez Alcantara; Bortnyk, Paravyan; "
        "Vachier Lagrave, Giri, Tang, Le Tuan Minh; Yoo, Caruana, Fedoseev, Praggnanandhaa",
    ),
    "speed-championship-main": ("speed-championship", "matches", "Carlsen; Firouzja; Nakamura; Niemann"),
}


def published_places(name):
    expected = {}
    for level in BRACKETS[name][2].split("; "):
        expected |= dict.fromkeys(level.split(", "), len(expected) + 1)
    return expected


@pytest.fixture(params=BRACKETS)
def bracket(request, real):
    event, kind, _ = BRACKETS[request.param]
    expected = published_places(request.param)
    results = read_all(real / "brackets" / f"{request.param}.{kind}.csv")
    return event, results, read_all(*(real / "brackets").glob(f"{request.param}.players.csv")), expected


def test_the_published_places_with_no_doubts(bracket):
    event, results, seeds, expected = bracket
    stage = ranked(event, results, seeds)
    assert expected.items() <= places(stage).items()
    assert stage.final and not said(stage, "error") and not said(stage, "warning")
    assert "differ" not in said(stage, "info")


@pytest.mark.parametrize("seeded", [True, False])
def test_in_any_order(bracket, seeded):
    event, results, seeds, expected = bracket
    orders = [results, replace(results, games=results.games[::-1], matches=results.matches[::-1])]
    for dice in map(Random, range(8)):
        turn = {frozenset(game[:2]): dice.random() for game in results.games}
        by_pair = tuple(sorted(results.games, key=lambda game: turn[frozenset(game[:2])]))
        orders.append(
            replace(results, games=by_pair, matches=tuple(dice.sample(results.matches, len(results.matches))))
        )
    for each in orders:
        stage = ranked(event, each, seeds if seeded else [])
        assert expected.items() <= places(stage).items()
        assert stage.final and not said(stage, "error")


@pytest.mark.parametrize("seeded", [True, False])
def test_at_every_point_on_the_way(bracket, seeded):
    event, results, seeds, expected = bracket
    for count in range(1, len(results.games or results.matches)):
        so_far = replace(results, games=results.games[:count], matches=results.matches[:count])
        stage = ranked(event, so_far, seeds if seeded else [])
        assert not stage.final and not said(stage, "error"), count
        assert all(place in (None, expected.get(player, place)) for player, place in places(stage).items()), count


def test_crunchlabs_from_its_pgn_alone(real):
    stage = ranked("cct-event", read_all(real / "brackets" / "cct-crunchlabs-division-1.pgn"))
    assert stage.final and not said(stage, "error") and not said(stage, "warning")
    surnames = {player.partition(",")[0]: place for player, place in places(stage).items()}
    assert surnames == published_places("cct-crunchlabs-division-1")


def test_the_speed_championship_s_third_place_match(real):
    whole = report("speed-championship", read_all(real / "brackets" / "speed-championship-main.matches.csv"))
    third = {payout.player: payout.amount for payout in whole.prizes() if payout.prize == "Third place"}
    assert third == {"Nakamura": 13500, "Niemann": 1500}
    assert paid(whole)["Carlsen"] is None
