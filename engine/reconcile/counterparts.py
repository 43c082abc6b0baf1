"""Which fact of a file is which fact of an event.

Two facts can be the same one if they have the same subject and agree on every mark that both carry: a round, a time, a
leaderboard's week. Where that leaves a choice, as in a match with no rounds or times, moves decide, and then order.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from itertools import product
from typing import TypeVar, cast

from ..facts.movetext import bare_moves
from ..facts.names import fold
from ..grouping import grouped
from ..results import DAY, Award, Bid, Fact, Game, MatchScore, Rush
from .identity import NAME_FIELDS, Identity

_Key = TypeVar("_Key", bound=Hashable)
_Marks = dict[str, Hashable]


def counterparts(old: Sequence[Fact], new: Sequence[Fact], identity: Identity) -> dict[int, int]:
    """For each place in `new` that has one, the place of the same fact in `old`. Both hold one kind of fact."""
    olds = grouped(range(len(old)), lambda at: identity.of(old[at]))
    found = {}
    for subject, theirs in grouped(range(len(new)), lambda at: identity.of(new[at])).items():
        if ours := olds.get(subject):
            pairs = _Pairing([old[at] for at in ours], [new[at] for at in theirs], identity).find()
            found.update({theirs[their]: ours[our] for their, our in pairs.items()})
    return found


class _Pairing:
    """The facts of one subject, paired from the strongest evidence down to the weakest."""

    def __init__(self, old: list[Fact], new: list[Fact], identity: Identity) -> None:
        self._old, self._new, self._identity = old, new, identity
        self._pairs: dict[int, int] = {}
        self._taken: set[int] = set()

    def find(self) -> dict[int, int]:
        if self._old == self._new:
            return {at: at for at in range(len(self._new))}
        self._old_marks = [_marks(fact, self._identity) for fact in self._old]
        self._new_marks = [_marks(fact, self._identity) for fact in self._new]
        idle = self._idle_marks()
        olds = grouped(range(len(self._old)), lambda at: frozenset(self._old_marks[at]) - idle)
        news = grouped(range(len(self._new)), lambda at: frozenset(self._new_marks[at]) - idle)
        passes = grouped(product(news, olds), lambda sets: (sets[0], sets[0] & sets[1]))
        for (theirs, shared), sets in sorted(passes.items(), key=lambda item: -len(item[0][1])):
            self._pair_on(shared, sorted(at for _, ours in sets for at in olds[ours]), news[theirs])
        if isinstance(self._old[0], Game):
            self._pair_by_round()
        return self._pairs

    def _idle_marks(self) -> set[str]:
        """Marks that tell nothing apart, such as the one round number on every game of a match."""
        every = self._old_marks + self._new_marks
        common = self._new_marks[0].items() if len(self._new) > 1 else ()
        return {mark for mark, value in common if all(marks.get(mark, value) == value for marks in every)}

    def _pair_on(self, shared: frozenset[str], olds: list[int], news: list[int]) -> None:
        marks = sorted(shared - {"moves"})
        olds, news = self._free(olds, news)
        alike = grouped(olds, lambda at: tuple(self._old_marks[at][mark] for mark in marks))
        for key, theirs in grouped(news, lambda at: tuple(self._new_marks[at][mark] for mark in marks)).items():
            if ours := alike.get(key):
                (self._pair_by_moves if "moves" in shared else self._pair_by_order)(ours, theirs)

    def _pair_by_order(self, olds: list[int], news: list[int]) -> None:
        # A file with as many of a pair's games as the event starts at their first. A shorter one could start anywhere.
        if len(news) < len(olds) or not isinstance(self._old[0], Game | Bid | MatchScore):
            self._pair_equal(
                {at: _says(self._old[at], self._identity) for at in olds},
                {at: _says(self._new[at], self._identity) for at in news if not _open(self._new[at])},
            )
        self._pair_in_turn(olds, news)

    def _pair_by_moves(self, olds: list[int], news: list[int]) -> None:
        ours = {at: cast(str, self._old_marks[at]["moves"]) for at in olds}
        theirs = {at: cast(str, self._new_marks[at]["moves"]) for at in news}
        self._pair_equal(
            {at: (moves, _says(self._old[at], self._identity)) for at, moves in ours.items()},
            {at: (moves, _says(self._new[at], self._identity)) for at, moves in theirs.items()},
        )
        self._pair_equal(ours, theirs)
        olds, news = self._free(olds, news)
        ours, theirs = {at: ours[at] for at in olds}, {at: theirs[at] for at in news}
        for our, their in _continued(ours, theirs):
            self._pair(our, their)
        for their, our in _continued(theirs, ours):
            self._pair(our, their)
        self._pair_in_turn([at for at in olds if _open(self._old[at])], news)  # a relay corrects moves as it goes

    def _pair_by_round(self) -> None:
        """A pair's only game of a round on each side is one game, though its colours, times or moves were corrected."""
        ours = grouped(range(len(self._old)), lambda at: self._old_marks[at].get("round"))
        for round_, theirs in grouped(range(len(self._new)), lambda at: self._new_marks[at].get("round")).items():
            if round_ is not None and len(theirs) == len(ours.get(round_, ())) == 1:
                our, their = ours[round_][0], theirs[0]
                old, new = self._old_marks[our], self._new_marks[their]
                differing = {mark for mark in old.keys() & new.keys() if old[mark] != new[mark]}
                named_alike = cast(Game, self._old[our]).event == cast(Game, self._new[their]).event
                if differing == {"white"} or differing <= {"start", "end"} or (differing == {"moves"} and named_alike):
                    self._pair(our, their)

    def _pair_equal(self, olds: dict[int, _Key], news: dict[int, _Key]) -> None:
        waiting: dict[_Key, deque[int]] = defaultdict(deque)
        for at, key in olds.items():
            if at not in self._taken:
                waiting[key].append(at)
        for at, key in news.items():
            if waiting[key] and at not in self._pairs:
                self._pair(waiting[key].popleft(), at)

    def _pair_in_turn(self, olds: list[int], news: list[int]) -> None:
        for our, their in zip(*self._free(olds, news), strict=False):
            self._pair(our, their)

    def _pair(self, our: int, their: int) -> None:
        if our not in self._taken and their not in self._pairs:
            self._pairs[their] = our
            self._taken.add(our)

    def _free(self, olds: list[int], news: list[int]) -> tuple[list[int], list[int]]:
        return [at for at in olds if at not in self._taken], [at for at in news if at not in self._pairs]


def _continued(starts: dict[int, str], wholes: dict[int, str]) -> list[tuple[int, int]]:
    """Each start with a game whose moves carry on from it."""
    ordered = sorted((moves, at) for at, moves in wholes.items())
    places = ((at, bisect_left(ordered, (moves,))) for at, moves in starts.items())
    return [(at, ordered[to][1]) for at, to in places if to < len(ordered) and ordered[to][0].startswith(starts[at])]


def _marks(fact: Fact, identity: Identity) -> _Marks:
    marks: _Marks = {"event": identity.event(fact)}
    if isinstance(fact, Game | MatchScore):
        marks["slot" if fact.match.startswith("@") else "label"] = fold(fact.match)
    if isinstance(fact, Game):
        marks.update(white=identity.person(fact.white), round=fact.round, moves=bare_moves(fact.moves))
        for mark, time in (("start", fact.start_time), ("end", None if _open(fact) else fact.end_time)):
            if time is not None:
                marks.update({mark: time % DAY, f"{mark} day": time // DAY or None})
    elif isinstance(fact, Bid):
        marks["meeting"] = fact.meeting
    elif isinstance(fact, Rush):
        marks["minute"] = fact.minute
    return {mark: value for mark, value in marks.items() if value not in (None, "")}


def _says(fact: Fact, identity: Identity) -> Hashable:
    """The heart of a fact, which is the same in any file that has it."""
    match fact:
        case Game():
            return fact.result
        case MatchScore():
            scores = (identity.person(fact.player_a), fact.score_a), (identity.person(fact.player_b), fact.score_b)
            return frozenset(scores), identity.person(fact.winner)
        case Rush():
            return fact.score
        case Bid():
            return fact.seconds
        case Award():
            return identity.person(fact.player)
    return tuple(
        identity.person(str(value)) if field in NAME_FIELDS else value
        for field, value in zip(fact._fields, fact, strict=True)
        if field not in ("stage", "event")
    )


def _open(fact: Fact) -> bool:
    return isinstance(fact, Game) and fact.result == "*"
