from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.editing.pairings import next_round
from engine.errors import InputError
from engine.pairing.berger import games_to_come
from engine.results import Entry, Game, Player, Results
from engine.rules.own import own_rules
from tests.scoresheet import games
from tests.stages.reports import ranked

#: FIDE's table for five or six players.
SIX = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


def written(planned):
    rounds = sorted({game.round for game in planned})
    return [" ".join("-".join(game.players) for game in planned if game.round == number) for number in rounds]


def own(*facts):
    results = Results.of(*facts)
    return ranked(own_rules("round-robin", results), results)


def test_six_players_follow_the_table_and_five_leave_out_the_sixth():
    assert written(games_to_come("123456", 1, [])) == SIX
    five = games_to_come("12345", 1, [])
    assert written(five) == [line[4:] for line in SIX] and {game.subround for game in five} == {1, 2}


@pytest.mark.parametrize("size", range(2, 15))
def test_in_two_cycles_each_pair_has_both_colours_and_nobody_one_three_times_running(size):
    names = [f"P{n}" for n in range(size)]
    planned = games_to_come(names, 2, [])
    assert Counter(game.players for game in planned) == Counter(
        p for a, b in combinations(names, 2) for p in ((a, b), (b, a))
    )
    for name in names if size > 4 else ():
        colours = "".join("wb"[game.black == name] for game in planned if name in game.players)
        assert "www" not in colours and "bbb" not in colours


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("size", [5, 6, 9, 10])
def test_two_rounds_in_any_order_show_the_numbers(size, seed):
    dice, names = Random(seed), [f"P{n}" for n in range(size)]
    planned = games_to_come(dice.sample(names, size), 1, [])
    played = [game._replace(result="1-0", subround=None) for game in planned if game.round <= 2]
    dice.shuffle(played)
    assert games_to_come(names, 1, played) == [game for game in planned if game.round > 2]


def test_the_seeds_are_the_numbers_and_one_of_an_odd_field_rests():
    paired = next_round(own(*(Entry(name, seed=seed) for name, seed in zip("EDCBA", (5, 4, 3, 2, 1), strict=True))))
    assert (paired.number, written(paired.games)) == (1, ["B-E C-D"])
    assert [(bye.white, bye.result) for bye in paired.byes] == [("A", "0-1")]


def test_a_postponed_game_is_pointed_out_and_a_withdrawn_players_are_not_played():
    listed = [Player(name) for name in "123456"]
    stage = own(*listed, *games("1-6 1-0, 2-5 =, 3-4 =; 6-4 1-0, 1-2 ="), Entry("6", seed=6, status="withdrawn"))
    paired = next_round(stage)
    assert (paired.number, written(paired.games)) == (3, ["3-1 4-5"])
    assert [notice.text for notice in paired.notices] == ["Still to play from earlier rounds: 5 v 3."]


def test_games_that_follow_no_table_are_not_continued_by_one():
    stage = own(*games("A-B =, C-D =, E-F =, G-H =; A-C =, B-D =, E-G =, F-H ="))
    assert len(stage.to_begin) == 20 and {game.round for game in stage.to_begin} == {None}
    with pytest.raises(InputError, match="follow no Berger table"):
        next_round(stage)


def test_a_game_with_no_round_counts_for_its_pair():
    left = games_to_come("1234", 1, [Game("2", "1", "1-0")])
    assert len(left) == 5 and all(set(game.players) != {"1", "2"} for game in left)
