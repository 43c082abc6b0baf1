"""What a newer file would change in an event, to be shown before it is applied. A merge never removes a fact."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from ..facts.describe import describe, describe_update
from ..grouping import grouped
from ..results import KINDS, Fact, Player, Results, changes
from ..words import count
from .counterparts import counterparts
from .identity import Identity
from .versions import join


class Update(NamedTuple):
    old: Fact | None  # None for a new fact
    new: Fact

    @property
    def text(self) -> str:
        """One line of plain text, with names as typed."""
        return describe(self.new) if self.old is None else describe_update(self.old, self.new)


class Merge(NamedTuple):
    new: tuple[Update, ...]
    changed: tuple[Update, ...]  # gaps filled and games finished
    conflicts: tuple[Update, ...]  # the file contradicts something settled
    unchanged: int
    keeping: Results
    taking: Results

    def apply(self, take_conflicts: bool = False) -> Results:
        """The event with what is new and changed, and with the file's side of the conflicts if asked."""
        return self.taking if take_conflicts else self.keeping

    @property
    def summary(self) -> str:
        """Such as "3 new, 1 changed, 2 conflicts"."""
        parts = [f"{len(self.new):,} new"] if self.new else []
        parts += [f"{len(self.changed):,} changed"] if self.changed else []
        parts += [count(len(self.conflicts), "conflict")] if self.conflicts else []
        return ", ".join(parts) or "nothing new"


def merge(
    current: Results, incoming: Results, rules: Mapping[str, Any] | None = None, earlier: Results | None = None
) -> Merge:
    """Compare a file's facts with an event's.

    `rules`, as a saved event keeps them, tell which stage holds facts that name none, and which stages are
    leaderboards, where each tournament's facts are kept apart.

    `earlier` is what the same source said before. With it, the source's corrections of its own facts are changes
    rather than conflicts, and what was corrected or removed in the event since then stays that way.
    """
    stages = rules["stages"] if rules else []
    default_stage = (rules.get("default_stage") or stages[-1]["id"]) if rules else ""
    leaderboards = {stage["id"] for stage in stages if stage["format"] == "leaderboard"}
    merger = _Merger(Identity(current.players + incoming.players, default_stage, leaderboards))
    keeping: dict[str, Any] = {}
    taking: dict[str, Any] = {}
    for kind in KINDS:
        if theirs := getattr(incoming, kind):
            keeping[kind], taking[kind] = merger.join(getattr(current, kind), theirs, getattr(earlier, kind, ()))
    found = tuple(merger.new), tuple(merger.changed), tuple(merger.conflicts)
    return Merge(*found, merger.unchanged, replace(current, **keeping), replace(current, **taking))


class _Merger:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity
        self.new: list[Update] = []
        self.changed: list[Update] = []
        self.conflicts: list[Update] = []
        self.unchanged = 0

    def join(
        self, ours: Sequence[Fact], theirs: Sequence[Fact], earlier: Sequence[Fact]
    ) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
        """One kind of fact, without and with the file's side of the conflicts."""
        held, places = self._distinct(ours)
        theirs, earlier = self._distinct(theirs)[0], self._distinct(earlier)[0]
        pairs = counterparts(held, theirs, self._identity)
        said = {at: earlier[was] for at, was in counterparts(earlier, theirs, self._identity).items()}
        keeping, taking = list(ours), list(ours)
        waiting: dict[Hashable, list[int]] = {}
        ahead: dict[int, list[int]] = {}
        reached: dict[Hashable, int] = {}
        for at, fact in enumerate(theirs):
            subject = self._identity.of(fact)
            if at in pairs:
                old, place = held[pairs[at]], places[pairs[at]]
                safe, whole = self._compare(old, fact, said.get(at))
                keeping[place], taking[place] = _edited(ours[place], old, safe), _edited(ours[place], old, whole)
                if place > reached.get(subject, -1):  # order counts in a match: games missed so far go ahead of this
                    reached[subject] = place
                    ahead[place] = waiting.pop(subject, [])
            elif at in said and not self._is_news(said[at], fact):
                self.unchanged += 1
            else:
                self.new.append(Update(None, fact))
                waiting.setdefault(subject, []).append(at)
        last = [theirs[at] for at in sorted(at for group in waiting.values() for at in group)]

        def with_new(facts: list[Fact]) -> tuple[Fact, ...]:
            joined: list[Fact] = []
            for place, fact in enumerate(facts):
                joined += (theirs[at] for at in ahead.get(place, ()))
                joined.append(fact)
            return (*joined, *last)

        return with_new(keeping), with_new(taking)

    def _compare(self, old: Fact, new: Fact, earlier: Fact | None) -> tuple[Fact, Fact]:
        safe, whole = join(old, new, self._identity, earlier)
        if safe != old:
            self.changed.append(Update(old, safe))
        if whole != safe:
            self.conflicts.append(Update(safe, whole))
        self.unchanged += whole == old
        return safe, whole

    def _is_news(self, earlier: Fact, new: Fact) -> bool:
        """Whether a fact that was removed from the event has changed enough at its source to come back."""
        whole = join(earlier, new, self._identity)[1]
        return getattr(whole, "result", whole) != getattr(earlier, "result", earlier)

    def _distinct(self, facts: Sequence[Fact]) -> tuple[Sequence[Fact], Sequence[int]]:
        """The facts and their places. A player's several rows count as one, at the last, which has the last word."""
        if not facts or not isinstance(facts[0], Player):
            return facts, range(len(facts))
        rows = grouped(range(len(facts)), lambda at: self._identity.of(facts[at])).values()
        people = [
            reduce(lambda old, new: join(old, new, self._identity)[1], (facts[at] for at in places)) for places in rows
        ]
        return people, [places[-1] for places in rows]


def _edited(row: Fact, old: Fact, new: Fact) -> Fact:
    """A row with the changes from `old` to `new`, where `old` may sum up other rows as well."""
    return new if row is old else row._replace(**changes(old, new))
