from dataclasses import replace
from itertools import permutations

import pytest

from engine.errors import InputError
from engine.evaluation import evaluate
from engine.formats.read import read
from engine.importing.assemble import assemble, place_of
from engine.rules.loader import load_rules

SWISS = "round,white,black,result\n1,A,B,1-0\n1,C,D,0-1\n2,D,A,1-0\n2,B,C,1/2-1/2\n"
MATCH = "white,black,result\nA,B,1-0\nB,A,1-0\nA,B,1-0\n"
STANDINGS = "rank,username,score\n1,A,9\n2,B,8\n"


def files(**texts):
    return [each for name, text in texts.items() for each in read(f"{name.replace('_', '-')}.csv", text.encode())]


def results_of(**texts):
    return [game.result for game in assemble(files(**texts)).games]


def test_the_order_of_files_does_not_matter():
    readings = files(day10="white,black,result\nB,A,0-1\n", day9=MATCH, players="player,title\nA,GM\n")
    joined = {assemble(order) for order in permutations(readings)}
    assert len(joined) == 1
    assert [game.result for game in joined.pop().games] == ["1-0", "1-0", "1-0", "0-1"]


@pytest.mark.parametrize(
    "text", [SWISS, MATCH, STANDINGS, "player,seed\nA,1\n", "player_a,player_b,winner\nA,B,A\nA,B,A\n"]
)
def test_the_same_file_twice_changes_nothing(text):
    assert assemble(files(one=text) * 2) == assemble(files(one=text))


@pytest.mark.parametrize("text", [SWISS, MATCH, STANDINGS])
def test_nor_does_a_copy_under_another_name(text):
    both = assemble(files(one=text, two=text))
    assert replace(both, assumptions=()) == assemble(files(one=text))
    assert [each.status for each in both.assumptions] == (["open"] if text == MATCH else [])


@pytest.mark.parametrize("text", [SWISS, MATCH])
def test_a_later_save_finishes_the_games_of_an_earlier(text):
    early = "\n".join(text.splitlines()[:3]).removesuffix("0-1").removesuffix("1-0") + "*\n"
    assert results_of(a=early, b=text) == results_of(a=text, b=early) == results_of(a=text)


def test_two_tellings_of_a_game_fill_each_other_in():
    rated = "round,white,black,result,white_elo,black_elo\n2,d,a,1-0,2100,2200\n"
    games = assemble(files(a=SWISS, b=rated)).games
    assert len(games) == 4 and (games[2].white, games[2].white_elo) == ("D", 2100)


def test_times_tell_a_repeat_from_a_rematch():
    head = "white,black,result,end_time\n"
    first, second = "A,B,1-0,12:00:05\nA,B,1-0,12:03:10\n", "A,B,1-0,12:03:10\nA,B,1-0,12:07:15\n"
    assert len(results_of(a=head + first, b=head + second)) == 3


def test_a_rematch_in_another_file_is_not_a_repeat():
    assert (
        len(results_of(day1="white,black,result\nC,D,1-0\nA,B,1-0\nB,A,0-1\n", day2="white,black,result\nA,B,1-0\n"))
        == 4
    )


def test_contradicting_files_are_refused_or_the_game_skipped():
    readings = files(a=SWISS, b=SWISS.replace("C,D,0-1", "C,D,1-0"))
    with pytest.raises(InputError, match=r"b\.csv, line 3: C–D is 1-0, but in a\.csv, line 3, C–D is 0-1"):
        assemble(readings)
    skipped = []
    assert [game.white for game in assemble(readings, skipped=skipped).games] == ["A", "D", "B"]
    assert len(skipped) == 1


def test_equal_weeks_of_a_leaderboard_both_count():
    assert len(assemble(files(tt_2024_01_09=STANDINGS, tt_2024_01_16=STANDINGS)).standings) == 4
    rules = load_rules("titled-cup")
    undated = assemble(files(week1=STANDINGS, week2=STANDINGS), rules=rules)
    assert evaluate(rules, undated).stage().rows[0].points == 18


def test_a_pairing_that_two_tournaments_share_by_chance_counts_in_both():
    head = "round,white,black,result\n1,A,B,1-0\n"
    assert len(results_of(week1=head + "1,C,D,1-0\n1,E,F,1-0\n", week2=head + "1,C,E,1-0\n1,D,F,1-0\n")) == 6


def test_a_stage_is_filled_in_only_where_a_row_names_none():
    readings = files(a="stage,round,white,black,result\nqualifier,1,A,B,1-0\n,1,C,D,1-0\n", b=MATCH)
    games = assemble(readings, {"a.csv": "play-in"}).games
    assert [game.stage for game in games] == ["qualifier", "play-in", "", "", ""]
    assert [place_of(readings, game) for game in games[:3]] == ["a.csv, line 2", "a.csv, line 3", "b.csv, line 2"]


def test_the_place_of_a_joined_fact_and_of_a_stranger():
    readings = files(a=SWISS, b="round,white,black,result,white_elo\n2,D,A,1-0,2100\n")
    game = assemble(readings, {"a.csv": "swiss", "b.csv": "swiss"}).games[2]
    assert place_of(readings, game) == "a.csv, line 4"
    assert place_of(readings, game._replace(white="Z")) == ""


def test_games_a_quarter_of_an_hour_apart_are_not_one_game_in_two_zones():
    texts = {f"g{at}": f"white,black,result,end_time,event\nA,B,1-0,12:{at:02}:07,Arena\n" for at in (1, 2, 16, 31)}
    assert len(results_of(**texts)) == 4
