"""What an imported event is called."""

import pytest

from engine import load_rules
from engine.formats.read import read
from engine.importing.opening import name_for

TUESDAY, CUP = load_rules("titled-tuesday"), load_rules("titled-cup")
GAMES = "round,white,black,result\n1,Ada,Ben,1-0\n"
STANDINGS = "rank,player,score\n1,Ada,9\n2,Ben,8\n"


def pgn(event, date):
    return f'[Event "{event}"]\n[Date "{date}"]\n[Round "1"]\n[White "Ada"]\n[Black "Ben"]\n[Result "1-0"]\n\n1-0\n'


def named(files, rules=TUESDAY):
    return name_for(rules, [each for name, text in files.items() for each in read(name, text.encode())])


@pytest.mark.parametrize(
    ("event", "date", "name"),
    [
        ("Spring Play-In", "2024.03.09", "Spring Play-In, 9 Mar 2024"),
        ("?", "2024.03.09", "Titled Tuesday, 9 Mar 2024"),
        ("Spring Open", "????.??.??", "Spring Open"),
        ("Spring Open", "2024.??.??", "Spring Open"),
        ("Spring Open 2024", "2024.03.09", "Spring Open 2024, 9 Mar"),
        ("March Open", "2024.03.09", "March Open, 2024"),
        ("Mar del Plata Open", "2024.10.09", "Mar del Plata Open, 9 Oct 2024"),
        ("2024 Titled Tuesday January 02 Early", "2024.01.02", "2024 Titled Tuesday January 02 Early"),
        ("Open of 9-11 March 2024", "2024.03.09", "Open of 9-11 March 2024"),
        ("Late-Titled-Tuesday-January-02-2024", "2024.01.03", "Late Titled Tuesday, 2 Jan 2024"),
        ("club-01-02-2024", "2024.02.01", "Club, 1 Feb 2024"),
        ("club-01-02-2024", "2024.01.02", "Club, 2 Jan 2024"),
    ],
)
def test_the_date_of_the_games_is_said_once(event, date, name):
    assert named({"games.pgn": pgn(event, date)}) == name


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("early-titled-tuesday-blitz-april-02-2024-4663138.csv", "Early Titled Tuesday Blitz, 2 Apr 2024"),
        ("club_night_2024-03-09.csv", "Club Night, 9 Mar 2024"),
        ("2024-03-09.csv", "Titled Tuesday, 9 Mar 2024"),
        ("club-night.csv", "Club Night"),
        ("games.csv", "Titled Tuesday"),
        ("club-01-02-2024.csv", "Club-01-02-2024"),
    ],
)
def test_a_files_name_gives_a_date_only_if_it_can_be_read_one_way(file, name):
    assert named({file: GAMES}) == name


def test_the_date_of_a_list_of_players_is_not_the_events():
    assert named({"club-night.csv": GAMES, "ratings-2023-12-01.csv": "player,rating\nAda,2000\n"}) == "Club Night"


@pytest.mark.parametrize(
    ("last", "span"),
    [("2024-01-09", "2–9 Jan 2024"), ("2024-12-31", "2 Jan – 31 Dec 2024"), ("2025-01-07", "2 Jan 2024 – 7 Jan 2025")],
)
def test_a_season_is_named_by_its_span_in_many_files_or_in_one(last, span):
    assert named({"tt-2024-01-02.csv": STANDINGS, f"tt-{last}.csv": STANDINGS}, CUP) == f"Titled Cup, {span}"
    whole = f"event,rank,player,score\ntt-2024-01-02,1,Ada,9\ntt-{last},1,Ada,8\n"
    assert named({"season.csv": whole}, CUP) == f"Titled Cup, {span}"


def test_a_long_title_makes_room_for_the_date():
    name = named({"games.pgn": pgn("Very " * 23 + "Open", "2024.03.09")})
    assert len(name) <= 120 and name.startswith("Very Very") and name.endswith(", 9 Mar 2024")
