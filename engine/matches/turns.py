"""A match's phases as a run of turns. Playing its games, checking a stated score and forecasting all follow these."""

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle
from typing import NamedTuple

from ..rules.matches import Armageddon, Countback, FirstWin, Games, Lead, MatchRules, Phase, Timed


class Turn(NamedTuple):
    """One game. The whole of a timed phase is one turn, and so is a countback, which is no game at all."""

    phase: Phase
    regulation: bool  # it is in the first phase
    number: int  # within its phase, from 1
    lead: int  # the lead in points that wins the match after it
    afresh: bool = False  # the lead is counted in this turn alone
    swapped: bool | None = None  # whether the colours are the reverse of the first game's; without it, they alternate

    def winner(self, lead: int, gained: int) -> int | None:
        """Which player has won, given the first one's lead in points after this turn and in it."""
        margin = gained if self.afresh else lead
        return int(margin < 0) if abs(margin) >= self.lead else None


def turns(rules: MatchRules) -> Iterator[Turn]:
    """Every turn of a match that is never decided, which may be no end of them."""
    for at, phase in enumerate(rules.phases):
        turn = partial(Turn, phase, at == 0)
        match phase:
            case Games():
                for played, colour in zip(range(phase.games), cycle(phase.colours or "AB"), strict=False):
                    yield turn(played + 1, phase.games - played, swapped=colour == "B")  # more than can be made up
            case Timed():
                yield turn(1, phase.lead or 1)
            case Lead():
                for number in range(1, phase.limit + 1) if phase.limit else count(1):
                    yield turn(number, 1 if number == phase.limit else phase.lead)
            case FirstWin():
                yield from (turn(number, 1, afresh=True) for number in count(1))
            case Armageddon() | Countback():
                yield turn(1, 1, afresh=True)
