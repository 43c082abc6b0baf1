"""What the tiebreaks read of each player, and a quick way to collect it for everyone at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..results import HALVES
from .cards import Cards


@dataclass(slots=True)
class Scorecard:
    """`opponents`, `halves` and `rounds` run side by side, with an entry for each round that counts as a game."""

    opponents: list[Any]  # their scores
    halves: list[Any]  # the player's half points against them
    rounds: Sequence[int] = ()  # left out where the games were not taken round by round
    skipped: int = 0  # FIDE: how many of them, listed first, are rounds that the player chose not to play
    wins: Any = 0  # without byes
    black_wins: Any = 0
    full_byes: int = 0
    score: int = 0


def game_by_game(cards: Cards, worth: Sequence[int], bye_worth: Sequence[int]) -> dict[str, Scorecard]:
    """Every scorecard, with each game at face value. `worth` and `bye_worth` give the score by half points.

    Going through the games of one result at a time needs no player's card, and writing those out would take longer.
    """
    found = {player: Scorecard([], []) for player in cards}
    for player, halves in cards.byes:
        found[player].score += bye_worth[halves]
        found[player].full_byes += halves == 2
    sides = []  # for each result and colour: those who had it, their opponents, their half points, whether Black
    for result, games in cards.finished.items():
        whites, blacks = [found[game.white] for game in games], [found[game.black] for game in games]
        white_halves, black_halves = HALVES[result]
        sides += [(whites, blacks, white_halves, False), (blacks, whites, black_halves, True)]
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
            own.opponents.append(other.score)
            own.halves.append(halves)
    return found
