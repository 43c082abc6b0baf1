"""Where each name appears in an event's files, and what that proves about two names."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from ..facts.likeness import likeness, spelling_key
from ..facts.names import fold
from ..grouping import grouped
from ..results import HALVES, Game, Results


class Sitting(NamedTuple):
    """One player's side of a game or a bye."""

    player: str
    opponent: str  # empty for a bye
    has_white: bool
    game: Game
    part: int  # which of the files

    @property
    def origin(self) -> tuple[str, str]:
        """Games of one origin number their rounds alike. Those of two origins may not."""
        return self.game.stage, self.game.event

    @property
    def points(self) -> float:
        halves = HALVES.get(self.game.result, (0, 0))
        return halves[0 if self.has_white else 1] / 2


class NameIndex:
    """`player_of` maps every spelling in the `parts` to the name that stands for it. An index is built on demand."""

    def __init__(self, parts: Sequence[Results], player_of: dict[str, str]) -> None:
        self._parts = parts
        self._player_of = player_of | {"": ""}
        self._twice_paired: dict[Hashable, set[Hashable]] = {}

    def proof_of_two(self, one: str, other: str) -> str:
        """A sentence that shows these to be two players, or nothing."""
        ids, other_ids = self.fide_ids.get(one), self.fide_ids.get(other)
        if ids and other_ids and ids.isdisjoint(other_ids):
            return "They have different FIDE ids."
        if self._meet(one, other):
            return "They play each other."
        if not self._tables[one].isdisjoint(self._tables[other]):
            return "One table lists both."
        for sitting, other_sitting in self._in_one_round(one, other):
            if self._are_in_two_places(sitting, other_sitting):
                return f"They have different opponents in round {sitting.game.round}."
        return ""

    def shared_games(self, one: str, other: str) -> list[Sitting]:
        """The sittings of `other` that another file gives to `one`."""
        pairs = self._in_one_round(one, other)
        shared = [other_sitting for sitting, other_sitting in pairs if _are_one_game(sitting, other_sitting)]
        links = {sitting.game.game_id for sitting in self.sittings[one] if sitting.game.game_id}
        shared += [sitting for sitting in self.sittings[other] if sitting.game.game_id in links]
        return list(dict.fromkeys(shared))

    def may_repeat(self, one: str, other: str) -> bool:
        """Whether a game or a row under one name may be a copy of one under the other, which joining would drop."""
        both_are_in_tables = bool(self._tables[one] and self._tables[other])
        has_no_results = not all(self.sittings[name] or self._tables[name] for name in (one, other))
        return both_are_in_tables or has_no_results or bool(self.shared_games(one, other))

    def points(self, player: str) -> float:
        """From the games, at 1 and ½. For a player without games, from the published tables."""
        if self.sittings[player]:
            return sum(sitting.points for sitting in self.sittings[player])
        return sum(self._published[player].values())

    @cached_property
    def fide_ids(self) -> dict[str, set[str]]:
        ids: dict[str, set[str]] = {}
        for part in self._parts:
            for row in part.players:
                if row.fide_id:
                    ids.setdefault(self._player_of[row.player], set()).add(row.fide_id)
        return ids

    @cached_property
    def sittings(self) -> defaultdict[str, list[Sitting]]:
        sittings = defaultdict(list)
        for at, part in enumerate(self._parts):
            for game in part.games:
                white, black = self._player_of[game.white], self._player_of[game.black]
                sittings[white].append(Sitting(white, black, True, game, at))
                if black:
                    sittings[black].append(Sitting(black, white, False, game, at))
        return sittings

    @cached_property
    def _rounds(self) -> dict[int | None, list[Sitting]]:
        every_sitting = (sitting for sittings in self.sittings.values() for sitting in sittings)
        return grouped(every_sitting, lambda sitting: sitting.game.round)

    @cached_property
    def _tables(self) -> defaultdict[str, set[Hashable]]:
        """The standings and the lists of seeds that each player is in."""
        tables: defaultdict[str, set[Hashable]] = defaultdict(set)
        for at, part in enumerate(self._parts):
            for row in part.standings:
                tables[self._player_of[row.player]].add((at, row.stage, row.event, row.after_round))
            for entry in part.entries:
                if entry.seed:
                    tables[self._player_of[entry.player]].add((at, entry.stage, entry.event))
        return tables

    @cached_property
    def _published(self) -> defaultdict[str, dict[str, float]]:
        """Each player's latest score in each tournament."""
        scores: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for part in self._parts:
            for row in part.standings:
                scores[self._player_of[row.player]][row.event] = row.score
        return scores

    @cached_property
    def _matches(self) -> set[frozenset[str]]:
        matches = (match for part in self._parts for match in part.matches)
        return {frozenset(self._player_of[name] for name in match.players) for match in matches}

    def _meet(self, one: str, other: str) -> bool:
        in_a_game = any(sitting.opponent == other for sitting in self.sittings[one])
        return in_a_game or frozenset((one, other)) in self._matches

    def _in_one_round(self, one: str, other: str) -> Iterator[tuple[Sitting, Sitting]]:
        """Each sitting of one with each sitting of the other that has the same round number."""
        others = grouped(self.sittings[other], lambda sitting: sitting.game.round)
        for sitting in self.sittings[one]:
            if sitting.game.round is not None:
                yield from product([sitting], others.get(sitting.game.round, ()))

    def _are_in_two_places(self, sitting: Sitting, other: Sitting) -> bool:
        stages = {fold(each.game.stage) for each in (sitting, other) if each.game.stage}
        if len(stages) > 1:
            return False
        both_have_a_bye = not sitting.opponent and not other.opponent
        if both_have_a_bye:
            return sitting.part == other.part and sitting.origin == other.origin
        return _have_different_opponents(sitting, other) and self._is_one_round(sitting, other)

    def _is_one_round(self, sitting: Sitting, other: Sitting) -> bool:
        """A playoff or another week counts from 1 again. That shows in others having two opponents in the round too."""
        origins = frozenset((sitting.origin, other.origin))
        who: Callable[[str], Hashable] = spelling_key if len(origins) > 1 else fold
        place = (sitting.game.round, origins)
        if place not in self._twice_paired:
            sittings = [each for each in self._rounds[sitting.game.round] if each.origin in origins]
            by_player = grouped(sittings, lambda each: who(each.player))
            self._twice_paired[place] = {player for player, each in by_player.items() if _has_two_opponents(each)}
        return self._twice_paired[place] <= {who(sitting.player), who(other.player)}


def _has_two_opponents(sittings: Sequence[Sitting]) -> bool:
    distinct = {sitting.opponent: sitting for sitting in sittings}.values()
    return any(_have_different_opponents(sitting, other) for sitting, other in combinations(distinct, 2))


def _have_different_opponents(sitting: Sitting, other: Sitting) -> bool:
    """The opponent's name may be spelt in two ways too."""
    return likeness(sitting.opponent, other.opponent) is None


def _are_one_game(sitting: Sitting, other: Sitting) -> bool:
    """Of two sittings in one round."""
    if sitting.part == other.part or not sitting.opponent or _have_different_opponents(sitting, other):
        return False
    results = {sitting.game.result, other.game.result} - {"*"}
    return sitting.has_white == other.has_white and len(results) <= 1
