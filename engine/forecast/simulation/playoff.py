"""One way for a round robin's playoff to go, in the forms that `stages.playoff` holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from random import Random

from ...matches.meetings import Pair, round_of
from ...rules.matches import MatchRules
from ...rules.shape import Feed, Shape, shape_of
from ...rules.stages import Bracket
from ...stages.round_robin import RoundRobinReport
from ..match_chances import Start, match_chances, start_of
from ..model import GameModel


@cache
def _knockout(players: int) -> Shape:
    size = 1 << (players - 1).bit_length()
    bracket = Bracket(format="bracket", id="playoff", shape="single", size=size, match="playoff")
    return shape_of(bracket, range(players + 1, size + 1))


class PlayoffChances:
    def __init__(self, stage: RoundRobinReport, model: GameModel, ratings: Mapping[str, float]) -> None:
        playoff, matches = stage.stage.playoff, stage.setting.rules.matches
        assert playoff
        self.stage, self.model, self.ratings = stage, model, ratings
        decider = MatchRules(phases=matches[playoff.match].phases[-1:])
        self.rules = {"match": matches[playoff.match], "knockout": matches[playoff.knockout], "decider": decider}
        self.begun = {(round_of(match.id), Pair(match.names)): match for match in stage.matches}
        self._chance = cache(self._match_chance)

    def onward(self, level: Sequence[str], seats: int, random: Random) -> list[str]:
        """Those who go on, in order, of these players listed by tiebreak rank."""
        if len(level) == 2:
            return [self._winner("P1", "match", level[0], level[1], random)]
        if len(level) == 3:
            return self._three_way(level, seats, random)
        shape = _knockout(len(level))
        holders = {Feed("seed", seed=seed): player for seed, player in enumerate(level, 1)}
        for round_ in shape.rounds:
            for slot in round_.slots:
                one, other = (holders[feed] for feed in slot.feeds)
                holders[Feed("winner", slot.id)] = winner = self._winner(round_.id, "knockout", one, other, random)
                holders[Feed("loser", slot.id)] = other if winner == one else one
        ends = sorted((span, level.index(holders[feed])) for feed, span in shape.places.items() if span[1] <= seats)
        return [level[at] for _, at in ends]

    def _winner(self, round_: str, rules: str, one: str, other: str, random: Random) -> str:
        return one if random.random() < self._chance(round_, rules, one, other) else other

    def _match_chance(self, round_: str, name: str, one: str, other: str) -> float:
        match, rules = self.begun.get((round_, Pair((one, other)))), self.rules[name]
        if match and match.winner:
            return float(match.winner == one)
        names = match.names if match else (one, other)
        start = start_of(match) if match else Start(None if rules.colour_choice else 0)
        ours, theirs = map(self.ratings.get, names)
        first = match_chances(rules, self.stage.stage.time_control, self.model, ours, theirs, start).first
        return first if names[0] == one else 1 - first

    def _three_way(self, level: Sequence[str], seats: int, random: Random) -> list[str]:
        for cycle in count(1):
            halves = dict.fromkeys(level, 0)
            for one, other in zip(level, [*level[1:], level[0]], strict=True):
                match = self.begun.get((f"P{cycle}", Pair((one, other))))
                if match and not match.ready:
                    scored = 1 if match.drawn else 2 * (match.winner == one)
                else:
                    scored = random.choices(
                        (2, 1, 0), self.model.chances(self.ratings.get(one), self.ratings.get(other))
                    )[0]
                halves[one] += scored
                halves[other] += 2 - scored
            if len(set(halves.values())) > 1:
                break
        ranked = sorted(level, key=lambda player: -halves[player])
        if seats < 3 and halves[ranked[seats - 1]] == halves[ranked[seats]]:
            ranked[seats - 1] = self._winner("PA", "decider", ranked[seats - 1], ranked[seats], random)
        return ranked[:seats]
