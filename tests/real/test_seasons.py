from decimal import Decimal

import pytest

from engine.results import Entry, Figure, Player
from tests.real.published import read_all
from tests.stages.reports import places, points, qualified, ranked, report


@pytest.fixture(scope="module")
def year(real):
    return read_all(*sorted((real / "titled-tuesday-2024").glob("*.json")))


def test_the_titled_cup(year):
    stage = ranked("titled-cup", year)
    assert list(points(stage).items())[:3] == [("Hikaru", 201), ("MagnusCarlsen", 197.5), ("jefferyx", 189)]
    assert (stage.final, len(stage.weeks)) == (True, 105)


def test_the_speed_championship_s_seats(year):
    invited = [Entry(player, status="invited") for player in ("Hikaru", "MagnusCarlsen", "Firouzja2003")]
    stage = ranked("speed-championship", year, invited, stage="leaderboard")
    seats = ["Polish_fighter3000", "mishanick", "wonderfultime", "Jospem", "Grischuk", "HansOnTwitch"]
    assert qualified(stage) == seats
    last = stage.row("HansOnTwitch")
    assert (last.points, last.decided_by) == (92, "highest_scores")


def test_the_grand_prix_on_27_january_2026(real):
    stage = ranked("titled-tuesday-grand-prix-2025", read_all(*(real / "titled-tuesday-2025-26").glob("*.json")))
    published = {
        "MagnusCarlsen": 41,
        "Polish_fighter3000": 30,
        "Konavets": 21,
        "VincentKeymer": 18,
        "DenLaz": 18,
        "Micki-taryan": 14,
        "mishanick": 14,
        "Hikaru": 13,
        "FairChess_on_YouTube": 12,
        "LyonBeast": 12,
    }
    assert published.items() <= points(stage).items()
    assert not stage.final


def test_denlaz_takes_the_junior_prize_whatever_other_boards_pay(year):
    figures = [Figure("open:9", Decimal(1000)), Figure("juniors:1", Decimal(2500))]
    whole = report("titled-cup", year, figures, Player("DenLaz", birth_year=2006))
    assert places(whole.stage())["DenLaz"] == 9
    assert [(each.prize, each.amount) for each in whole.prizes_of("DenLaz")] == [("Juniors 1st", 2500)]
