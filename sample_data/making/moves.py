"""Legal moves for invented games, so that they can be replayed. The chess is a beginner's."""

from random import Random

import chess

from engine.results import Game, Position

from .event import Event

_WORTH = (0, 1, 3, 3, 5, 9, 0)


def add_moves(event: Event, stage: str) -> None:
    """Give the stage's games moves, from positions drawn here if it is Chess960."""
    report, dice = event.report(stage), event.dice
    written: dict[Game, Game] = {}
    for match in report.matches:
        drawn: dict[int, int] = {}
        for at, played in enumerate(match.games):
            board = chess.Board()
            if report.stage.variant == "chess960":
                pair = at // 2 + 1 if played.regulation else 0
                if pair not in drawn:
                    offered = tuple(dice.sample(range(960), 2)) if pair else ()
                    drawn[pair] = dice.choice(offered or tuple(drawn.values()))
                    event.facts.append(Position(*match.names, pair, drawn[pair], offered * match.rules.fan_vote, stage))
                board = chess.Board.from_chess960_pos(drawn[pair])
            game = played.game._replace(event=f"Sample {event.rules.name}", fen=board.fen() if board.chess960 else "")
            written[played.game] = _with_moves(dice, game, board)
    event.facts = [written.get(fact, fact) if isinstance(fact, Game) else fact for fact in event.facts]


def _with_moves(dice: Random, game: Game, start: chess.Board) -> Game:
    loser = {"1-0": chess.BLACK, "0-1": chess.WHITE}.get(game.result)
    length = 2 * dice.randrange(32, 42) + (loser == chess.BLACK)
    board = start.copy()
    while len(board.move_stack) < length:
        careless = board.turn == loser and len(board.move_stack) > length - 14
        moves = sorted(board.legal_moves, key=chess.Move.uci)
        board.push(max(moves, key=lambda move: dice.random() + (0 if careless else _appeal(board, move))))
        if board.is_game_over() or board.is_repetition():
            board = start.copy()
    how = "Game drawn by agreement" if loser is None else f"{game[loser == chess.WHITE]} won by resignation"
    return game._replace(moves=start.variation_san(board.move_stack), termination=how)


def _appeal(board: chess.Board, move: chess.Move) -> float:
    """Take what is loose, keep out of attack, castle, and head for the centre."""
    if board.is_castling(move):
        return 2
    piece = board.piece_type_at(move.from_square) or 0
    safer = board.is_attacked_by(not board.turn, move.from_square) - board.is_attacked_by(
        not board.turn, move.to_square
    )
    inward = _off_centre(move.from_square) - _off_centre(move.to_square)
    taken = _WORTH[board.piece_type_at(move.to_square) or 0]
    return taken + _WORTH[piece] * min(safer, 0.7) + (-1 if piece == chess.KING else inward / max(3, _WORTH[piece]))


def _off_centre(square: int) -> float:
    return max(abs(chess.square_file(square) - 3.5), abs(chess.square_rank(square) - 3.5))
