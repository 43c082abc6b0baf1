import csv
import io
import json
from pathlib import Path

import pytest

from engine import cli

CLUB = """id = "club"
name = "Club"
unit = "GBP"
[[stages]]
id = "swiss"
format = "swiss"
rounds = 2
tiebreaks = ["buchholz"]
[[prizes]]
stage = "swiss"
places = [30, 10]
"""
#: The winner has 2 and the other two have 1. Of those, the one who lost to the winner in round 2 has more Buchholz.
NIGHT = "round,white,black,result\n1,{0},{1},1-0\n1,{2},{3},1-0\n2,{0},{2},1-0\n2,{1},{3},1-0\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("club.toml").write_text(CLUB)

    def run(line, files):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        return cli.main(["season", *line.split(), *files]), *capsys.readouterr()

    return run


def standings(*names):
    rows = (f"{at},{name},{score}\n" for at, (name, score) in enumerate(zip(names, (2, 1, 1, 0), strict=True), 1))
    return "rank,username,score\n" + "".join(rows)


def players(out):
    keys = ("events", "wins", "podiums", "money", "tiebreak_money")
    return {row["player"]: tuple(row[key] for key in keys) for row in json.loads(out)["players"]}


def pgn(date, *names):
    tags = '[Event "Club blitz"]\n[Date "{}"]\n[Round "{}"]\n[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n1-0\n\n'
    return "".join(tags.format(date, *line.split(",")) for line in NIGHT.format(*names).splitlines()[1:])


WEEKS = {"2024-03-05.csv": standings(*"ABCD"), "2024-03-12.csv": standings(*"BCAD")}


def test_json_is_in_order_of_money(run):
    code, out, err = run("club.toml --format json", WEEKS)
    assert (code, err, json.loads(out)["events"]) == (0, "", 2)
    assert list(players(out).items()) == [
        ("B", (2, 1, 2, "40.00", "5.00")),
        ("A", (2, 1, 2, "30.00", "-5.00")),
        ("C", (2, 0, 2, "10.00", "0.00")),
        ("D", (2, 0, 0, "0.00", "0.00")),
    ]


def test_the_table_and_the_csv(run):
    assert "B            2     1        2          £40           +£5" in run("club.toml", WEEKS)[1]
    first = next(csv.DictReader(io.StringIO(run("club.toml --format csv", WEEKS)[1])))
    assert [first[key] for key in ("player", "money", "tiebreak_money", "unit")] == ["B", "40.00", "5.00", "GBP"]


def test_a_week_given_twice_or_as_games_too_counts_once(run):
    more = {"5 March 2024 (1).csv": standings(*"ABCD"), "2024-03-05.games.csv": NIGHT.format(*"ABCD")}
    assert players(run("club.toml --format json", WEEKS | more)[1]) == players(run("club.toml --format json", WEEKS)[1])


def test_one_file_may_hold_every_week_and_one_list_of_players_serves_all(run):
    rows = (f"{row},{name[:10]}\n" for name, text in WEEKS.items() for row in text.splitlines()[1:])
    files = {"all.csv": "rank,username,score,event\n" + "".join(rows), "people.csv": "player,aliases\nBea,B\n"}
    assert players(run("club.toml --format json", files)[1])["Bea"] == (2, 1, 2, "40.00", "5.00")


@pytest.mark.parametrize("event", ["club.toml", "swiss", "series"])
def test_nights_of_one_name_are_told_apart_by_their_dates(run, event):
    files = {"a.pgn": pgn("2024.03.05", *"ABCD"), "b.pgn": pgn("2024.03.12", *"BACD")}
    data = json.loads(run(f"{event} --format json", files)[1])
    assert [(each["date"], each["first"]) for each in data["weeks"]] == [("2024-03-05", "A"), ("2024-03-12", "B")]


@pytest.mark.parametrize("event", ["club.toml", "swiss", "series"])
def test_a_night_under_way_is_provisional(run, event):
    half = "round,white,black,result\n1,A,B,1-0\n1,C,D,1/2-1/2\n"
    out = run(f"{event} --format json", {"week 1.csv": NIGHT.format(*"BACD"), "week 2.csv": half})[1]
    row = next(each for each in json.loads(out)["players"] if each["player"] == "A")
    assert (row["events"], row["wins"], row["provisional"]["wins"]) == (2, 0, 1)
    assert "week 2 is provisional" in out


def test_arenas_are_ranked_as_arenas(run):
    """Three wins in a row score 2, 3 and 4. Bullet Brawl pays $400 for first place."""
    games = "white,black,result,end_time\nA,B,1-0,12:00:00\nA,B,1-0,13:00:00\nA,B,1-0,13:59:59\n"
    out = run("bullet-brawl --format json", {"2024-03-02.csv": games, "2024-03-09.csv": games})[1]
    assert players(out)["A"] == (2, 2, 2, "800.00", "0.00")


@pytest.mark.parametrize(
    ("line", "files", "said"),
    [
        ("club.toml", {"2024-03-05.csv": "rank,username,score\n1,A,2\n2,B,many\n"}, "2024-03-05.csv, line 3"),
        ("club.toml", WEEKS | {"5 March 2024.csv": standings(*"DCBA")}, "but in"),
        ("club.toml", {"people.csv": "player,title\nA,GM\n"}, "hold no results"),
        ("cct-tour", WEEKS, "is a tour"),
        ("nothing", WEEKS, "neither an event nor a rules file"),
    ],
)
def test_input_that_cannot_be_used_gets_one_message(run, line, files, said):
    code, out, err = run(line, files)
    assert (code, out, err.count("\n")) == (2, "", 1) and said in err
