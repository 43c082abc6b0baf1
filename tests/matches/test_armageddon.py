import pytest

from engine.results import Bid
from tests.matches.duel import bracket, duel, played
from tests.stages.reports import said

CCT = "cct-event", "two-games"
LEVEL = played("AB")


@pytest.mark.parametrize(
    ("event", "match", "games", "base", "increment"),
    [
        (*CCT, 2, 600, 0),
        ("team-battle", "two-games", 2, 600, 5),
        ("chess960-championship", "four-games", 4, 300, 0),
        ("chesskid-championship", "knockout", 6, 300, 0),
        ("speed-championship", "play-in", 6, 300, 0),
    ],
)
def test_each_event_s_base_time(event, match, games, base, increment):
    assert duel(event, match, played("=" * games)).auction[:2] == (base, increment)


def test_the_lower_bid_chooses_colour_and_plays_with_that_time():
    match = duel(*CCT, LEVEL, Bid("A", "B", 540, "black"), Bid("B", "A", 495, "black"))
    assert (match.auction.chooser, match.auction.clocks, match.next.white) == ("B", (600, 495), "A")
    assert duel(*CCT, LEVEL, Bid("A", "B", 540), Bid("B", "A", 495, "white")).next.white == "B"
    assert (
        "B bid 8:15 against 9:00, so chooses colour"
        in duel(*CCT, LEVEL, Bid("A", "B", 540), Bid("B", "A", 495)).summary
    )


def test_equal_bids_are_made_again():
    equal = [Bid("A", "B", 500), Bid("B", "A", 500)]
    assert "bid again" in duel(*CCT, LEVEL, equal).summary
    assert "Waiting for B's bid" in duel(*CCT, LEVEL, equal, Bid("A", "B", 480)).summary
    assert duel(*CCT, LEVEL, equal, Bid("A", "B", 480), Bid("B", "A", 600)).auction.clocks == (480, 600)


@pytest.mark.parametrize(("seconds", "cause"), [(601, "above the base time"), (0, "above zero")])
def test_a_bid_out_of_range_is_refused(seconds, cause):
    assert cause in said(bracket(*CCT, LEVEL, Bid("A", "B", seconds)), "error")


def test_the_game_as_played_stands_over_the_bids():
    stage = bracket(*CCT, played("AB="), Bid("A", "B", 400, "black"), Bid("B", "A", 500))
    assert stage.matches[0].winner == "B"
    assert "colours in game 3" in said(stage, "warning")
