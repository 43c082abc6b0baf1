"""Rank many outcomes of a table at once, as `evaluate` ranks each. Arrays have one column for each outcome."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..brackets.playoffs import seats_at_stake
from ..ranking.crosstable import Crosstable
from ..ranking.rank import Step
from ..ranking.tiebreaks.base import GameTiebreak
from ..ranking.tiebreaks.encounter import DirectEncounter
from .open_table import OpenSide, OpenTable

Array = NDArray[Any]
_WIDE = 1 << 40  # more than any value that is ranked


def places_by(key: Array) -> tuple[Array, Array]:
    """Each row's place in its column, lowest key first, and how many share it."""
    key = np.ascontiguousarray(key.T)
    size = key.shape[1]
    order = key.argsort(axis=1)
    order += np.arange(0, key.size, size)[:, None]
    ordered = key.ravel()[order]
    begins = np.ones(key.shape, bool)
    begins[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts = np.flatnonzero(begins)
    spans = np.diff(starts, append=key.size)
    place, span = np.empty(key.size, np.int32), np.empty(key.size, np.int32)
    place[order.ravel()] = np.repeat(starts % size + 1, spans)
    span[order.ravel()] = np.repeat(spans, spans)
    return place.reshape(key.shape).T, span.reshape(key.shape).T


def _lowest(scores: Sequence[Any], count: int) -> list[Any]:
    """The lowest scores in each outcome. Each score is sifted through those kept so far, as in an insertion sort."""
    kept: list[Any] = []
    for score in scores if count else ():
        for at, low in enumerate(kept):
            kept[at] = np.minimum(low, score)
            if at + 1 < count:
                score = np.maximum(low, score)
        if len(kept) < count:
            kept.append(score)
    return kept


class Ranker:
    """Ranks `players` among themselves, from the outcomes of `games`, which hold all the games that they read."""

    def __init__(self, table: OpenTable, players: Sequence[str], games: Sequence[int]) -> None:
        self.table, self.players = table, players
        self.rows = {game: row for row, game in enumerate(games)}
        self.index = {player: at for at, player in enumerate(players)}

    def supposing(self, outcomes: Array) -> Crosstable:
        def halves(side: OpenSide) -> Any:
            row = self.rows.get(side.game)  # a game that no tiebreak reads can count as a draw
            return 1 if row is None else np.asarray(side.outcome(outcomes[row]), np.int32)

        table = self.table.supposing(halves)
        table.lowest = _lowest
        return table

    def rank(self, outcomes: Array, depth: int, every_tie: bool = False) -> tuple[Array, Array, Array]:
        """Places, the sizes of the ties in them, and the seats that each player's playoff is for, if one is due.

        Ties below `depth` may be left unbroken. `every_tie` applies the tiebreaks even where the rules would not.
        """
        table, width = self.table, outcomes.shape[1]
        supposed = self.supposing(outcomes)
        points = self._each(lambda name: supposed.score(name) - (name in table.withdrawn) * (1 << 21), width)
        steps: list[GameTiebreak | Step] = [*table.tiebreaks, *table.stage.setting.decisions_step()]
        key = -points * _WIDE
        if not table.ties_stand and table.tiebreaks and table.tiebreaks[0].rises:  # one sort then serves for both
            key -= self._each(partial(table.tiebreaks[0].value, supposed), width)
            del steps[0]
        place, span = places_by(key)
        seats, standing = self._standing(place, span)
        for step in steps:
            skipped = (seats > 0 if isinstance(step, Step) else standing) & (not every_tie)
            columns = np.flatnonzero(((span > 1) & (place <= depth) & ~skipped).any(axis=0))
            while columns.size:
                was = span[:, columns]
                values = self._values(step, outcomes[:, columns], place[:, columns], was)
                values[skipped[:, columns]] = 0
                place[:, columns], span[:, columns] = places_by(place[:, columns].astype(np.int64) * _WIDE - values)
                again = isinstance(step, DirectEncounter) and supposed.fide
                columns = columns[again & ((span[:, columns] != was) & (span[:, columns] > 1)).any(axis=0)]
        return place, span, seats

    def decided(self, place: Array) -> tuple[Array, Array]:
        """Places and ties from these places, once the officials' decisions have parted what a playoff left level."""
        place, span = places_by(place)
        for step in self.table.stage.setting.decisions_step():
            values = self._values(step, place[:0], place, span)
            place, span = places_by(place.astype(np.int64) * _WIDE - values)
        return place, span

    def _each(self, value: Callable[[str], Any], width: int) -> Array:
        values = np.empty((len(self.players), width), np.int64)
        for at, player in enumerate(self.players):
            values[at] = value(player)
        return values

    def _standing(self, place: Array, span: Array) -> tuple[Array, Array]:
        """From the places on points: the seats at stake in each playoff, and the ties that tiebreaks leave alone."""
        if (stage := self.table.ties_stand) is None:
            return np.zeros(place.shape, np.int32), np.zeros(place.shape, bool)
        seats = seats_at_stake(stage, place, span)
        return seats, (seats > 0) | (place > (stage.break_ties_to or len(place)))

    def _values(self, step: GameTiebreak | Step, outcomes: Array, place: Array, span: Array) -> Array:
        """A step's values, which are all zero in a tie that it does not apply to."""
        supposed, width = self.supposing(outcomes), place.shape[1]
        if isinstance(step, DirectEncounter):
            values, lacking = self._among(step, supposed, place, span)
        elif isinstance(step, GameTiebreak) and step.moved_by != "nobody":
            return self._each(partial(step.value, supposed), width)
        else:
            own = step.own if isinstance(step, Step) else partial(step.value, self.table.drawn)
            assert own
            found: list[Any] = list(map(own, self.players))
            order = {value: at for at, value in enumerate(sorted(set(found) - {None}))}  # fractions become integers
            values = self._each(lambda name: order.get(found[self.index[name]], 0), width)
            lacking = np.array([value is None for value in found])[:, None] & (span > 1)
        values[_in_a_tie_with(place, lacking)] = 0
        return values

    def _among(self, tiebreak: DirectEncounter, table: Crosstable, place: Array, span: Array) -> tuple[Array, Array]:
        """Each player's value among those level with them, and where that does not apply."""

        def level(at: int, other: str) -> Any:
            return place[at] == place[self.index[other]] if other in self.index else False

        values, unmet = np.empty((2, *place.shape), np.int64)
        for at, player in enumerate(self.players):
            values[at], unmet[at] = tiebreak.among(table, player, partial(level, at), span[at])
        if table.fide:
            return _clear_of_the_rest(place, values, unmet, tiebreak.win(table)), np.zeros(place.shape, bool)
        return values, (unmet > 0) | ((span > 2) & table.counting.encounter_of_two_only)


def _clear_of_the_rest(place: Array, scores: Array, unmet: Array, win: int) -> Array:
    """FIDE's direct encounter in every tie at once: the scores where all have met, else of those who are clear."""
    tie = place.astype(np.int64) * _WIDE
    order = (tie - scores).argsort(axis=0)
    tie, score, most = (np.take_along_axis(each, order, axis=0) for each in (tie, scores, scores + unmet * win))
    below = np.maximum.accumulate((most - tie)[::-1], axis=0)[::-1]  # a later tie's are all lower
    caught = np.vstack([(score - tie)[:-1] <= below[1:], np.zeros_like(tie[:1], bool)])
    unranked = np.empty(place.shape, bool)
    np.put_along_axis(unranked, order, np.maximum.accumulate(np.where(caught, tie, 0), axis=0) == tie, axis=0)
    return np.where(unranked & _in_a_tie_with(place, unmet > 0), -1, scores)


def _in_a_tie_with(place: Array, marked: Array) -> Array:
    """The players who are marked, and those level with them."""
    ties = np.zeros((len(place) + 1, place.shape[1]), bool)
    ties[place[marked], np.nonzero(marked)[1]] = True
    return np.take_along_axis(ties, place, axis=0)
