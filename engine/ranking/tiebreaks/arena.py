"""The tiebreaks of an arena, which read each player's games in order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..rank import Wording
from .base import Tiebreak
from .games import WINS


class Scored(NamedTuple):
    halves: int
    points: int
    streak: int  # wins in a row after this game


ARENA_TIEBREAKS: list[Tiebreak[Mapping[str, Sequence[Scored]]]] = [
    Tiebreak(
        "longest_streak",
        Wording("Streak", "longest streak", "The most wins in a row."),
        lambda games, player: max((game.streak for game in games[player]), default=0),
        whole=True,
    ),
    Tiebreak("wins", WINS.words, lambda games, player: sum(game.halves == 2 for game in games[player]), whole=True),
    Tiebreak(
        "losses",
        Wording("Losses", "fewer losses", "Games lost. Fewer is better."),
        lambda games, player: sum(game.halves == 0 for game in games[player]),
        lowest_first=True,
        whole=True,
    ),
]
