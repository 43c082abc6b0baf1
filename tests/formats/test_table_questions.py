"""What a table leaves unsaid is settled by a check, or asked."""

import json
from pathlib import Path

import pytest

from engine.cli import main
from engine.formats.read import read
from tests.formats.readings import clean, games, reading
from tests.formats.test_containers import workbook

FILES = Path(__file__).with_name("clubs")
HEADER = "round,white,black,result\n"


def assumed(text, **options):
    return {each.id: (each.status, each.answer) for each in reading(text, **options).results.assumptions}


def events(*readings):
    facts = [fact for each in readings for fact in each.results.games + each.results.standings]
    return {getattr(fact, "white", None) or fact.player: fact.event for fact in facts}


def test_an_unknown_result_is_one_question_and_its_rows_wait():
    text = (FILES / "club-results.csv").read_text() + "2,Cai,Dee,TBC\n"
    found = reading(text)
    assert [(each.id, each.status) for each in found.results.assumptions] == [
        ("result:w/o-def", "open"),
        ("result:1-bye", "open"),
        ("result:tbc", "open"),
    ]
    assert [problem.line for problem in found.problems] == [3, 4, 5, 6]
    assert found.results.assumptions[0].outcome_of("+/-") == "Ben gets 1 without playing"
    answers = {"result:w/o-def": "+/-", "result:1-bye": "1-0", "result:tbc": "*"}
    assert [game[3] for game in games(text, answers=answers)] == ["1-0", "+/-", "1-0", "*", "*"]


def test_an_answer_that_is_no_result_settles_nothing():
    assert len(reading(HEADER + "1,Ada,Ben,tbc", answers={"result:tbc": "soon"}).problems) == 1


def test_a_bye_under_white_scores_for_the_player():
    assert games(HEADER + "1,BYE,Ada,free", answers={"bye:free": "1-0"}) == [(1, "Ada", "", "1-0")]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "1,Ada,Ben,1-0\n1,Cai,BYE,\n1,Dee,,bye",
        "Round 1\nAda - Ben 1-0\nCai - bye\nDee - bye",
        "No,Name,R1\n1,Ada,2w1\n2,Ben,1b0\n3,Cai,bye\n4,Dee,bye",
    ],
)
def test_two_byes_in_a_round_are_not_both_full_points(text):
    assert assumed(text)["byes"][0] == "open"
    assert [game[3] for game in games(text, answers={"byes": "0.5"})] == ["1-0", "1/2-1/2", "1/2-1/2"]
    assert assumed(text.rpartition("\n")[0]) == {"byes": ("checked", "1")}


def test_a_crosstables_points_say_what_its_byes_score():
    text = "No,Name,R1,Pts\n1,Ada,2w1,1\n2,Ben,1b0,0\n3,Cai,bye,0.5\n4,Dee,bye,1"
    assert ([game[3] for game in games(text)], assumed(text)) == (["1-0", "1/2-1/2", "1-0"], {})


def test_the_numbering_under_which_opponents_name_each_other():
    text = (FILES / "number-and-rk-crosstable.csv").read_text()
    assert assumed(text) == {"opponents:number-rk-rows": ("checked", "number")}
    assert games(text)[:2] == [(1, "ada_ex", "dev_f", "1-0"), (1, "ben_s", "cleo_m", "1-0")]
    by_place = "SNo,Rk,Name,R1\n2,1,Ada,3w1\n1,2,Ben,4w1\n3,3,Cai,1b0\n4,4,Dee,2b0"
    assert games(by_place) == [(1, "Ada", "Cai", "1-0"), (1, "Ben", "Dee", "1-0")]


def test_two_numberings_that_both_fit_are_a_question():
    text = "No,Rk,Name,R1\n1,2,Ada,3w1\n2,1,Ben,4w1\n3,4,Cai,1b0\n4,3,Dee,2b0"
    assert assumed(text) == {"opponents:no-rk-rows": ("open", "no")}
    assert games(text, answers={"opponents:no-rk-rows": "rk"})[0] == (1, "Ada", "Dee", "1-0")


def test_points_that_are_not_the_sum_of_the_games_are_a_question():
    text = "No,Name,R1,R2,Pts\n1,Ada,2w1,2b½,0.5\n2,Ben,1b0,1w½,1"
    (question,) = clean(text).assumptions
    assert (question.id, question.status) == ("points:pts", "open")
    assert question.outcomes == ("Ada is first, on 1½", "Ben is first, on 1")
    results = clean(text, answers={"points:pts": "column"})
    assert (results.games, sorted(row[:3] for row in results.standings)) == ((), [(1, "Ben", 1), (2, "Ada", 0.5)])


def test_points_that_add_up_under_another_scoring():
    results = clean("No,Name,R1,R2,Pts\n1,Ada,2w1,2b½,4\n2,Ben,1b0,1w½,1")
    assert (results.plan.win_points, results.plan.draw_points, results.assumptions) == (3, 1, ())


def test_the_top_of_a_longer_crosstable():
    results = clean("Rk,Name,R1,R2,Pts\n1,Ada,14w1,2b1,2\n2,Ben,15b1,1w0,1")
    assert [(row.player, row.after_round) for row in results.standings] == [("Ada", 2), ("Ben", 2)]
    assert [(each.id, each.status) for each in results.assumptions] == [("excerpt", "open")]


def test_a_mistyped_opponent_is_a_bad_row_and_no_excerpt():
    found = reading("Rk,Name,R1,Pts\n1,Ada,22w1,1\n2,Ben,1b0,0")
    assert ([problem.line for problem in found.problems], found.results.assumptions) == ([2, 3], ())


@pytest.mark.parametrize(("places", "doubted"), [((2, 1), False), ((1, 2), True)])
def test_another_winner_than_the_crosstables_is_a_doubt(places, doubted, tmp_path, capsys):
    """Ada and Ben have 2 points. By Buchholz Cut 1, Ben is first with 3½ to 3."""
    path = tmp_path / "cup.csv"
    path.write_text(
        "No,Name,R1,R2,R3,Pts,Rk\n1,Ada,2w1,3b=,6w=,2,{}\n2,Ben,1b0,5w1,4b1,2,{}\n3,Cai,4w0,1w=,5b=,1,5\n"
        "4,Dee,3b1,6b=,2w0,1.5,3\n5,Eli,6w1,2b0,3w=,1.5,4\n6,Fay,5b0,4w=,1b=,1,6".format(*places)
    )
    assert main(["report", "swiss", str(path), "--rounds", "3", "--format", "json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["standings"][0]["player"], len(report["standings"]), bool(report["doubts"])) == ("Ben", 6, doubted)


def test_two_columns_that_could_be_the_places():
    text = "No,Rk,Name,Pts\n1,2,Ada,3\n2,1,Ben,3\n3,3,Cai,1"
    assert assumed(text, name="a.csv") == assumed(text, name="b.csv") == {"places:rk-no": ("open", "rk")}
    assert [row.rank for row in clean(text, answers={"places:rk-no": "no"}).standings] == [1, 2, 3]


def test_places_that_do_not_follow_the_scores():
    assert assumed("Rank,Name,Pts\n1,Ada,3\n2,Ben,4\n3,Cai,1") == {"places:rank": ("open", "rank")}
    withdrawn_last = "Rank,Name,Pts\n1,Ada,4\n2,Ben,1\n3,Cai,2"
    assert assumed(withdrawn_last) == {}


def test_without_a_header_two_figures_may_be_the_score():
    text = "1\tAda\t5\t4\n2\tBen\t5\t3\n3\tCai\t4\t1"
    assert assumed(text)["score_column:1-2"][0] == "open"
    assert [row.score for row in clean(text, answers={"score_column:1-2": "2"}).standings] == [4, 3, 1]


def test_first_places_that_are_pictures():
    rows = clean("ada\n9\n70\nben\n8\n60\ncai\n8\n55\n4\ndee\n7\n50\n5\neli\n6\n52\n").standings
    assert [row[:3] for row in rows] == [(1, "ada", 9), (2, "ben", 8), (3, "cai", 8), (4, "dee", 7), (5, "eli", 6)]


def test_match_scores_or_games():
    text = "Player 1,Player 2,Result\nAda,Ben,1-0\nCai,Dee,3-1"
    assert (assumed(text), len(clean(text).matches)) == ({"rows:result": ("open", "matches")}, 2)
    assert len(reading(text, answers={"rows:result": "games"}).results.games) == 1


@pytest.mark.parametrize(("cell", "asked"), [("-1", True), ("0.5", True), ("0", False), ("", False)])
def test_a_penalty_is_not_ignored(cell, asked):
    for text in (
        f"white,black,result,Penalty\nAda,Ben,1-0,{cell}",
        f"No,Name,R1,Penalty\n1,Ada,2w1,{cell}\n2,Ben,1b0,",
    ):
        assert assumed(text) == ({"column:penalty": ("open", "ignore")} if asked else {})


def test_a_second_column_of_results_is_not_ignored():
    assert assumed("White,Black,Result,Armageddon\nAda,Ben,½-½,0-1") == {"column:armageddon": ("open", "ignore")}
    assert assumed("White,Black,Result,Result 2\nAda,Ben,1-0,0-1") == {"column:result2": ("open", "ignore")}
    assert assumed("White,Black,Result,Checked\nAda,Ben,1-0,1:0") == {}


def test_a_crosstable_whose_games_cannot_be_read_offers_its_points():
    text = "No,Name,1,2,3,Pts\n1,Ada,X,1.5,2,3.5\n2,Ben,0.5,X,2,2.5\n3,Cai,0,0,X,0"
    assert assumed(text) == {"cells": ("open", "points")}
    assert [row[:3] for row in clean(text).standings] == [(1, "Ada", 3.5), (2, "Ben", 2.5), (3, "Cai", 0)]


def test_teams_that_play_each_other_make_a_team_event():
    header = "Round,White Team,White,Result,Black,Black Team\n1,North,Ada,1-0,Ben,South\n"
    assert clean(header + "1,South,Cai,1-0,Dee,North").plan.system == "teams"
    assert clean(header + "1,East,Cai,1-0,Dee,North").plan.system == ""
    assert clean("Rank,Team,Points\n1,North,6\n2,South,2").plan.system == "teams"
    one_column = "Team,White,Black,Result\nNorth,Ada,Ben,1-0"
    assert assumed(one_column)["column:team"][0] == "open"
    assert clean(one_column, answers={"column:team": "teams"}).plan.system == "teams"


@pytest.mark.parametrize(
    "text",
    [
        "Open - Round 1\nAda - Ben 1-0\nU1400\nRound 1\nCai - Dee 1-0",
        "Section,White,Black,Result\nOpen,Ada,Ben,1-0\nU1400,Cai,Dee,1-0",
        "Open\nWhite,Black,Result\nAda,Ben,1-0\nU1400\nCai,Dee,1-0",
        "Open - Round 1\nWhite,Black,Result\nAda,Ben,1-0\n\nU1400 - Round 1\nWhite,Black,Result\nCai,Dee,1-0",
        "Group,Rank,Name,Pts\nOpen,1,Ada,1\nOpen,2,Ben,0\nU1400,1,Cai,1\nU1400,2,Dee,0",
        "## Open standings\n|Rank|Name|Pts|\n|1|Ada|1|\n|2|Ben|0|\n## U1400 standings\n|Rank|Name|Pts|\n|1|Cai|1|",
        "No,Name,Section,R1\n1,Ada,Open,2w1\n2,Ben,Open,1b0\n1,Cai,U1400,2w1\n2,Dee,U1400,1b0",
        "Open\nNo,Name,R1\n1,Ada,2w1\n2,Ben,1b0\n\nU1400\nNo,Name,R1\n1,Cai,2w1\n2,Dee,1b0",
        "<h3>SwissSys Standings: Open</h3><table><tr><td>#<td>Name<td>Rd 1<tr><td>1<td>Ada<td>W2<tr><td>2<td>Ben<td>L1"
        "</table><h3>SwissSys Standings: U1400</h3><table><tr><td>#<td>Name<td>Rd 1<tr><td>1<td>Cai<td>W2"
        "<tr><td>2<td>Dee<td>L1</table>",
        workbook(
            {
                "Open": [["White", "Black", "Result"], ["Ada", "Ben", "1-0"]],
                "U1400": [["White", "Black", "Result"], ["Cai", "Dee", "1-0"]],
            }
        ),
    ],
    ids=range(10),
)
def test_a_sections_name_is_its_event(text):
    readings = read("cup", text.encode() if isinstance(text, str) else text)
    found = events(*readings)
    assert (found["Ada"], found["Cai"], readings[0].title) == ("Open", "U1400", "cup")
    assert not any(each.problems for each in readings)


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Name,Group,Pts\n1,Ada,U12,3\n2,Ben,U10,2\n3,Cai,U12,1",
        "Monday\nWhite,Black,Result\nAda,Ben,1-0\n\nFriday\nWhite,Black,Result\nCai,Ada,1-0",
        "Cup\nRank,Name,Pts\n1,Ada,3\n2,Ben,2\nPage 2\nRank,Name,Pts\n3,Cai,1",
        "No,Name,Group,R1\n1,Ada,U12,2w1\n2,Ben,U10,1b0\n3,Cai,U10,4w1\nNo,Name,Group,R1\n4,Dee,U12,3b0",
    ],
)
def test_categories_days_and_pages_are_no_sections(text):
    found = reading(text, "cup.csv")
    assert (set(events(found).values()), found.problems) == ({"cup"}, ())


@pytest.mark.parametrize(
    ("dates", "days", "status"),
    [
        (("2024-03-02", "9 March 2024", "16/03/2024"), ["2024-03-02", "2024-03-09", "2024-03-16"], None),
        (("01/03/2024", "08/03/2024", "05/04/2024"), ["2024-03-01", "2024-03-08", "2024-04-05"], "checked"),
        (("03/01/2024", "03/08/2024", "04/05/2024"), ["2024-03-01", "2024-03-08", "2024-04-05"], "checked"),
        (("05/04/2024", "01/03/2024", "02/06/2024"), ["2024-04-05", "2024-03-01", "2024-06-02"], "open"),
    ],
)
def test_the_day_of_each_game(dates, days, status):
    results = clean("date,white,black,result\n{},Ada,Ben,1-0\n{},Ben,Cai,1-0\n{},Cai,Ada,1-0".format(*dates))
    assert [game.day for game in results.games] == days
    assert [each.status for each in results.assumptions] == ([status] if status else [])
