"""The chances of one game, from the two ratings: Davidson's model, with an advantage for White."""

from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError

WIDEST_LEAD = 3000  # in rating; any more counts as this
_LEADERS_DRAW = 2.3  # times the usual odds


@dataclass(frozen=True)
class GameModel:
    """The defaults are fitted on Titled Tuesday blitz; `python -m tests.forecast.measure` fits them again."""

    #: The lead in rating at which a player wins ten games for each one lost. More makes upsets likelier.
    scale: float = 526
    #: What having White is worth, in rating points.
    white_advantage: float = 35
    #: The share of draws between evenly matched players. It falls as the ratings part.
    draw_rate: float = 0.102

    def __post_init__(self) -> None:
        if not 50 <= self.scale <= 100_000:
            raise InputError("The rating scale must be from 50 to 100,000 points.")
        if not -400 <= self.white_advantage <= 400:
            raise InputError("White's advantage must be from −400 to 400 rating points.")
        if not 0 <= self.draw_rate <= 0.95:
            raise InputError("The share of draws must be from 0 to 95%.")

    def chances(self, white_rating: float | None, black_rating: float | None) -> tuple[float, float, float]:
        """The chances of 1-0, a draw and 0-1. Unless both ratings are known, the players are equal."""
        lead = white_rating - black_rating if white_rating and black_rating else 0
        return self.at_lead(max(-WIDEST_LEAD, min(lead, WIDEST_LEAD)))

    def at_lead(self, lead: Any) -> tuple[Any, Any, Any]:
        """The same by White's lead in rating, for a number or an array of them."""
        white = 10 ** ((lead + self.white_advantage) / (2 * self.scale))
        draw = 2 * self.draw_rate / (1 - self.draw_rate)
        whole = white + draw + 1 / white
        return white / whole, draw / whole, 1 / white / whole

    def among_leaders(self) -> "GameModel":
        """For two who both have four-fifths of the points late in a Swiss. docs/chances.md has the measurement."""
        odds = _LEADERS_DRAW * self.draw_rate / (1 - self.draw_rate)
        return replace(self, draw_rate=min(0.95, odds / (1 + odds)))

    def words(self) -> str:
        white, draw, black = self.chances(None, None)
        return (
            f"Between equal players White wins {white:.0%}, Black wins {black:.0%} and {draw:.0%} are drawn. "
            f"White is worth {self.white_advantage:g} rating points, and a lead of {self.scale:g} brings ten wins for "
            "each loss. Players without a rating are equal to their opponents."
        )


DEFAULT = GameModel()
