"""The tiebreaks of a Swiss or a round robin that go by scores and colours, and the list of all that these can use."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate
from operator import mul
from typing import Any

from ... import words
from ..crosstable import Crosstable, Scorecard
from ..rank import Wording
from .base import GameTiebreak, Working
from .encounter import DirectEncounter
from .ratings import AverageRating, OpponentRating, Performance, Rating


@dataclass(frozen=True)
class Buchholz(GameTiebreak):
    """Article 8.1, less the `cut` lowest scores and then the `top` highest (14.1 to 14.3).

    Rounds that were skipped by choice are cut first (16.5). With two games a round, each opponent still counts once.
    """

    cut: int = 0
    top: int = 0
    rises = True

    def value(self, table: Crosstable, player: str) -> Any:
        return self.of(table.scorecard(player), table)

    def of(self, card: Scorecard, table: Crosstable) -> Any:
        return sum(card.opponents) - sum(self._dropped(table, card)) if self.cut else sum(card.opponents)

    def from_totals(self, table: Crosstable) -> Callable[[str], int] | None:
        totals = table.totals
        if self.cut == 1 and not self.top:
            return lambda player: totals[player].faced - (totals[player].lowest or 0)
        return None if self.cut else lambda player: totals[player].faced

    def _dropped(self, table: Crosstable, card: Scorecard) -> Sequence[Any]:
        cut, top = self.cut * table.counting.per_round, self.top * table.counting.per_round
        depth, parts = len(card.opponents) if top else cut, (slice(card.skipped), slice(card.skipped, None))
        queue = [score for part in parts for score in table.lowest(card.opponents[part], depth)]
        highest = table.lowest(queue[cut:], depth)[-top:] if top else ()
        return [*queue[:cut], *highest]

    def unit(self, table: Crosstable) -> int:
        return table.unit * table.counting.per_round

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        card, text = table.scorecard(player), partial(self.text, table)
        scores, dropped = dict(zip(card.rounds, card.opponents, strict=True)), self._dropped(table, card)
        struck: list[int] = []
        for score in dropped:
            struck.append(next(number for number in scores if scores[number] == score and number not in struck))
        per_round = table.counting.per_round
        total, left = text(sum(card.opponents)), self.value(table, player)
        less = words.listing(text(sum(dropped[at : at + per_round])) for at in range(0, len(dropped), per_round))
        note = f"{self.words.name} leaves out {less}, so {total} becomes {text(left)}." if dropped else ""
        cells = {number: text(score * per_round) for number, score in scores.items()}
        return Working("Their score", cells, total, struck, note)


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

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        card = table.scorecard(player)
        cells = {number: self.text(table, term) for number, term in zip(card.rounds, self._terms(card), strict=True)}
        return Working(self.words.column, cells, self.text(table, self.value(table, player)))


class Koya(GameTiebreak):
    """Article 9.2."""

    rises = True

    def value(self, table: Crosstable, player: str) -> Any:
        return sum(points * counts for points, counts in self._terms(table, player).values())

    @staticmethod
    def _terms(table: Crosstable, player: str) -> dict[int, tuple[Any, Any]]:
        """Each game's points, and whether the opponent has half of the most that anyone could have scored."""
        most, uncounted = table.worth[2] * table.most_games, table.counting.uncounted
        lines = ((number, line) for number, line in table.lines(player).items() if line.opponent)
        return {
            number: (table.points(line), 2 * table.score(line.opponent) >= most)
            for number, line in lines
            if line.opponent not in uncounted
        }

    def unit(self, table: Crosstable) -> int:
        return table.unit

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        terms, text = self._terms(table, player), partial(self.text, table)
        half = words.halves(Fraction(table.worth[2] * table.most_games, 2 * table.unit))
        return Working(
            self.words.column,
            {number: text(points) for number, (points, _) in terms.items()},
            text(self.value(table, player)),
            [number for number, (_, counts) in terms.items() if not counts],
            f"Koya counts the points against those who have {half} or more.",
        )


class Progressive(GameTiebreak):
    """Article 7.5. A round robin's games need not be played in the order of their rounds, so it has none."""

    moved_by, rises, swiss_only = "player", True, True

    def value(self, table: Crosstable, player: str) -> Any:
        return sum(self._running(table, player))

    @staticmethod
    def _running(table: Crosstable, player: str) -> Iterator[Any]:
        scored: list[Any] = [0] * max(1, table.rounds)
        for number, line in table.lines(player).items():
            scored[max(0, table.round_of(number) - 1)] += table.points(line)
        return accumulate(scored)

    def unit(self, table: Crosstable) -> int:
        return table.unit

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        running = enumerate(self._running(table, player), 1)
        cells = {number * table.counting.per_round: self.text(table, score) for number, score in running}
        return Working("Score so far", cells, self.text(table, self.value(table, player)))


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


class BlackGames(GameTiebreak):
    """Article 7.3."""

    moved_by, whole = "nobody", True

    def value(self, table: Crosstable, player: str) -> Any:
        return sum(self._colours(table, player).values())

    @staticmethod
    def _colours(table: Crosstable, player: str) -> dict[int, Any]:
        return {number: line.black for number, line in table.lines(player).items() if table.over_the_board(line)}

    def working(self, table: Crosstable, player: str, level: Collection[str] = ()) -> Working:
        rounds = sorted(number for number, black in self._colours(table, player).items() if black)
        return Working(self.words.column, dict.fromkeys(rounds, "1"), str(len(rounds)), minor=True)


BUCHHOLZ = Buchholz(
    "buchholz",
    Wording(
        "Buchholz", "Buchholz", "The scores of all the player's opponents, added up. Higher means tougher opposition."
    ),
    "BH",
)
SONNEBORN_BERGER = SonnebornBerger(
    "sonneborn_berger",
    Wording(
        "S-B",
        "Sonneborn-Berger",
        "The scores of the opponents whom the player beat, plus half the scores of those they drew with.",
    ),
    "SB",
)
WINS = Wins("wins", Wording("Wins", "wins", "Games won, forfeits included."), "WIN")
OPPONENT_RATING = OpponentRating(
    "opponent_rating_cut1",
    Wording(
        "Opp. rating", "opponents' rating", "The opponents' average rating after the event, leaving out the lowest."
    ),
    "ARO/C1",
)
GAME_TIEBREAKS: list[GameTiebreak] = [
    Buchholz(
        "buchholz_cut1",
        Wording("Cut 1", "Buchholz Cut 1", "The scores of the player's opponents, added up, leaving out the lowest."),
        "BH/C1",
        cut=1,
    ),
    BUCHHOLZ,
    SONNEBORN_BERGER,
    DirectEncounter(
        "direct_encounter",
        Wording(
            "Direct", "direct encounter", "Head-to-head: the points that the tied players scored against each other."
        ),
        "DE",
    ),
    WINS,
    BlackWins("black_wins", Wording("Black wins", "wins with Black", "Games won with the black pieces."), "BWG"),
    OPPONENT_RATING,
    Rating("rating", Wording("Rating", "rating", "The player's own rating after the event."), "RTNG"),
    Buchholz(
        "buchholz_cut2",
        Wording(
            "Cut 2", "Buchholz Cut 2", "The scores of the player's opponents, added up, leaving out the two lowest."
        ),
        "BH/C2",
        cut=2,
    ),
    Buchholz(
        "buchholz_median",
        Wording(
            "Median",
            "Median Buchholz",
            "The scores of the player's opponents, added up, leaving out the lowest and the highest.",
        ),
        "BH/M1",
        cut=1,
        top=1,
    ),
    Progressive(
        "progressive",
        Wording(
            "Progressive", "progressive score", "The player's score after each round, added up. Early wins count most."
        ),
        "PS",
    ),
    Koya("koya", Wording("Koya", "Koya", "The points scored against opponents who have 50% or more."), "KS"),
    BlackGames("black_games", Wording("Black games", "games with Black", "Games played with the black pieces."), "BPG"),
    AverageRating(
        "opponent_rating",
        Wording(
            "Avg. opp.", "average rating of opponents", "The opponents' average rating, rounded to a whole number."
        ),
        "ARO",
    ),
    Performance(
        "performance",
        Wording(
            "Perf.",
            "performance",
            "The rating that the player played at, from their score and their opponents' ratings.",
        ),
        "TPR",
    ),
]
