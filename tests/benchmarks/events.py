"""Seeded events of any size, as results and as files."""

import textwrap
from functools import cache
from random import Random

import chess

from engine.evaluation import evaluate
from engine.formats.write_trf import write_trf
from engine.results import Results
from engine.rules.loader import load_rules
from sample_data.making.event import Event
from sample_data.making.swiss import play_swiss

EVENT = "titled-tuesday"
USUAL, ROUNDS = 800, 11


@cache
def swiss(size=USUAL):
    """A finished Swiss, paired by score, in which everyone plays every round."""
    event = Event(EVENT, midway=False)
    event.strength = {f"Player{number}": round(event.dice.gauss(2550, 200)) for number in range(1, size + 1)}
    games = []
    while len(games) != size // 2 * ROUNDS:
        games = play_swiss(event, list(event.strength), ROUNDS)
    rating = event.strength
    return Results(games=tuple(g._replace(white_elo=rating[g.white], black_elo=rating[g.black]) for g in games))


def last_round_open(results):
    return Results(games=tuple(game._replace(result="*") if game.round == ROUNDS else game for game in results.games))


def trf(results):
    rows = evaluate(load_rules(EVENT), results).stage().rows
    return write_trf("Generated", results.games, (), [(row.player, row.place, row.points) for row in rows])


def pgn(results):
    """As Chess.com gives it, with a clock after every move. The usual event comes to 4 MB."""
    dice = Random(0)
    pool = [_moves(dice) for _ in range(40)]
    return "".join(
        f'[Event "Late-Titled-Tuesday-Blitz-March-05-2024"]\n[Site "Chess.com"]\n[Date "2024.03.05"]\n'
        f'[Round "{game.round}"]\n[White "{game.white}"]\n[Black "{game.black}"]\n[Result "{game.result}"]\n'
        f'[WhiteElo "{game.white_elo}"]\n[BlackElo "{game.black_elo}"]\n[TimeControl "180+1"]\n'
        f'[EndTime "{14 + game.round // 6}:{game.round % 6}{dice.randrange(8)}:{dice.randrange(60):02} PST"]\n'
        f'[Termination "Game over"]\n\n{dice.choice(pool)} {game.result}\n\n'
        for game in results.games
    )


def _moves(dice):
    board, words = chess.Board(), []
    while len(words) < 24 and (legal := list(board.legal_moves)):
        number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
        clock = f"0:02:{59 - 2 * len(words):02}.{dice.randrange(10)}"
        words.append(f"{number} {board.san_and_push(dice.choice(legal))} {{[%clk {clock}]}}")
    return textwrap.fill(" ".join(words), 80, break_on_hyphens=False)
