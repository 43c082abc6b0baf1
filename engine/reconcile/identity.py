"""What a fact is about, apart from what it says."""

from collections.abc import Collection, Hashable, Iterable
from functools import cache

from ..facts.names import fold
from ..facts.roster import NAMED, Roster
from ..results import (
    Award,
    Bid,
    Decision,
    Entry,
    Fact,
    Figure,
    Game,
    MatchScore,
    Pick,
    Player,
    Position,
    Results,
    Rush,
    Standing,
)

NAME_FIELDS = frozenset(field for fields in NAMED.values() for field in fields)


class Identity:
    """Keys that are equal for facts about the same thing, through any spelling or alias of a name."""

    def __init__(
        self, players: Iterable[Player] = (), default_stage: str = "", leaderboards: Collection[str] = ()
    ) -> None:
        roster = Roster(Results(players=tuple(players)))
        self._default_stage, self._leaderboards = default_stage, leaderboards
        self.person = cache(lambda name: fold(roster.spelling(name)) if name else "")

    def stage(self, fact: Fact) -> str:
        return getattr(fact, "stage", "") or self._default_stage

    def event(self, fact: Fact) -> str:
        """The tournament, where that matters. Outside a leaderboard it is often only the name of a file."""
        return fold(getattr(fact, "event", "")) if self.stage(fact) in self._leaderboards else ""

    def of(self, fact: Fact) -> Hashable:
        """Several facts can share a subject: a pair's games, or a player's attempts in one round."""
        stage = self.stage(fact)
        match fact:
            case Game():
                return stage, self._pair(fact.white, fact.black)
            case Player():
                return self.person(fact.player)
            case Entry() | Standing() | Pick():
                return stage, self.person(fact.player)
            case MatchScore():
                return stage, self._pair(fact.player_a, fact.player_b)
            case Rush():
                return stage, self.person(fact.player), fact.round
            case Bid():
                return stage, self.person(fact.player), self.person(fact.opponent)
            case Position():
                return stage, self._pair(fact.player_a, fact.player_b), fact.pair
            case Award():
                return fold(fact.prize)
            case Figure():
                return fact.figure
            case Decision(kind="running" | "final"):
                return stage, "over", self._pair(fact.player, fact.other), fact.meeting
            case Decision(kind="replace"):
                return stage, fact.kind, self.person(fact.player)
            case Decision():
                return stage, fact.kind, self._pair(fact.player, fact.other), fact.meeting

    def _pair(self, one: str, other: str) -> tuple[str, str]:
        one, other = self.person(one), self.person(other)
        return (one, other) if one <= other else (other, one)
