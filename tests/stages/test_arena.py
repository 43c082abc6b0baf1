import pytest

from engine.results import DAY, Decision, Game, Results
from engine.rules.own import own_rules
from tests.stages.reports import order, points, ranked, said, values, varied

RESULTS = {"W": "1-0", "D": "1/2-1/2", "L": "0-1", "*": "*"}


def run(player, results):
    return [Game(player, f"{player}-{at}", RESULTS[result]) for at, result in enumerate(results)]


def ending(played, *times):
    return [game._replace(end_time=time) for game, time in zip(played, times, strict=True)]


def test_streaks():
    stage = ranked("bullet-brawl", run("A", "WWDWWWLW"))
    assert (points(stage)["A"], values(stage, "longest_streak")["A"]) == (17, 3)
    assert [row[4] for row in stage.breakdown("A").rows] == ["+2", "+3", "+1", "+2", "+3", "+4", "+0", "+2"]
    assert stage.race(["A"]).lines["A"][-1] == (8, 17)
    assert points(ranked("arena-kings", run("A", "WWWWW")))["A"] == 2 + 3 + 4 + 4 + 4


def test_an_organiser_may_let_a_streak_survive_a_draw():
    assert points(ranked(varied("bullet-brawl", {"draw_ends_streak": False}), run("A", "WWDW")))["A"] == 10


@pytest.mark.parametrize(
    ("above", "below", "step"),
    [("WWL", "WDWL", "longest_streak"), ("WLWL", "WDD", "wins"), ("WD", "WDL", "losses")],
)
def test_each_tiebreak(above, below, step):
    stage = ranked("bullet-brawl", run("Z", above), run("A", below))
    assert (order(stage)[:2], stage.rows[0].decided_by) == (["Z", "A"], step)


def test_games_go_by_their_end_across_midnight():
    played = ending(run("A", "WWLW"), 60, DAY - 60, DAY - 200, 200)
    assert points(ranked("bullet-brawl", played))["A"] == 2 + 3 + 4


def test_a_game_that_ends_after_time_does_not_count():
    played = ending(run("A", "WWW"), 3700, 3600 + 7200, 3600 + 7201)
    stage = ranked("bullet-brawl", played, Decision("start", value="3600"))
    assert points(stage)["A"] == 5
    assert "1 game that ended after" in said(stage, "info")


def test_a_game_in_progress_leaves_the_arena_open():
    stage = ranked("bullet-brawl", run("A", "WW*"))
    assert (points(stage)["A"], stage.final) == (5, False)
    assert ranked("bullet-brawl", run("A", "WW*"), Decision("final")).final


def test_an_own_arena_that_crosses_midnight_lasts_as_long_as_its_games():
    late, early = {"start_time": 84_600, "end_time": 85_000}, {"start_time": 1_400, "end_time": 1_800}  # 23:30 to 00:30
    results = Results.of(Game("A", "B", "1-0", **late), Game("B", "A", "1-0", **early))
    assert own_rules("arena", results).stage().minutes == 60
