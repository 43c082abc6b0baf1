import pytest

from engine.errors import InputError
from engine.scenarios.sums import arena_points, armageddon_bid, speed_payout


def test_the_lower_bid_chooses_colour_and_plays_with_that_time():
    found = armageddon_bid(480, 425)
    assert (found.chooser, found.white, found.clocks) == ("B", "A", (600, 425))
    assert "7:05 against 10:00" in found.text
    assert armageddon_bid(300, 300).text == "Both bid 5:00, so they bid again."


def test_a_match_pays_by_win_percentage():
    found = speed_payout(21, 9, 10_000, 5000)
    assert (found.winner, found.loser) == (13_500, 1500)
    assert "$13,500" in found.text
    assert speed_payout(10, 10, 1000, 1000, forfeit_cap=35).loser == 350


def test_arena_points_grow_with_a_streak():
    found = arena_points("wwww d W, l")
    assert (found.each, found.points, found.longest_streak) == ((2, 3, 4, 4, 1, 2, 0), 16, 4)
    assert arena_points("1 1/2 0").text == "2 + 1 + 0 = 3 points. The longest streak is 1 win."


@pytest.mark.parametrize(
    ("function", "figures"),
    [
        (armageddon_bid, (0, 300)),
        (armageddon_bid, (300, 601)),
        (armageddon_bid, (30, 40, 0)),
        (speed_payout, (9, 21, 100, 100)),
        (speed_payout, (9.5, 2, 100, 100)),
        (speed_payout, (9, 2, float("nan"), 100)),
        (arena_points, ("",)),
        (arena_points, ("WXW",)),
    ],
)
def test_figures_that_cannot_be_are_refused(function, figures):
    with pytest.raises(InputError):
        function(*figures)
