"""Money by the match, and what a player in a bracket has at stake."""

from decimal import Decimal

import pytest

from engine.prizes.stakes import stakes
from engine.results import Decision, Figure, MatchScore
from tests.brackets.seeded import favourites, seeds, wins
from tests.stages.reports import report


def purse(event, round_, won, lost, *facts):
    """The two payouts of a round's first match, when the favourites win all the others."""
    played = favourites(event, "main", seeds(16))
    names = next(m for m in report(event, seeds(16), played).stage().matches if m.round == round_).names
    scored = MatchScore(*sorted(names, key=int), Decimal(won), Decimal(lost))
    played = [scored if row[:2] == names else row for row in played]
    payouts = report(event, seeds(16), played, *facts).prizes()
    return [str(each.amount) for each in payouts if each.prize == round_ and each.player in names]


def test_the_payouts_reported_in_2025():
    assert purse("speed-championship-2025", "Quarterfinal", 19, 9) == ["12589.29", "2410.71"]
    assert purse("speed-championship-2025", "Final", 15, 12) == ["38888.89", "11111.11"]


@pytest.mark.parametrize(("won", "lost", "paid"), [(12, 8, ["13250.00", "1750.00"]), (16, 4, ["14000.00", "1000.00"])])
def test_a_forfeit_caps_the_share_at_35_per_cent(won, lost, paid):
    assert purse("speed-championship", "Third place", won, lost, Decision("forfeit", "", "4", "3", "175")) == paid


def test_an_unknown_purse_can_be_entered():
    assert purse("speed-championship", "Final", 15, 5) == ["None", "None"]
    entered = [Figure("main:final-winner", Decimal(100)), Figure("main:final-split", Decimal(40))]
    assert purse("speed-championship", "Final", 15, 5, entered) == ["130.00", "10.00"]


def test_a_winner_without_a_score_leaves_the_split_unknown():
    whole = report("speed-championship", seeds(16), favourites("speed-championship", "main", seeds(16)))
    assert [each.amount for each in whole.prizes() if each.prize == "Third place"] == [None, None]


@pytest.mark.parametrize(
    ("player", "amounts"), [("1", (0, 150, 600)), ("5", (0, 150, 600)), ("7", (0, 100, 600)), ("8", (100,) * 3)]
)
def test_won_secured_and_playing_for(player, amounts):
    whole = report("hyperbullet-championship", seeds(8), wins("1-8 4-5 2-7 5-8"), MatchScore("3", "6"))
    assert tuple(each.value for each in stakes(whole.stage(), whole.payouts, player)) == amounts


def test_earnings_sum_each_players_purses_with_the_largest_first():
    event = "speed-championship-2025"
    found = report(event, seeds(2), MatchScore("1", "2", Decimal(15), Decimal(12)))
    assert [(player, str(amount.value)) for player, amount in found.earnings()] == [
        ("1", "38888.89"),
        ("2", "11111.11"),
    ]
