"""The scores that follow from the players' cards, and how each round counts in tiebreaks.

Scores are integers in units of 1/`unit`. Articles are those of FIDE's tie-break regulations, Handbook C.07.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm
from typing import Any, Literal, NamedTuple

from ..facts.roster import Roster
from ..results import Game
from .cards import ABSENT, Cards, Line
from .totals import game_by_game

Edition = Literal["literal", "fide-2024", "fide-2026"]


class Counting(NamedTuple):
    """What the rules say about scoring and tiebreaks."""

    worth: tuple[Decimal, Decimal, Decimal]  # of a loss, a draw and a win
    bye: Decimal
    edition: Edition  # how unplayed rounds count
    bye_is_a_win: bool
    encounter_of_two_only: bool
    uncounted: Collection[str]  # games against these players are left out of tiebreaks
    all_play_all: bool = False
    per_round: int = 1  # the games that a pair plays in a round


@dataclass(slots=True)
class Scorecard:
    """What the tiebreaks read of a player. The three lists have an entry for each round that counts as a game."""

    opponents: list[Any]  # their scores
    halves: list[Any]  # the player's half points against them
    rounds: list[int]
    skipped: int = 0  # FIDE: how many of them, listed first, are rounds that the player chose not to play
    wins: Any = 0  # without byes
    black_wins: Any = 0
    full_byes: int = 0


class Crosstable:
    def __init__(
        self, counting: Counting, roster: Roster, games: Sequence[Game], byes: Mapping[str, int], others: Iterable[str]
    ) -> None:
        self.counting, self.games, self._roster, self._byes = counting, games, roster, byes
        self.unit = lcm(2, *(Fraction(each).denominator for each in (*counting.worth, counting.bye)))
        self.worth = [int(each * self.unit) for each in counting.worth]  # by half points
        self.bye = int(counting.bye * self.unit)
        self._bye_worth = (0, self.worth[1], self.bye)  # by half points
        self.cards = cards = Cards(games, byes, others, counting.per_round)
        self.open, self.last_round = cards.open, cards.last_round  # which counts the lines of a card
        self.rounds = self.round_of(self.last_round)
        self.totals = game_by_game(cards, self.worth, self._bye_worth)
        self.scores = {player: totals.score for player, totals in self.totals.items()}
        self.fide = counting.edition != "literal"
        self._dummies = self.fide and not counting.all_play_all  # whether article 16 applies
        #: Whether tiebreaks may be read from `totals`.
        self.at_face_value = not (self.fide or counting.uncounted or counting.per_round > 1)
        self.score: Callable[[str], Any] = self.scores.__getitem__
        self.lines: Callable[[str], Mapping[int, Line]] = cards.__getitem__
        #: So many of the lowest of some scores.
        self.lowest: Callable[[Sequence[Any], int], Sequence[Any]] = lambda scores, count: sorted(scores)[:count]
        self._ratings: dict[str, int | None] = {}
        self._adjustments: dict[str, int] = {}
        self._waiting = cards.waiting

    def games_on_cards(self) -> list[Game]:
        """The games between two players that have a line on their cards, finished or not."""
        return [*self.open, *chain.from_iterable(self.cards.finished.values())]

    @cached_property
    def games_by_round(self) -> Counter[int]:
        """Without byes."""
        games: Counter[int] = Counter()
        for line in range(1, self.last_round + 1):
            games[self.round_of(line)] += self.cards.games_on(line)
        return games

    def round_of(self, line: int) -> int:
        """The round that a line of the cards belongs to."""
        return -(-line // self.counting.per_round)

    def label_of(self, line: int) -> str:
        """Such as "3", or "2.1" for the first of two games in round 2."""
        if line < 1:
            return "?"
        return str(line) if self.counting.per_round == 1 else f"{self.round_of(line)}.{2 - line % 2}"

    def with_draws(self, more: Iterable[Game]) -> Crosstable:
        """The table if every game in progress were drawn, and these as well."""
        games = (*self.games, *more)
        drawn = [game._replace(result="1/2-1/2") if game.result == "*" and game.black else game for game in games]
        return Crosstable(self.counting, self._roster, drawn, self._byes, self.cards)

    def supposing(self, score: Callable[[str], Any], lines: Callable[[str], Mapping[int, Line]]) -> Crosstable:
        """The same pairings, with these scores and these half points on the cards."""
        table = copy(self)
        table.score, table.lines, table.at_face_value = score, lines, False
        return table

    def supposing_card(
        self,
        lines: Mapping[int, Line],
        scores: Mapping[str, Any],
        ratings: Mapping[str, Any],
        adjustments: Mapping[str, Any],
    ) -> Crosstable:
        """The same rules and rounds, for one player with this card. The rest tell of them and of their opponents."""
        whole = self.most_games, self.common_meetings, self.all_rated
        table = self.supposing(scores.__getitem__, lambda name: lines)
        table.most_games, table.common_meetings, table.all_rated = whole
        table._ratings, table._adjustments = dict(ratings), dict(adjustments)
        return table

    def points(self, line: Line) -> Any:
        if not line.opponent:
            return self._bye_worth[line.halves]
        return self.scored(line.halves)

    def scored(self, halves: Any) -> Any:
        """The score for a game's half points. This is `worth[halves]`, in a form that suits arrays too."""
        loss, draw, win = self.worth
        return loss + halves * (draw - loss) + halves // 2 * (win - 2 * draw + loss)

    def played(self, line: Line) -> bool:
        """Whether the round counts as a game against that opponent. In a round robin, a forfeit does (15.2)."""
        if not line.opponent or line.opponent in self.counting.uncounted:
            return False
        return not (self._dummies and line.forfeit)

    def over_the_board(self, line: Line) -> bool:
        """Whether it also counts for colours and ratings."""
        return self.played(line) and not (self.fide and line.forfeit)

    @cached_property
    def most_games(self) -> int:
        """That one player can have had so far."""
        return max(map(len, self.cards.values()), default=0) if self.counting.all_play_all else self.last_round

    @cached_property
    def common_meetings(self) -> int:
        """Where direct encounter takes means, a multiple of the number of games between any two players."""
        games = (game for games in self.cards.finished.values() for game in games) if self.fide else ()
        return lcm(*range(1, max(Counter(frozenset(game.players) for game in games).values(), default=0) + 1))

    @cached_property
    def all_rated(self) -> bool:
        return all(map(self.rating, self.cards))

    def scorecard(self, player: str) -> Scorecard:
        """In a Swiss under FIDE's editions, an unplayed round counts as a game against a dummy (16.4)."""
        lines, card = self.lines(player), Scorecard([], [], [])
        if self._dummies:
            numbers = sorted({*range(1, self.last_round + 1), *lines} - self._waiting.get(player, {}).keys())
            lines = {number: lines.get(number, ABSENT) for number in numbers}
        for number, line in lines.items():
            won, at = line.halves // 2, len(card.rounds)
            if line.opponent:
                card.wins += won
            else:
                card.full_byes += won
            if self.played(line):
                score = self._adjusted(line.opponent) if self._dummies else self.score(line.opponent)
                if not (self.fide and line.forfeit):
                    card.black_wins += won * line.black
            elif self._dummies and line.opponent not in self.counting.uncounted:
                score = self._dummy(player, line.opponent)
                if not won:
                    at, card.skipped = card.skipped, card.skipped + 1
            else:
                continue
            card.rounds.insert(at, number)
            card.opponents.insert(at, score)
            card.halves.insert(at, line.halves)
        return card

    def _dummy(self, player: str, opponent: str) -> Any:
        """The player's own score. Since 2026 it is at most the absent opponent's, or else a draw in every round."""
        if self.counting.edition != "fide-2026":
            return self.score(player)
        cap = self._adjusted(opponent) if opponent else self.worth[1] * self.last_round
        return self.lowest([self.score(player), cap], 1)[0]

    def _adjusted(self, player: str) -> Any:
        return self.score(player) + self.adjustment(player)

    def adjustment(self, player: str) -> int:
        """What opponents add to a score: byes and absences after the last round played count as draws (16.3)."""
        if player not in self._adjustments:
            card, more = self.cards[player], 0
            for number in range(0 if player in self._waiting else self.last_round, 0, -1):
                line = card.get(number, ABSENT)
                if line.halves == 2 or (line.opponent and not line.forfeit):
                    break
                if not line.opponent:
                    more += self.worth[1] - self.points(line)
            self._adjustments[player] = more
        return self._adjustments[player]

    def rating(self, player: str) -> int | None:
        """The players table's rating, else the one in the player's last game."""
        if player not in self._ratings:
            games = (line.game for _, line in sorted(self.cards.get(player, {}).items(), reverse=True))
            tags = (game.rating_of(player) for game in games if game)
            self._ratings[player] = self._roster[player].rating or next(filter(None, tags), None)
        return self._ratings[player]

    def score_before(self, player: str, number: int) -> int:
        """The player's score as a round began."""
        return sum(self.points(line) for at, line in self.cards[player].items() if self.round_of(at) < number)

    def boards(self, number: int) -> dict[tuple[str, str], int]:
        """The board of each game of a round, by White and Black. Without stated ones, they go by the scores before."""

        def height(game: Game) -> list[int]:
            return sorted(-self.score_before(player, number) for player in game.players)

        games = [game for game in self.games if game.round == number and game.black]
        stated = {game.subround: game.players for game in reversed(games) if game.subround}
        if self.counting.per_round > 1:
            return _boards_of_pairs(sorted(games, key=height))
        boards = {players: board for board, players in stated.items()}
        rest = sorted((game for game in games if game.players not in boards), key=height)
        return boards | {game.players: board for board, game in enumerate(rest, max(stated, default=0) + 1)}


def _boards_of_pairs(games: Sequence[Game]) -> dict[tuple[str, str], int]:
    """Both games of a pair are on one board."""
    pairs = dict.fromkeys(frozenset(game.players) for game in games)
    boards = {pair: board for board, pair in enumerate(pairs, 1)}
    return {game.players: boards[frozenset(game.players)] for game in games}
