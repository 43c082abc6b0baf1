"""Files with no type given, sections, byes, events that are not ranked, and answers that last."""

from pathlib import Path

import pytest

from engine import evaluate, read_results
from engine.formats.read import read_path
from engine.importing.event_type import better_type
from engine.importing.review import review, under_edited_rules
from engine.rules.loader import load_rules, rules_from
from tests.importing.command import doubts, points, questions, report, run
from tests.scoresheet import games

SWISS = "A-E 1-0, F-B 0-1, C-G 1-0, H-D 0-1; D-A 0-1, B-C 1-0, E-H 1-0, G-F 1-0; A-B 1-0, C-E 1-0, D-G =, F-H 1-0"
OTHER_SWISS = SWISS.translate(str.maketrans("ABCDEFGH", "PQRSTUVW"))
ROUND_ROBIN = "A-D 1-0, B-C =; D-C 0-1, A-B 1-0; B-D 1-0, C-A ="
KNOCKOUT = "A-H 1-0, D-E 1-0, B-G 1-0, C-F 1-0; A-D 1-0, B-C 0-1; A-C 0-1"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pgn(sheet, event="Village Cup", teams=None, **tags):
    records = []
    for game in games(sheet):
        given = {"Event": event, "Round": game.round, "White": game.white, "Black": game.black, "Result": game.result}
        if teams:
            given |= {"WhiteTeam": teams[game.white], "BlackTeam": teams[game.black]}
        records.append("".join(f'[{name} "{value}"]\n' for name, value in (given | tags).items()) + "\n*\n\n")
    return "".join(records)


def csv(sheet):
    return "round,white,black,result\n" + "".join(f"{g.round},{g.white},{g.black},{g.result}\n" for g in games(sheet))


def file(text, name="games.pgn"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(
    ("sheet", "event", "winner"),
    [
        (SWISS, "swiss", "A"),
        (ROUND_ROBIN, "round-robin", "A"),
        (KNOCKOUT, "knockout", "C"),
        ("A-B 1-0; B-A 1-0; A-B =; B-A 1-0", "match", "B"),
    ],
)
@pytest.mark.parametrize("write", [pgn, csv])
def test_the_shape_gives_the_type(sheet, event, winner, write):
    data = report("auto", file(write(sheet)))
    assert (data["event"], data["standings"][0]["player"]) == (event, winner)
    assert "event" not in questions(data)


def test_one_round_could_be_anything_so_the_type_is_asked():
    name = file(csv("A-B 1-0, C-D 1-0, E-F 1-0, G-H 1-0"))
    data = report("auto", name)
    assert questions(data)[0] == "event" and not data["final"]
    assert report("auto", name, "--answer", "event=knockout")["event"] == "knockout"


@pytest.mark.parametrize("title", ["Village Grand Prix", "Chess960 night", "BCC Open", "Speed chess evening"])
def test_a_club_event_with_a_word_of_a_bundled_one_is_not_paid_its_prizes(title):
    data = report("auto", file(pgn(SWISS, title)))
    assert (data["event"], data["prizes"]) == ("swiss", [])


def test_an_event_that_is_named_in_full_needs_no_question():
    data = report("auto", file(pgn(SWISS, "Titled Tuesday Blitz", Date="2024.03.05", TimeControl="180+1")))
    assert (data["event"], questions(data)) == ("titled-tuesday", [])


def test_results_of_another_shape_than_the_type_given_are_not_final():
    data = report("swiss", file(pgn(KNOCKOUT)), "--rounds", 3)
    assert "shape" in questions(data) and not data["final"]


def test_the_planned_rounds_come_from_the_tags():
    data = report("swiss", file(pgn(SWISS, EventRounds=5)))
    assert (data["progress"], questions(data)) == ("After round 3 of 5", [])


SECTIONS = {
    "two names in a file": lambda: [file(pgn(SWISS, "Open") + pgn(OTHER_SWISS, "U1400"))],
    "section tags": lambda: [file(pgn(SWISS, Section="Open") + pgn(OTHER_SWISS, Section="U1400"))],
    "two files": lambda: [file(csv(SWISS), "a.csv"), file(csv(OTHER_SWISS), "b.csv")],
    "no names at all": lambda: [file(pgn(SWISS) + pgn(OTHER_SWISS))],
}


@pytest.mark.parametrize("files", SECTIONS.values(), ids=SECTIONS)
def test_two_sections_are_asked_about(files):
    data = report("swiss", *files(), "--rounds", 3)
    assert questions(data) == ["section"] and not data["final"]
    first, second = (answer for answer in data["assumptions"][0]["options"] if answer != "all")
    for answer, players in ((first, "ABCDEFGH"), (second, "PQRSTUVW"), ("all", "ABCDEFGHPQRSTUVW")):
        answered = report("swiss", *files(), "--rounds", 3, "--answer", f"section={answer}")
        assert answered["final"] and "".join(sorted(points(answered))) == players


def test_a_rapid_and_a_blitz_of_the_same_players_are_two_sections():
    blitz = SWISS.translate(str.maketrans("ABCDEFGH", "BCDEFGHA"))
    assert "section" in questions(report("auto", file(pgn(SWISS, "Rapid") + pgn(blitz, "Blitz"))))


ONE_EVENT = {
    "a stray name": lambda: [file(pgn(SWISS).replace("Village Cup", "Cup", 5))],
    "a name for each round": lambda: [
        file("".join(pgn(";" * at + text, f"Day {at}") for at, text in enumerate(SWISS.split(";"))))
    ],
    "a dated file for each round": lambda: [
        file(csv(";" * at + text), f"club 2025-04-0{at + 1}.csv") for at, text in enumerate(SWISS.split(";"))
    ],
}


@pytest.mark.parametrize("files", ONE_EVENT.values(), ids=ONE_EVENT)
def test_one_event_under_several_names_is_quiet(files):
    data = report("auto", *files(), "--rounds", 3)
    assert (data["event"], data["final"], points(data)["A"]) == ("swiss", True, 3)


@pytest.mark.parametrize(
    ("sheet", "asked"),
    [
        ("A-B 1-0, C-BYE *; C-A =, B-BYE *", False),
        ("A-B 1-0, C-BYE *, D-BYE *; C-A =, B-D 1-0", True),
        ("A-B 1-0, C-BYE *; B-A =, C-BYE *", True),
        ("A-B 1-0, BYE-C *, D-BYE 1-0; C-A =, B-D 1-0", True),
    ],
)
def test_a_bye_without_a_score_is_a_full_point_only_where_the_pairing_could_have_given_it(sheet, asked):
    assert ("byes" in questions(report("swiss", file(pgn(sheet)), "--rounds", 2))) == asked


@pytest.mark.parametrize(("answer", "score"), [("0", 0), ("0.5", 1), ("1", 2)])
def test_the_answer_scores_the_byes(answer, score):
    name = file(pgn("A-C 1-0, B-D =, E-BYE *, F-BYE *; D-A =, C-B 0-1, E-BYE *, F-BYE *"))
    assert points(report("swiss", name, "--rounds", 2))["E"] == 0
    data = report("swiss", name, "--rounds", 2, "--answer", f"byes={answer}")
    assert (points(data)["E"], points(data)["A"], questions(data)) == (score, 1.5, [])


TEAM_MATCHES = "A-C 1-0, D-B 1-0, E-G 1-0, H-F =; E-A 0-1, B-F 0-1, G-C =, D-H ="
TEAMS = dict(zip("ABCDEFGH", ["North"] * 2 + ["South"] * 2 + ["East"] * 2 + ["West"] * 2, strict=True))


@pytest.mark.parametrize("event", ["auto", "swiss", "round-robin"])
@pytest.mark.parametrize("tags", [{"teams": TEAMS}, {"EventType": "team-swiss"}])
def test_a_team_event_is_said_to_be_one(event, tags):
    data = report(event, file(pgn(TEAM_MATCHES, **tags)))
    assert "team event, and teams are not ranked" in doubts(data) and not data["final"]


def test_clubs_in_the_team_tags_make_no_team_event():
    clubs = dict(zip("ABCDEFGH", "NNNSSEEW", strict=True))
    assert report("auto", file(pgn(SWISS, teams=clubs)), "--rounds", 3)["final"]


LEAGUES = {
    "two games and a decider": (
        "A-B =, B-A =, B-A 1-0, C-D 1-0, D-C =; A-C 1-0, C-A 0-1, B-D =, D-B =, B-D 1-0;"
        "A-D 1-0, D-A 0-1, B-C =, C-B =, B-C 1-0"
    ),
    "one game and a decider": "A-B =, A-B 0-1, C-D 1-0; A-C 1-0, B-D =, B-D 1-0; A-D 1-0, B-C =, B-C 1-0",
}


@pytest.mark.parametrize("event", ["auto", "round-robin"])
@pytest.mark.parametrize("sheet", LEAGUES.values(), ids=LEAGUES)
def test_a_league_of_matches_is_said_to_be_one(event, sheet):
    text = "".join(
        pgn(game.strip(), Round=f"{number}.{at}")
        for number, played in enumerate(sheet.split(";"), 1)
        for at, game in enumerate(played.split(","), 1)
    )
    data = report(event, file(text))
    assert "league of matches" in doubts(data) and "B won the most matches: 3 of 3" in doubts(data)
    assert sum(points(data).values()) == len(games(sheet)) - 3 and not data["final"]  # each has three deciders
    every_game = report(event, file(text), "--answer", "league=games")
    assert sum(points(every_game).values()) == len(games(sheet)) and every_game["final"]


@pytest.mark.parametrize("event", ["auto", "arena", "bullet-brawl"])
def test_a_lichess_arena_is_not_final_on_another_sites_scoring(event):
    played = ["A-C 1-0", "B-D 1-0", "A-D 1-0", "B-C 1-0", "A-C =", "B-D 0-1"]
    text = "".join(
        pgn(game, "Hourly Arena", Round="-", Site=f"https://lichess.org/aaaaaaa{at}", UTCTime=f"19:0{at}:00")
        for at, game in enumerate(played)
    )
    data = report(event, file(text))
    assert "scoring" in questions(data) and not data["final"]


def test_a_wrong_answer_is_refused_with_the_right_ones():
    name = file(pgn(SWISS, "Open") + pgn(OTHER_SWISS, "U1400"))
    status, _, err = run("report", "swiss", name, "--answer", "section=juniors")
    assert status == 2 and "open, u1400 or all" in err
    assert run("report", "swiss", name, "--answer", "section")[0] == 2
    assert "no such question" in run("report", "swiss", name, "--answer", "colour=red")[2]


def saved(store, id):
    event = store.load(id.strip())
    return rules_from(event.rules), event.results


def test_an_answer_is_saved_and_not_asked_for_again(store):
    first = file(pgn("A-C 1-0, B-D =, E-BYE *, F-BYE *"), "first.pgn")
    second = file(pgn(";D-A =, C-B 0-1, E-BYE *, F-BYE *"), "second.pgn")
    _, id, _ = run("save", "swiss", first, "--rounds", 2, "--answer", "byes=0.5")
    assert run("save", "swiss", second, "--into", id.strip())[0] == 0
    stage = evaluate(*saved(store, id)).stage()
    assert stage.final and stage.row("E").points == 1


def test_a_saved_question_can_be_answered_and_the_answer_changed(store):
    _, id, _ = run("save", "auto", file(pgn(SWISS)))
    rules, results = saved(store, id)
    assert not evaluate(rules, results).stage().final
    assert review(rules, results) == (rules, results)
    longer = review(rules, results, {"rounds": "5"})
    assert evaluate(*longer).stage().progress == "After round 3 of 5"
    assert evaluate(*review(*longer, {"rounds": "3"})).stage().final


def test_a_saved_event_can_be_given_another_type(store):
    _, id, _ = run("save", "auto", file(csv("A-B 1-0, C-D 1-0, E-F 1-0, G-H 1-0")))
    answered = evaluate(*review(*saved(store, id), {"event": "knockout"}))
    assert {row.player for row in answered.stage().rows if row.place == 5} == set("BDFH")


def test_rounds_that_are_set_by_hand_outlast_a_review(store):
    _, id, _ = run("save", "swiss", file(pgn(SWISS)))
    rules, results = saved(store, id)
    edited = rules.model_copy(update={"stages": (rules.stage().model_copy(update={"rounds": 9}),)})
    reviewed = review(edited, under_edited_rules(results, rules, edited))
    assert evaluate(*reviewed).stage().progress == "After round 3 of 9"


def weeks(*days):
    names = [f"Titled Tuesday {day}" for day in days]
    return [file(pgn(SWISS, name), f"{name}.pgn") for name in names]


def test_several_weeks_under_a_weekly_type_are_sent_to_the_season():
    names = weeks("2024-03-05", "2024-03-12")
    assert better_type(load_rules("titled-tuesday"), [read_path(name)[0] for name in names]).event == "titled-cup"
    assert report("auto", *names)["event"] == "titled-cup"
    assert "Give titled-cup" in run("report", "titled-tuesday", *names)[2]


def test_one_week_under_a_leaderboard_is_sent_to_its_own_type():
    assert better_type(load_rules("titled-cup"), read_path(*weeks("2023-11-07"))).event == "titled-tuesday"


@pytest.mark.parametrize(
    ("later", "is_a_version"), [("A-B 0-1, C-D 1-0", True), ("A-B 1-0; A-C =", True), (";A-C =, B-D =", False)]
)
def test_a_file_of_the_same_name_is_a_newer_version_only_if_it_has_some_of_the_same_games(later, is_a_version):
    (first,) = read_path(file(csv("A-B 1-0, C-D 1-0")))
    assert read_path(file(csv(later)))[0].is_a_version_of(first) == is_a_version


def test_a_playoff_under_a_name_of_its_own_is_no_section():
    cycle = "A-B 1-0, C-D 1-0; B-C 1-0, D-A 0-1; C-A 1-0, B-D 1-0"
    text = pgn(cycle, TimeControl="5400") + pgn("A-C 0-1; C-B 1-0; B-A 1-0", "Village Cup TB", TimeControl="300")
    data = report("auto", file(text))
    assert [(row["player"], row["points"]) for row in data["standings"]] == [("C", 2), ("B", 2), ("A", 2), ("D", 0)]
    assert data["final"]


def test_a_program_gets_the_same_questions_about_its_files_and_can_answer_them():
    name, rules = file(pgn(SWISS, "Open") + pgn(OTHER_SWISS, "U1400")), load_rules("titled-tuesday")
    assert "assumption" in [doubt.kind for doubt in evaluate(rules, read_results(name, rules=rules)).doubts()]
    assert read_results(name, rules=rules, answers={"section": "u1400"}).games[0].white == "P"


def test_an_unknown_result_is_refused_with_the_way_to_answer():
    name = file(csv("A-B 1-0, C-D tbc"))
    status, _, err = run("report", "swiss", name)
    assert status == 2 and "line 3" in err and "--answer result:tbc=RESULT" in err
    assert points(report("swiss", name, "--answer", "result:tbc=0-1"))["D"] == 1


def test_later_results_settle_a_type_that_was_in_doubt(store):
    first, *later = KNOCKOUT.split(";")
    _, id, _ = run("save", "auto", file(csv(first), "first.csv"))
    assert run("save", "auto", file(csv(";" + ";".join(later)), "later.csv"), "--into", id.strip())[0] == 0
    after = evaluate(*saved(store, id))
    assert (after.rules.id, after.stage().final, after.stage().rows[0].player) == ("knockout", True, "C")


def test_the_type_can_be_answered_with_a_later_file(store):
    _, id, _ = run("save", "auto", file(csv("A-B 1-0, C-D 1-0"), "first.csv"))
    later = file(csv(";A-C 0-1, B-D 1-0"), "later.csv")
    assert run("save", "auto", later, "--into", id.strip(), "--answer", "event=round-robin")[0] == 0
    assert evaluate(*saved(store, id)).stage().progress == "4 of 6 games played"


def test_a_rapid_and_a_blitz_on_one_schedule_are_two_sections():
    blitz = "D-A 1-0, C-B =; C-D 0-1, B-A 1-0; D-B 1-0, A-C ="
    assert "section" in questions(report("auto", file(pgn(ROUND_ROBIN, "Rapid") + pgn(blitz, "Blitz"))))


def test_a_file_of_nothing_but_bad_rows_is_refused_for_those():
    assert "line 2" in run("report", "auto", file(csv("A-B later")))[2]


def test_games_at_another_time_control_are_no_copies():
    data = report("auto", file(pgn(ROUND_ROBIN, TimeControl="1500+10") + pgn(ROUND_ROBIN, TimeControl="300+2")))
    assert sum(points(data).values()) == 12 and not data["final"]
