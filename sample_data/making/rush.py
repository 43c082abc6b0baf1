"""Playing rounds of Puzzle Rush."""

from collections.abc import Sequence
from decimal import Decimal

from engine.results import Figure, Rush

from .event import Event


def play_royale(event: Event, stage: str, field: Sequence[str], rounds: Sequence[tuple[int, int]]) -> None:
    """Each round is given as its seats and how many play on, which the organiser enters."""
    for number, (seats, stay) in enumerate(rounds, 1):
        attempts = [_attempt(event, player, number, minute, stage) for player in field for minute in (0, 9, 18, 27)]
        event.facts += [*attempts, Figure(f"{stage}:seats-{number}", Decimal(seats))]
        if stay:
            event.facts.append(Figure(f"{stage}:cut-{number}", Decimal(stay)))
        attempts.sort(key=lambda each: (each.score, each.streak, each.top_puzzle), reverse=True)
        field = list(dict.fromkeys(each.player for each in attempts))[seats : seats + stay]


def _attempt(event: Event, player: str, number: int, minute: int, stage: str) -> Rush:
    dice = event.dice
    score = round(dice.gauss(event.strength[player] / 55, 2.5))
    streak, hardest = dice.randrange(score // 2, score + 1), 52 * score + dice.randrange(200)
    return Rush(player, number, score, streak, hardest, round(Decimal(180) / (score + 3), 1), Decimal(minute), stage)
