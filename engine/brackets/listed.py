"""A bracket's matches as the results tell of them, before any is given a round."""

from collections.abc import Sequence
from typing import NamedTuple

from ..matches.meetings import Meetings, Pair, Queue, pinned
from ..results import HALVES, Decision, Game, MatchScore


class ListedMatch(NamedTuple):
    pair: Pair
    facts: Sequence[Game | MatchScore | Decision]
    turn: float  # where it stands among the stage's results

    @property
    def games(self) -> list[Game]:
        return [fact for fact in self.facts if isinstance(fact, Game)]

    @property
    def pinned_to(self) -> str:
        """The id of the round that it was entered for, if any."""
        return next(filter(None, map(pinned, self.facts)), "")

    @property
    def stated_round(self) -> int | None:
        """The round that the file gives its first game."""
        return min((game.round for game in self.games if game.round), default=None)

    @property
    def leader(self) -> str | None:
        """Who has won it or is ahead in it, by a forfeit, a stated score, an Armageddon or the points."""
        for fact in reversed(self.facts):
            if isinstance(fact, Decision):
                return fact.other
            if isinstance(fact, MatchScore) and fact.ahead:
                return fact.ahead
        one, other = sorted(self.pair)
        finished = [game for game in self.games if game.result in HALVES]
        lead = sum(game.halves_of(one) - game.halves_of(other) for game in finished)
        if lead:
            return one if lead > 0 else other
        return finished[-1].black if finished and finished[-1].phase == "armageddon" else None


def listed_matches(meetings: Meetings, rematches: bool, player: str | None = None) -> list[ListedMatch]:
    """Everyone's or one player's, as listed. Without `rematches`, all that a pair has played is one match."""
    found: list[ListedMatch] = []
    for pair, queue in meetings.queues.items():
        each = _of_a_pair(pair, queue) if player is None or player in pair else []
        if each and not rematches:
            each = [ListedMatch(pair, [fact for match in each for fact in match.facts], each[0].turn)]
        found += each
    return sorted(found, key=lambda match: match.turn)


def _of_a_pair(pair: Pair, queue: Queue) -> list[ListedMatch]:
    """Games and scores of one pair are taken to tell of the same matches, the first with the first."""
    sittings: list[list[Game | MatchScore | Decision]] = []
    turns: list[float] = []
    for at, game in enumerate(queue.games):
        if at == 0 or at in queue.breaks or game.match != queue.games[at - 1].match:
            sittings.append([])
            turns.append(queue.game_turns[at])
        sittings[-1].append(game)

    def sitting(number: int, turn: float) -> list[Game | MatchScore | Decision]:
        if number >= len(sittings):
            sittings.append([])
            turns.append(turn)
        return sittings[min(number, len(sittings) - 1)]

    for number, score in enumerate(queue.scores):
        sitting(number, queue.score_turns[number]).append(score)
    for number, facts in enumerate(queue.pinned.values()):
        sitting(number, float("inf")).extend(facts)
    for decision in queue.decisions:
        if decision.kind == "forfeit" and not pinned(decision):
            sitting(max(0, decision.meeting - 1), float("inf")).append(decision)
    return [ListedMatch(pair, facts, turn) for facts, turn in zip(sittings, turns, strict=True)]
