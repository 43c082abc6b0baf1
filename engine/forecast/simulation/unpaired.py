"""A rough simulation of a Swiss with rounds still unpaired: neighbours on points meet, whoever they have met before."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ...ranking.crosstable import Scorecard
from ...ranking.tiebreaks.games import BUCHHOLZ, Buchholz
from ..model import GameModel
from ..open_table import OpenTable
from ..ranker import Array, Ranker, places_by
from ..rewards import Rewards
from .simulator import Finish, Simulator
from .table import TableSimulator

_GAMES = 4_000_000  # how many games may be simulated in all


class UnpairedSimulator(TableSimulator):
    steady = False

    def __init__(self, table: OpenTable, stakes: Rewards, model: GameModel, ratings: Mapping[str, float]) -> None:
        super().__init__(table, stakes, model, ratings)
        self.note = (
            "The chances are rough: unpaired rounds are simulated with neighbours on points meeting, and ties go by "
            "Buchholz alone."
        )
        self.most = max(200, 2 * _GAMES // (len(self.players) * (table.unpaired.rounds + 2)))

    def _field(self) -> Sequence[str]:
        return self.table.players

    def narrowed(self, finish: Finish, keep: str = "") -> Simulator:
        return self

    def finish(self, samples: Array) -> Finish:
        table, width = self.table, samples.shape[1]
        random = np.random.default_rng(samples[-1].tolist())
        ranker = Ranker(table, self.players, self.games)
        supposed, scores = ranker.supposing(samples), np.empty((width, len(self.players)), np.int32)
        for at, player in enumerate(self.players):
            scores[:, at] = supposed.score(player)
        last, cards = table.drawn.last_round, table.drawn.cards
        staying = [name for name in self.players if name not in table.withdrawn]
        late = [name for name in staying if name in table.unpaired.late and last - 1 in cards[name]]
        active = [name for name in staying if last in cards[name] or not cards[name] or name in late]
        rounds = ([late] if late else []) + [active] * table.unpaired.rounds
        pairings = [
            self._round(scores, np.array([ranker.index[name] for name in field], int), random) for field in rounds
        ]
        buchholz = np.zeros(scores.shape, np.int64)
        if any(isinstance(tiebreak, Buchholz) for tiebreak in table.tiebreaks):
            for at, card in enumerate(self._scorecards(scores, pairings, ranker.index)):
                buchholz[:, at] = BUCHHOLZ.of(card, table.drawn)
        out = np.array([player in table.withdrawn for player in self.players], np.int64)
        key = ((out << 21) - scores << 40) - (buchholz << 12) - random.integers(1 << 12, size=scores.shape)
        return Finish(*places_by(key.T))

    def _scorecards(
        self, scores: Array, pairings: Sequence[tuple[Array, Array]], index: Mapping[str, int]
    ) -> Iterator[Scorecard]:
        """Each player's opponents' final scores, from the real rounds and the simulated ones."""
        simulated = np.zeros((len(pairings), scores.size), np.int32)
        for faced, (white, black) in zip(simulated, pairings, strict=True):
            faced[white], faced[black] = scores.ravel()[black], scores.ravel()[white]
        by_player, later = np.ascontiguousarray(scores.T), simulated.reshape(-1, *scores.shape)
        for at, player in enumerate(self.players):
            met = (index[line.opponent] for line in self.table.drawn.cards[player].values() if line.opponent in index)
            yield Scorecard([*(by_player[other] for other in met), *later[:, :, at]], [], [])

    def _round(self, scores: Array, field: Array, random: np.random.Generator) -> tuple[Array, Array]:
        """Pair and play one round in every sample. Returns where each game's White and Black lie in `scores`."""
        width, size = scores.shape
        drawn = field[
            (random.random((width, len(field)), np.float32) - scores[:, field].astype(np.float32)).argsort(axis=1)
        ]
        rating = np.array([self.ratings.get(player, np.nan) for player in self.players], np.float32)[drawn]
        drawn += np.arange(width)[:, None] * size
        even = len(field) // 2 * 2
        white, black = drawn[:, 0:even:2], drawn[:, 1:even:2]
        lead = np.nan_to_num(rating[:, 0:even:2] - rating[:, 1:even:2]).clip(-3000, 3000)
        _, draw, loss = self.model.at_lead(lead)
        luck = random.random(lead.shape, np.float32)
        halves = (luck >= loss).astype(np.int8) + (luck >= loss + draw)
        worth, flat = np.array(self.table.worth, np.int32), scores.ravel()
        flat[white] += worth[halves]
        flat[black] += worth[2 - halves]
        flat[drawn[:, even:]] += self.table.drawn.bye
        return white, black
