"""Who takes the seats of a bracket that earlier stages have still to fill, in each sample."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...report import Report
from ...rules.shape import Feed
from ...stages.report import StageReport
from ..ranker import NOWHERE, Array
from ..rewards import seating_bands
from .simulator import Finish, lots


class Qualifiers:
    def __init__(
        self, report: Report, stage: StageReport, seats: Sequence[Feed], earlier: Mapping[str, Sequence[str]]
    ) -> None:
        """`earlier` holds the players of each stage that is simulated before this one."""
        assert stage.draw
        self.seats = seats
        self.awaited = {feed: due for feed, due in stage.draw.awaited().items() if due[0] in earlier}
        holders = [stage.draw.holders.get(feed, "") for feed in seats]
        feeders = {id: earlier[id] for id, _ in self.awaited.values()}
        known = {"", *holders, *stage.setting.absent}
        self.players = [*holders, *dict.fromkeys(p for own in feeders.values() for p in own if p not in known)]
        rows = {player: row for row, player in enumerate(self.players) if player not in known}
        #: For each stage, the row here of each of its players, or -1 for one whose seat would go to a stranger.
        self._rows = {id: np.array([rows.get(player, -1) for player in own]) for id, own in feeders.items()}
        self._passed: dict[str, Array] = {}
        self._filled: dict[str, list[int]] = {}
        for id, players in feeders.items():
            passed, self._filled[id] = _spoken_for(report, report.stages[id], players)
            self._passed[id] = np.array(
                [player in passed or (bool(player) and player in holders) for player in players]
            )

    def seated(self, earlier: Mapping[str, Finish], lot: Array) -> Array:
        """The row of each seat's holder. Players who are level go in an order that the lot decides."""
        columns = np.arange(len(lot))
        who = np.repeat(np.arange(len(self.seats))[:, None], len(lot), axis=1)
        for id, rows in self._rows.items():
            due = {self.seats.index(feed): place for feed, (source, place) in self.awaited.items() if source == id}
            turns = {seat: place - 1 - sum(each < place for each in self._filled[id]) for seat, place in due.items()}
            place = earlier[id].place
            reach = max(due.values()) + self._passed[id].sum() + len(self.seats) * (len(self._rows) > 1)
            line = np.flatnonzero(~self._passed[id] & (place.min(axis=1) <= reach))
            key = place[line] + lots(lot, len(place))[line]
            if len(self._rows) > 1:
                key[(rows[line, None, None] == who).any(axis=1)] = NOWHERE  # seated from another stage
            order = key.argsort(axis=0)
            for seat, turn in turns.items():
                if turn < len(line):
                    found = rows[line[order[turn]]]
                    who[seat] = np.where((found >= 0) & (key[order[turn], columns] < NOWHERE), found, seat)
        return who


def _spoken_for(report: Report, feeder: StageReport, players: Sequence[str]) -> tuple[set[str], list[int]]:
    """Those whom a stage's open seats pass over, and the places whose seats have been given already."""
    id, onward = feeder.stage.id, seating_bands(report, feeder)
    seating, passed, filled = report.seating.reaching(id), set(feeder.barred), []
    passed.update(player for player in players if player and not any(seating.able(player, band) for band in onward))
    for later in {band.stage.id: report.stages[band.stage.id] for band in onward if band.stage}.values():
        for seat in later.setting.seats:
            if seat.due_to and seat.due_to[0] == id and (holder := seat.player or seat.vacated_by):
                passed.add(holder)
                filled.append(seat.due_to[1])
    return passed - {""}, filled
