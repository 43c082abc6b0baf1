"""Files as arbiters' programs and other sites write them."""

from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from engine import Game, Player, Results, evaluate, read_path, read_results
from engine.formats.reading import AmbiguousColumns, NotResults
from engine.formats.write import write_pgn, write_tables
from engine.importing.assemble import assemble
from engine.rules.loader import rules_data, rules_from
from engine.rules.own import own_rules
from tests.formats.readings import clean, games, notices, problem_lines, reading
from tests.stages.test_gacrux import ROUNDS, generated

FILES = Path(__file__).with_name("arbiters")


def table(name, **more):
    results = read_results(FILES / name)
    return evaluate(rules_from(rules_data(own_rules("swiss", results)) | more), results)


@pytest.mark.parametrize(
    ("name", "played"),
    [
        ("commented-out.pgn", ["1 Ada 1-0 Ben", "1 Cai 1-0 Dee"]),
        ("unplayed.pgn", ["1 Ada -/+ Ben", "1 Cai 1-0 Dee"]),
        ("turkish.csv", ["1 Yılmaz, Çağrı 1-0 Şahin, Gül", "1 Öztürk, İpek 0-1 Doğan, Ömer"]),
        ("half-to-nil.pgn", ["1 Ada Example 1/2-0 Ben Sample", "1 Cleo Madeup 1-0 Dev Fictive"]),
        ("half-to-nil.trf", ["1 Ada Example 1/2-0 Ben Sample", "1 Dev Fictive 0-1 Cleo Madeup"]),
        ("game-in-progress.trf", ["1 a * b", "1 c 1-0 d"]),
        ("adjourned.trf", ["1 Ada Example * Ben Sample", "1 Dev Fictive 0-1 Cleo Madeup"]),
        ("bye-without-result.pgn", ["1 Ada Example * Ben Sample", "1 Cleo Madeup 1-0 "]),
        ("round-in-page-heading.html", ["1 Example, Ada 1-0 Sample, Ben", "1 Madeup, Cleo 1/2-1/2 Fictive, Dev"]),
        (
            "uscf-two-lines.txt",
            [
                *("1 ADA EXAMPLE 1-0 CLEO MADEUP", "1 DEV FICTIVE 0-1 BEN SAMPLE"),
                *("2 BEN SAMPLE 0-1 ADA EXAMPLE", "2 CLEO MADEUP 1/2-1/2 DEV FICTIVE"),
            ],
        ),
        (
            "vega-crosstable.txt",
            [
                *("1 Example, Ada 1-0 Sample, Ben", "1 Madeup, Cleo 1-0 "),
                *("2 Example, Ada +/- Madeup, Cleo", "2 Sample, Ben 1/2-1/2 "),
            ],
        ),
        ("lichess-games.ndjson", ["None AdaEx 1-0 BenS", "None CleoM 1/2-1/2 DevF"]),
    ],
)
def test_the_games_of_a_file(name, played):
    assert [f"{g.round} {g.white} {g.result} {g.black}" for g in read_results(FILES / name).games] == played


def test_ratings_titles_and_federations_are_kept():
    assert [each.rating for each in read_results(FILES / "uscf-two-lines.txt").players] == [1800, 1700, 1600, 1500]
    for name in ("vega-crosstable.txt", "footer-lines.csv"):
        people = read_results(FILES / name).players[:2]
        assert [(each.title, each.federation, each.rating) for each in people] == [
            ("FM", "NOR", 2310),
            ("", "ESP", 2150),
        ]
    assert len(read_results(FILES / "footer-lines.csv").players) == 2


def test_the_column_that_follows_the_scores_is_the_place():
    report = table("number-and-rk.csv")
    assert [(row.player, report.roster[row.player].name, row.status) for row in report.stage().rows] == [
        ("ada_example", "Ada Example", ""),
        ("ben_sample", "Ben Sample", ""),
        ("cleo_madeup", "Cleo Madeup", ""),
        ("dev_fictive", "Dev Fictive", ""),
    ]


def test_without_such_a_column_the_rows_are_in_their_order():
    rows = clean("Rk,Name,Pts,TB\n3,Ada,9.5,77\n9,Ben,9,74\n1,Cai,9,74\n5,Dee,8,68").standings
    assert [row[:2] for row in rows] == [(1, "Ada"), (2, "Ben"), (2, "Cai"), (4, "Dee")]


@pytest.mark.parametrize("name", ["rating-change.csv", "rating-change-decimals.csv"])
def test_a_change_in_rating_is_no_rating(name):
    prize = {"name": "Under 2000", "stage": "swiss", "places": [50], "category": {"rating_below": 2000}}
    report = table(name, prizes=[prize])
    assert ([report.stage().rating(row.player) for row in report.stage().rows], report.prizes()) == ([2310, 2150], [])


@pytest.mark.parametrize("cells", [("14", "-6"), ("12345678", "23456789"), ("0.5", "1.25")])
def test_a_column_of_ratings_is_believed_only_if_they_look_like_ratings(cells):
    found = reading("Name,Rtg,Elo\nAda,{},2310\nBen,{},2150".format(*cells))
    assert [each.rating for each in found.results.players] == [2310, 2150]
    assert [each.rating for each in clean("Name,Rating\nAda,{}\nBen,{}".format(*cells)).players] == [None, None]


@pytest.mark.parametrize("header", ["No.,Name,Rtg,Sat am,Sat pm", "Seed,Name,Rtg,Game A,Game B"])
def test_players_without_their_games_are_no_success(header):
    with pytest.raises(AmbiguousColumns, match="seems to be a crosstable"):
        reading(f"{header}\n1,Ada,2000,W2,D3\n2,Ben,1900,L1,W4\n3,Cai,1800,W4,D1\n4,Dee,1700,L3,L2")


def test_a_name_under_the_table_is_a_player_and_a_cut_row_is_no_footer():
    assert len(clean("Name,Title,Rating\nAda,GM,2500\nBen,,2400\nCleo de la Madeup").players) == 3
    assert problem_lines("round,white,black,result\n1,Ada,Ben,1-0\n1,Cai,Dee,1-0\n2,Ada Example") == [4]


@pytest.mark.parametrize(
    ("spelt", "result"),
    [
        ("½-0", "1/2-0"),
        ("1/2 - 0", "1/2-0"),
        ("0.5:0", "1/2-0"),
        ("0-½", "0-1/2"),
        ("0 - 1/2", "0-1/2"),
        ("0-0.5", "0-1/2"),
    ],
)
def test_half_to_nil_is_a_result_in_a_table_and_in_a_line(spelt, result):
    assert games(f"Round,White,Black,Result\n1,Ada,Ben,{spelt}") == [(1, "Ada", "Ben", result)]
    assert games(f"Round 1\nAda - Ben {spelt}") == [(1, "Ada", "Ben", result)]


@pytest.mark.parametrize(("result", "points"), [("1/2-0", (Fraction(1, 2), 0)), ("0-1/2", (0, Fraction(1, 2)))])
def test_half_to_nil_scores_and_survives_export(result, points):
    results = Results.of(Game("Ada", "Ben", result, 1, moves="1. e4", event="Spring"))
    stage = evaluate(own_rules("swiss", results), results).stage()
    assert (stage.row("Ada").points, stage.row("Ben").points) == points
    assert clean(write_pgn(results.games)) == clean(write_tables(results)["games"]) == results


def test_a_commented_tag_and_an_empty_board_are_no_games():
    game = '[Event "E"]\n[Round "1"]\n[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n{}\n\n'.format
    text = game("Ada", "Ben", "1-0", '1. e4 ; as in [White "Eve"]\ne5 1-0') + game("?", "?", "*", "*")
    found = reading(text + game("Cai", "Dee", "0-1", "0-1"))
    assert ([each[:3] for each in found.results.games], found.problems) == (
        [("Ada", "Ben", "1-0"), ("Cai", "Dee", "0-1")],
        (),
    )
    assert "no players yet" in notices(found)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "statement.csv",
            "Date,Description,Amount,Balance\n2024-01-02,Coffee,-3.50,96.50\n2024-01-03,Rent,-50.00,46.50",
        ),
        ("statement.csv", "Date,Name,Amount\n02/01/2024,Corner Shop,-3.50\n13/01/2024,Landlord,-50.00"),
        ("konto.csv", "Tag;Zweck;Umsatz\n02.01.2024;Kaffee;-3,50\n03.01.2024;Miete;-1.050,00"),
        ("package.json", '{"name": "thing", "version": "1.0.0", "contributors": [{"name": "Ada"}, {"name": "Ben"}]}'),
        ("package.json", '{"name": "thing", "private": true, "scripts": {"test": "jest"}}'),
        ("notes.txt", "Dear all,\nsee you on Tuesday at 7."),
    ],
)
def test_what_is_not_results_is_told_so_with_what_is_accepted(name, text):
    with pytest.raises(NotResults, match=rf"{name}.* not chess results.* Crosstable reads PGN, FIDE TRF"):
        reading(text, name)


@pytest.mark.parametrize(
    "text",
    [
        "GM Ada (2500) - Ben (2400)\nCai vs Dee",
        "Board\tWhite\tBlack\n1\tAda\tBen\n2\tCai\tDee",
        "1. Ada v Ben\n2. Cai v Dee",
    ],
)
def test_pairings_without_results_are_games_in_progress(text):
    assert games(text) == [(None, "Ada", "Ben", "*"), (None, "Cai", "Dee", "*")]


def test_a_list_of_pairings_gives_the_scores_before_its_round():
    text = "Round 4\nBo.;;White;Pts.;Result;Pts.;;Black\n1;GM;Ada;3;½ - ½;2½;;Ben\n2;;Cai;2½;;2;IM;Dee"
    results = clean(text)
    assert [(row.rank, row.player, row.after_round) for row in results.standings] == [
        (1, "Ada", 3),
        (2, "Ben", 3),
        (2, "Cai", 3),
        (4, "Dee", 3),
    ]
    assert results.players == (Player("Ada", title="GM"), Player("Dee", title="IM"))
    assert [row.points for row in evaluate(own_rules("swiss", results), results).stage().rows] == [3.5, 3, 2.5, 2]


def test_a_page_gives_its_title():
    assert read_path(FILES / "round-in-page-heading.html")[0].title == "Village Open"


def test_the_pairings_of_every_round_with_their_running_scores_rank_as_their_games_do():
    played, scores, pages = generated(3, unplayed=True), Counter(), []
    for number in range(1, ROUNDS + 1):
        own = [game for game in played if game.round == number]
        lines = [
            f"P{g.white};{scores[g.white]};{g.result};{scores[g.black]};{(g.black and f'P{g.black}') or 'bye'}"
            for g in own
        ]
        pages.append(reading("\n".join([f"Round {number}", "White;Pts.;Result;Pts.;Black", *lines]), f"r{number}.csv"))
        scores.update({name: game.halves_of(name) / 2 for game in own for name in game.players if name})
    results = assemble(pages)
    rules = own_rules("swiss", results)
    stage = evaluate(rules, results).stage()
    assert (stage.rows, stage.final) == (evaluate(rules, Results(games=results.games)).stage().rows, True)
    assert len(results.standings) > 100


@pytest.mark.parametrize(
    ("rows", "played"),
    [
        ("1;Ada;2:+;0:D\n2;Ben;1:-;0:", ["Ada +/- Ben", "Ada 1/2-1/2 "]),
        ("1;Ada;+ 2B;= 2N\n2;Ben;- 1N;= 1B", ["Ada 1-0 Ben", "Ben 1/2-1/2 Ada"]),
        (
            "1;Ada;> 2N;EXE\n2;Ben;< 1B;\n3;Cai;- 4N;+ 4B\n4;Dee;+ 3B;- 3N",
            ["Ben -/+ Ada", "Dee 1-0 Cai", "Ada 1-0 ", "Cai 1-0 Dee"],
        ),
        ("1;Ada;**;1 .\n2;Ben;0 .;**", ["Ada 1-0 Ben"]),
    ],
)
def test_more_ways_to_write_a_round(rows, played):
    assert [f"{white} {result} {black}" for _, white, black, result in games(f"No;Name;1;2\n{rows}")] == played


def test_the_dates_of_a_trf_give_its_planned_rounds():
    text = (FILES / "half-to-nil.trf").read_text("utf-8")
    assert clean(f"{text}\n132{' ' * 88}24/05/01  24/05/02  24/05/03\n", "club.trf").plan.rounds == 3
