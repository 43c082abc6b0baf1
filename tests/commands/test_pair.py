"""`crosstable pair`, and the plain knockouts."""

import json

import pytest

from tests.commands.test_cli import HEADER, run  # noqa: F401

FIELD = "player,rating\n" + "".join(f"{name},{2000 - 10 * at}\n" for at, name in enumerate("ABCDE"))
SEEDS = "player,seed\n" + "".join(f"{name},{at}\n" for at, name in enumerate("ABCDEF", 1))
SCORES = "player_a,player_b,score_a,score_b\n"


@pytest.fixture
def data(run):  # noqa: F811
    def data(line, **files):
        status, out, err = run(f"{line} --format json", **files)
        assert status == 0, err
        return json.loads(out)

    return data


def boards(paired):
    return [f"{each['board']} {each['white']}-{each['black']}" for each in paired["pairings"]]


def places(report):
    return {row["player"]: row["place"] for row in report["standings"]}


def test_a_swiss_from_a_list_of_players(data):
    paired = data("pair swiss field.csv --rounds 4", field=FIELD)
    assert (paired["round"], boards(paired)) == (1, ["1 A-C", "2 D-B"])
    assert paired["byes"] == [{"player": "E", "points": 1.0}] and paired["notices"] == []


def test_its_csv_is_a_table_of_games_to_fill_in(run, data):  # noqa: F811
    written = run("pair swiss field.csv --format csv", field=FIELD)[1]
    assert written.splitlines() == ["round,board,white,black,result", "1,1,A,C,*", "1,2,D,B,*", "1,,E,,1-0"]
    status, out, err = run("pair swiss field.csv one.csv", one=written)
    assert (status, out) == (2, "") and "Still open: A v C and D v B" in err
    paired = data("pair swiss field.csv one.csv", one=written.replace("*", "1-0"))
    assert paired["round"] == 2 and "Round 2 is not taken as the last" in paired["notices"][-1]["text"]


def test_the_table_has_ratings_and_the_bye(run):  # noqa: F811
    lines = [line.split() for line in run("pair swiss field.csv", field=FIELD)[1].splitlines()]
    assert lines[-3:] == [
        ["1", "A", "2000", "0", "C", "1980", "0"],
        ["2", "D", "1970", "0", "B", "1990", "0"],
        ["E", "1960", "0", "Bye"],
    ]


def test_a_round_robin_goes_by_the_list(data):
    paired = data("pair round-robin field.csv one.csv", field=FIELD, one=HEADER + "1,B,E,1-0\n1,C,D,1-0\n")
    assert (paired["round"], boards(paired)) == (2, ["1 E-C", "2 A-B"])
    assert paired["byes"] == [{"player": "D", "points": 0.0}]


def test_a_knockout_gives_the_matches_that_can_begin(data):
    assert boards(data("pair knockout seeds.csv", seeds=SEEDS)) == ["1 D-E", "2 C-F"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("pair swiss games.csv --rounds 3", "Round 3 was the last that is planned"),
        ("pair arena games.csv", "Arena is not paired round by round"),
        ("pair knockout field.csv", "Nothing shows who meets whom"),
    ],
)
def test_what_cannot_be_paired_says_why(run, line, why):  # noqa: F811
    status, out, err = run(line, field=FIELD)
    assert (status, out) == (2, "") and why in err


def test_a_knockout_takes_scores_of_any_length_and_finds_its_third_place_match(data):
    report = data("report knockout ko.csv", ko=SCORES + "A,D,2,0\nB,C,1.5,2.5\nD,B,3,1\nA,C,10.5,4.5\n")
    assert report["final"] and places(report) == {"A": 1, "C": 2, "D": 3, "B": 4} and report["prizes"] == []
    assert report["doubts"] == []


def test_a_knockouts_games_show_how_long_its_matches_are(data):
    semis = "white,black,result\nA,D,1-0\nD,A,0-1\nB,C,1-0\nC,B,1-0\nB,C,0-1\nC,B,1/2-1/2\n"
    report = data("report knockout ko.csv", ko=semis + "A,C,1-0\n")
    assert not report["final"] and places(report) == {"A": None, "C": None, "D": 3, "B": 3}
    asked = next(each for each in report["assumptions"] if each["id"] == "match_length")
    assert (asked["status"], asked["answer"], asked["options"]) == ("open", "more", ["more", "1"])


def test_a_double_elimination_has_its_reset(data):
    won = "player_a,player_b,winner\nA,D,A\nB,C,B\nC,D,C\nA,B,A\nB,C,B\nA,B,B\n"
    assert not data("report double-elimination de.csv", de=won)["final"]
    report = data("report double-elimination de.csv", de=won + "A,B,B\n")
    assert report["final"] and places(report) == {"B": 1, "A": 2, "C": 3, "D": 4}
