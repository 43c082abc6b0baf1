"""A game as Chess.com's published-data API gives it."""

from ..results import Game
from .pgn import game_of, records
from .values import cells
from .values.cells import BadCell
from .values.json_values import field
from .values.outcomes import result_of_sides, settled
from .values.times import Moments, time_control


def is_api_game(item: object) -> bool:
    return isinstance(item, dict) and (isinstance(item.get("white"), dict) or isinstance(item.get("pgn"), str))


def api_game(item: object, event: str) -> Game:
    """The object's own fields, and its PGN for the rest. `event` is used if it names no tournament."""
    if not isinstance(item, dict):
        raise BadCell("this is not a game")
    record = next(records(field(item, "pgn").replace("\r", "")), None)
    white, black = item.get("white"), item.get("black")
    if not (isinstance(white, dict) and isinstance(black, dict)):  # a daily game in progress has only links to them
        if record is None:
            raise BadCell("the game does not say who played it")
        return game_of(record, Moments(), event)[0]
    names = cells.name(field(white, "username")), cells.name(field(black, "username"))
    if not all(names):
        raise BadCell("the game does not say who played it")
    game = game_of(record, Moments(), event)[0] if record else Game(*names, "*", event=event)
    result = result_of_sides(field(white, "result"), field(black, "result"))
    if "*" not in (result, game.result) and result != game.result:
        raise BadCell(f"the players' results make it {result}, but the PGN says {game.result}")
    start = field(item, "initial_setup")
    return settled(
        game._replace(
            white=names[0],
            black=names[1],
            result=game.result if result == "*" else result,
            white_elo=cells.rating(field(white, "rating")) or game.white_elo,
            black_elo=cells.rating(field(black, "rating")) or game.black_elo,
            start_time=game.start_time or Moments().read(field(item, "start_time")),
            end_time=Moments().read(field(item, "end_time")) or game.end_time,
            time_control=time_control(field(item, "time_control"), True) or game.time_control,
            event=field(item, "tournament").rstrip("/").rpartition("/")[2] or game.event,
            game_id=cells.game_id(field(item, "url")) or game.game_id,
            fen=game.fen or cells.unusual_start(start),
        )
    )
