"""The tiebreaks of Puzzle Rush, which read each player's best attempt."""

from collections.abc import Mapping
from fractions import Fraction

from ...results import Rush
from ..rank import Wording
from .base import Tiebreak

RUSH_TIEBREAKS: list[Tiebreak[Mapping[str, Rush]]] = [
    Tiebreak(
        "streak",
        Wording("Streak", "streak", "The most puzzles solved in a row in the best attempt."),
        lambda best, player: best[player].streak,
        whole=True,
    ),
    Tiebreak(
        "top_puzzle",
        Wording("Hardest", "hardest puzzle", "The rating of the hardest puzzle solved in the best attempt."),
        lambda best, player: best[player].top_puzzle,
        whole=True,
    ),
    Tiebreak(
        "average_time",
        Wording("Seconds", "time per puzzle", "Average seconds per puzzle in the best attempt. Faster is better."),
        lambda best, player: None if (seconds := best[player].average_time) is None else Fraction(seconds),
        lowest_first=True,
    ),
]
