"""Rank many outcomes of a table at once, as `evaluate` ranks each. Arrays have one column for each outcome."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..ranking.rank import Step
from ..rules.stages import RoundRobin
from .open_table import MOVING, OpenSide, OpenTable, View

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


class Ranker:
    """Ranks `players` among themselves, from the outcomes of `games`, which hold all the games that they read."""

    def __init__(self, table: OpenTable, players: Sequence[str], games: Sequence[int]) -> None:
        self.table, self.players = table, players
        self.rows = {game: row for row, game in enumerate(games)}
        self.index = {player: at for at, player in enumerate(players)}
        self.worth = np.array(table.worth, np.int32)

    def view(self, outcomes: Array) -> View:
        table = self.table

        def halves(side: OpenSide) -> Array:
            return np.asarray(side.outcome(outcomes[self.rows[side.game]]), np.int32)

        @cache
        def score(player: str) -> Any:
            return sum((self.worth.take(halves(side)) for side in table.sides[player].values()), table.scores[player])

        return View(score, halves, np.minimum)

    def rank(self, outcomes: Array, depth: int, every_tie: bool = False) -> tuple[Array, Array, Array]:
        """Places, the sizes of the ties in them, and the seats that each player's playoff is for, if one is due.

        Ties below `depth` may be left unbroken. `every_tie` applies the tiebreaks even where the rules would not.
        """
        table, width = self.table, outcomes.shape[1]
        view = self.view(outcomes)
        points = self._each(lambda name: view.score(name) - (name in table.withdrawn) * (1 << 21), width)
        steps: list[str | Step] = [*table.tiebreaks, *table.stage.setting.decisions_step()]
        key = -points * _WIDE
        if not table.ties_stand and steps and isinstance(first := steps[0], str) and first in MOVING:
            key -= self._each(lambda name: table.value(first, name, view), width)
            del steps[0]
        place, span = places_by(key)
        seats, standing = self._standing(place, span)
        for step in steps:
            skipped = (standing if isinstance(step, str) else seats > 0) & (not every_tie)
            columns = np.flatnonzero(((span > 1) & (place <= depth) & ~skipped).any(axis=0))
            if columns.size:
                values = self._values(step, outcomes[:, columns], place[:, columns], span[:, columns])
                values[skipped[:, columns]] = 0
                place[:, columns], span[:, columns] = places_by(place[:, columns].astype(np.int64) * _WIDE - values)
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
        stage, seats = self.table.stage.stage, np.zeros(place.shape, np.int32)
        if not isinstance(stage, RoundRobin):
            return seats, seats > 0
        if stage.playoff:
            room = (stage.break_ties_to or 1) - place + 1
            seats = np.where((room > 0) & (span > 1) & ((span > 2) | (room < 2)), room, 0)
        return seats, (seats > 0) | (place > (stage.break_ties_to or len(place)))

    def _values(self, step: str | Step, outcomes: Array, place: Array, span: Array) -> Array:
        """A step's values, which are all zero in a tie that it does not apply to."""
        table, view, width = self.table, self.view(outcomes), place.shape[1]
        if isinstance(step, str) and step in MOVING:
            return self._each(lambda name: table.value(step, name, view), width)
        if step == "direct_encounter":
            values, lacking = self._direct(view, place, span)
        else:
            own = (table.drawn.step(step) if isinstance(step, str) else step).own
            assert own
            found: list[Any] = [own(player) for player in self.players]
            order = {value: at for at, value in enumerate(sorted(set(found) - {None}))}
            values = self._each(lambda name: order.get(found[self.index[name]], 0), width)
            lacking = np.array([value is None for value in found])[:, None] & (span > 1)
        spoilt = np.zeros((len(place) + 1, width), bool)
        spoilt[place[lacking], np.nonzero(lacking)[1]] = True
        values[np.take_along_axis(spoilt, place, axis=0)] = 0
        return values

    def _direct(self, view: View, place: Array, span: Array) -> tuple[Array, Array]:
        """What each player scored against those level with them, and who has not met them all."""
        table, drawn = self.table, self.table.drawn
        values, met = np.zeros(place.shape, np.int64), np.ones(place.shape, np.int32)
        for at, player in enumerate(self.players):
            seen = set()
            for number, line in drawn.cards[player].items():
                if line[0] in self.index and drawn.played(line):
                    level, side = place[at] == place[self.index[line[0]]], table.sides[player].get(number)
                    values[at] += level * (self.worth.take(view.halves(side)) if side else drawn.points(line))
                    met[at] += level & (line[0] not in seen)
                    seen.add(line[0])
        return values, (met < span) | ((span > 2) & table.stage.setting.rules.rulings.direct_encounter_two_only)
