from decimal import Decimal
from random import Random

import pytest

from engine.evaluation import evaluate
from engine.results import Entry, Game, MatchScore, Player, Results, Standing
from engine.rules.loader import load_rules
from engine.scenarios.changes import (
    AddGames,
    AddScore,
    Rewind,
    SetResult,
    SetStatus,
    SetWinner,
    set_result,
    with_change,
)
from engine.scenarios.scenario import play
from tests.forecast import events
from tests.scoresheet import games, sheet

SWISS = {"format": "swiss", "rounds": 2, "tiebreaks": ["buchholz"]}
FOUR = {"format": "bracket", "shape": "single", "size": 4, "match": "two"}
SEEDS = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
SEMIS = [SetWinner("main", "R1-1", "A", "D"), SetWinner("main", "R1-2", "B", "C")]


def table(report, stage=None):
    return [(row.player, row.place) for row in report.stage(stage).rows]


def matches(report, stage=None):
    return {match.id: (set(match.players), match.winner) for match in report.stage(stage).matches}


def complaints(report):
    return [n.text for stage in report.stages for n in report.notes(stage) if n.level != "info"]


def test_a_game_is_set_as_if_it_had_been_played_and_the_real_results_stay():
    rules, results = events.club(SWISS), sheet("A-B 1-0, C-D 1-0; a-C *, B-D 1-0")
    report = evaluate(rules, results)
    real, (live,) = table(report), report.stage().table.open
    scenario = play(report, [set_result(report, "main", live, "0-1"), SetResult("main", "B", "D", 2, "1/2-1/2")])
    assert scenario.report.stage().rows == evaluate(rules, sheet("A-B 1-0, C-D 1-0; A-C 0-1, B-D =")).stage().rows
    assert scenario.before is report and report.results is results and table(report) == real


def test_changes_that_name_nothing_are_dropped():
    report = evaluate(events.club(SWISS), sheet("A-B 1-0"))
    changes = (
        SetResult("main", "B", "A", 1, "1-0"),
        SetResult("other", "A", "B", 1, "0-1"),
        SetWinner("main", "F", "A", "B"),
        SetStatus("main", "Z", "withdrawn"),
        AddGames("main", "A", "W"),
        AddScore("main", "A", 1),
    )
    scenario = play(report, changes)
    assert (scenario.kept, scenario.dropped, scenario.report) == ((), changes, report)


def test_a_status_is_set_and_taken_away():
    report = evaluate(events.club(SWISS), sheet("A-B 1-0, C-D =", Player("C", status="withdrawn")))
    scenario = play(report, [SetStatus("main", "A", "disqualified"), SetStatus("main", "C", "")])
    assert table(scenario.report) == [("C", 1), ("D", 1), ("B", 3), ("A", None)]


def test_stale_picks():
    report = evaluate(events.club(FOUR), Results.of(*SEEDS))
    changes = (*SEMIS, final := SetWinner("main", "F", "A", "B"))
    assert play(report, changes).report.winnings("A").value == 100
    scenario = play(report, with_change(changes, SetWinner("main", "R1-1", "D", "A")))
    assert matches(scenario.report)["F"] == ({"D", "B"}, None)
    assert scenario.report.winnings("A").value == 0
    assert scenario.dropped == (final,) and not complaints(scenario.report)


def test_a_flipped_game_reopens_its_match_and_sets_the_final_aside():
    report = evaluate(events.club(FOUR), sheet("A-D 1-0, B-C 1-0; D-A =, C-B =; A-B 1-0; B-A =", *SEEDS))
    scenario = play(report, [SetResult("main", "D", "A", None, "1-0")])
    assert matches(scenario.report) == {"R1-1": ({"A", "D"}, None), "R1-2": ({"B", "C"}, "B"), "F": ({None, "B"}, None)}
    assert scenario.report.stage().matches[0].next.armageddon
    assert [match.id for match in scenario.set_aside] == ["F"] and not complaints(scenario.report)


def test_a_withdrawal_from_a_bracket_is_a_walkover():
    report = evaluate(events.club(FOUR), Results.of(*SEEDS, MatchScore("A", "D", winner="A")))
    scenario = play(report, [SetStatus("main", "A", "withdrawn"), SEMIS[1]])
    assert scenario.report.stage().matches[-1].summary == "B won by walkover."


@pytest.mark.parametrize("seeded", [True, False])
@pytest.mark.parametrize("seed", range(20))
def test_picks_in_any_order_always_take_and_never_move_the_first_round(seed, seeded):
    random, report = Random(seed), evaluate(*events.bracket(seed, Random(seed).choice([0, 3, 99]), seeded))
    changes, shown = (), report
    for _ in range(10):
        match = random.choice([match for match in shown.stage().matches if all(match.players)])
        pick = SetWinner("main", match.id, *random.sample(match.names, 2))
        scenario = play(report, with_change(changes, pick))
        changes, shown = scenario.kept, scenario.report
        assert matches(shown)[match.id] == (set(match.players), pick.winner) and pick in changes
        assert not [notice for notice in shown.notices() if notice.level == "error"]
        first = [node.match for node in report.stage().draw.nodes if all(feed.kind == "seed" for feed in node.feeds)]
        assert all(matches(shown)[each.id][0] == set(each.players) for each in first)


def two_stages():
    seeds = [Entry(name, "next", seed) for seed, name in enumerate("AC", 1)]
    results = sheet("A-B 1-0, C-D 1-0; A-C 1-0, B-D =", *seeds, MatchScore("A", "C", winner="C", stage="next"))
    return evaluate(events.club(SWISS, seats=2), results)


def test_a_change_carries_into_the_next_stage():
    scenario = play(two_stages(), [SetStatus("main", "C", "disqualified"), SetResult("main", "B", "D", 2, "1-0")])
    assert matches(scenario.report, "next") == {"F": ({"A", "B"}, None)}
    assert len(scenario.set_aside) == 1 and not complaints(scenario.report)


def test_a_later_result_stands_while_the_same_two_meet():
    scenario = play(two_stages(), [SetResult("main", "A", "C", 2, "0-1")])
    assert matches(scenario.report, "next") == {"F": ({"A", "C"}, "C")} and not scenario.set_aside


def test_rewinding_opens_the_last_round_and_empties_later_stages():
    scenario = play(two_stages(), [SetResult("main", "B", "D", 2, "1-0"), Rewind("main")])
    assert [game[:2] for game in scenario.before.stage().table.open] == [("A", "C"), ("B", "D")]
    assert [game[:2] for game in scenario.report.stage().table.open] == [("A", "C")]
    assert not scenario.before.stage("next").started and len(scenario.kept) == 2


def test_a_round_robin_takes_unpaired_games_then_a_playoff():
    stage = {"format": "round_robin", "size": 3, "playoff": {"match": "two", "knockout": "one"}}
    report = evaluate(events.club(stage), sheet("A-B =; A-C 1-0"))
    last, pick = set_result(report, "main", report.stage().to_begin[0], "1-0"), SetWinner("main", "P1-1", "B", "A")
    scenario = play(report, [pick, last])
    assert table(scenario.report) == [("B", 1), ("A", 2), ("C", 3)] and scenario.report.stage().final
    drawn = set_result(scenario.report, "main", scenario.report.stage().table.games[-1], "1/2-1/2")
    scenario = play(report, with_change(scenario.kept, drawn))
    assert (scenario.kept, scenario.dropped) == ((drawn,), (pick,))


def test_arena_games_continue_a_streak_in_the_order_of_the_clock():
    played = [Game("A", "B", "1-0", end_time=300), Game("A", "B", "0-1", end_time=100), Game("A", "B", "*")]
    report = evaluate(load_rules("bullet-brawl"), Results.of(*played))
    scenario = play(report, [AddGames("arena", "A", "WDW"), set_result(report, "arena", played[2], "1-0")])
    assert [(row.player, row.points) for row in scenario.report.stage().rows] == [("A", 2 + 3 + 4 + 1 + 2), ("B", 2)]
    assert play(report, [AddGames("arena", "A", "X")]).dropped


def test_each_added_score_is_one_more_event_on_every_board():
    week = [Standing(1, "A", 9, event="2024-03-05 early"), Standing(2, "B", 8, event="2024-03-05 early")]
    report = evaluate(load_rules("titled-cup"), Results.of(*week, Player("B", woman=True)))
    scenario = play(report, [AddScore("open", "B", 7.5), AddScore("women", "B", 7.5), AddScore("open", "A", 12)])
    assert [scenario.report.stage(id).rows[0][::3] for id in ("open", "women")] == [("B", Decimal(23))] * 2
    assert scenario.dropped == (AddScore("open", "A", 12),) and not complaints(scenario.report)


def test_a_board_of_place_points_needs_the_place():
    week = Standing(1, "A", 9, event="2025-09-09"), Standing(2, "B", 8, event="2025-09-09")
    report = evaluate(load_rules("titled-tuesday-grand-prix-2025"), Results.of(*week))
    scenario = play(report, [AddScore("split-1", "B", 9, 1), AddScore("split-1", "A", 9)])
    assert table(scenario.report, "split-1") == [("B", 1), ("A", 2)] and len(scenario.dropped) == 1
    assert not scenario.report.stage("split-2").started


def test_repeated_games_are_told_apart():
    report = evaluate(
        load_rules("bullet-brawl"), Results.of(*(g._replace(round=None) for g in games("A-B 1-0; A-B 1-0")))
    )
    change = set_result(report, "arena", report.stage().games[1], "0-1")
    assert [game.result for game in play(report, [change]).report.results.games] == ["1-0", "0-1"]
