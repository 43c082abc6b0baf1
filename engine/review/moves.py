"""A game's moves on a board."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import chess
import chess.svg

from ..errors import InputError
from ..facts.movetext import main_line
from ..results import Game

POSITIONS = 960


class Ply(NamedTuple):
    label: str  # "Start", "1. e4", "1… c5"
    fen: str
    move_uci: str


class IllegalMove(ValueError):
    """Its message is the move, numbered."""


def replay(game: Game) -> list[Ply]:
    """The starting position, then the one after each move, as far as the moves are legal."""
    try:
        board = starting_board(game)
    except ValueError:
        return [Ply("Start", chess.Board(None).fen(), "")]
    plies = [Ply("Start", board.fen(), "")]
    try:
        for label in make_moves(board, game.moves or ""):
            plies.append(Ply(label, board.fen(), board.peek().uci()))
    except IllegalMove:
        pass
    return plies


def starting_board(game: Game) -> chess.Board:
    """Raises ValueError if the game's FEN is no position."""
    if not game.fen:
        return chess.Board()
    board = chess.Board(game.fen, chess960=True)
    board.chess960 = board.has_chess960_castling_rights()
    return board


def make_moves(board: chess.Board, moves: str) -> Iterator[str]:
    """Make each move of the main line on the board, and give its label. Raises IllegalMove."""
    for written in main_line(moves):
        label = f"{board.fullmove_number}{'.' if board.turn else '…'} {written}"
        try:
            move = board.parse_san(written)
        except ValueError:
            raise IllegalMove(label) from None
        if not move:  # a pass
            raise IllegalMove(label)
        board.push(move)
        yield label


def board_svg(fen: str, last_move: str = "", size: int = 360, colours: dict[str, str] | None = None) -> str:
    """`colours` has python-chess's keys, such as "square light"."""
    board = chess.Board(fen, chess960=True)
    check = board.king(board.turn) if board.is_check() else None
    moved = chess.Move.from_uci(last_move) if last_move else None
    return str(chess.svg.board(board, lastmove=moved, check=check, size=size, colors=colours or {}))


def chess960_fen(number: int) -> str:
    """The starting position of that standard number. 518 is the usual one."""
    if not 0 <= number < POSITIONS:
        raise InputError(f"Chess960 positions are numbered from 0 to 959, and {number} is not one.")
    return chess.Board.from_chess960_pos(number).fen()


def draw_position(rng: random.Random) -> int:
    """A position's number, each as likely as any other."""
    return rng.randrange(POSITIONS)
