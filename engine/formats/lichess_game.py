"""A game as Lichess exports it in JSON."""

from ..results import Game, Player, Result
from .values import cells
from .values.cells import BadCell, show
from .values.json_values import field, object_in
from .values.outcomes import DRAW, settled
from .values.times import Moments

_WINS: dict[str, tuple[Result, Result]] = {"white": ("1-0", "+/-"), "black": ("0-1", "-/+")}
_DRAWS = ("draw", "stalemate", "outoftime", "timeout", "insufficientMaterialClaim", "variantEnd")


def is_lichess_game(item: object) -> bool:
    return isinstance(item, dict) and isinstance(item.get("players"), dict) and "white" in item["players"]


def lichess_game(item: object, event: str) -> tuple[Game | None, list[Player]]:
    """The game, or None if it was called off, and those of its players who have a title."""
    if not is_lichess_game(item):
        raise BadCell("this is not a game")
    assert isinstance(item, dict)
    sides = [object_in(item["players"], colour) for colour in ("white", "black")]
    users = [object_in(side, "user") for side in sides]
    names = [cells.name(field(user, "name")) for user in users]
    if not all(names):
        raise BadCell("the game does not say who played it")
    status, clock, fen = field(item, "status"), object_in(item, "clock"), field(item, "initialFen")
    if status == "aborted":
        return None, []
    result = _result(status, field(item, "winner"))
    game = Game(
        names[0],
        names[1],
        result,
        white_elo=cells.rating(field(sides[0], "rating")),
        black_elo=cells.rating(field(sides[1], "rating")),
        start_time=Moments().read(field(item, "createdAt")),
        end_time=None if result == "*" else Moments().read(field(item, "lastMoveAt")),
        time_control=f"{field(clock, 'initial')}+{field(clock, 'increment')}".removesuffix("+0").strip("+"),
        event=event,
        moves=field(item, "moves") if "moves" in item else None,
        fen=cells.unusual_start(fen),
        game_id=cells.game_id(f"lichess.org/{field(item, 'id')}"),
    )
    titles = (cells.title(field(user, "title")) for user in users)
    return settled(game), [Player(name, title=title) for name, title in zip(names, titles, strict=True) if title]


def _result(status: str, winner: str) -> Result:
    if winner in _WINS:
        return _WINS[winner][status == "noStart"]
    if status in ("created", "started"):
        return "*"
    if status in _DRAWS:
        return DRAW
    if status == "noStart":
        return "-/-"
    raise BadCell(f"the game ended by {show(status)}, and has no winner")
