"""How a round robin's tie is played off: a match between two, single games among three, a knockout among more.

The procedure is the same whether its results are looked up or drawn at random.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any

from ..grouping import grouped
from ..rules.matches import MatchRules
from ..rules.schema import Rules
from ..rules.stages import Bracket, RoundRobin


def seats_at_stake(stage: RoundRobin, first: Any, size: Any) -> Any:
    """The seats that a tie of this size from this place plays off for, or 0. Both may be arrays.

    Two players who both go on need no playoff.
    """
    room = (stage.break_ties_to or 1) - first + 1 if stage.playoff else 0 * first
    return room * ((room > 0) & (size > 1) & ((size > 2) | (room < 2)))


class Playoffs(ABC):
    def __init__(self, rules: Rules, stage: RoundRobin) -> None:
        self.rules, self.stage = rules, stage

    @abstractmethod
    def winner(self, id: str, name: str, rules: MatchRules, one: str, other: str) -> str | None:
        """Who wins a match in which `one` is the higher seed. None, here and below, while that is not known."""

    @abstractmethod
    def games(self, cycle: int, pairs: Sequence[tuple[str, str]]) -> Counter[str] | None:
        """The half points from a game between each of these pairs."""

    @abstractmethod
    def places(self, bracket: Bracket, level: Sequence[str]) -> Mapping[str, tuple[int, int]] | None:
        """The first and last place that each player shares after a knockout, in which they are seeded as listed."""

    def onward(self, ranks: Mapping[str, int], seats: int) -> list[list[str]]:
        """Those who go on, in order, of these players listed with their tiebreak ranks. Nobody while it is undecided.

        Players whom neither the playoff nor their ranks have parted are listed together.
        """
        through = self._through(list(ranks), seats)
        return list(grouped(through, lambda player: (through[player], ranks[player])).values())

    def _through(self, level: Sequence[str], seats: int) -> dict[str, int]:
        """Each has a number, which is the same for those whom the playoff left level."""
        assert self.stage.playoff
        match = self.rules.matches[self.stage.playoff.match]
        if len(level) == 2:
            winner = self.winner("P1-1", "Playoff", match, *level)
            return {winner: 0} if winner else {}
        if len(level) == 3:
            return self._three_way(level, seats, match)
        places = (
            self.places(
                _knockout(self.stage.id, self.stage.playoff.knockout, self.stage.time_control, len(level)), level
            )
            or {}
        )
        through = (name for name in level if name in places and places[name][1] <= seats)
        return {name: places[name][0] for name in sorted(through, key=places.__getitem__)}

    def _three_way(self, level: Sequence[str], seats: int, match: MatchRules) -> dict[str, int]:
        """First plays second, second plays third and third plays first, again and again while all three are level."""
        pairs = list(zip(level, [*level[1:], level[0]], strict=True))
        for cycle in count(1):
            if (halves := self.games(cycle, pairs)) is None:
                return {}
            if len({halves[player] for player in level}) > 1:
                break
        assert halves is not None
        ranked = sorted(level, key=halves.__getitem__, reverse=True)
        if seats < 3 and halves[last_in := ranked[seats - 1]] == halves[first_out := ranked[seats]]:
            winner = self.winner("PA", "Playoff decider", MatchRules(phases=match.phases[-1:]), last_in, first_out)
            return {name: halves[name] for name in (*ranked[: seats - 1], winner)} if winner else {}
        return {name: halves[name] for name in ranked[:seats]}


@cache
def _knockout(id: str, match: str, time_control: str, players: int) -> Bracket:
    size = 1 << (players - 1).bit_length()
    return Bracket(format="bracket", id=id, shape="single", size=size, match=match, time_control=time_control)
