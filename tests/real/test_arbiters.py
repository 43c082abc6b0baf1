"""Other people's files open as the type that is suggested, and give the points that they publish."""

import csv
import html
import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from engine import evaluate, read_path
from engine.importing.pipeline import import_event


def opened(*paths, event=None):
    readings = [each for path in paths for each in read_path(path)]
    assert not [each.problems for each in readings if each.problems]
    imported = import_event(event or "auto", readings)
    report = evaluate(imported.rules, imported.results)
    assert not [each for each in report.notices() if each.level == "error"]
    return report


def points(report):
    return {row.player: row.points for row in report.stage().rows}


def page_rows(path):
    """The cells of a page's last table, by a reading of its own."""
    table = path.read_text("utf-8").rpartition('class="CRs1"')[2]
    rows = (re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row, re.S) for row in re.split("<tr", table))
    cells = [[" ".join(html.unescape(re.sub("<[^>]*>", "", cell)).split()) for cell in row] for row in rows]
    header, *body = (row for row in cells if len(row) > 5)
    return header, body


def score(cell):
    return float(cell.replace(",", ".").replace("½", ".5") or 0)


@pytest.mark.parametrize(
    ("name", "event"), [("arad2026_a_crosstable", "swiss"), ("ussa2026_roundrobin_crosstable", "round-robin")]
)
def test_a_crosstable(real, name, event):
    header, rows = page_rows(path := real / f"chess-results/{name}.html")
    report = opened(path)
    assert points(report) == {row[header.index("Name")]: score(row[header.index("Pts.")]) for row in rows}
    assert (report.rules.id, report.stage().over) == (event, True)


@pytest.mark.parametrize(
    ("name", "progress"), [("r2", "After round 2 of 9"), ("r6_midround", r"Round 6 of 9, \d+ games in progress")]
)
def test_a_page_of_pairings_gives_the_points_before_its_round_with_its_results(real, name, progress):
    header, rows = page_rows(path := real / f"chess-results/british2026_champ_{name}.html")
    published, at = {}, header.index("Result")
    for row in rows:
        white, black = row[header.index("White")], row[header.index("Black")]
        gains = [*(row[at] or ("1" if black == "bye" else "")).split(" - "), ""]
        gains = [{"+": "1", "-": "0"}.get(each, each) for each in gains]
        published[white] = score(row[at - 1]) + score(gains[0])
        if black not in ("bye", "not paired"):
            published[black] = score(row[at + 1]) + score(gains[1])
    report = opened(path, real / "chess-results/british2026_champ_startingrank.html")
    assert points(report) == published and len(published) == 108
    assert re.fullmatch(progress, report.stage().progress)
    assert report.roster["Adams, Michael"].federation == "ENG"


@pytest.mark.parametrize(
    ("name", "progress"),
    [
        ("javafo-sample2", "After round 4 of 9"),
        ("lichess-2026-bullet", "After round 14 of 15"),
        ("sharly-import", "Final"),
    ],
)
def test_a_trf(real, name, progress):
    """JaVaFo's points hold a half-point bye that is entered for round 5, which has not begun."""
    lines = [line for line in (real / f"trf/{name}.trf").read_text().splitlines() if line.startswith("001")]
    ahead = 0.5 * (name == "javafo-sample2")
    published = {line[14:47].strip(): float(line[80:84]) - ahead * (line[131:139] == "0000 - H") for line in lines}
    report = opened(real / f"trf/{name}.trf")
    assert (points(report), report.stage().progress) == (published, progress)


def test_byes_entered_ahead_move_no_place(real):
    report = opened(real / "trf/javafo-sample2.trf")
    without = replace(report.results, games=tuple(game for game in report.results.games if game.round < 5))
    assert len(without.games) < len(report.results.games)
    assert report.stage().rows == evaluate(report.rules, without).stage().rows


def test_round_robins(real):
    report = opened(real / "round-robins/sinquefield-2025.pgn")
    top = {name.partition(",")[0].split()[0]: score for name, score in points(report).items() if score >= 5.5}
    assert (report.rules.id, top) == ("round-robin", {"So": 5.5, "Praggnanandhaa": 5.5, "Caruana": 5.5})
    report = opened(real / "round-robins/uzchess-2025.pgn")
    lines = (real / "round-robins/uzchess-2025.expected.txt").read_text()
    published = {id: float(score) for id, score in re.findall(r"Player\((\d+),Some\(\d+\)\),([\d.]+)", lines)}
    assert {report.roster[name].fide_id: score for name, score in points(report).items()} == published


def test_a_lichess_swiss_with_its_results(real):
    with (real / "lichess/swiss-luisoners.csv").open(encoding="utf-8") as file:
        published = {row["Username"]: float(row["Points"]) for row in csv.DictReader(file)}
    assert points(opened(real / "lichess/swiss-luisoners.csv", event="swiss")) == published
    report = opened(real / "lichess/swiss-luisoners.pgn", real / "lichess/swiss-luisoners.csv")
    ours = points(report)
    assert report.rules.id == "swiss" and len(ours) >= 719
    assert {
        name: (score, published.get(name)) for name, score in ours.items() if score != published.get(name, score)
    } == {}


def test_lichess_games_and_arena_results(real):
    scored = Counter()
    for game in map(json.loads, (real / "lichess/swiss-games.ndjson").read_text().splitlines()):
        for colour, side in game["players"].items():
            scored[side["user"]["name"]] += 0.5 if "winner" not in game else game["winner"] == colour
    report = opened(real / "lichess/swiss-games.ndjson")
    assert (points(report), report.stage().last_round) == (scored, 11)
    rows = map(json.loads, (real / "lichess/arena-results.ndjson").read_text().splitlines())
    listed = [(row["username"], row["score"]) for row in rows]
    assert list(points(opened(real / "lichess/arena-results.ndjson")).items()) == listed
