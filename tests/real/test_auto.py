"""Professional events, as their PGNs circulate, open with no type given. The leaders are from a plain count."""

import csv
from collections import Counter

import pytest

from tests.conftest import REAL
from tests.importing.command import doubts, points, questions, report

LIST = REAL / "tours/expected.csv"
EVENTS = list(csv.DictReader(LIST.read_text("utf-8").splitlines())) if LIST.exists() else [{"file": "none"}]


def of_kind(*kinds):
    events = [event for event in EVENTS if event.get("kind", kinds[0]) in kinds]
    return pytest.mark.parametrize("event", events, ids=lambda event: event["file"][18:-7])


def words_of(name):
    return Counter(name.replace(",", " ").split())


@of_kind("match", "round-robin", "swiss")
def test_the_leaders_and_their_points(real, event):
    data = report("auto", real / "tours" / event["file"])
    most = max(points(data).values())
    leaders = sorted(player for player, scored in points(data).items() if scored == most)
    assert (data["event"], most) == (event["kind"], float(event["points"]))
    assert leaders == sorted(event["leaders"].split("; "))
    assert not {"event", "section", "shape"} & set(questions(data))


@of_kind("knockout")
def test_the_winner_of_a_knockout(real, event):
    data = report("auto", real / "tours" / event["file"])
    (winner,) = (row["player"] for row in data["standings"] if row["place"] == 1)
    assert data["event"] == "knockout" and event["leaders"] in words_of(winner)


@of_kind("teams", "league of matches")
def test_what_is_not_ranked_is_said_to_be_so(real, event):
    data = report("auto", real / "tours" / event["file"])
    assert {"teams": "team event", "league of matches": "league of matches"}[event["kind"]] in doubts(data)
    assert not data["final"]


@pytest.mark.parametrize("name", ["marshall-amateur", "38th-belgrade", "us-masters", "group-a-open"])
def test_a_file_of_the_top_boards_says_so(real, name):
    (path,) = (real / "tours").glob(f"*{name}*")
    data = report("auto", path)
    assert "top boards" in doubts(data) and not data["final"]


def test_the_two_sides_of_a_bracket_are_one_event(real):
    data = report("auto", real / "brackets/cct-crunchlabs-division-1.pgn")
    assert "section" not in questions(data)
    assert [row["player"] for row in data["standings"][:2]] == ["Vachier Lagrave,M", "Firouzja,Alireza"]


def test_an_arenas_standings_are_no_swiss_of_96_rounds(real):
    data = report("auto", real / "lichess/arena-results.ndjson")
    assert (data["event"], data["standings"][0]["points"]) == ("arena", 96)
