"""Playoffs after a round robin: a match between two, single games among three, a knockout among more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from ..brackets.draw import Draw
from ..errors import Notice
from ..matches.match import Match
from ..matches.meetings import Cursor, Meetings, Pair
from ..rules.matches import Games, MatchRules
from ..rules.stages import Bracket, RoundRobin
from .setting import Seat, Setting


class Playoffs:
    def __init__(self, setting: Setting, stage: RoundRobin) -> None:
        self.setting, self.stage = setting, stage
        self.meetings = Meetings(stage, setting.facts)
        self.matches: list[Match] = []
        self.players: set[str] = set()
        self.order: dict[str, int] = {}  # for those who go on; more is higher
        self._cursors: dict[Pair, Cursor] = {}

    def hold(self, level: Sequence[str], first: int) -> None:
        """Play off these players, who are level on points from place `first` and listed by tiebreak rank."""
        playoff, seats = self.stage.playoff, (self.stage.break_ties_to or 1) - first + 1
        if playoff is None or seats < 1 or len(level) < 2 or len(level) == 2 <= seats:
            return
        self.players.update(level)
        rules = self.setting.rules.matches[playoff.match]
        if len(level) == 2:
            onward = [self._play("P1-1", "Playoff", rules, level[0], level[1]).winner]
        elif len(level) == 3:
            onward = self._three_way(level, seats, rules)
        else:
            onward = self._knockout(level, seats, playoff.knockout)
        if all(onward):
            self.order.update({player: len(onward) - at for at, player in enumerate(onward) if player})

    def _play(self, id: str, name: str, rules: MatchRules, one: str, other: str, white: int | None = 0) -> Match:
        match, pair = Match(id, name, rules, (one, other), higher=white), Pair((one, other))
        self._cursors[pair] = self.meetings.play(match, self._cursors.get(pair, Cursor()))
        self.matches.append(match)
        return match

    def _three_way(self, level: Sequence[str], seats: int, rules: MatchRules) -> list[str | None]:
        """First plays second, second plays third and third plays first, each swapping colour, while all are level."""
        halves: Counter[str] = Counter()
        for cycle in count(1):
            halves.clear()
            white: int | None = None
            for at in range(3):
                single = MatchRules.model_construct(phases=(Games(kind="games", games=1),), colour_choice=not at)
                pair = level[at], level[(at + 1) % 3]
                match = self._play(f"P{cycle}-{at + 1}", f"Playoff {cycle}", single, *pair, white if at else 0)
                match.drawn = bool(match.halves) and not match.winner
                if match.games:
                    white = int(match.games[0].game.white == pair[1])
                halves.update(dict(zip(pair, match.halves or [2 * (p == match.winner) for p in pair], strict=True)))
            if any(match.ready for match in self.matches[-3:]):
                return [None]
            if len({halves[player] for player in level}) > 1:
                break
        ranked: list[str | None] = [*sorted(level, key=lambda player: -halves[player])]
        if seats < 3 and halves[one := ranked[seats - 1] or ""] == halves[other := ranked[seats] or ""]:
            decider = MatchRules(phases=rules.phases[-1:])
            ranked[seats - 1] = self._play("PA", "Playoff decider", decider, one, other).winner
        return ranked[:seats]

    def _knockout(self, level: Sequence[str], seats: int, match: str) -> list[str | None]:
        size = 1 << (len(level) - 1).bit_length()
        control = self.stage.time_control
        bracket = Bracket(
            format="bracket", id=self.stage.id, shape="single", size=size, match=match, time_control=control
        )
        field = [Seat(player) for player in level] + [Seat(None, empty=True)] * (size - len(level))
        draw = Draw(replace(self.setting, stage=bracket, seats=field), bracket)
        for each in draw.matches:
            each.round = f"Playoff {each.round.lower()}"
        self.matches += draw.matches
        onward = [player for player in level if draw.places.get(player, (0, seats + 1))[1] <= seats]
        return [*sorted(onward, key=draw.places.__getitem__)] if draw.matches[-1].winner else [None]

    def close(self) -> list[Notice]:
        """The playoffs' notices, and one for each pair with results that no playoff asked for."""
        used = {id(fact) for match in self.matches for fact in match.facts}
        notices = [*self.meetings.notices, *(notice for match in self.matches for notice in match.notices)]
        for pair, queue in self.meetings.queues.items():
            if left := [fact for fact in queue.left(Cursor()) if id(fact) not in used]:
                text = (
                    f"{' v '.join(sorted(pair))}: no game of the group or of a playoff is due, so this does not count."
                )
                notices.append(Notice("warning", text, left[0]))
        return notices
