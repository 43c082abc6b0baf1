"""Files that look finished, or look like a plain format, and may not be."""

import pytest

from engine.evaluation import evaluate
from engine.formats.collector import PASTED
from engine.formats.read import read
from engine.importing.pipeline import import_event
from engine.importing.review import review
from engine.results import Game, Results, Standing
from engine.scenarios.changes import SetResult
from engine.scenarios.scenario import play
from tests.importing.command import doubts, points, questions, report
from tests.importing.tournaments import a_round_robin, as_swiss, asked, plain_points
from tests.scoresheet import games

AFTER_THREE = (3, 2.5, 2, 1.5, 1, 1, 1, 0)
TWO_ROUNDS = {"A": 4, "B": 3, "C": 2, "D": 1.5, "E": 1, "F": 0.5}


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / ("event.pgn" if text.startswith("[") else "event.csv")
        path.write_text(text, "utf-8")
        return path

    return write


def table(scores, heading=""):
    rows = (f"{rank},Player {chr(64 + rank)},{score}\n" for rank, score in enumerate(scores, 1))
    return f"{heading}\nRank,Name,Points\n{''.join(rows)}".lstrip()


def pgn(played):
    return "".join(
        f'[Event "{game.event or "Club"}"]\n[Round "{game.round}"]\n[White "{game.white}"]\n[Black "{game.black}"]\n'
        f'[Result "{game.result}"]\n[TimeControl "{game.time_control or "?"}"]\n\n{game.result}\n\n'
        for game in played
    )


def later(played, rounds, **changes):
    return [game._replace(round=game.round + rounds, **changes) for game in played]


def assumption(data, id):
    return next(each for each in data["assumptions"] if each["id"] == id)


@pytest.mark.parametrize("event", ["auto", "swiss"])
def test_standings_alone_are_asked_about(file, event):
    path = file(table(AFTER_THREE))
    data = report(event, path)
    assert (questions(data), data["final"]) == (["table_round", "rounds"], False)
    assert report(event, path, "--answer", "table_round=final")["final"]
    midway = report(event, path, "--answer", "table_round=3")
    assert (questions(midway), assumption(midway, "rounds")["answer"]) == (["rounds"], "4")
    planned = report(event, path, "--answer", "table_round=3", "--rounds", 5)
    assert (planned["progress"], questions(planned)) == ("After round 3 of 5", [])


def test_rounds_settle_a_table_that_fits_the_last(file):
    path = file(table(AFTER_THREE))
    assert report("auto", path, "--rounds", 3)["final"]
    assert questions(report("auto", path, "--rounds", 4)) == ["table_round"]  # 12 points are three rounds of four games


@pytest.mark.parametrize(
    ("heading", "is_final"),
    [
        ("Final standings", True),
        ("Club Open 2025: Final Ranking after 3 Rounds", True),
        ("Endstand", True),
        ("Grand Final standings", False),
        ("Semi-final standings", False),
        ("Standings", False),
    ],
)
def test_a_heading_can_say_final(file, heading, is_final):
    assert report("swiss", file(table(AFTER_THREE, heading)))["final"] == is_final


def test_a_pasted_table_offers_rounds_that_nobody_won_in_full():
    readings = read(PASTED, table([9.5, 9, 9, 8.5, 8.5, 8.5]).encode())
    imported = import_event("swiss", readings)
    made = {each.id: each for each in imported.results.assumptions}
    assert made["table_round"].label_of("11") == "After round 11, more to come"
    assert "11" in made["rounds"].options
    assert not evaluate(*review(imported.rules, imported.results)).stage().final
    assert evaluate(*review(imported.rules, imported.results, {"table_round": "final"})).stage().final


@pytest.mark.parametrize(("slow", "fast", "first_round"), [(1, 2, 5), (1, 1, 5), (2, 1, 10), (2, 2, 10)])
def test_cycles_at_two_time_controls_are_asked_about(file, slow, fast, first_round):
    played = later(a_round_robin(6, slow, 1), 0, time_control="1500+10")
    played += later(a_round_robin(6, fast, 2), first_round, time_control="300+2")
    path = file(pgn(played))
    assert questions(report("auto", path)) == ["time_controls"]
    data = report("auto", path, "--answer", "time_controls=same")
    assert (points(data), data["final"]) == (plain_points(played), True)


@pytest.mark.parametrize(("side", "cycles"), [(3, 1), (4, 1), (5, 1), (4, 2)])
def test_a_scheveningen_is_a_team_event(file, side, cycles):
    played = []
    for number in range(side * cycles):
        for board in range(side):
            home, away = f"Home{board}", f"Away{(board + number) % side}"
            pairing = (home, away, "1-0") if (number + number // side) % 2 else (away, home, "0-1")
            played.append(Game(*pairing, number + 1))
    path = file(pgn(played))
    data = report("auto", path)
    assert questions(data) == ["teams"]
    assert "team event" in doubts(data) and f"Home0's side has {len(played)}" in doubts(data)
    answered = report("auto", path, "--answer", "teams=players")
    assert (points(answered), answered["final"]) == (plain_points(played), True)


@pytest.mark.parametrize("event", ["auto", "round-robin"])
def test_half_of_a_double_round_robin_can_be_given_its_length(file, event):
    path = file(pgn(a_round_robin(8, 2, 3)[:28]))
    data = report(event, path)
    assert (data["final"], assumption(data, "cycles")["status"]) == (True, "checked")
    for answer in (["--rounds", 14], ["--answer", "cycles=2"]):
        longer = report(event, path, *answer)
        assert (longer["progress"], questions(longer)) == ("28 of 56 games played", [])
    assert report(event, path, "--rounds", 7)["final"]
    assert questions(report("round-robin", path, "--rounds", 9)) == ["cycles"]


@pytest.mark.parametrize("deciders_first", [False, True])
def test_armageddons_add_no_points(file, deciders_first):
    classical = a_round_robin(6, 2, 4)
    drawn = (game for game in classical if game.result == "1/2-1/2")
    deciders = [game._replace(result="0-1", event="Club Armageddon") for game in drawn]
    path = file(pgn(deciders + classical if deciders_first else classical + deciders))
    assert questions(report("auto", path)) == ["league"]
    data = report("auto", path, "--answer", "league=first")
    assert (points(data), data["final"]) == (plain_points(classical), True)


def test_a_scenario_keeps_the_deciders_aside():
    played = games("A-B =, A-B 0-1, C-D 1-0; A-C 1-0, B-D =, B-D 1-0; A-D 1-0, B-C =, B-C 1-0")
    imported = import_event("auto", read("league.pgn", pgn(played).encode()), {"league": "first"})
    real = evaluate(imported.rules, imported.results)
    assert real.game_count == (9, 6, 3)
    assert evaluate(*review(imported.rules, imported.results)).game_count == (9, 6, 3)
    changed = play(real, [SetResult("round-robin", "B", "C", 3, "1-0")]).report.stage()
    assert {row.player: row.points for row in changed.rows} == {"A": 2.5, "B": 2, "C": 1, "D": 0.5}


@pytest.mark.parametrize(
    "knockout",
    [
        "A-D 0-1, D-A =, B-C 1-0, C-B =; D-B 1-0, B-D =",
        "A-D 0-1, B-C 1-0; D-B 1-0",
        "A-D =, D-A 1-0, B-C =, C-B 0-1; D-B =, B-D 0-1",
        "A-D 0-1, D-A =, B-C 1-0, C-B =; D-B 1-0, B-D =, A-C 1-0, C-A =",
    ],
)
def test_a_knockout_after_a_round_robin_is_said_to_be_one(file, knockout):
    letters = {f"P{number:02}": letter for number, letter in enumerate("ABCDEF")}
    group = [
        Game(letters[game.white], letters[game.black], "1-0" if game.white < game.black else "0-1", game.round)
        for game in a_round_robin(6, 1, 0)
    ]
    data = report("auto", file(pgn(group + later(games(knockout), 5))))
    assert (data["event"], questions(data), data["final"]) == ("round-robin", ["knockout"], False)
    assert "D wins it" in doubts(data)
    assert points(data) == {"A": 5, "B": 4, "C": 3, "D": 2, "E": 1, "F": 0}


def test_a_table_of_two_games_a_round_holds_two_points_a_round():
    rows = [Standing(rank, name, score, after_round=2) for rank, (name, score) in enumerate(TWO_ROUNDS.items(), 1)]
    answers = {"games_per_round": "2", "rounds": "3"}
    before = as_swiss(Results.of(*rows), **answers).stage()
    assert (before.progress, before.only_the_top) == ("After round 2 of 3", False)
    assert not [notice for notice in before.notices if notice.level == "error"]
    last_round = later(games("A-B 1-0, B-A =, C-D 1-0, D-C 0-1, E-F =, F-E ="), 2)
    assert not as_swiss(Results.of(*rows, *last_round[::2]), **answers).stage().over
    after = as_swiss(Results.of(*rows, *last_round), **answers)
    assert (after.stage().over, after.stage().rows[0].points, asked(after)) == (True, 5.5, [])
