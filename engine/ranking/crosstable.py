"""The points and tiebreaks that follow from the players' cards. Scores are integers in units of 1/`unit`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from .. import words
from ..results import FORFEITS, Game
from ..rules.stages import RoundRobin, Swiss
from ..stages.setting import Setting
from .cards import Cards, Line
from .rank import Step
from .totals import add_up


class Term(NamedTuple):
    """What one round brings to a player's Buchholz and Sonneborn-Berger."""

    round: int
    score: int
    halves: int
    voluntary: bool = False  # FIDE: a round that the player chose not to play


class Crosstable:
    def __init__(
        self, setting: Setting, games: Sequence[Game], byes: Mapping[str, int], others: Iterable[str] = ()
    ) -> None:
        stage = setting.stage
        assert isinstance(stage, Swiss | RoundRobin)
        self.setting, self._games, self._byes = setting, games, byes
        self.edition = stage.unplayed if isinstance(stage, Swiss) else "literal"
        worth = [Fraction(each) for each in (stage.scoring.loss, stage.scoring.draw, stage.scoring.win)]
        self.unit = lcm(2, Fraction(stage.scoring.bye).denominator, *(each.denominator for each in worth))
        self.worth = [int(each * self.unit) for each in worth]  # by half points
        self.bye = int(stage.scoring.bye * self.unit)
        self._bye_worth = (0, self.worth[1], self.bye)  # by half points
        self.cards = cards = Cards(games, byes, (*setting.entrants, *others))
        self.open, self.last_round = cards.open, cards.last_round
        self._totals = add_up(cards, self.worth, self._bye_worth)
        self.scores = {player: totals.score for player, totals in self._totals.items()}
        rulings = setting.rules.rulings
        struck = () if rulings.disqualified_games_count else setting.statuses.items()
        self.uncounted = {player for player, status in struck if status == "disqualified"}
        #: Whether every pairing counts at face value, so that sums need not go through `terms`, which is slower.
        self._plain = self.edition == "literal" and not self.uncounted
        self._ratings: dict[str, int | None] = {}

    def with_draws(self, more: Iterable[Game]) -> Crosstable:
        """The table if every game in progress were drawn, and these as well."""
        games = (*self._games, *more)
        drawn = [game._replace(result="1/2-1/2") if game.result == "*" and game.black else game for game in games]
        return Crosstable(self.setting, drawn, self._byes, self.cards)

    def points(self, line: Line) -> int:
        opponent, halves = line[:2]
        return self.worth[halves] if opponent else self._bye_worth[halves]

    def played(self, line: Line) -> bool:
        """Whether the round counts as a game against that opponent."""
        opponent, _, _, game = line
        forfeit = game is not None and game.result in FORFEITS
        return bool(opponent) and opponent not in self.uncounted and not (forfeit and self.edition != "literal")

    def terms(self, player: str) -> list[Term]:
        if self.edition != "literal":
            return self._fide_terms(player)
        card = self.cards[player]
        return [Term(number, self.scores[line[0]], line[1]) for number, line in card.items() if self.played(line)]

    def _fide_terms(self, player: str) -> list[Term]:
        """Each unplayed round counts as a game against a dummy with the player's own score, capped since 2026."""
        card, terms = self.cards[player], []
        waiting = {game.round for game in self.open if player in game[:2]}
        for number in sorted({*range(1, self.last_round + 1), *card} - waiting):
            line = card.get(number, ("", 0, False, None))
            if self.played(line):
                terms.append(Term(number, self.adjusted[line[0]], line[1]))
            elif line[0] not in self.uncounted:
                cap = self.adjusted[line[0]] if line[0] else self.worth[1] * self.last_round
                own = self.scores[player]
                terms.append(Term(number, min(own, cap) if self.edition == "fide-2026" else own, line[1], line[1] < 2))
        return terms

    @cached_property
    def adjusted(self) -> dict[str, int]:
        """FIDE: each score as opponents count it, with byes and absences after the last round played as draws."""
        scores = dict(self.scores)
        playing = {name for game in self.open for name in game[:2]}
        for player, card in self.cards.items():
            for number in range(self.last_round * (player not in playing), 0, -1):
                line = card.get(number, ("", 0, False, None))
                if self.played(line) or line[1] == 2:
                    break
                if not line[0]:
                    scores[player] += self.worth[1] - self.points(line)
        return scores

    @staticmethod
    def cut(terms: Sequence[Term]) -> Term | None:
        """The term that Cut 1 drops."""
        return min(terms, key=lambda term: (not term.voluntary, term.score, term.round), default=None)

    def buchholz(self, player: str) -> int:
        return self._totals[player].buchholz if self._plain else sum(term.score for term in self.terms(player))

    def buchholz_cut1(self, player: str) -> int:
        if self._plain:
            totals = self._totals[player]
            return totals.buchholz - (totals.lowest or 0)
        terms = self.terms(player)
        return sum(term.score for term in terms) - (cut.score if (cut := self.cut(terms)) else 0)

    def sonneborn_berger(self, player: str) -> int:
        if self._plain:
            return self._totals[player].sonneborn_berger
        return sum(term.score * term.halves for term in self.terms(player))

    def wins(self, player: str) -> int:
        totals = self._totals[player]
        return totals.wins + totals.full_byes * self.setting.rules.rulings.bye_counts_as_win

    def full_byes(self, player: str) -> int:
        return self._totals[player].full_byes

    def black_wins(self, player: str) -> int:
        if self._plain:
            return self._totals[player].black_wins
        return sum(1 for line in self.cards[player].values() if line[1] == 2 and line[2] and self.played(line))

    def rating(self, player: str) -> int | None:
        """The players table's rating, else the one in the player's last game."""
        if player not in self._ratings:
            card = self.cards.get(player, {})
            games = (card[number][3] for number in sorted(card, reverse=True))
            tags = (game.white_elo if game.white == player else game.black_elo for game in games if game)
            self._ratings[player] = self.setting.roster[player].rating or next(filter(None, tags), None)
        return self._ratings[player]

    def opponent_rating_cut1(self, player: str) -> Fraction | None:
        ratings = [self.rating(line[0]) for line in self.cards[player].values() if self.played(line)]
        known = sorted(filter(None, ratings))
        if len(known) < len(ratings):
            return None
        return Fraction(sum(known[1:]), max(1, len(known) - 1))

    def direct_encounter(self, level: Sequence[str]) -> list[int] | None:
        """What each scored against the rest, if all of them met."""
        among, scored = set(level), []
        for player in level:
            lines = [line for line in self.cards[player].values() if line[0] in among and self.played(line)]
            if len({line[0] for line in lines}) < len(level) - 1:
                return None
            scored.append(sum(map(self.points, lines)))
        return scored

    def points_step(self) -> Step:
        return Step("points", self.scores.__getitem__, unit=self.unit, show=words.halves, tiebreak=False)

    def step(self, id: str) -> Step:
        if id == "direct_encounter":
            two_only = self.setting.rules.rulings.direct_encounter_two_only
            return Step(id, among=self.direct_encounter, unit=self.unit, two_only=two_only, show=words.halves)
        units = {"buchholz_cut1": self.unit, "buchholz": self.unit, "sonneborn_berger": 2 * self.unit}
        return Step(id, getattr(self, id), unit=units.get(id, 1))
