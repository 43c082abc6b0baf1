"""Work out the round of each match where the order of the results does not give it.

A player's matches must make up one of the few paths through the bracket, and a round has room for only so many. So
each match starts with every round open to it, and rounds are struck out until one is left, as in a sudoku. Where that
stops short, the earliest round that leads to no contradiction is taken. A choice is never taken back, so the time is
polynomial.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..rules.shape import Feed, Round, Shape
from .listed import ListedMatch

#: For each match, the rounds that are still open to it, by their positions in the shape.
Choices = list[frozenset[int]]


class PathStep(NamedTuple):
    round: int
    won: bool


Path = tuple[PathStep, ...]


class Timetable:
    def __init__(self, shape: Shape, matches: Sequence[ListedMatch], seats: Mapping[str, Feed], in_order: bool) -> None:
        """`seats` are those of the seeded players. With `in_order`, each player's matches were played as listed."""
        self._shape, self._matches, self._in_order = shape, matches, in_order
        self._position = {round_.id: at for at, round_ in enumerate(shape.rounds)}
        self._leaders = [match.leader for match in matches]
        self._matches_of: dict[str, list[int]] = {}
        for at, match in enumerate(matches):
            for player in sorted(match.pair):
                self._matches_of.setdefault(player, []).append(at)
        self._room = [len(round_.slots) for round_ in shape.rounds]
        self._is_full = len(matches) >= sum(len(each.slots) for each in shape.rounds if each.key != "reset")
        self._seats = seats
        self._paths: dict[str, list[Path]] = {}
        self._open: Choices | None = None
        self._known: dict[tuple[str, tuple[frozenset[int], ...]], dict[int, frozenset[int]]] = {}

    def solve(self, could_be_in: Callable[[ListedMatch, Round], bool]) -> list[int] | None:
        """The position of each match's round, or None if the matches cannot all be given one."""
        if len(self._matches) > sum(self._room):
            return None
        self._paths = self._paths_of_players()
        choices = [
            frozenset(at for at, round_ in enumerate(self._shape.rounds) if could_be_in(match, round_))
            for match in self._matches
        ]
        self._open = self._narrowed(choices, self._matches_of)
        return self._completed(self._open) if self._open is not None else None

    def placed_by_chance(self, rounds: Sequence[int]) -> list[str]:
        """Some players who go out otherwise in another timetable that fits as well. Nobody if there is none."""
        assert self._open is not None
        exits = self._exits(rounds)
        for at in sorted(range(len(rounds)), key=lambda at: -rounds[at]):  # the top places first
            first_exit = min(exits[player][0] for player in self._matches[at].pair)
            for round_ in sorted(self._open[at] - {rounds[at]}):
                if max(round_, rounds[at]) < first_exit:
                    continue  # it is nobody's last match in either round
                choices = self._with(self._open, at, frozenset({round_}))
                if choices is None:
                    self._open = self._with(self._open, at, self._open[at] - {round_}) or self._open
                    continue
                other = self._completed(choices, preferred=rounds)
                other_exits = self._exits(other) if other else exits
                if other_exits != exits:
                    return [player for player in exits if exits[player] != other_exits[player]]
        return []

    def _exits(self, rounds: Sequence[int]) -> dict[str, tuple[int, bool]]:
        """The round of each player's last match, and whether they won it."""
        last = {player: max(played, key=rounds.__getitem__) for player, played in self._matches_of.items()}
        return {player: (rounds[at], self._leaders[at] == player) for player, at in last.items()}

    def _paths_of_players(self) -> dict[str, list[Path]]:
        """For each player, the paths from their seat that have as many wins and losses as they have."""
        onward, taken = self._shape.onward, set(self._seats.values())
        open_starts = {self._position[onward[feed].id] for feed in onward if feed.kind == "seed" and feed not in taken}
        following = self._following()
        from_start: dict[int, list[Path]] = {}
        paths = {}
        for player, played in self._matches_of.items():
            seat = self._seats.get(player)
            starts = {self._position[onward[seat].id]} if seat in onward and seat else open_starts
            wins = sum(self._leaders[at] == player for at in played)
            undecided = sum(self._leaders[at] is None for at in played)
            for start in starts - from_start.keys():
                from_start[start] = self._paths_from(start, following)
            paths[player] = [
                path
                for start in sorted(starts)
                for path in from_start[start]
                if len(path) == len(played) and wins <= sum(step.won for step in path) <= wins + undecided
            ]
        return paths

    def _following(self) -> dict[PathStep, set[int]]:
        """The rounds that can follow a win or a loss in each round. Byes can make that more than one."""
        following: dict[PathStep, set[int]] = {}
        for at, round_ in enumerate(self._shape.rounds):
            for slot in round_.slots:
                for won, feed in ((True, Feed("winner", slot.id)), (False, Feed("loser", slot.id))):
                    if feed in self._shape.onward:
                        following.setdefault(PathStep(at, won), set()).add(self._position[self._shape.onward[feed].id])
        return following

    def _paths_from(self, start: int, following: Mapping[PathStep, set[int]]) -> list[Path]:
        """Every path that begins in this round, finished or not. They are few, as a second loss ends one."""
        paths: list[Path] = [(PathStep(start, True),), (PathStep(start, False),)]
        for path in paths:
            for round_ in sorted(following.get(path[-1], ())):
                if self._shape.rounds[round_].key != "reset" or self._forces_a_reset(path):
                    paths += [(*path, PathStep(round_, True)), (*path, PathStep(round_, False))]
        return paths

    def _forces_a_reset(self, path: Path) -> bool:
        """Whether the path ends with a grand final that was won from the losers side."""
        if len(path) < 2:
            return True
        before, final = path[-2:]
        from_the_winners_side = before.won and self._shape.rounds[before.round].side == "winners"
        return final.won != from_the_winners_side

    def _completed(self, choices: Choices, preferred: Sequence[int] = ()) -> list[int] | None:
        """Give each match in turn the first of its rounds that leads to no contradiction."""
        for at in range(len(choices)):
            while len(choices[at]) > 1:
                round_ = preferred[at] if preferred and preferred[at] in choices[at] else min(choices[at])
                taken = self._with(choices, at, frozenset({round_}))
                narrowed = taken or self._with(choices, at, choices[at] - {round_})
                if narrowed is None:
                    return None
                choices = narrowed
        return [min(rounds) for rounds in choices]

    def _with(self, choices: Choices, at: int, rounds: frozenset[int]) -> Choices | None:
        return self._narrowed([*choices[:at], rounds, *choices[at + 1 :]], sorted(self._matches[at].pair))

    def _narrowed(self, choices: Choices, players: Iterable[str]) -> Choices | None:
        """Strike out rounds until no more can be, beginning with these players. None if a match is left with none."""
        waiting = dict.fromkeys(players)
        while waiting:
            player, _ = waiting.popitem()
            narrower = self._along_a_path(player, choices)
            if not waiting and all(choices[at] == rounds for at, rounds in narrower.items()):
                narrower = self._where_there_is_room(choices)
            elif not waiting:
                waiting[player] = None  # so that the room in each round is looked at last
            for at, rounds in narrower.items():
                if not rounds:
                    return None
                if rounds != choices[at]:
                    choices[at] = rounds
                    waiting.update(dict.fromkeys(sorted(self._matches[at].pair)))
        return choices

    def _along_a_path(self, player: str, choices: Choices) -> dict[int, frozenset[int]]:
        """For each of the player's matches, the rounds that it has on some path that the player can still take."""
        asked = player, tuple(choices[at] for at in self._matches_of[player])
        if asked not in self._known:
            self._known[asked] = self._along_any_path(player, choices)
        return self._known[asked]

    def _along_any_path(self, player: str, choices: Choices) -> dict[int, frozenset[int]]:
        played = self._matches_of[player]
        possible: dict[int, frozenset[int]] = dict.fromkeys(played, frozenset())
        for path in self._paths[player]:
            fitting = []
            for number, at in enumerate(played):
                steps = path[number : number + 1] if self._in_order else path
                leader = self._leaders[at]
                alike = (step.round for step in steps if leader is None or step.won == (leader == player))
                fitting.append(set(choices[at].intersection(alike)))
            if _share_out(fitting):
                for at, rounds in zip(played, fitting, strict=True):
                    possible[at] |= rounds
        return possible

    def _where_there_is_room(self, choices: Choices) -> dict[int, frozenset[int]]:
        """A round that is full takes no other match. In a finished bracket, one that is short takes all that it can."""
        alike = Counter(choices)
        sure = [alike[frozenset({round_})] for round_ in range(len(self._room))]
        possible = [0] * len(self._room)
        for rounds, matches in alike.items():
            for round_ in rounds:
                possible[round_] += matches
        full, short = set(), set()
        for round_, room in enumerate(self._room):
            must_be_filled = self._is_full and self._shape.rounds[round_].key != "reset"
            if sure[round_] > room or (must_be_filled and possible[round_] < room):
                return {0: frozenset()}
            if sure[round_] == room:
                full.add(round_)
            elif must_be_filled and possible[round_] == room:
                short.add(round_)
        narrower = {rounds: rounds & short or rounds - full for rounds in alike if len(rounds) > 1}
        narrower = {rounds: left for rounds, left in narrower.items() if left != rounds}
        return {at: narrower[rounds] for at, rounds in enumerate(choices) if rounds in narrower}


def _share_out(options: list[set[int]]) -> bool:
    """Narrow the options of as many matches as a path has rounds, so that each has its own. False if they cannot."""
    settled: set[int] = set()
    while all(options):
        wanted = Counter(round_ for rounds in options for round_ in rounds)
        if len(wanted) < len(options):
            return False
        forced = {}
        for at, rounds in enumerate(options):
            only_here = [round_ for round_ in rounds if wanted[round_] == 1 or len(rounds) == 1]
            if only_here and at not in settled:
                forced[at] = only_here[0]
        if not forced:
            return True
        settled.update(forced)
        if len(set(forced.values())) < len(forced):
            return False
        for at, rounds in enumerate(options):
            options[at] = {forced[at]} if at in forced else rounds.difference(forced.values())
    return False
