"""A playoff after a Swiss or a round robin decides ties and adds no points."""

import pytest

from engine.editing.pairings import next_round
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.exports.boards import rounds_of
from engine.exports.data import report_data
from engine.forecast.bounds.outlook import outlook
from engine.results import Decision, Game, Results
from engine.rules.own import own_rules
from engine.scenarios.changes import SetResult
from engine.scenarios.scenario import play
from tests.importing.tournaments import as_round_robin, as_swiss, asked, assumed, formats_of
from tests.scoresheet import games
from tests.stages.reports import order, places, points, varied

# A and B have 2½, and A has the better tiebreaks.
SWISS = "B-E 1-0, F-A 0-1, C-G 1-0, H-D 0-1; D-B 0-1, A-C 1-0, E-H 1-0, G-F 1-0; A-B =, C-E 1-0, D-G =, F-H 1-0"
TWO_LEVEL = "A-D 1-0, B-C 1-0; A-C 1-0, D-B 0-1; A-B =, C-D 1-0"
THREE_LEVEL = "A-D 1-0, B-C =; C-A =, D-B 0-1; A-B =, C-D 1-0"
FOUR_LEVEL = "A-E 1-0, B-C =; D-A =, E-B 0-1; A-B =, C-D =; B-D =, C-E 1-0; C-A =, D-E 1-0"


def playoff(text, after, **shared):
    return [game._replace(round=game.round + after) for game in games(text, **shared)]


def slow(text):
    return games(text, time_control="5400+30")


@pytest.mark.parametrize(
    "extra",
    [
        playoff("A-B =; B-A 1-0", 3, time_control="300+3"),
        playoff("A-B =; B-A 1-0", 3, time_control="5400+30"),
        playoff("A-B =, B-A 1-0", 3),
        playoff("A-B =; B-A 1-0", 0, time_control="300+3"),
        playoff("A-B 1-0; B-A 1-0; A-B 0-1; B-A =", 3),
        playoff("A-B =", 3, phase="armageddon"),
        [Game("A", "B", "0-1", phase="armageddon")],
    ],
    ids=["faster", "rematch", "one round", "rounds from 1", "two pairs", "drawn armageddon", "no round"],
)
@pytest.mark.parametrize(("main", "size"), [(SWISS, as_swiss), (TWO_LEVEL, as_round_robin)], ids=["swiss", "all"])
def test_the_winner_of_the_playoff_is_first(main, size, extra):
    played = [*slow(main), *extra]
    report = size(played)
    stage = report.stage()
    assert (order(stage)[:2], points(stage)["A"], points(stage)["B"]) == (["B", "A"], 2.5, 2.5)
    assert (stage.rows[0].decided_by, stage.final, asked(report)) == ("playoff", True, [])
    assert report.game_count == (len(played), len(played), 0)
    assert formats_of(played) == {"swiss" if size is as_swiss else "round-robin"}


def test_the_library_finds_the_playoff_without_an_import():
    results = Results.of(*slow(SWISS), *playoff("A-B =; B-A 1-0", 3, time_control="300+3"))
    for rules in (own_rules("swiss", results), varied("titled-tuesday", rounds=5)):
        stage = evaluate(rules, results).stage()
        assert (order(stage)[0], points(stage)["B"], stage.final) == ("B", 2.5, True)


def test_a_level_playoff_that_ends_in_a_draw_asks_about_armageddon():
    played = [*games(SWISS), *playoff("A-B 1-0; B-A 1-0; A-B =", 3)]
    assert (asked(as_swiss(played)), as_swiss(played).stage().final) == (["armageddon"], False)
    won = as_swiss(played, armageddon="yes").stage()
    assert (order(won)[0], won.final) == ("B", True)
    assert not as_swiss(played, armageddon="no").stage().final


@pytest.mark.parametrize(("sheet", "length"), [("B-A 1-0", 1), ("A-B 0-1", 1), ("A-B 1-0; B-A 1-0; A-B 0-1", 3)])
@pytest.mark.parametrize(("main", "size"), [(SWISS, as_swiss), (TWO_LEVEL, as_round_robin)], ids=["swiss", "all"])
def test_a_win_on_its_own_may_be_the_first_of_two_games(main, size, sheet, length):
    played = [*slow(main), *playoff(sheet, 3, time_control="300+3")]
    assert (asked(size(played)), size(played).stage().final) == (["playoff_games"], False)
    over = size(played, playoff_games=str(length)).stage()
    assert (order(over)[0], over.final) == ("B", True)
    going_on = size(played, playoff_games=str(length + 1))
    assert (going_on.stage().progress, asked(going_on)) == ("Playoff in progress", [])
    played += playoff("B-A =", 3 + length, time_control="300+3")
    assert size(played, playoff_games=str(length + 1)).stage().final


def test_a_game_that_its_event_calls_an_armageddon_ends_the_playoff():
    played = [*slow(TWO_LEVEL), *playoff("B-A 1-0", 3, time_control="300+3", event="Masters Armageddon")]
    assert as_round_robin(played).stage().final


def test_a_level_playoff_waits_for_more_games_or_an_official():
    played = [*games(SWISS), *playoff("A-B =; B-A =", 3)]
    assert [doubt.kind for doubt in as_swiss(played).doubts()] == ["tie"]
    decided = as_swiss([*played, Decision("tie", player="B")]).stage()
    assert (order(decided)[0], decided.final) == ("B", True)


def test_nothing_is_clinched_or_paired_during_a_playoff():
    report = as_swiss([*games(SWISS), *playoff("A-B 1-0; B-A *", 3)])
    assert (report.stage().progress, outlook(report).players) == ("Playoff in progress", {})
    with pytest.raises(InputError, match="playoff"):
        next_round(report.stage())


def test_one_late_game_of_two_leaders_who_had_not_met_is_a_question():
    played = games("A-E 1-0, F-B 0-1, C-G =, H-D =; D-A 0-1, B-C 1-0, E-H =, G-F =; B-A 1-0")
    assert asked(as_swiss(played)) == ["playoff", "playoff_games"]
    assert asked(as_swiss(played, playoff="no")) == ["rounds"]
    assert points(as_swiss(played, playoff="yes").stage())["B"] == 2
    assert points(as_swiss(played, playoff="no").stage())["B"] == 3
    assert points(as_swiss(played, rounds="2").stage())["B"] == 2
    live = as_swiss(played, rounds="5")
    assert (live.stage().progress, asked(live)) == ("During round 3 of 5", [])


def test_a_playoff_of_players_who_are_not_level_shows_that_something_is_missing():
    without_a_win_of_b = [game for game in slow(SWISS) if game.players != ("B", "E")]
    report = as_swiss([*without_a_win_of_b, *playoff("A-B =; B-A 1-0", 3, time_control="300+3")])
    assert (points(report.stage())["B"], report.stage().final, report.game_count) == (1.5, False, (13, 11, 2))


@pytest.mark.parametrize(
    ("main", "extra", "expected"),
    [
        (THREE_LEVEL, "A-B 0-1; B-C 0-1; C-A =", {"C": 1, "B": 2, "A": 3}),
        (THREE_LEVEL, "A-B 1-0; B-C 1-0; C-A 1-0; B-A 1-0; C-B 0-1; A-C 0-1", {"B": 1, "C": 2, "A": 3}),
        (THREE_LEVEL, "B-C =; A-B 0-1; C-A 1-0; C-B 1-0", {"C": 1, "B": 2, "A": 3}),
        (THREE_LEVEL, "B-C 0-1; C-A 1-0", {"C": 1, "A": 2, "B": 3}),
        (FOUR_LEVEL, "A-D 0-1, B-C 0-1; D-C 1-0", {"D": 1, "C": 2}),
        (FOUR_LEVEL, "A-D 0-1, B-C 0-1; D-C 1-0, A-B 0-1", {"D": 1, "C": 2, "B": 3, "A": 4}),
    ],
    ids=["all play all", "twice", "and a decider", "ladder", "knockout", "with third place"],
)
def test_a_playoff_of_three_or_more(main, extra, expected):
    stage = as_round_robin([*slow(main), *playoff(extra, 5, time_control="180+2")]).stage()
    assert {name: places(stage)[name] for name in expected} == expected
    assert (stage.final, len({points(stage)[name] for name in expected})) == (True, 1)


@pytest.mark.parametrize("extra", ["A-B 1-0; B-C 1-0", "A-B 1-0; B-C 1-0; C-A 1-0"], ids=["unfinished", "circle"])
def test_a_playoff_of_three_without_a_winner_is_not_final(extra):
    assert not as_round_robin([*slow(THREE_LEVEL), *playoff(extra, 3, time_control="180+2")]).stage().final


def test_the_return_game_of_two_leaders_may_begin_a_second_cycle():
    played = [*games(TWO_LEVEL), Game("B", "A", "1-0", 4)]
    assert assumed(as_round_robin(played))["cycles"] == ("1", "open")
    assert as_round_robin(played, cycles="2").stage().progress == "7 of 12 games played"


def test_a_round_robin_drops_no_game_behind_a_final_result():
    results = Results.of(*games(TWO_LEVEL), *playoff("D-A 1-0; A-D 1-0", 3))
    report = evaluate(own_rules("round-robin", results), results)
    assert (report.stage().final, report.game_count) == (False, (8, 6, 2))


@pytest.mark.parametrize(("main", "size"), [(SWISS, as_swiss), (TWO_LEVEL, as_round_robin)], ids=["swiss", "all"])
def test_a_scenario_keeps_the_playoff_while_its_players_stay_level(main, size):
    report = size([*games(main), *playoff("A-B =; B-A 1-0", 3)])
    id, last = report.stage().stage.id, games(main)[-1]
    elsewhere = play(report, [SetResult(id, last.white, last.black, last.round, "0-1")]).report.stage()
    assert (elsewhere.rows[0].player, elsewhere.rows[0].decided_by) == ("B", "playoff")
    parted = play(report, [SetResult(id, "A", "B", 3, "1-0")]).report.stage()
    assert (order(parted)[0], points(parted)["A"], points(parted)["B"], parted.final) == ("A", 3, 2, True)


def test_the_playoff_is_shown_and_exported():
    report = as_swiss([*games(SWISS), *playoff("A-B =; B-A 1-0", 3)])
    assert report_data(report)["playoff"] == [{"pairing": "A v B", "summary": "B won 1½–½."}]
    assert report_data(report)["game_count"] == {"read": 14, "counted": 14, "set_aside": 0}
    assert [each.title for each in rounds_of(report.stage()).values()] == ["Round 1", "Round 2", "Round 3", "Playoff"]
    assert "Playoff, A v B: B won 1½–½." in report.stage().breakdown("A").notes
