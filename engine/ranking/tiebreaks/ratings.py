"""The tiebreaks that go by ratings."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any, ClassVar

from gacrux.fidetables import ScoreToDp

from ... import words
from ..crosstable import Crosstable
from .base import GameTiebreak, MovedBy, Working

_HEADING = "Their rating"


def _rounded(total: Any, count: int) -> Any:
    """A mean as FIDE rounds it, with halves going up."""
    return (2 * total + count) // (2 * count) if count else 0


def _faced(table: Crosstable, player: str) -> dict[int, Any]:
    """The opponent's rating in each round that was played over the board."""
    lines = table.lines(player).items()
    return {number: table.rating(line.opponent) for number, line in lines if table.over_the_board(line)}


def _score(table: Crosstable, player: str) -> tuple[Any, int]:
    """In half points, and out of how many."""
    halves = [line.halves for line in table.lines(player).values() if table.over_the_board(line)]
    return sum(halves), 2 * len(halves)


def _difference(halves: Any, most: int) -> Any:
    return sum((halves == each) * ScoreToDp[_rounded(100 * each, most)] for each in range(most + 1)) if most else 0


def performance(table: Crosstable, player: str) -> int | None:
    """For anyone whose own opponents are all rated. A forfeit shows nothing, whatever the tiebreaks make of it."""
    lines = [line for line in table.cards[player].values() if line.opponent and not line.forfeit]
    ratings = [table.rating(line.opponent) or 0 for line in lines]
    if not (ratings and all(ratings)):
        return None
    return int(_rounded(sum(ratings), len(lines)) + _difference(sum(line.halves for line in lines), 2 * len(lines)))


def _column(table: Crosstable, player: str, struck: Collection[int], note: str) -> Working:
    ratings = {number: table.rating(line.opponent) for number, line in table.cards[player].items() if line.opponent}
    cells = {number: str(rating) for number, rating in ratings.items() if rating}
    return Working(_HEADING, cells, "", struck, note, minor=True)


class OpponentRating(GameTiebreak):
    """Article 10.1 with Cut 1 (14.1). Only FIDE's editions round it."""

    moved_by = "nobody"

    def show(self, value: Fraction) -> str:
        return words.decimal(value)

    def value(self, table: Crosstable, player: str) -> Any:
        ratings = list(_faced(table, player).values())
        if any(rating is None for rating in ratings):
            return None
        cut = table.counting.per_round  # every game against the lowest
        total, count = sum(ratings) - sum(table.lowest(ratings, cut)), max(1, len(ratings) - cut)
        return _rounded(total, count) * Fraction(1) if table.fide else total * Fraction(1, count)

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        mean, counted = self.value(table, player), _faced(table, player)
        lowest_first = sorted(counted, key=lambda number: (counted[number] or 0, number))
        struck = [] if mean is None else lowest_first[: table.counting.per_round]
        note = f"Without the lowest, the opponents' ratings average {words.decimal(mean or 0)}." if struck else ""
        return _column(table, player, struck, note)


class AverageRating(GameTiebreak):
    """Article 10.1. Like all of article 10, it is dropped where a player is unrated. With no game played, it is 0."""

    moved_by: ClassVar[MovedBy] = "nobody"
    whole = True

    def applies(self, table: Crosstable) -> bool:
        return table.all_rated

    def value(self, table: Crosstable, player: str) -> Any:
        ratings = _faced(table, player).values()
        return _rounded(sum(ratings), len(ratings)) if self.applies(table) else None

    def show(self, value: Fraction) -> str:
        return words.decimal(value) if value else "–"

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        name, faced = words.sentence(self.words.name), _faced(table, player)
        if not self.applies(table):
            return _column(table, player, (), f"{name} is not used, since not every player has a rating.")
        forfeits = [number for number, line in table.cards[player].items() if line.opponent and number not in faced]
        return _column(table, player, forfeits, f"{name} is {self._sum(table, player)}." if faced else "")

    def _sum(self, table: Crosstable, player: str) -> str:
        ratings = _faced(table, player).values()
        return f"{sum(filter(None, ratings))} over {words.count(len(ratings), 'game')}: {self.value(table, player)}"


class Performance(AverageRating):
    """Article 10.2: the average, and the rating regulations' difference for the score in per cent, rounded."""

    moved_by = "player"

    def value(self, table: Crosstable, player: str) -> Any:
        average = super().value(table, player)
        return None if average is None else average + _difference(*_score(table, player))

    def _sum(self, table: Crosstable, player: str) -> str:
        average, value = super().value(table, player), self.value(table, player)
        halves, most = _score(table, player)
        score = f"{words.halves(Fraction(halves, 2))} from {words.count(most // 2, 'game')}"
        change = f"{'less' if value < average else 'plus'} {abs(value - average)}"
        return f"the opponents' average of {average}, {change} for {score}: {value}"


class Rating(GameTiebreak):
    moved_by, whole = "nobody", True

    def value(self, table: Crosstable, player: str) -> int | None:
        return table.rating(player)
