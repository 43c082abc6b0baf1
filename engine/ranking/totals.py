"""Every player's sums at once, with each game at face value. Going by game is quicker than going card by card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..results import HALVES
from .cards import Cards


@dataclass(slots=True)
class Totals:
    score: int = 0
    wins: int = 0  # without byes
    black_wins: int = 0
    full_byes: int = 0
    buchholz: int = 0
    sonneborn_berger: int = 0
    lowest: int | None = None  # of the opponents' scores


def add_up(cards: Cards, worth: Sequence[int], bye_worth: Sequence[int]) -> dict[str, Totals]:
    """`worth` and `bye_worth` give the score for each number of half points."""
    totals = {player: Totals() for player in cards}
    for player, halves in cards.byes:
        totals[player].score += bye_worth[halves]
        totals[player].full_byes += halves == 2
    sides = []  # for each result and colour: those who had it, their opponents, their half points, whether Black
    for result, games in cards.finished.items():
        whites, blacks = [totals[game[0]] for game in games], [totals[game[1]] for game in games]
        sides += [(whites, blacks, HALVES[result][0], False), (blacks, whites, HALVES[result][1], True)]
    for players, _, halves, black in sides:
        score = worth[halves]
        if halves == 2:
            for own in players:
                own.score += score
                own.wins += 1
                own.black_wins += black
        elif score:
            for own in players:
                own.score += score
    for players, opponents, halves, _ in sides:
        for own, other in zip(players, opponents, strict=True):
            score = other.score
            own.buchholz += score
            own.sonneborn_berger += score * halves
            if own.lowest is None or score < own.lowest:
                own.lowest = score
    return totals
