import random
from xml.etree import ElementTree

import pytest

from engine import Game, InputError
from engine.review.moves import board_svg, chess960_fen, draw_position, replay

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def moves_of(text, fen=""):
    return [ply.move_uci for ply in replay(Game("A", "B", "*", moves=text, fen=fen))]


def test_a_game_begins_with_its_starting_position():
    plies = replay(Game("A", "B", "1-0", moves="1. e4 c5"))
    assert [ply.label for ply in plies] == ["Start", "1. e4", "1… c5"]
    assert (plies[0].fen, plies[2].fen.split()[0]) == (START, "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR")


def test_only_the_main_line_is_played():
    text = "1.e4!? {or (d4)} $1 (1. d4 (1. c4) d5) 1...e5 ; Nc3\n2. Nf3 += Nc6 3. Bc4 Bc5 4. 0-0 1/2-1/2"
    assert moves_of(text) == ["", "e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "e1g1"]


@pytest.mark.parametrize("text", ["1. e4 e4 2. d4", "1. e4 -- 2. d4", "1. e4 hello"])
def test_it_stops_at_an_illegal_move(text):
    assert moves_of(text) == ["", "e2e4"]


def test_there_is_always_a_board_to_show():
    assert moves_of(None) == moves_of("e4", "no position") == [""]


def test_chess960_castling():
    assert moves_of("1. O-O", "bnnqrkrb/pppppppp/8/8/8/8/PPPPPPPP/BNNQRKRB w KQkq - 0 1") == ["", "f1g1"]


def test_positions_have_their_standard_numbers():
    assert chess960_fen(518) == START
    assert [chess960_fen(number)[:8] for number in (0, 959)] == ["bbqnnrkr", "rkrnnqbb"]
    with pytest.raises(InputError):
        chess960_fen(960)
    rng = random.Random(1)
    assert {draw_position(rng) for _ in range(20_000)} == set(range(960))


def test_a_board_is_an_svg_of_the_size_asked():
    assert ElementTree.fromstring(board_svg(START, "e2e4", 200)).get("width") == "200"
