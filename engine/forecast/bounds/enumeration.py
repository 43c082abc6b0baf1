"""A player's exact range of places, from every outcome of the few games that bear on it."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ..open_table import OpenTable
from ..ranker import Ranker
from ..rewards import Range


class Enumeration:
    """Every outcome for some players, who must include everyone who can be level with the one asked about."""

    def __init__(self, table: OpenTable, players: Sequence[str], fixed: Mapping[int, int]) -> None:
        self.players = players
        games = table.read_by(players)
        free = [row for row, game in enumerate(games) if game not in fixed]
        outcomes = np.empty((len(games), 3 ** len(free)), np.int8)
        for row, game in enumerate(games):
            outcomes[row] = fixed[game] if game in fixed else np.arange(outcomes.shape[1]) // 3 ** free.index(row) % 3
        self.place, _, self.seats = Ranker(table, players, games).rank(outcomes, len(players))
        if table.stage.setting.decisions_step():  # those who lose a playoff may not stay level
            self.seats = self.seats * len(players)

    def range(self, player: str, above: int, out: Collection[str]) -> Range:
        """The range among those who are not `out`, with so many more certain to be above."""
        at = self.players.index(player)
        others = self.place[[row for row, name in enumerate(self.players) if name not in out and row != at]]
        place = 1 + above + (others < self.place[at]).sum(axis=0)
        level = (others == self.place[at]).sum(axis=0)
        worst = place + np.minimum(self.seats[at], level)
        return Range(int(place.min()), int(worst.max()), int((place + level).max()))
