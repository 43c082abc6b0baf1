"""What results leave unsaid of a Swiss or a round robin: its shape, its rounds, and games that stray or are missing."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from engine.editing.pairings import next_round
from engine.errors import InputError
from engine.exports.trf import as_trf
from engine.forecast.bounds.outlook import outlook
from engine.results import Game, Plan, Results
from engine.rules.loader import load_rules
from tests.importing.tournaments import (
    RESULTS,
    a_round_robin,
    a_swiss,
    as_round_robin,
    as_swiss,
    asked,
    assumed,
    formats_of,
    plain_points,
)
from tests.scoresheet import games
from tests.stages.reports import order, points, values

SEEDS = range(4)
TWO_A_ROUND = "A-C 1-0, C-A 0-1, B-D 1-0, D-B =; A-B 0-1, B-A 1-0, C-D 1-0, D-C 1-0"


def a_knockout(players, length, seed):
    dice, alive, played = Random(seed), [f"P{number}" for number in range(players)], []
    for number in range(1, players.bit_length()):
        winners = []
        for pair in zip(alive[::2], alive[1::2], strict=True):
            match = []
            while len(match) < length or len(set(plain_points(match).values())) == 1:
                match.append(Game(*(pair[::-1] if len(match) % 2 else pair), dice.choice(RESULTS), number))
            winners.append(max(pair, key=plain_points(match).get))
            played += match
        alive = winners
    return played


def an_arena(players, seed):
    dice, free_at, played = Random(seed), {f"P{number}": 0 for number in range(players)}, []
    while min(free_at.values()) < 3600:
        pair = sorted(free_at, key=lambda name: (free_at[name], dice.random()))[:3:2]
        start = max(map(free_at.get, pair)) + 5
        free_at.update(dict.fromkeys(pair, start + dice.randint(60, 360)))
        played.append(Game(*pair, dice.choice(RESULTS), start_time=start, end_time=free_at[pair[0]]))
    return played


@pytest.mark.parametrize("seed", SEEDS)
def test_each_format_fits_its_own_shape_and_no_other(seed):
    swiss, cycle = a_swiss(20, 6, seed), a_round_robin(9 + seed, 1 + seed % 2, seed)
    assert formats_of(swiss) == formats_of(swiss[:37]) == {"swiss"}
    assert formats_of(cycle) == formats_of(cycle[1:]) == {"round-robin"}
    assert formats_of([game for game in cycle if game.round < 3 or "P00" not in game.players]) == {"round-robin"}
    assert "round-robin" in formats_of(cycle[:17])
    for other in (a_knockout(16, 1, seed), a_knockout(8, 2, seed), a_knockout(2, 6, seed), an_arena(12, seed)):
        assert formats_of(other) == set()


def test_a_league_of_matches_is_neither():
    played = []
    for number, (one, other) in enumerate(combinations("ABCD", 2), 1):
        played += [Game(one, other, "1/2-1/2", number), Game(other, one, "1/2-1/2" if one == "B" else "1-0", number)]
        played += [Game(one, other, "1-0", number)] if one == "B" else []
    assert formats_of(played) == set()
    assert not as_round_robin(played).stage().final


def test_the_rounds_planned_are_asked_for_unless_something_says():
    played = a_swiss(12, 3, 1)
    [question] = as_swiss(played).results.assumptions
    assert (question.id, question.status, question.options) == ("rounds", "open", ("3", "4", "5", "6", "7"))
    assert as_swiss(played, rounds="3").stage().final
    assert as_swiss(played, rounds="99").stage().progress == "After round 3 of 99"
    planned = as_swiss([*played, Plan(rounds=5)])
    assert (planned.stage().progress, assumed(planned)) == ("After round 3 of 5", {})
    assert assumed(as_swiss([*played, Plan(state="finished")])) == {"rounds": ("3", "checked")}
    assert assumed(as_swiss(a_round_robin(4, 1, 0))) == {"rounds": ("3", "checked")}


@pytest.mark.parametrize("answer", ["0", "100", "five", "", "-1", "²"])
def test_a_number_of_rounds_that_cannot_be(answer):
    with pytest.raises(InputError, match="Give 1 to 99"):
        as_swiss(a_swiss(8, 2, 0), rounds=answer)


def test_an_answer_can_be_changed_on_saved_results():
    played = [game for at, game in enumerate(a_swiss(12, 4, 2)) if at != 8]
    saved = as_swiss(played, rounds="4", missing_games="no")
    assert saved.stage().final
    for answers in ({}, {"rounds": "6"}, {"rounds": "4", "missing_games": "yes"}):
        again, fresh = as_swiss(saved.results, **answers), as_swiss(played, **answers)
        assert (assumed(again), again.stage().progress) == (assumed(fresh), fresh.stage().progress)
        assert not again.stage().final


SLIPS = {
    "another round": lambda game: [game._replace(round=game.round % 5 + 1)],
    "the round after the last": lambda game: [game._replace(round=6)],
    "a far round": lambda game: [game._replace(round=44)],
    "no round": lambda game: [game._replace(round=None)],
    "twice": lambda game: [game, game._replace()],
    "again in another round": lambda game: [game, game._replace(round=game.round % 5 + 1)],
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_stray_game_changes_nothing(slip, seed):
    for played, size, answers in (
        (a_swiss(14, 5, seed), as_swiss, {"rounds": "5"}),
        (a_round_robin(6, 1, seed), as_round_robin, {}),
    ):
        scores = plain_points(played)
        at = next(at for at in range(3 * seed, len(played)) if len(set(map(scores.get, played[at].players))) == 2)
        report = size([*played[:at], *SLIPS[slip](played[at]), *played[at + 1 :]], **answers)
        assert (points(report.stage()), report.stage().final) == (scores, True)
        assert order(report.stage()) == order(size(played, **answers).stage())


def test_a_last_round_with_the_number_of_the_one_before():
    played = a_swiss(14, 5, 0)
    stage = as_swiss([game._replace(round=min(game.round, 4)) for game in played], rounds="5").stage()
    assert (points(stage), stage.final) == (plain_points(played), True)


def test_a_game_that_no_round_has_room_for_is_a_question():
    played = a_swiss(14, 5, 0)
    met = {frozenset(game.players) for game in played}
    extra = Game(*next(pair for pair in combinations(plain_points(played), 2) if frozenset(pair) not in met), "1-0", 2)
    assert asked(as_swiss([*played, extra], rounds="5")) == ["stray_games"]
    counted = as_swiss([*played, extra], rounds="5", stray_games="count")
    dropped = as_swiss([*played, extra], rounds="5", stray_games="drop")
    assert (points(counted.stage()), counted.game_count) == (plain_points([*played, extra]), (36, 36, 0))
    assert (points(dropped.stage()), dropped.game_count) == (plain_points(played), (36, 35, 1))


@pytest.mark.parametrize(
    "day_of",
    [lambda game, at: 7 * game.round, lambda game, at: (game.round + 1) // 2, lambda game, at: 7 * game.round + at % 2],
    ids=["one round a date", "two rounds a date", "two dates a round"],
)
def test_rounds_come_from_dates(day_of):
    played = a_swiss(10, 4, 3)
    dated = [game._replace(round=None, day=f"2025-03-{day_of(game, at):02}") for at, game in enumerate(played)]
    report = as_swiss(dated, rounds="4")
    assert {(game.players, game.round) for game in report.stage().table.games} == {(g.players, g.round) for g in played}
    assert (report.stage().final, assumed(report)["round_numbers"]) == (True, ("dates", "checked"))


@pytest.mark.parametrize("lost", [0, 9, 23], ids=["first round", "second round", "last round"])
def test_one_game_missing_from_a_full_field_is_a_question(lost):
    played = [game for at, game in enumerate(a_swiss(12, 4, 5)) if at != lost]
    assert asked(as_swiss(played, rounds="4")) == ["missing_games"]
    assert as_swiss(played, rounds="4", missing_games="no").stage().final


@pytest.mark.parametrize("boards", [5, 10, 16])
def test_the_top_boards_alone_say_so(boards):
    played = [game for at, game in enumerate(a_swiss(40, 7, 0)) if at % 20 < boards]
    report = as_swiss(played, rounds="7")
    assert (formats_of(played), asked(report)) == ({"swiss"}, ["missing_games"])
    assert ["top boards" in doubt.what for doubt in report.doubts()] == [True]


def test_a_part_of_the_last_round_is_a_question_under_bundled_rules():
    report = as_swiss(a_swiss(60, 11, 0)[:-12], load_rules("titled-tuesday"))
    assert (asked(report), any(prize.settled for prize in report.prizes())) == (["missing_games"], False)


def test_two_games_a_round():
    report = as_swiss(games(TWO_A_ROUND), rounds="2")
    stage = report.stage()
    assert (points(stage), stage.final) == ({"B": 3.5, "A": 2, "D": 1.5, "C": 1}, True)
    assert values(stage, "buchholz") == {"A": 1 + 3.5, "B": 1.5 + 2, "C": 2 + 1.5, "D": 3.5 + 1}
    assert values(stage, "buchholz_cut1") == {"A": 3.5, "B": 2, "C": 2, "D": 3.5}
    assert values(stage, "sonneborn_berger") == {"A": 2 * 1, "B": 1.5 * 1.5 + 2 * 2, "C": 1.5, "D": 0.5 * 3.5 + 1}
    assert values(stage, "progressive") == {"A": 2 + 2, "B": 1.5 + 3.5, "C": 0 + 1, "D": 0.5 + 1.5}
    assert points(stage.after(1)) == {"A": 2, "B": Fraction(3, 2), "D": Fraction(1, 2), "C": 0}
    assert [row[:2] for row in stage.breakdown("B").rows] == [["1.1", "D"], ["1.2", "D"], ["2.1", "A"], ["2.2", "A"]]


def test_two_games_a_round_with_a_bye_and_games_to_come():
    first = "A-B 1-0, B-A =, C-D 0-1, D-C 1-0, E bye"
    stage = as_swiss(games(f"{first}; D-E 1-0, A-C =, B bye"), rounds="2").stage()
    assert (points(stage)["E"], points(stage)["D"], stage.over) == (2, 3, False)
    live = as_swiss(games(f"{first}; D-E 1-0, E-D *, A-C =, C-A =, B bye"), rounds="2").stage()
    assert live.progress == "Round 2 of 2, 1 game in progress"
    assert live.breakdown("D").rows[-1][:4] == ["2.2", "E", "Black", "In progress"]


def test_what_cannot_serve_two_games_a_round_says_so():
    report = as_swiss(games(TWO_A_ROUND), rounds="3")
    with pytest.raises(InputError, match="two games a round"):
        next_round(report.stage())
    with pytest.raises(InputError, match="one game a round"):
        as_trf(report, "swiss", "Cup")
    assert "two games a round" in outlook(report).note


def test_a_second_cycle_that_has_begun_is_checked():
    played = a_round_robin(6, 2, 0)[:19]
    report = as_round_robin(played)
    assert (report.stage().progress, assumed(report)) == ("19 of 30 games played", {"cycles": ("2", "checked")})
    assert assumed(as_round_robin(a_round_robin(6, 2, 0))) == {"cycles": ("2", "checked")}
    assert as_round_robin(played[:15], cycles="4").stage().progress == "15 of 60 games played"


def test_games_of_no_stage_are_set_aside():
    played = Results.of(*a_swiss(8, 2, 0))
    stray = replace(played, games=(*played.games, Game("A", "B", "1-0", 1, "elsewhere")))
    assert as_swiss(stray, load_rules("titled-tuesday")).game_count == (9, 8, 1)
