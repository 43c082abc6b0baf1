"""One way for a round robin's playoffs to go: real results where there are any, and random ones for the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from ...brackets.playoffs import Playoffs
from ...matches.meetings import Pair, round_of
from ...rules.matches import MatchRules
from ...rules.shape import Feed, Shape, shape_of
from ...rules.stages import Bracket, RoundRobin
from ...stages.report import StageReport
from ..match_chances import Start, match_chances, start_of
from ..model import GameModel


class RandomPlayoffs(Playoffs):
    """Set `random` before each use."""

    def __init__(self, stage: StageReport, rules: RoundRobin, model: GameModel, ratings: Mapping[str, float]) -> None:
        super().__init__(stage.setting.rules, rules)
        self.model, self.ratings, self.random = model, ratings, Random()
        self._begun = {(round_of(match.id), Pair(match.names)): match for match in stage.matches}
        self._chances: dict[tuple[str, str, str], float] = {}
        self._shapes: dict[int, Shape] = {}

    def winner(self, id: str, name: str, rules: MatchRules, one: str, other: str) -> str:
        if (key := (round_of(id), one, other)) not in self._chances:
            self._chances[key] = self._chance(rules, *key)
        return one if self.random.random() < self._chances[key] else other

    def _chance(self, rules: MatchRules, round_: str, one: str, other: str) -> float:
        match = self._begun.get((round_, Pair((one, other))))
        if match and match.winner:
            return float(match.winner == one)
        names = match.names if match else (one, other)
        start = start_of(match) if match else Start(None if rules.colour_choice else 0)
        ours, theirs = map(self.ratings.get, names)
        first = match_chances(rules, self.stage.time_control, self.model, ours, theirs, start).first
        return first if names[0] == one else 1 - first

    def games(self, cycle: int, pairs: Sequence[tuple[str, str]]) -> Counter[str]:
        halves: Counter[str] = Counter()
        for one, other in pairs:
            match = self._begun.get((f"P{cycle}", Pair((one, other))))
            if match and not match.ready:
                scored = 1 if match.drawn else 2 * (match.winner == one)
            else:
                (scored,) = self.random.choices((2, 1, 0), self.model.chances(*map(self.ratings.get, (one, other))))
            halves[one] += scored
            halves[other] += 2 - scored
        return halves

    def places(self, bracket: Bracket, level: Sequence[str]) -> dict[str, tuple[int, int]]:
        if len(level) not in self._shapes:
            self._shapes[len(level)] = shape_of(bracket, range(len(level) + 1, bracket.size + 1))
        shape, rules = self._shapes[len(level)], self.rules.matches[bracket.match]
        holders = {Feed("seed", seed=seed): player for seed, player in enumerate(level, 1)}
        for round_ in shape.rounds:
            for slot in round_.slots:
                one, other = (holders[feed] for feed in slot.feeds)
                holders[Feed("winner", slot.id)] = winner = self.winner(slot.id, round_.name, rules, one, other)
                holders[Feed("loser", slot.id)] = other if winner == one else one
        return {holders[feed]: span for feed, span in shape.places.items()}
