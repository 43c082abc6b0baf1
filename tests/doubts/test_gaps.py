"""Results that reach the end of an event, and lack a part of its start or its middle."""

from dataclasses import replace

import pytest

from engine import Game, Standing
from tests.doubts.inputs import rules
from tests.doubts.test_beside_standings import event
from tests.real.published import read_all
from tests.scoresheet import games
from tests.stages.reports import doubted, report, varied

LOSSES = {
    "all but the last round": lambda game: game.round < 11,
    "round 5": lambda game: game.round == 5,
    "one game of the winner's": lambda game: game.round == 4 and "MagnusCarlsen" in game.players,
    "the winner's last two games": lambda game: game.round > 9 and "MagnusCarlsen" in game.players,
}


@pytest.mark.parametrize("lost", LOSSES)
@pytest.mark.parametrize("top", [0, 1], ids=["alone", "beside the winner's score"])
def test_a_swiss_without(real, lost, top):
    own, results = event(real, "november-07")
    kept = tuple(game for game in results.games if not LOSSES[lost](game))
    whole = report(own, replace(results, games=kept, standings=results.standings[:top]))
    assert not whole.stage().final and not any(each.settled for each in whole.prizes() if each.prize == "1st")


def test_a_season_s_week_without_a_round():
    week = [game for game in games("A-B 1-0; A-B 1-0; A-B 1-0", event="2024-03-05 late") if game.round != 2]
    doubt = report("titled-cup", week).doubts()[0]
    assert doubt.kind == "missing_games" and doubt.what.startswith("5 Mar 2024 late: ")


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ([(1, 10), (2, 9), (2, 9), (4, 8)], []),
        ([(26, 8), (27, 8)], ["missing_rows"]),
        ([(1, 10), (3, 9), (4, 9)], ["missing_rows"]),
        ([(1, 8.5), (2, 10), (3, 9)], ["missing_rows"]),
    ],
)
def test_standings_alone_must_start_at_the_top_and_follow_on(rows, kinds):
    whole = report("titled-tuesday", [Standing(rank, f"P{at}", score) for at, (rank, score) in enumerate(rows)])
    assert (doubted(whole), whole.stage().final) == (kinds, not kinds)


@pytest.mark.parametrize(("scores", "kinds"), [((1, 1, 0, 0), ["early_standings"]), ((2, 1.5, 1.5, 1), [])])
def test_a_round_robin_s_standings_must_hold_all_its_points(scores, kinds):
    table = [Standing(at, f"P{at}", score) for at, score in enumerate(scores, 1)]
    assert doubted(report(rules("rr4x1.toml"), table)) == kinds


@pytest.mark.parametrize(
    ("lost", "said"),
    [(None, ""), ("march-05", "5 Mar 2024."), ("early*march-05", "5 Mar 2024 early."), ("may", "7 May")],
)
def test_a_season_that_has_ended_names_the_events_that_it_lacks(real, lost, said):
    months = ("january", "february", "march", "april", "may", "june")
    paths = {path for month in months for path in real.glob(f"titled-tuesday-2024/*{month}*")}
    paths -= set(real.glob(f"titled-tuesday-2024/*{lost}*"))
    whole = report("speed-championship", read_all(*sorted(paths)), stage="leaderboard")
    assert [said in each.what for each in whole.doubts()] == [True] * bool(lost)
    assert {each.settled for each in whole.stage().qualified} == {not lost}


@pytest.mark.parametrize(
    ("minutes", "kinds"), [(range(1, 120, 3), []), ([*range(1, 20), *range(100, 120)], ["missing_games"])]
)
def test_a_busy_arena_that_falls_silent(minutes, kinds):
    played = [Game("A", "B", "1-0", end_time=60 * minute) for minute in minutes]
    assert doubted(report(varied("bullet-brawl"), played)) == kinds
