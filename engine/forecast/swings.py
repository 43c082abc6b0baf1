"""Which open games and matches matter most."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from ..results import Game
from .forecast import FEWEST_SAMPLES, Forecast
from .prospects import in_cents
from .ranker import Array
from .rewards import Aim
from .simulation.event import Worth
from .simulation.simulator import Contest

#: How many samples the swings share: for games of players in contention, and for those that only move a tiebreak.
_NEAR_SAMPLES, _FAR_SAMPLES = 8000, 12_000
_MOST_SWINGS = 300
_RIDING_SAMPLES = 1000


class Swing(NamedTuple):
    """An open game, or a match with its two players as `white` and `black`."""

    white: str
    black: str
    game: Game | None
    match: str
    board: int  # 0 outside a Swiss
    dollars: Decimal | None  # the expected prize money that changes hands between one player's win and the other's
    weight: float  # for ordering: that money as a share of the top prize, plus the chances of an unpaid seat that move


def swings(forecast: Forecast) -> list[Swing]:
    """Each contest is played both ways in the same samples, so that the luck of the other games cancels out.

    Only the first batch is read, so the order does not change as a forecast goes on. Where a result would change the
    pairings to come, contests go by their players' chances.
    """
    event, mean = forecast.event, forecast.mean(forecast.batches[:1])
    contests, steady = event.own.contests, event.own.steady
    chance = dict(zip(event.people, sum(mean.aims.values(), np.zeros(len(event.people))).tolist(), strict=True))

    def stake(contest: Contest) -> float:
        return float(chance.get(contest.white, 0) + chance.get(contest.black, 0))

    known = forecast.stakes.pays and steady and not np.isnan(mean.money).any()
    found = {at: (0.0, 0.0 if steady else stake(each)) for at, each in enumerate(contests)}
    if steady and contests:
        near = event.narrowed(forecast.finish, {name for name, own in chance.items() if own})
        live = [at for at, each in enumerate(contests) if near.own.moved_by(each)]
        live.sort(key=lambda at: -stake(contests[at]))
        top = max((float(each.value or 0) for each in forecast.stakes.amounts.values()), default=0)
        top = max(top, float(np.nan_to_num(mean.money).max())) or 1
        for direct, budget in ((True, _NEAR_SAMPLES), (False, _FAR_SAMPLES)):
            group = [at for at in live[:_MOST_SWINGS] if (stake(contests[at]) > 0.01) == direct]
            trials = [(contests[at].row or 0, halves) for at in group for halves in (2, 0)]
            results = near.forced(forecast.samples, budget // max(1, len(group)), trials)
            for at, won, lost in zip(group, results, results, strict=False):
                moved = {aim: float(np.abs(won.aims[aim] - lost.aims[aim]).sum()) / 2 for aim in won.aims}
                dollars = float(np.abs(np.nan_to_num(won.money - lost.money)).sum()) / 2
                seats = 0 if forecast.stakes.hopeful.places else moved["seat"]  # else the money has counted them
                found[at] = dollars, (dollars / top + seats if known and dollars else sum(moved.values()))
    listed = [
        Swing(each.white, each.black, each.game, each.match, each.board, in_cents(dollars) if known else None, weight)
        for each, (dollars, weight) in zip(contests, found.values(), strict=True)
    ]
    return sorted(listed, key=lambda swing: (-swing.weight, swing.board))


def riding_on(forecast: Forecast, contests: Sequence[Contest], aim: Aim | None) -> list[tuple[float, float] | None]:
    """What a win gives each of the two players that a loss does not: in the chance of an aim, or else in money.

    It is None where too few samples have one of the results.
    """
    event = forecast.event

    def measure(worth: Worth) -> Array:
        return worth.aims[aim] if aim else worth.money

    found: dict[Contest, tuple[float, float] | None] = dict.fromkeys(contests, (0.0, 0.0))
    live = [each for each in contests if each.row is not None and any(name in event.people for name in each.players)]
    if event.own.steady:
        near = event.narrowed(forecast.finish, {*forecast.winners(), *(name for c in live for name in c.players)})
        trials = [(each.row or 0, halves) for each in live for halves in (2, 0)]
        results = near.forced(forecast.samples, _RIDING_SAMPLES, trials)
        for contest, won, lost in zip(live, results, results, strict=False):
            moved = measure(won) - measure(lost)
            white, black = (float(moved[event.people[name]]) if name in event.people else 0 for name in contest.players)
            found[contest] = white, -black
    else:
        batches = list(forecast.batches)
        for contest in live:
            played = np.concatenate([each.outcomes[contest.row] for each in batches])
            values, wins, losses = measure(forecast.worth(contest.players, batches)), played == 2, played == 0
            found[contest] = None
            if min(wins.sum(), losses.sum()) >= FEWEST_SAMPLES:
                moved = values[:, wins].mean(axis=1) - values[:, losses].mean(axis=1)
                found[contest] = float(moved[0]), -float(moved[1])
    return [found[each] for each in contests]
