"""Matches against a timer."""

from itertools import accumulate

import pytest

from engine.results import DAY, Decision
from tests.matches.duel import bracket, clocked, duel, played
from tests.stages.reports import said

PLAY_IN = "bullet-championship", "play-in"
BULLET = "bullet-championship", "standard"
HYPER = "hyperbullet-championship", "standard"
SPEED = "speed-championship", "standard"


@pytest.mark.parametrize(
    ("rules", "regulation", "extra", "winner", "how"),
    [
        (PLAY_IN, "ABA", "", "A", "in regulation"),
        (PLAY_IN, "AB", "==", None, ""),
        (PLAY_IN, "AB", "=B", "B", "in sudden death"),
        (BULLET, "AABA", "", "A", "in regulation"),
        (BULLET, "ABA=", "", None, ""),
        (BULLET, "ABA=", "A", "A", "by leading by two in overtime"),
        (BULLET, "ABA=", "BBB", "B", "by leading by two in overtime"),
        (BULLET, "AB", "========B", None, ""),
        (BULLET, "AB", "========B=", "B", "by leading after 10 overtime games"),
        (BULLET, "AB", "ABABABABAB=", None, ""),
        (BULLET, "AB", "ABABABABAB=A", "A", "in sudden death"),
        (HYPER, "BBAB", "", "B", "in regulation"),
        (HYPER, "AB", "AB" * 7 + "A", None, ""),
        (HYPER, "AB", "AB" * 7 + "AA", "A", "by leading by two in overtime"),
        (SPEED, "ABB", "", "B", "in regulation"),
        (SPEED, "AB", "AA", None, ""),
        (SPEED, "AB", "AA=", "A", "in the tiebreak games"),
        (SPEED, "AB", "AABBA", "A", "in Armageddon"),
        (SPEED, "AB", "AABB=", "B", "by drawing the Armageddon with Black"),
    ],
)
def test_every_end_of_a_timed_match(rules, regulation, extra, winner, how):
    stage = bracket(*rules, played(regulation), played(extra, phase="overtime"))
    assert (stage.matches[0].winner, stage.matches[0].how, stage.notices) == (winner, how, [])


@pytest.mark.parametrize("start", [0, DAY - 400, 1_718_000_000])
def test_only_games_begun_before_the_timer_ran_out_are_regulation(start):
    def games(seconds):
        timed = clocked(played("AB====B"), seconds, start)
        wrap = DAY if start < DAY else 10**12
        return [game._replace(start_time=game.start_time % wrap, end_time=game.end_time % wrap) for game in timed]

    assert duel(*PLAY_IN, games(149)).how == "in regulation"
    assert duel(*PLAY_IN, games(150)).how == "in sudden death"


def test_a_game_begun_after_a_decided_match_does_not_count():
    stage = bracket(*PLAY_IN, clocked(played("AB===ABB"), 150))
    assert (stage.matches[0].winner, stage.matches[0].score) == ("A", (3.5, 2.5))
    assert "2 games between" in said(stage, "warning")


def test_the_long_rounds_have_45_minutes():
    games = clocked(played("A" * 15), 120)
    assert duel(*BULLET, games).winner == "A"
    assert duel("bullet-championship", "long", games).running


def test_the_timer_is_running_if_the_times_a_live_game_or_an_official_say_so():
    assert duel(*BULLET, clocked(played("AAA"), 100)).summary.startswith("A leads 3–0 with the timer running")
    assert duel(*BULLET, played("AAA*")).running
    assert duel(*BULLET, played("AAA"), Decision("running", player="A", other="B")).running
    assert duel(*BULLET, clocked(played("AAA"), 100), Decision("final", player="B", other="A")).winner == "A"


def test_speed_segments_each_have_their_own_timer():
    first = clocked(played("AAAAAABB", time_control="300+1"), 600)
    second = clocked(played("BBBB====", time_control="180+1"), 400, start=5400)
    third = clocked(played("=========A", time_control="60+1"), 160, start=9000)
    waiting = duel(*SPEED, first)
    assert (waiting.winner, waiting.next.time_control) == (None, "3+1")
    match = duel(*SPEED, first, second, third)
    assert (match.winner, match.score) == ("A", (13.5, 12.5))
    assert [game.phase for game in match.games[7:9]] == ["5+1 segment", "3+1 segment"]


def test_speed_games_with_time_controls_and_no_times():
    games = [*played("AA", time_control="300+1"), *played("BB", time_control="180+1")]
    assert duel(*SPEED, games).winner is None
    assert duel(*SPEED, games).next.time_control == "3+1"
    assert duel(*SPEED, games, played("B", time_control="60+1")).winner == "B"


@pytest.mark.parametrize(("rules", "early", "allowed"), [(HYPER, "9", "11"), (SPEED, "139", "140")])
def test_a_match_can_be_given_up_only_late(rules, early, allowed):
    games = played("AA*")
    refused = bracket(*rules, games, Decision("forfeit", player="B", other="A", value=early))
    assert refused.matches[0].winner is None and "cannot forfeit" in said(refused, "error")
    match = duel(*rules, games, Decision("forfeit", player="B", other="A", value=allowed))
    assert match.summary == "A won 2–0 by forfeit."


def ending_after(results, lengths):
    """Games that give only the time of their end."""
    return [game._replace(end_time=end) for game, end in zip(played(results), accumulate(lengths), strict=True)]


def test_with_end_times_alone_the_timer_starts_a_game_s_length_before_the_first():
    assert duel(*PLAY_IN, ending_after("AB====B", [149] * 7)).how == "in regulation"
    assert duel(*PLAY_IN, ending_after("AB====B", [150] * 7)).how == "in sudden death"
    assert duel(*PLAY_IN, ending_after("AB===AB", [150] * 7)).score == (3.5, 2.5)


def test_a_last_game_that_may_have_begun_in_time_is_taken_to_have():
    stage = bracket(*PLAY_IN, ending_after("AB====A=A", [70, 120, 120, 70, 120, 120, 120, 120, 120]))
    assert (stage.matches[0].score, stage.notices) == ((5.5, 3.5), [])
