"""A Swiss or a round robin whose points and tiebreaks are functions of its open games.

A game's outcome is White's half points. Every value rises with the scores and results it is made of, so the same
arithmetic gives a range from the two extremes, and a whole simulation from arrays.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import Any, NamedTuple

from ..results import Game
from ..stages.round_robin import RoundRobinReport
from ..stages.swiss import SwissReport

TableReport = SwissReport | RoundRobinReport
#: The tiebreaks that read the opponents' scores, and all that the open games move one player at a time.
BY_OPPONENTS = ("buchholz_cut1", "buchholz", "sonneborn_berger")
MOVING = (*BY_OPPONENTS, "wins", "black_wins")


class OpenSide(NamedTuple):
    """A player's part in an open game."""

    game: int
    black: bool

    def outcome(self, halves: Any) -> Any:
        """The game's outcome from this player's half points, or the other way round."""
        return 2 - halves if self.black else halves


class _Term(NamedTuple):
    """A round's part in Buchholz and Sonneborn-Berger: the least of its `parts`, each a score and an amount."""

    parts: tuple[tuple[str, int], ...]
    halves: int | OpenSide
    voluntary: bool


class View(NamedTuple):
    """One way for the open games to end, as numbers or as arrays."""

    score: Callable[[str], Any]
    halves: Callable[[OpenSide], Any]
    least: Callable[[Any, Any], Any] = min


class OpenTable:
    def __init__(self, stage: TableReport) -> None:
        self.stage, table, setting = stage, stage.table, stage.setting
        over = setting.declared_over() is True
        unpaired = stage.unpaired if isinstance(stage, RoundRobinReport) and not over else []
        self.games: list[Game] = [*table.open, *unpaired]
        later = [game._replace(round=number) for number, game in enumerate(unpaired, table.last_round + 1)]
        #: The table with every open game drawn, which gives all that does not depend on the outcomes.
        self.drawn = table.with_draws(later)
        self.sides: dict[str, dict[int, OpenSide]] = {player: {} for player in table.cards}
        for at, game in enumerate((*table.open, *later)):
            self.sides[game.white][game.round or 0] = OpenSide(at, False)
            self.sides[game.black][game.round or 0] = OpenSide(at, True)
        self.worth, self.scores, self.tiebreaks = table.worth, table.scores, stage.stage.tiebreaks
        self.players = [row.player for row in stage.rows if row.status != "disqualified"]
        last = setting.rules.rulings.withdrawn_rank_last
        self.withdrawn = {player for player, status in setting.statuses.items() if status == "withdrawn" and last}
        #: Whether tiebreaks follow the arithmetic here. FIDE's do not where an open game is one that will not count.
        self.regular = table.edition == "literal" or not any(table.uncounted & set(game[:2]) for game in self.games)
        self.rounds_left = self.missing = 0
        self.late: set[str] = set()  # those who may yet be paired in a round that is still coming in
        if isinstance(stage, RoundRobinReport):
            self.missing = 0 if over else max(0, stage.stage.size - len(table.cards))
        elif not over:
            self.rounds_left = max(0, stage.stage.rounds - table.last_round)
            if stage.coming_in:
                self.late = table.cards.absent([table.last_round])
        self.terms = cache(self._terms)
        self.reads = cache(self._reads)

    @property
    def paired(self) -> bool:
        """Whether every game that is left is known."""
        return not (self.rounds_left or self.late or self.missing)

    @property
    def ties_stand(self) -> bool:
        """Whether some ties on points go to a playoff or stay unbroken, rather than to the tiebreaks."""
        return isinstance(self.stage, RoundRobinReport) and bool(
            self.stage.stage.playoff or self.stage.stage.break_ties_to
        )

    def _terms(self, player: str) -> list[_Term]:
        drawn, terms = self.drawn, []
        for term in drawn.terms(player):
            line = drawn.cards[player].get(term.round, ("", 0, False, None))
            other, parts = line[0], list[tuple[str, int]]()
            if drawn.played(line):
                parts = [(other, term.score - drawn.scores[other])]
            elif drawn.edition == "fide-2026":
                cap = drawn.adjusted[other] - drawn.scores[other] if other else self.worth[1] * drawn.last_round
                parts = [(player, 0), (other, cap)]
            terms.append(
                _Term(tuple(parts or [(player, 0)]), self.sides[player].get(term.round, term.halves), term.voluntary)
            )
        return terms

    def _reads(self, player: str) -> frozenset[int]:
        """The open games that can move the player's points or tiebreaks."""
        names = [player]
        if any(id in BY_OPPONENTS for id in self.tiebreaks):
            names += [name for term in self.terms(player) for name, _ in term.parts if name]
        return frozenset(side.game for name in names for side in self.sides[name].values())

    def read_by(self, players: Iterable[str]) -> list[int]:
        return sorted(frozenset[int]().union(*map(self.reads, players)))

    def value(self, id: str, player: str, view: View) -> Any:
        """One of the MOVING tiebreaks."""
        sides, drawn = self.sides[player], self.drawn
        if id == "wins":
            return sum((view.halves(side) // 2 for side in sides.values()), drawn.wins(player))
        if id == "black_wins":
            black = (side for number, side in sides.items() if side.black and drawn.played(drawn.cards[player][number]))
            return sum((view.halves(side) // 2 for side in black), drawn.black_wins(player))
        terms = self.terms(player)
        scores = [reduce(view.least, (_part(view, name, more) for name, more in term.parts)) for term in terms]
        if id == "sonneborn_berger":
            halves = (view.halves(term.halves) if isinstance(term.halves, OpenSide) else term.halves for term in terms)
            return sum(score * each for score, each in zip(scores, halves, strict=True))
        if id == "buchholz" or not terms:
            return sum(scores)
        chosen = [score for score, term in zip(scores, terms, strict=True) if term.voluntary]
        return sum(scores) - reduce(view.least, chosen or scores)


def _part(view: View, name: str, more: int) -> Any:
    return more if not name else view.score(name) + more if more else view.score(name)
