"""Which fact of a file is which fact of an event, among those about one subject."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from itertools import product
from typing import NamedTuple, TypeVar, cast

from ...grouping import grouped
from ...results import FLIPPED, Bid, Fact, Game, MatchScore, alike
from .evidence import TIMES, differing, is_open, marks, once_a_round, proves, same_clock, says, to_the_second
from .identity import Identity

_Key = TypeVar("_Key", bound=Hashable)
#: Marks in which two games that ended in the same second may differ, and still be one.
_MAY_BE_CORRECTED = frozenset({"round", "subround", "label", "slot", "start"})


class Counterparts(NamedTuple):
    """For places among the new facts, places among the old."""

    sure: dict[int, int]
    by_order: dict[int, int]  # nothing tells them apart, which does not yet make them the same


def counterparts(old: Sequence[Fact], new: Sequence[Fact], identity: Identity) -> Counterparts:
    if not old:
        return Counterparts({}, {})
    if len(old) == len(new) and all(map(alike, old, new)):  # as most are in a newer save, and moves are slow to read
        shared = frozenset(["moves"] if getattr(old[0], "moves", None) else marks(old[0], identity))
        pairs = {at: at for at in range(len(new))}
        return Counterparts(pairs, {}) if proves(shared, old[0], identity) else Counterparts({}, pairs)
    return _Pairing(old, new, identity).find()


class _Pairing:
    """Pairs from the strongest evidence down to the weakest."""

    def __init__(self, old: Sequence[Fact], new: Sequence[Fact], identity: Identity) -> None:
        self._old, self._new, self._identity = old, new, identity
        self._old_marks = [marks(fact, identity) for fact in old]
        self._new_marks = [marks(fact, identity) for fact in new]
        self._found = Counterparts({}, {})
        self._into = self._found.sure
        self._paired: set[int] = set()
        self._taken: set[int] = set()

    def find(self) -> Counterparts:
        games = isinstance(self._old[0], Game)
        if games:
            self._pair_by_id_and_time()
        idle = self._idle_marks()
        olds = grouped(range(len(self._old)), lambda at: frozenset(self._old_marks[at]) - idle)
        news = grouped(range(len(self._new)), lambda at: frozenset(self._new_marks[at]) - idle)
        passes = grouped(product(news, olds), lambda sets: (sets[0], sets[0] & sets[1]))
        for (theirs, shared), sets in sorted(passes.items(), key=lambda item: -len(item[0][1])):
            self._into = self._found.sure if proves(shared, self._old[0], self._identity) else self._found.by_order
            self._pair_on(shared, sorted(at for _, ours in sets for at in olds[ours]), news[theirs])
        if once_a_round(self._old[0], self._identity):
            self._into = self._found.sure
            self._pair_by_round()
        return self._found

    def _pair_by_id_and_time(self) -> None:
        ours, theirs = cast(Sequence[Game], self._old), cast(Sequence[Game], self._new)
        self._pair_equal(*({at: g.game_id for at, g in enumerate(side) if g.game_id} for side in (ours, theirs)))
        ends = grouped(range(len(ours)), lambda at: to_the_second(ours[at]))
        for their, game in enumerate(theirs):
            for our in ends.get(to_the_second(game) or -1, ()):
                if differing(self._old_marks[our], self._new_marks[their]) <= _MAY_BE_CORRECTED:
                    self._pair(our, their)

    def _idle_marks(self) -> set[str]:
        """Marks that tell nothing apart, such as the one round number on every game of a match."""
        every = self._old_marks + self._new_marks
        common = self._new_marks[0].items() if len(self._new) > 1 else ()
        return {mark for mark, value in common if all(each.get(mark, value) == value for each in every)}

    def _pair_on(self, shared: frozenset[str], olds: list[int], news: list[int]) -> None:
        names = sorted(shared - {"moves"})
        olds, news = self._free(olds, news)
        alike = grouped(olds, lambda at: tuple(self._old_marks[at][mark] for mark in names))
        for key, theirs in grouped(news, lambda at: tuple(self._new_marks[at][mark] for mark in names)).items():
            if ours := alike.get(key):
                (self._pair_by_moves if "moves" in shared else self._pair_by_order)(ours, theirs)

    def _pair_by_order(self, olds: list[int], news: list[int]) -> None:
        # In a match, a file with as many of a pair's games as the event starts at their first. In an arena, whoever
        # entered some by hand may have left out others.
        in_turn = isinstance(self._old[0], Game | Bid | MatchScore)
        by_hand = self._identity.format(self._old[0]) == "arena" and not getattr(self._old[olds[0]], "event", "")
        if len(news) < len(olds) or not in_turn or (len(news) > len(olds) and by_hand):
            self._pair_equal(
                {at: says(self._old[at], self._identity) for at in olds},
                {at: says(self._new[at], self._identity) for at in news if not is_open(self._new[at])},
            )
        self._pair_in_turn(olds, news)

    def _pair_by_moves(self, olds: list[int], news: list[int]) -> None:
        ours = {at: cast(str, self._old_marks[at]["moves"]) for at in olds}
        theirs = {at: cast(str, self._new_marks[at]["moves"]) for at in news}
        self._pair_equal(
            {at: (moves, says(self._old[at], self._identity)) for at, moves in ours.items()},
            {at: (moves, says(self._new[at], self._identity)) for at, moves in theirs.items()},
        )
        self._pair_equal(ours, theirs)
        olds, news = self._free(olds, news)
        ours, theirs = {at: ours[at] for at in olds}, {at: theirs[at] for at in news}
        for our, their in _continued(ours, theirs):
            self._pair(our, their)
        for their, our in _continued(theirs, ours):
            self._pair(our, their)
        self._pair_in_turn([at for at in olds if is_open(self._old[at])], news)  # a relay corrects moves as it goes

    def _pair_by_round(self) -> None:
        """A pair's only game of a round on each side is one game, though its colours, times or moves were corrected."""
        ours = grouped(range(len(self._old)), lambda at: self._old_marks[at].get("round"))
        for round_, theirs in grouped(range(len(self._new)), lambda at: self._new_marks[at].get("round")).items():
            if round_ is not None and len(theirs) == len(ours.get(round_, ())) == 1:
                our, their = ours[round_][0], theirs[0]
                old, new = cast(Game, self._old[our]), cast(Game, self._new[their])
                if self._is_corrected(old, new, differing(self._old_marks[our], self._new_marks[their])):
                    self._pair(our, their)

    def _is_corrected(self, old: Game, new: Game, marks: set[str]) -> bool:
        """Not if it is the return game of a round of two.

        A round robin's playoff may count its rounds from 1 again, so there most of a game must be as it was.
        """
        if "white" in marks and ("subround" in marks or self._identity.has_return_games(old)):
            return False
        if self._identity.format(old) != "round_robin":
            return True
        marks = {mark for mark in marks if mark != "subround" and not mark.startswith("id ")}
        if marks == {"white"}:
            return "*" in (old.result, new.result) or (old.result == FLIPPED[new.result] and not new.phase)
        return (marks <= TIMES and (not marks or same_clock(old, new))) or (
            marks == {"moves"} and old.event == new.event
        )

    def _pair_equal(self, olds: dict[int, _Key], news: dict[int, _Key]) -> None:
        waiting: dict[_Key, deque[int]] = defaultdict(deque)
        for at, key in olds.items():
            if at not in self._taken:
                waiting[key].append(at)
        for at, key in news.items():
            if waiting[key] and at not in self._paired:
                self._pair(waiting[key].popleft(), at)

    def _pair_in_turn(self, olds: list[int], news: list[int]) -> None:
        for our, their in zip(*self._free(olds, news), strict=False):
            self._pair(our, their)

    def _pair(self, our: int, their: int) -> None:
        if our not in self._taken and their not in self._paired:
            self._into[their] = our
            self._paired.add(their)
            self._taken.add(our)

    def _free(self, olds: list[int], news: list[int]) -> tuple[list[int], list[int]]:
        return [at for at in olds if at not in self._taken], [at for at in news if at not in self._paired]


def _continued(starts: dict[int, str], wholes: dict[int, str]) -> list[tuple[int, int]]:
    """Each start with a game whose moves carry on from it."""
    ordered = sorted((moves, at) for at, moves in wholes.items())
    places = ((at, bisect_left(ordered, (moves,))) for at, moves in starts.items())
    return [(at, ordered[to][1]) for at, to in places if to < len(ordered) and ordered[to][0].startswith(starts[at])]
