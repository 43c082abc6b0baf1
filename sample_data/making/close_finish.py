"""Steering a Swiss's last round so that a prize turns on a late tiebreak."""

from dataclasses import replace
from itertools import pairwise

from engine.evaluation import evaluate
from engine.results import Game

from .event import Event


def tighten(event: Event, games: list[Game], paid: int) -> None:
    """Replay last-round games of the leaders' opponents until two in the money are level on three tiebreaks."""
    results, last = event.results(), games[-1].round

    def nearest() -> tuple[int, set[str]]:
        report = evaluate(event.rules, replace(results, games=tuple(games))).stage()
        gaps = []
        for one, other in pairwise(report.rows[:paid]):
            values = [(step.own(one.player), step.own(other.player)) for step in report.tiebreaks[:3] if step.own]
            gap = sum(abs(a - b) for a, b in values if isinstance(a, int) and isinstance(b, int))
            gaps.append((gap + 1000 * (one.points != other.points), {one.player, other.player}))
        return min(gaps, key=lambda each: each[0])

    gap, pair = nearest()
    while gap:
        met = {name for game in games if pair & set(game.players) for name in game.players}
        at = event.dice.choice(
            [at for at, g in enumerate(games) if g.round == last and g.black and met & set(g.players)]
        )
        before = games[at]
        games[at] = before._replace(result=event.dice.choice(("1-0", "0-1", "1/2-1/2")))
        if (found := nearest())[0] <= gap:
            gap, pair = found
        else:
            games[at] = before
