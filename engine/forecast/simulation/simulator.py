"""What the simulators of tables and of brackets share: samples, and what each finish in them is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...results import Game
from ..ranker import Array, places_by
from ..rewards import Aim, Reward, Rewards

_CELLS = 4_000_000  # how large one batch of samples may be


class Contest(NamedTuple):
    """An open game, or a match whose players are known."""

    white: str
    black: str
    game: Game | None
    match: str = ""
    board: int = 0
    row: int | None = None  # of a sample; None where it cannot touch anyone in contention

    @property
    def players(self) -> tuple[str, str]:
        return self.white, self.black


class Finish(NamedTuple):
    """A row for each player and a column for each sample."""

    place: Array
    span: Array
    purses: Array | None = None  # money from matches; NaN where an amount is unknown


class Worth(NamedTuple):
    """Each player's share of each aim, and their money, in each sample."""

    aims: dict[Aim, Array]
    money: Array


class Simulator:
    """A sample is a column of numbers that settles everything. The same column always ends the same way."""

    players: Sequence[str]  # empty for a seat that nobody holds yet
    contests: list[Contest]
    stakes: Rewards
    note = ""
    unpaid: frozenset[str] = frozenset()  # those who hold a place in the order, and get nothing for it
    steady = True  # whether changing one result leaves the rest of a sample as it was
    most = 1_000_000  # samples that it can take in reasonable time

    def sample(self, random: np.random.Generator, count: int) -> Array:
        raise NotImplementedError

    def force(self, samples: Array, row: int, halves: int) -> None:
        """Give a contest this outcome, in half points for its first player."""
        raise NotImplementedError

    def finish(self, samples: Array) -> Finish:
        raise NotImplementedError

    def narrowed(self, finish: Finish, keep: str = "") -> Simulator:
        """A quicker simulator for the same samples, without those who never came near a reward."""
        return self

    def moved_by(self, contest: Contest) -> bool:
        return contest.row is not None

    def worth(self, finish: Finish) -> Worth:
        stakes = self.stakes
        aims = {aim: self._shares(finish, reward) for aim, reward in stakes.aims.items()}
        amounts = {place: np.nan if each.value is None else float(each.value) for place, each in stakes.amounts.items()}
        money = self._mean(
            finish, stakes.aims["prize"], {place: np.nan_to_num(each) for place, each in amounts.items()}
        )
        if unknown := {place: 1.0 for place, each in amounts.items() if np.isnan(each)}:
            money[self._mean(finish, stakes.aims["prize"], unknown) > 0] = np.nan
        if finish.purses is not None:
            money += finish.purses
            aims["prize"] = (money != 0).astype(np.float64)
        return Worth(aims, money)

    def _shares(self, finish: Finish, reward: Reward) -> Array:
        """A place that is shared counts in full, but a seat that is tied for is taken as a lottery."""
        share = self._mean(finish, reward, dict.fromkeys(reward.places, 1.0))
        return share if reward.whole else (share > 0).astype(np.float64)

    def _mean(self, finish: Finish, reward: Reward, values: dict[int, float]) -> Array:
        """The mean value of the places that each player covers, among those who can take the reward."""
        if not values:
            return np.zeros(finish.place.shape)
        out = np.array([player in reward.out for player in self.players])
        place, span, size = finish.place, finish.span, len(self.players)
        if out.any():
            place, span = places_by(np.where(out[:, None], size + 1, place))
        running = np.cumsum([0.0, 0.0, *(values.get(at, 0.0) for at in range(1, size + 1))])
        mean: Array = (running.take(place + span) - running.take(place)) / span
        mean[out | np.array([player in self.unpaid for player in self.players])] = 0
        return mean

    def forced(self, samples: Array, trials: Sequence[tuple[int, int]]) -> Iterator[Worth]:
        """The mean worth of the same samples with each of these rows given that outcome in turn."""
        width = samples.shape[1]
        step = max(1, _CELLS // (width * max(len(samples), 8 * len(self.players))))
        for start in range(0, len(trials), step):
            batch = trials[start : start + step]
            tiled = np.tile(samples, len(batch))
            for at, (row, halves) in enumerate(batch):
                self.force(tiled[:, at * width : (at + 1) * width], row, halves)
            worth, shape = self.worth(self.finish(tiled)), (len(self.players), len(batch), width)
            aims = {aim: each.reshape(shape).mean(axis=2) for aim, each in worth.aims.items()}
            money = worth.money.reshape(shape).mean(axis=2)
            for at in range(len(batch)):
                yield Worth({aim: each[:, at] for aim, each in aims.items()}, money[:, at])
