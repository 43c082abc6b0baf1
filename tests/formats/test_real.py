import csv
import json
from collections import Counter

from engine.formats.read import read_path
from engine.formats.write import write_tables
from engine.formats.write_trf import write_trf
from engine.results import HALVES
from tests.formats.readings import clean

NOVEMBER = "titled-tuesday-2023/late-titled-tuesday-blitz-november-07-2023"


def results(path):
    (found,) = read_path(path)
    assert found.problems == ()
    return found.results


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def points(games):
    totals = Counter()
    for game in games:
        for player, halves in zip(game[:2], HALVES[game.result], strict=True):
            totals[player] += halves / 2
    return totals


def test_every_table_reads_whole(real):
    for kind in ("games", "players", "matches"):
        for path in real.glob(f"*/*.{kind}.csv"):
            assert len(getattr(results(path), kind)) == len(rows(path)), path.name


def test_every_published_standings_reads_whole(real):
    for path in real.glob("titled-tuesday-*/*.json"):
        published = json.loads(path.read_bytes())
        expected = [(row["rank"], row["username"], row["score"], row["tie_break"]) for row in published]
        assert [row[:4] for row in results(path).standings] == expected, path.name


def test_the_sites_pgn_has_the_games_of_the_table(real):
    downloaded, table = results(real / f"{NOVEMBER}.pgn").games, results(real / f"{NOVEMBER}.games.csv").games
    assert [game[:7] for game in downloaded] == [game[:7] for game in table]


def test_a_bracket_keeps_games_that_look_alike(real):
    assert len(results(real / "brackets/cct-crunchlabs-division-1.pgn").games) == 47


def test_a_pgn_of_tags_only(real):
    read = results(real / "over-the-board/womens-world-rapid-2024.pgn")
    assert len(read.games) == 605
    scored = points(read.games)
    expected = rows(real / "over-the-board/womens-world-rapid-2024.expected.csv")
    assert {player.fide_id: scored[player.player] for player in read.players} == {
        row["fide_id"]: float(row["points"]) for row in expected
    }


def test_the_fide_exercise_gives_its_literal_values(real):
    games = results(real / "over-the-board/fide-exercise.trf").games
    scored = points(games)
    for row in rows(real / "over-the-board/fide-exercise.expected.csv"):
        name = f"Player {row['player']}"
        met = [
            (scored[game[1 - side]], HALVES[game.result][side] / 2)
            for game in games
            for side in (0, 1)
            if game.black and game[side] == name
        ]
        assert scored[name] == float(row["points"])
        assert sum(theirs for theirs, _ in met) == float(row["literal_bh"])
        assert sum(theirs * ours for theirs, ours in met) == float(row["literal_sb"])


def test_the_fide_exercise_is_written_as_it_was_read(real):
    path = real / "over-the-board/fide-exercise.trf"
    read = results(path)
    scored = points(read.games)
    standings = [(player.player, place, scored[player.player]) for place, player in enumerate(read.players, 1)]
    written = write_trf("Exercise", read.games, read.players, standings)

    def cards(text):
        return [(line[:52], line[80:].rstrip()) for line in text.splitlines() if line.startswith("001")]

    assert cards(written) == cards(path.read_text())


def test_recorded_replies(real):
    given = json.loads((real / "pubapi/games.json").read_bytes())["games"]
    games = results(real / "pubapi/games.json").games
    assert [(game.white, game.end_time, game.result == "1-0") for game in games] == [
        (game["white"]["username"], game["end_time"], game["white"]["result"] == "win") for game in given
    ]
    assert games[0].event == "early-titled-tuesday-blitz-january-02-2024-4490237"
    assert len(results(real / "pubapi/tournament.json").players) == 25


def test_a_real_event_survives_export(real):
    given = results(real / f"{NOVEMBER}.pgn") + results(real / f"{NOVEMBER}.players.csv")
    tables = write_tables(given)
    assert clean(tables["games"]) + clean(tables["players"]) == given
