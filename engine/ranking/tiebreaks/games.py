"""The tiebreaks of a Swiss or a round robin. Articles are those of FIDE's tie-break regulations, Handbook C.07.

Each is defined over a Crosstable. For bounds and odds that table supposes how the open games end, and its scores and
half points may then be arrays with an entry for each simulation. So use arithmetic on them, never `if`.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate
from operator import mul
from typing import Any, ClassVar, Literal, NamedTuple

from ... import words
from ..crosstable import Crosstable, Scorecard
from ..rank import Step, Wording


class Working(NamedTuple):
    """A tiebreak's column on a player's card."""

    heading: str
    cells: dict[int, str]  # by round
    total: str = ""
    struck: Collection[int] = ()  # the rounds that it leaves out
    note: str = ""
    minor: bool = False  # a narrow screen may leave it out


@dataclass(frozen=True)
class GameTiebreak:
    id: str
    words: Wording
    fide_code: str = ""  # as a TRF lists it

    #: Whose open games can move it. If anyone's can, its values must be whole numbers of 1/`unit`.
    moved_by: ClassVar[Literal["nobody", "player", "opponents"]] = "opponents"
    #: Whether a better result or a higher score can never lower it. Bounds are then tighter.
    rises: ClassVar[bool] = False
    whole: ClassVar[bool] = False  # a count or a rating, which has no fraction

    def value(self, table: Crosstable, player: str) -> Any:
        """More is better, and None is unknown."""
        raise NotImplementedError

    def from_totals(self, table: Crosstable) -> Callable[[str], int] | None:
        """A quicker way to `value`, if the table's totals hold it."""
        return None

    def unit(self, table: Crosstable) -> int:
        """The value that stands for one."""
        return 1

    def working(self, table: Crosstable, player: str) -> Working | None:
        return None

    def steps(self, table: Crosstable) -> list[Step]:
        quick = self.from_totals(table) if table.at_face_value else None
        return [Step(self.id, self.words, quick or partial(self.value, table), unit=self.unit(table), whole=self.whole)]

    def text(self, table: Crosstable, value: int | Fraction) -> str:
        return words.decimal(Fraction(value, self.unit(table)))


@dataclass(frozen=True)
class Buchholz(GameTiebreak):
    """Article 8.1, less the `cut` lowest scores (14.1, 14.2). Rounds that were skipped by choice go first (16.5)."""

    cut: int = 0
    rises = True

    def value(self, table: Crosstable, player: str) -> Any:
        return self.of(table.scorecard(player), table)

    def of(self, card: Scorecard, table: Crosstable) -> Any:
        return sum(card.opponents) - sum(self._dropped(table, card)) if self.cut else sum(card.opponents)

    def from_totals(self, table: Crosstable) -> Callable[[str], int] | None:
        totals = table.totals
        if self.cut == 1:
            return lambda player: totals[player].faced - (totals[player].lowest or 0)
        return None if self.cut else lambda player: totals[player].faced

    def _dropped(self, table: Crosstable, card: Scorecard) -> Sequence[Any]:
        if not card.skipped:
            return table.lowest(card.opponents, self.cut)
        first = table.lowest(card.opponents[: card.skipped], self.cut)
        return [*first, *table.lowest(card.opponents[card.skipped :], self.cut - len(first))]

    def unit(self, table: Crosstable) -> int:
        return table.unit

    def working(self, table: Crosstable, player: str) -> Working:
        card, text = table.scorecard(player), partial(self.text, table)
        scores, dropped = dict(zip(card.rounds, card.opponents, strict=True)), self._dropped(table, card)
        struck: list[int] = []
        for score in dropped:
            struck.append(next(number for number in scores if scores[number] == score and number not in struck))
        total, less, left = text(sum(card.opponents)), words.listing(map(text, dropped)), self.value(table, player)
        note = f"{self.words.name} is {total} less the struck {less}, which makes {text(left)}." if dropped else ""
        return Working("Their score", {number: text(score) for number, score in scores.items()}, total, struck, note)


class SonnebornBerger(GameTiebreak):
    """Article 9.1."""

    rises = True

    def value(self, table: Crosstable, player: str) -> Any:
        return sum(self._terms(table.scorecard(player)))

    @staticmethod
    def _terms(card: Scorecard) -> Iterator[Any]:
        return map(mul, card.opponents, card.halves)

    def from_totals(self, table: Crosstable) -> Callable[[str], int]:
        return lambda player: table.totals[player].weighted

    def unit(self, table: Crosstable) -> int:
        return 2 * table.unit

    def working(self, table: Crosstable, player: str) -> Working:
        card = table.scorecard(player)
        cells = {number: self.text(table, term) for number, term in zip(card.rounds, self._terms(card), strict=True)}
        return Working(self.words.column, cells, self.text(table, self.value(table, player)))


class DirectEncounter(GameTiebreak):
    """Article 6. A player's value depends on who is level with them.

    Only under FIDE's editions does it part those who have not all met (6.3), and start again for those left level.
    """

    moved_by = "player"

    def among(self, table: Crosstable, player: str, level: Callable[[str], Any], size: Any) -> tuple[Any, Any]:
        """What the player scored against the rest of a tie of this size, and how many of them they did not meet."""
        lines = [line for line in table.lines(player).values() if table.played(line)]
        met = sum(map(level, {line.opponent for line in lines}))
        return sum(level(line.opponent) * table.points(line) for line in lines), size - 1 - met

    def steps(self, table: Crosstable) -> list[Step]:
        def among(level: Sequence[str]) -> list[int] | None:
            tied, found = set(level), []
            for player in level:
                found.append(self.among(table, player, tied.__contains__, len(level)))
                if found[-1][1] and not table.fide:
                    return None
            return (
                _clear_of_the_rest(found, table.worth[2]) if any(unmet for _, unmet in found) else [s for s, _ in found]
            )

        two_only = table.counting.encounter_of_two_only and not table.fide
        return [
            Step(
                self.id,
                self.words,
                among=among,
                unit=table.unit,
                two_only=two_only,
                again=table.fide,
                show=words.halves,
            )
        ]


def _clear_of_the_rest(found: Sequence[tuple[int, int]], win: int) -> list[int] | None:
    """From the top down, the score of each player whom no unplayed game could catch (6.3).

    The rest stay level, on the most that any of them could reach.
    """
    rest = sorted(found, key=lambda each: each[0])
    most = list(accumulate((score + unmet * win for score, unmet in rest), max))
    while len(rest) > 1 and rest[-1][0] > most[len(rest) - 2]:
        rest.pop()
    if len(rest) == len(found):
        return None
    return [max(score, most[len(rest) - 1]) for score, _ in found]


class Wins(GameTiebreak):
    """Article 7.1."""

    moved_by, rises, whole = "player", True, True

    def value(self, table: Crosstable, player: str) -> Any:
        card = table.scorecard(player)
        return card.wins + card.full_byes if table.counting.bye_is_a_win else card.wins

    def from_totals(self, table: Crosstable) -> Callable[[str], int]:
        totals, byes = table.totals, table.counting.bye_is_a_win
        return lambda player: totals[player].wins + (totals[player].full_byes if byes else 0)


class BlackWins(GameTiebreak):
    """Article 7.4."""

    moved_by, rises, whole = "player", True, True

    def value(self, table: Crosstable, player: str) -> Any:
        return table.scorecard(player).black_wins

    def from_totals(self, table: Crosstable) -> Callable[[str], int]:
        return lambda player: table.totals[player].black_wins


class OpponentRating(GameTiebreak):
    """Article 10.1 with Cut 1 (14.1), but not rounded."""

    moved_by = "nobody"

    def value(self, table: Crosstable, player: str) -> Fraction | None:
        ratings = [table.rating(line.opponent) for line in table.cards[player].values() if table.played(line)]
        known = sorted(filter(None, ratings))
        return Fraction(sum(known[1:]), max(1, len(known) - 1)) if len(known) == len(ratings) else None

    def working(self, table: Crosstable, player: str) -> Working:
        lines, mean = table.cards[player], self.value(table, player)
        ratings = {number: table.rating(line.opponent) for number, line in lines.items() if line.opponent}
        counted = sorted((rating or 0, number) for number, rating in ratings.items() if table.played(lines[number]))
        struck = [] if mean is None else [number for _, number in counted[:1]]
        note = f"Without the lowest, the opponents' ratings average {words.decimal(mean or 0)}." if struck else ""
        cells = {number: str(rating) for number, rating in ratings.items() if rating}
        return Working("Their rating", cells, "", struck, note, minor=True)


class Rating(GameTiebreak):
    moved_by, whole = "nobody", True

    def value(self, table: Crosstable, player: str) -> int | None:
        return table.rating(player)


BUCHHOLZ = Buchholz("buchholz", Wording("Buchholz", "Buchholz", "All the opponents' scores added up."), "BH")
SONNEBORN_BERGER = SonnebornBerger(
    "sonneborn_berger",
    Wording(
        "S-B", "Sonneborn-Berger", "The whole score of each opponent beaten, and half that of each one held to a draw."
    ),
    "SB",
)
WINS = Wins("wins", Wording("Wins", "wins", "Games won, forfeits included."), "WIN")
OPPONENT_RATING = OpponentRating(
    "opponent_rating_cut1",
    Wording("Opp. rating", "opponents' rating", "The opponents' mean rating after the event, without the lowest."),
    "ARO/C1",
)
GAME_TIEBREAKS: list[GameTiebreak] = [
    Buchholz(
        "buchholz_cut1",
        Wording("Cut 1", "Cut 1", "The opponents' scores added up, without the lowest."),
        "BH/C1",
        cut=1,
    ),
    BUCHHOLZ,
    SONNEBORN_BERGER,
    DirectEncounter(
        "direct_encounter",
        Wording("Direct", "direct encounter", "What the level players scored against each other."),
        "DE",
    ),
    WINS,
    BlackWins("black_wins", Wording("With Black", "wins with Black", "Games won with the black pieces."), "BWG"),
    OPPONENT_RATING,
    Rating("rating", Wording("Rating", "rating", "The player's own rating after the event."), "RTNG"),
]
