"""What is likely: chances of each place, of a seat and of money, by seeded simulation."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..prizes.money import plain
from ..report import Report
from ..results import Game
from ..rules.figures import Amount, total
from ..stages.report import StageReport
from .bounds.outlook import Outlook, by_the_results, table_outlook, with_doubts
from .model import DEFAULT, GameModel
from .open_table import OpenTable
from .points_table import PointsTable
from .ranker import Array
from .ratings import ratings
from .rewards import Rewards, rewards
from .simulation.bracket import BracketSimulator
from .simulation.published import PointsSimulator
from .simulation.simulator import Contest, Finish, Simulator, Worth
from .simulation.table import TableSimulator
from .simulation.unpaired import UnpairedSimulator

MOST_SIMULATIONS = 100_000
#: How many samples the swings share: for games of players in contention, and for those that only move a tiebreak.
_NEAR_SAMPLES, _FAR_SAMPLES = 8000, 12_000
_MOST_SWINGS = 300


class PlayerOdds(NamedTuple):
    player: str
    places: tuple[float, ...]  # the chance of each place from first down; a shared place counts as its first
    first: float
    paid_place: float
    seat: float
    expected_prize: Decimal | None  # None if an amount that the player may win is unknown
    best_place: int
    worst_place: int


class Swing(NamedTuple):
    """An open game, or a match with its two players as `white` and `black`."""

    white: str
    black: str
    game: Game | None
    match: str
    board: int  # 0 outside a Swiss
    dollars: Decimal | None  # the expected prize money that changes hands between one player's win and the other's
    weight: float  # for ordering: that money as a share of the top prize, plus the chances of a seat that move


@dataclass(frozen=True)
class Odds:
    simulations: int
    note: str
    players: list[PlayerOdds]  # likeliest winner first
    swings: list[Swing] = field(default_factory=list)
    unit: str = "USD"
    outlook: Outlook = field(default_factory=Outlook)
    estimated: bool = False  # some of the prize amounts are estimates
    assumes: str = ""  # the part of `note` that says what the simulation takes for granted

    def expected(self, player: PlayerOdds) -> Amount:
        """A player's expected prize in whole units, which is an estimate wherever the amounts are."""
        if player.expected_prize is None:
            return Amount(None, "unknown")
        return Amount(round(player.expected_prize, 0), "estimated" if self.estimated else "rulebook")


def simulator(report: Report, stage: StageReport, stakes: Rewards, model: GameModel) -> Simulator:
    """The simulator for a stage that is not over. Raises InputError if it has none."""
    title = stage.stage.title
    if not stage.can_forecast:
        raise InputError(f"{title} cannot be simulated. Odds need the games of a Swiss, a round robin or a bracket.")
    if all(row.status == "disqualified" for row in stage.rows):
        raise InputError(f"{title} has no players yet, so there is nothing to simulate.")
    if stage.draw:
        return BracketSimulator(report, stage, stakes, model, ratings(report, stage))
    if stage.onward:
        return PointsSimulator(PointsTable(stage), stakes, model, ratings(report, stage))
    table = OpenTable(stage)
    kind = UnpairedSimulator if table.unpaired.rounds or table.unpaired.late else TableSimulator
    return kind(table, stakes, model, ratings(report, stage))


def odds(
    report: Report,
    stage: str | None = None,
    *,
    seed: int = 0,
    simulations: int = 10_000,
    model: GameModel = DEFAULT,
    with_swings: bool = True,
) -> Odds:
    """The same seed gives the same odds. A stage that is over gives certainties."""
    if not 1 <= simulations <= MOST_SIMULATIONS:
        raise InputError(f"The number of simulations must be from 1 to {MOST_SIMULATIONS:,}.")
    own = report.stage(stage)
    stakes, unit = rewards(report, own), report.rules.unit
    tables = (table for table in report.rules.prizes if table.stage == own.stage.id)
    estimated = any(cell.amount.source == "estimated" for table in tables for cell in report.figures.cells(table))
    if own.over:
        found = by_the_results(report, own, stakes)
        certain = with_doubts(found, own, stakes)
        are = "certainties" if certain is found else "the results as they stand"
        note = f"{own.stage.title} is over, so these are {are}. {certain.note}".strip()
        players = [_within(each, certain) for each in _certainties(report, own, stakes, found)]
        return Odds(simulations, note, players, [], unit, certain, estimated)
    runner = simulator(report, own, stakes, model)
    found = (
        table_outlook(runner.table, stakes)
        if isinstance(runner, TableSimulator)
        else by_the_results(report, own, stakes)
    )
    certain = with_doubts(found, own, stakes)
    count = min(simulations, runner.most)
    samples = runner.sample(np.random.default_rng([abs(seed), seed < 0]), count)
    finish = runner.finish(samples)
    worth, rows = runner.worth(finish), {player: at for at, player in enumerate(runner.players)}
    aims, money = {aim: each.mean(axis=1) for aim, each in worth.aims.items()}, worth.money.mean(axis=1)
    depth, players = _depth(own, stakes), []
    for player, bounds in certain.players.items():
        at = rows[player]
        places = tuple((np.bincount(finish.place[at], minlength=depth + 1)[1 : depth + 1] / count).tolist())
        first, paid, seat = (float(each[at]) for each in aims.values())
        players.append(PlayerOdds(player, places, first, paid, seat, _money(money[at]), bounds.best, bounds.worst))
    players.sort(key=lambda each: (-each.first, -each.seat, -each.paid_place))
    notes = [
        f"Estimates from {count:,} simulations.",
        runner.note,
        certain.note,
        "Some prize amounts are estimates." if estimated else "",
    ]
    swings = _swings(runner, samples, finish, Worth(aims, money)) if with_swings else []
    return Odds(count, " ".join(filter(None, notes)), players, swings, unit, certain, estimated, runner.note)


def _within(odds: PlayerOdds, certain: Outlook) -> PlayerOdds:
    bounds = certain.players.get(odds.player)
    return odds._replace(best_place=bounds.best, worst_place=bounds.worst) if bounds else odds


def _depth(stage: StageReport, stakes: Rewards) -> int:
    """How many places to give chances for: all in a bracket or a round robin, else those that lead to something."""
    if stage.draw:
        return max(first for first, _ in stage.draw.exits.values())
    return len(stage.rows) if stage.all_play_all else min(stakes.depth, len(stage.rows))


def _money(amount: float) -> Decimal | None:
    return None if np.isnan(amount) else Decimal(float(amount)).quantize(Decimal("0.01"))


def _certainties(report: Report, stage: StageReport, stakes: Rewards, certain: Outlook) -> list[PlayerOdds]:
    players = []
    for player, bounds in certain.players.items():
        own = (each for each in report.prizes_of(player, stage.stage.id) if stakes.covers(each.table))
        money = total(each.worth for each in own).value
        places = tuple(float(place == bounds.best) for place in range(1, _depth(stage, stakes) + 1))
        seat = float(bounds.seat == "clinched")
        if bounds.seat == "open":
            level = [each for each in certain.players.values() if each.best == bounds.best and each.seat == "open"]
            taken = sum(each.best < bounds.best and each.seat != "gone" for each in certain.players.values())
            seat = min(1.0, max(0, len(stakes.aims["seat"].places) - taken) / len(level))
        first, paid = float(bounds.best == 1), float(bounds.prize == "clinched")
        players.append(PlayerOdds(player, places, first, paid, seat, money, bounds.best, bounds.worst))
    return players


def _swings(runner: Simulator, samples: Array, finish: Finish, mean: Worth) -> list[Swing]:
    """Each contest is played both ways in the same samples, so that the luck of the other games cancels out."""
    chance = dict(zip(runner.players, sum(mean.aims.values(), np.zeros(len(runner.players))).tolist(), strict=True))

    def stake(contest: Contest) -> float:
        return float(chance.get(contest.white, 0) + chance.get(contest.black, 0))

    known = runner.stakes.pays and runner.steady and not np.isnan(mean.money).any()
    found = {at: (0.0, 0.0 if runner.steady else stake(each)) for at, each in enumerate(runner.contests)}
    if runner.steady:
        near = runner.narrowed(finish)
        live = sorted(
            (at for at, each in enumerate(runner.contests) if near.moved_by(each)),
            key=lambda at: -stake(runner.contests[at]),
        )
        top = (
            max((float(each.value or 0) for each in runner.stakes.amounts.values()), default=0)
            or float(np.nan_to_num(mean.money).max())
            or 1
        )
        for direct, budget in ((True, _NEAR_SAMPLES), (False, _FAR_SAMPLES)):
            group = [at for at in live[:_MOST_SWINGS] if (stake(runner.contests[at]) > 0.01) == direct]
            trials = [(runner.contests[at].row or 0, halves) for at in group for halves in (2, 0)]
            results = near.forced(samples[:, : min(2000, budget // max(1, len(group)))], trials)
            for at, won, lost in zip(group, results, results, strict=False):
                moved = {aim: float(np.abs(won.aims[aim] - lost.aims[aim]).sum()) / 2 for aim in won.aims}
                dollars = float(np.abs(np.nan_to_num(won.money - lost.money)).sum()) / 2
                found[at] = dollars, (dollars / top + moved["seat"] if known and dollars else sum(moved.values()))
    swings = [
        Swing(each.white, each.black, each.game, each.match, each.board, _money(dollars) if known else None, weight)
        for each, (dollars, weight) in zip(runner.contests, found.values(), strict=True)
    ]
    return sorted(swings, key=lambda swing: (-swing.weight, swing.board))


def odds_data(odds: Odds) -> dict[str, Any]:
    """The odds as plain data, ready for JSON."""
    return {
        "simulations": odds.simulations,
        "players": [
            {
                "player": each.player,
                "first": round(each.first, 6),
                "paid_place": round(each.paid_place, 6),
                "expected_prize": plain(each.expected_prize, odds.unit),
                "best_place": each.best_place,
                "worst_place": each.worst_place,
                "seat": round(each.seat, 6),
            }
            for each in odds.players
        ],
        "unit": odds.unit,
        "estimated": odds.estimated,
        "note": odds.note,
    }
