"""What one player needs, in words. What is certain comes from the bounds; every percentage is an estimate."""

from collections.abc import Iterator

import numpy as np

from .. import words
from ..errors import InputError
from ..report import Report
from ..rules.shape import Feed
from .bounds.outlook import Bounds, Prover, by_points, in_bracket, outlook
from .bounds.published import PointsBounds
from .model import DEFAULT, GameModel
from .odds import simulator
from .rewards import Aim, Verdict, rewards
from .simulation.published import PointsSimulator
from .simulation.simulator import Contest, Simulator
from .simulation.table import TableSimulator

_SAMPLES = 4000
_SIFTED, _SHOWN = 8, 3  # other games: how many of each kind get a close look, and how many are named
_LEAST = 0.005  # a smaller effect on the chance is not worth a sentence


def needs(report: Report, stage: str | None, player: str, aim: Aim, *, model: GameModel = DEFAULT) -> list[str]:
    """Where the player stands, what each result of their next game leads to, and which other games matter."""
    own = report.stage(stage)
    row, stakes = own.row(player), rewards(report, own)
    if row is None:
        raise InputError(f"{player} is not in {own.stage.title}.")
    goal = {"first": "first place", "prize": "a prize", "seat": f"a seat in {stakes.seat_in}"}[aim]
    if not (stakes.pays if aim == "prize" else stakes.aims[aim].places):
        return [f"{own.stage.title} has no {'prizes by place' if aim == 'prize' else 'seats'} to play for."]
    if row.status == "disqualified":
        return [f"{player} is disqualified and has no place."]
    if player in stakes.aims[aim].out:
        return [f"{player} {own.barred.get(player, 'is passed over')}, and so cannot take {goal}."]
    if doubts := [doubt.what for doubt in own.doubts if doubt.moves_places]:
        return [f"Nothing can be said for sure of {player} and {goal} while the results are in doubt.", *doubts]
    if own.over:
        bounds = outlook(report, stage).players.get(player)
        verdict = _verdict(bounds, aim) if bounds else "gone"
        did = {"clinched": "has", "open": "waits for an official's decision on"}.get(verdict, "missed")
        return [f"{player} finished {words.ordinal(row.place or 0)} and {did} {goal}."]
    if not own.can_forecast:
        return [outlook(report, stage).note]
    return list(_Needs(report, own.stage.id, simulator(report, own, stakes, model), player, aim, goal).sentences())


def _verdict(bounds: Bounds, aim: Aim) -> Verdict:
    return {"first": bounds.first, "prize": bounds.prize, "seat": bounds.seat}[aim]


def _places(bounds: Bounds) -> str:
    best, worst = words.ordinal(bounds.best), words.ordinal(bounds.worst)
    if bounds.worst >= words.ANY_PLACE:
        return words.places(bounds.best, bounds.worst)
    return best if best == worst else f"between {best} and {worst}"


def _percent(chance: float) -> str:
    """A simulation proves nothing, so it never says 0% or 100%."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


class _Needs:
    def __init__(self, report: Report, stage: str, runner: Simulator, player: str, aim: Aim, goal: str) -> None:
        self.report, self.stage, self.runner = report, report.stage(stage), runner
        self.player, self.aim, self.goal = player, aim, goal
        self.outcomes = (2, 0) if self.stage.draw else (2, 1, 0)

    def _bounds(self, contest: Contest | None = None, halves: int = 0) -> Bounds:
        """The player's bounds as they stand, or after scoring so much in their contest."""
        runner = self.runner
        fixed = {runner.contests.index(contest): self._outcome(contest, halves)} if contest else {}
        if isinstance(runner, TableSimulator):
            return Prover(runner.table, runner.stakes, fixed).bounds(self.player)
        if isinstance(runner, PointsSimulator):
            return by_points(PointsBounds(runner.table, fixed), runner.stakes, self.player)
        after = Feed("winner" if halves else "loser", contest.match) if contest else None
        return in_bracket(self.report, self.stage, runner.stakes, self.player, after)

    def _outcome(self, contest: Contest, halves: int) -> int:
        return halves if contest.white == self.player else 2 - halves

    def sentences(self) -> Iterator[str]:
        player, goal, now = self.player, self.goal, self._bounds()
        if (verdict := _verdict(now, self.aim)) != "open":
            does = "has clinched" if verdict == "clinched" else "can no longer reach"
            yield f"{player} {does} {goal}, and finishes {_places(now)}."
            return
        self.samples = self.runner.sample(np.random.default_rng(0), min(_SAMPLES, max(100, self.runner.most // 4)))
        finish = self.runner.finish(self.samples)
        chance = self.runner.worth(finish).aims[self.aim][self.runner.players.index(player)].mean()
        yield f"{player} finishes {_places(now)}. The chance of {goal} is {_percent(chance)} (estimate)."
        self.near = self.runner.narrowed(finish, player)
        own = [contest for contest in self.runner.contests if player in contest.players]
        if own:
            yield from self._own(own[0])
        if len(own) > 1:
            yield f"After that, {player} has {words.count(len(own) - 1, 'more game')} to play."
        if self.runner.steady:
            yield from self._others(
                [each for each in self.runner.contests if each not in own and self.near.moved_by(each)]
            )
        if self.runner.note:
            yield self.runner.note

    def _chances(self, contests: list[Contest], outcomes: tuple[int, ...], width: int) -> list[list[float]]:
        """The chance of the aim after each outcome of each contest."""
        at = self.near.players.index(self.player)
        trials = [(contest.row or 0, halves) for contest in contests for halves in outcomes]
        found = [float(worth.aims[self.aim][at]) for worth in self.near.forced(self.samples[:, :width], trials)]
        return [found[start : start + len(outcomes)] for start in range(0, len(found), len(outcomes))]

    def _own(self, contest: Contest) -> Iterator[str]:
        other = contest.black if contest.white == self.player else contest.white
        other += "".join(f" ({m.caveat})" for m in self.stage.matches if m.id == contest.match and m.caveat)
        chances = self._chances([contest], tuple(self._outcome(contest, each) for each in self.outcomes), _SAMPLES)[0]
        for halves, chance in zip(self.outcomes, chances, strict=True):
            bounds = self._bounds(contest, halves)
            result = (f"A loss to {other}", f"A draw with {other}", f"A win against {other}")[halves]
            leads = {"clinched": f"clinches {self.goal}", "gone": f"rules out {self.goal}"}.get(
                _verdict(bounds, self.aim), f"leaves the chance of {self.goal} at {_percent(chance)}"
            )
            yield f"{result} {leads}, and {self.player} finishes {_places(bounds)}."

    def _others(self, contests: list[Contest]) -> Iterator[str]:
        """The games of rivals that matter most, then those that only move a tiebreak."""
        rivals = set(self.near.players)
        sifted = self._chances(contests, (2, 0), max(20, min(1000, 15_000 // max(1, len(contests)))))
        met = self._opponents(self.player)
        swing = {contest: abs(won - lost) for contest, (won, lost) in zip(contests, sifted, strict=True)}
        ranked = sorted(contests, key=lambda contest: (-swing[contest], met.isdisjoint(contest.players)))
        for far in (False, True):
            close = [contest for contest in ranked if rivals.isdisjoint(contest.players) == far][:_SIFTED]
            found = zip(close, self._chances(close, self.outcomes, 1000), strict=True)
            for contest, chances in sorted(found, key=lambda each: min(each[1]) - max(each[1]))[:_SHOWN]:
                if max(chances) - min(chances) >= _LEAST:
                    yield self._other(contest, chances, far)

    def _opponents(self, player: str) -> set[str]:
        if not isinstance(self.runner, TableSimulator):
            return set()
        return {line.opponent for line in self.runner.table.drawn.cards[player].values()}

    def _other(self, contest: Contest, chances: list[float], far: bool) -> str:
        names = {2: f"a win for {contest.white}", 1: "a draw", 0: f"a win for {contest.black}"}
        best, worst = (names[self.outcomes[chances.index(pick(chances))]] for pick in (max, min))
        game = f"{contest.white}–{contest.black}" if contest.game else f"{contest.white} v {contest.black}"
        if contest.board:
            game = f"Board {contest.board}, {game}"
        gain = f"{100 * (max(chances) - min(chances)):.0f}"
        text = f"{game}: {best} helps most, by about {words.count(max(1, int(gain)), 'percentage point')} over {worst}."
        if not (far and isinstance(self.runner, TableSimulator)):
            return text
        table = self.runner.table
        tiebreak = next(each.words.name for each in table.tiebreaks if each.moved_by == "opponents")
        for name in (self.player, *self.near.players):
            if met := [each for each in contest.players if each in self._opponents(name)]:
                return f"{text} It moves {name}'s {tiebreak}, since {name} played {words.listing(met)}."
        return text
