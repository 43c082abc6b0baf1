from decimal import Decimal

import pytest

from engine.prizes.money import split
from engine.results import Award, Entry, Player, Standing
from tests.scoresheet import games
from tests.stages.reports import paid, report, varied
from tests.stages.standings import finish

SEVEN = finish("A B C D E F G")


def top_woman(whole):
    return next(payout for payout in whole.payouts.paid if payout.table.key == "top-woman")


def test_a_split_loses_no_cent():
    assert split(Decimal(100), [1, 1, 1], "USD") == [Decimal("33.34"), Decimal("33.33"), Decimal("33.33")]
    assert split(Decimal(10), [1, 1, 1], "gifted subscriptions") == [4, 3, 3]
    assert split(Decimal(1), [1, 2], "USD") == [Decimal("0.33"), Decimal("0.67")]


def test_titled_tuesday_pays_five_places_and_the_top_woman():
    whole = report("titled-tuesday", SEVEN, Player("B", title="WGM"))
    assert paid(whole) == {"A": 1000, "B": 850, "C": 350, "D": 200, "E": 100}
    assert [balance.left for balance in whole.balances()] == [0]


def test_players_who_share_a_place_split_the_places_they_cover():
    whole = report("titled-tuesday", games("A-X 1-0, B-Y 1-0, C-Z 1-0"))
    assert paid(whole) == dict.fromkeys("ABC", 700) | dict.fromkeys("XYZ", 100)


def test_the_top_woman_is_unconfirmed_while_anyone_above_is_unknown():
    woman = Player("C", title="WFM")
    assert "A and B" in top_woman(report("titled-tuesday", SEVEN, woman)).unconfirmed
    men = [Player(name, woman=False) for name in "AB"]
    assert not top_woman(report("titled-tuesday", SEVEN, woman, men)).unconfirmed
    assert top_woman(report("titled-tuesday", SEVEN, woman, Player("B", title="GM", woman=True))).player == "B"


def test_a_prize_with_no_winner_is_not_awarded():
    assert [(each.prize, each.amount, each.reason) for each in report("titled-tuesday", SEVEN).payouts.unawarded] == [
        ("Top woman", 100, "No eligible player is known to be among the women.")
    ]


def test_an_organiser_may_keep_category_prizes_apart():
    rules = varied("titled-tuesday", {"category_prizes_add": False})
    whole = report(rules, SEVEN, Player("B", woman=True), Player("G", woman=True))
    assert (paid(whole)["B"], paid(whole)["G"]) == (750, 100)


def test_prizes_pass_the_ineligible_and_the_disqualified():
    whole = report("titled-tuesday", SEVEN, Entry("A", status="ineligible"), Entry("C", status="disqualified"))
    assert paid(whole) == {"B": 1000, "D": 750, "E": 350, "F": 200, "G": 100}
    assert whole.stage().row("A").place == 1


def test_what_a_place_is_worth():
    assert report("titled-tuesday", SEVEN).compare("B", "A").endswith("and that is worth $250.")


def test_arena_kings_passes_prizes_down_and_pays_under_ratings():
    ratings = dict(zip("ABCDEFG", (2400, 2000, 1999, 1799, 1100, 1500, 1300), strict=True))
    people = {name: Player(name, rating=rating, streamer=True) for name, rating in ratings.items()}
    people["A"] = Player("A", platform="twitch", failed=("minutes",))
    people["B"] = Player("B", rating=2000, platform="twitch", failed=("partner",))
    people["E"] = people["E"]._replace(streamer=False)
    whole = report("arena-kings", SEVEN, list(people.values()), Award("Staff choice", "G"))
    assert paid(whole, "arena") == {"B": 75, "C": 50, "D": 40, "F": 30, "G": 20}
    winners = [paid(whole, f"under-{limit}") for limit in (2000, 1800, 1600, 1400, 1200)]
    assert winners == [{"C": 10}, {"D": 10}, {"F": 10}, {"G": 10}, {}]
    assert paid(whole, "staff-choice") == {"G": 10}
    assert [payout.player for payout in whole.payouts.paid if payout.unconfirmed] == ["B"]


@pytest.mark.parametrize(
    "fact",
    [
        Entry("G", status="disqualified"),
        Player("G", status="ineligible"),
        Player("G", real_name=False),
        Player("G", platform="twitch", failed=("minutes",)),
    ],
)
def test_the_staff_choice_must_be_eligible_for_a_prize(fact):
    whole = report("arena-kings", SEVEN, fact, Award("Staff choice", "G"))
    assert paid(whole, "staff-choice") == {}
    assert any("G was chosen for “Staff choice”, but is not eligible" in each.text for each in whole.notices())


def test_an_award_to_someone_who_did_not_play_is_queried():
    whole = report("arena-kings", SEVEN, Award("Staff choice", "Nobody"))
    assert any("not in the results" in each.text for each in whole.notices())


def test_an_award_that_no_panel_gives():
    assert "not a prize that a panel gives" in report("arena-kings", Award("Best hat", "A")).notices()[0].text


def test_streamers_go_by_their_best_qualifier_and_take_no_second_prize():
    second = [Standing(1, "W", 9, stage="qualifier-2"), Standing(2, "T", 8, stage="qualifier-2")]
    streamers = [Player(name, streamer=True) for name in "ABCT"]
    whole = report("chess960-championship", finish("A B C D", "qualifier-1"), second, streamers)
    assert paid(whole, "top-streamer") == {"T": 250, "B": 150, "C": 100}


def test_streamers_who_are_still_level_split():
    rows = finish("A B", "qualifier-1") + finish("C D", "qualifier-2")
    whole = report("hyperbullet-championship", rows, [Player(name, streamer=True) for name in "BD"])
    assert paid(whole, "top-streamer") == {"B": 50, "D": 50}
