"""Simulate the open games of a Swiss or a round robin. A sample holds each game's outcome, then a lot for playoffs."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random

import numpy as np

from ..bounds.safe import SafeBounds
from ..model import GameModel
from ..open_table import OpenTable
from ..ranker import Array, Ranker
from ..rewards import Rewards
from .playoff import RandomPlayoffs
from .simulator import Contest, Finish, Simulator


class TableSimulator(Simulator):
    def __init__(self, table: OpenTable, stakes: Rewards, model: GameModel, ratings: Mapping[str, float]) -> None:
        self.table, self.stakes, self.model, self.ratings = table, stakes, model, ratings
        stage = table.stage
        self.players = self._field()
        self.games = table.read_by(self.players) if table.paired else list(range(len(table.games)))
        self.depth = self._deepest() + len(stakes.out & set(self.players))
        numbers = {number: stage.boards(number) for number in {game.round for game in table.games}}
        rows = {game: row for row, game in enumerate(self.games)}
        self.contests = [
            Contest(game.white, game.black, game, "", numbers[game.round].get(game.players, 0), rows.get(at))
            for at, game in enumerate(table.games)
        ]
        self._read = set(self.games)
        self.playoffs = RandomPlayoffs(stage, table.ties_stand, model, ratings) if table.ties_stand else None
        if table.unpaired.missing:
            self.note = "Only the players who are known so far are simulated."

    def _deepest(self) -> int:
        """The last place that must be right: a round robin is small enough to rank in full."""
        return len(self.table.players) if self.table.stage.all_play_all else self.stakes.depth

    def _field(self) -> Sequence[str]:
        return SafeBounds(self.table, {}).pool(self._deepest(), self.stakes.out)

    def sample(self, random: np.random.Generator, count: int) -> Array:
        samples = np.empty((len(self.games) + 1, count), np.int16)
        for row, at in enumerate(self.games):
            game = self.table.games[at]
            _, draw, black = self.model.chances(self.ratings.get(game.white), self.ratings.get(game.black))
            luck = random.random(count, np.float32)
            samples[row] = luck >= black
            samples[row] += luck >= black + draw
        samples[-1] = random.integers(1 << 15, size=count)
        return samples

    def force(self, samples: Array, row: int, halves: int) -> None:
        samples[row] = halves

    def narrowed(self, finish: Finish, keep: str = "") -> Simulator:
        near = copy(self)
        placed = finish.place.min(axis=1) <= self.depth
        near.players = [player for player, did in zip(self.players, placed, strict=True) if did or player == keep]
        near._read = set(self.table.read_by(near.players))
        return near

    def moved_by(self, contest: Contest) -> bool:
        return contest.row is not None and self.games[contest.row] in self._read

    def finish(self, samples: Array) -> Finish:
        ranker = Ranker(self.table, self.players, self.games)
        place, span, seats = ranker.rank(samples, self.depth)
        columns = np.flatnonzero(seats.any(axis=0))
        if self.playoffs and columns.size:
            ranks = ranker.rank(samples[:, columns], len(self.players), every_tie=True)[0]
            keys = place[:, columns].T.tolist()
            for key, ranked, stakes, lot in zip(
                keys, ranks.T.tolist(), seats[:, columns].T.tolist(), samples[-1, columns].tolist(), strict=True
            ):
                self._play_off(key, ranked, stakes, Random(lot))
            place[:, columns], span[:, columns] = ranker.decided(np.array(keys).T)
        return Finish(place, span)

    def _play_off(self, places: list[int], ranks: list[int], seats: list[int], random: Random) -> None:
        """Turn one sample's shared places into the order that its playoffs give."""
        assert self.playoffs
        self.playoffs.random = random
        tied = [at for at, stakes in enumerate(seats) if stakes]
        tied.sort(key=lambda at: (ranks[at], self.players[at].casefold(), self.players[at]))  # as a table lists them
        for first in sorted({places[at] for at in tied}, reverse=True):
            level = [at for at in tied if places[at] == first]
            tiers = self.playoffs.onward({self.players[at]: ranks[at] for at in level}, seats[level[0]])
            below = {player: number for number, tier in enumerate(tiers) for player in tier}
            for at in level:
                places[at] += below.get(self.players[at], len(tiers))
