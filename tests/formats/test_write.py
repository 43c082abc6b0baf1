import csv
import io
from decimal import Decimal

import chess.pgn
import pytest

from engine.formats.values.cells import as_text
from engine.formats.write import write_pgn, write_tables
from engine.results import (
    Award,
    Bid,
    Decision,
    Entry,
    Figure,
    Game,
    MatchScore,
    Pick,
    Player,
    Position,
    Results,
    Rush,
    Standing,
)
from tests.formats.readings import clean, reading

GAMES = (
    Game(
        "=Ada",
        'Novák, "Ján"',
        "1-0",
        1,
        "main",
        2510,
        2380,
        1704211212,
        1704211476,
        "180+1",
        "@w1",
        "",
        "Spring",
        "1. e4",
        day="2024-01-02",
    ),
    Game("Ben", "-Cleo", "-/+", 2, end_time=61_530, time_control="5+1", phase="armageddon", event="Spring", moves=""),
    Game("Ben", "", "+/-", 3, event="Spring", moves=""),
    Game(
        "Ben", "Dev", "*", event="Summer", moves="1. d4 {a,\nb}", fen="8/8/8/8/8/8/k7/7K w - - 0 1", termination="none"
    ),
)
EVERYTHING = Results.of(
    *GAMES,
    Game("Ben", "Dev", "0-1", white_score=40, black_score=40, white_strikes=3, black_strikes=0, time_control="20"),
    Player("=Ada", "Ada Example", "GM", 2510, True, 1990, False, "withdrawn", ("Example,A",), "11", 2500, "Rooks"),
    Player("Ben", title="none", chess960_games=0, real_name=True, agreement=False, platform="web", met=("a", "b")),
    Player("Dev", status="invited"),
    Player("Eve", status="ineligible"),
    Player("Fay"),
    Entry("=Ada", seed=1, byes=2),
    Entry("Ben", status="disqualified"),
    Entry("Fay"),
    Entry("Ben", "main", status="withdrawn", event="Spring"),
    MatchScore("=Ada", "Ben", Decimal("2.5"), Decimal(0), "Ben", "main", "m", True),
    MatchScore("Ben", "Dev"),
    Standing(1, "GM Ben", 9.5, 74.25, "", 2400, 9, 1, 0, "swiss", ""),
    Rush("Ben", 1, 0, 0, 2800, Decimal("3.125"), Decimal(0), "royale"),
    Bid("Ben", "Dev", 510, "black", "main", 2),
    Pick("Ben", "Dev", "main"),
    Position("Ben", "Dev", 0, 0, (0, 959)),
    Award("Best game", "=Ada"),
    Figure("division-2:5-6", Decimal("1.250")),
    Decision("forfeit", "main", "Ben", "Dev", "42", 2),
    Decision("estimate"),
)


def test_tables_read_back_to_the_same_facts():
    back = Results()
    for table, text in write_tables(EVERYTHING).items():
        found = reading(text, f"{table}.csv")
        assert (found.kind, found.problems, found.notices) == (table, (), ())
        back += found.results
    assert back == EVERYTHING


def test_no_name_is_a_formula():
    cells = {
        cell for text in write_tables(EVERYTHING).values() for row in csv.reader(io.StringIO(text)) for cell in row
    }
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"+/-", "-/+", "-"}


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a", "'=a", "'t Hooft"])
def test_the_reader_undoes_as_text(name):
    assert as_text(name)[0] == "'"
    assert clean(f"player,title\n{as_text(name)},GM").players[0].player == name


def test_pgn_reads_back():
    assert clean(write_pgn(GAMES)).games == GAMES


def test_another_program_reads_our_pgn():
    text = io.StringIO(write_pgn(GAMES[:3]))
    read = list(iter(lambda: chess.pgn.read_game(text), None))
    assert [(game.headers["Result"], game.errors) for game in read] == [("1-0", []), ("0-1", []), ("1-0", [])]


def test_what_ties_a_fact_to_its_source_and_its_match_is_read_back():
    game = Game("Ada", "Ben", "1-0", match="@GF", event="Cup", game_id="lichess.org/a1B2c3D4", after_score=True)
    others = Bid("Ada", "Ben", 400, match="@GF"), Position("Ada", "Ben", 1, 5, match="@GF")
    results = Results.of(game, *others, Decision("final", "", "Ada", "Ben", match="@GF"))
    assert sum(map(clean, write_tables(results).values()), Results()) == results
    assert clean(write_pgn([game])).games == (game,)
