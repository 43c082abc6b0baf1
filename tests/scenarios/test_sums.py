import pytest

from engine.errors import InputError
from engine.scenarios.sums import arena_points, armageddon_bid, speed_payout


def test_the_lower_bid_chooses_colour_and_plays_with_that_time():
    found = armageddon_bid(480, 425)
    assert found.startswith("B ") and "Black" in found and "7:05 against 10:00" in found
    assert armageddon_bid(300, 300) == "Both bid 5:00, so they bid again."


def test_a_match_pays_by_win_percentage():
    found = speed_payout(21, 9, 10_000, 5000)
    assert "the winner takes $13,500" in found and "The loser takes $1,500" in found
    assert "The loser takes $350" in speed_payout(10, 10, 1000, 1000, forfeit_cap=35)


def test_arena_points_grow_with_a_streak():
    assert arena_points("wwww d W, l") == "2 + 3 + 4 + 4 + 1 + 2 + 0 = 16 points. The longest streak is 4 wins."
    assert arena_points("1 1/2 0") == "2 + 1 + 0 = 3 points. The longest streak is 1 win."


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
