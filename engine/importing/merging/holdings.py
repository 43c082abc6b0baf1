"""An event's facts in their order, kept so that the work of adding a file grows only with that file's size."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from math import inf
from operator import attrgetter
from typing import Any

from ...facts.references import with_ref
from ...grouping import grouped
from ...results import DAY, KINDS, Fact, Game, Results
from .evidence import is_open
from .identity import Identity, Scope


@dataclass(slots=True, eq=False)
class Held:
    """A fact that is held. One that is put ahead of another gets a longer `place`, so that no other row has to move."""

    fact: Fact
    place: tuple[float, ...]
    gone: bool = False


@dataclass
class _Shelf:
    """The rows of one kind and scope. They are sorted by subject only once a second file comes to the scope."""

    rows: list[Held] = field(default_factory=list)
    subjects: dict[Hashable, list[Held]] = field(default_factory=dict)
    ends: dict[tuple[Hashable, int | None], list[Held]] = field(default_factory=dict)
    sorted: int = 0


class Holdings:
    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self._rows: dict[str, list[Held]] = {kind: [] for kind in KINDS}
        self._shelves: dict[tuple[str, Scope], _Shelf] = {}
        self._numbers = count()

    def rows(self, kind: str) -> list[Held]:
        return _in_order(self._rows[kind])

    def results(self) -> Results:
        kinds: dict[str, Any] = {kind: tuple(row.fact for row in self.rows(kind)) for kind in KINDS}
        return Results(**kinds)

    def numbered(self) -> tuple[Results, dict[str, Held]]:
        """The results with references that lead back to their rows, none of which is a bare number."""
        rows = {kind: {f"{kind} {at}": row for at, row in enumerate(self.rows(kind))} for kind in KINDS}
        kinds: dict[str, Any] = {k: tuple(with_ref(row.fact, ref) for ref, row in rows[k].items()) for k in KINDS}
        return Results(**kinds), {ref: row for each in rows.values() for ref, row in each.items()}

    def has(self, kind: str, scope: Scope) -> bool:
        return (kind, scope) in self._shelves

    def within(self, kind: str, scope: Scope) -> list[Held]:
        return _in_order(self._shelves[kind, scope].rows)

    def about(self, kind: str, scope: Scope, subject: Hashable, only: Fact | None = None) -> list[Held]:
        """For a file of `only` one game, those that ended at another time need no look, however many there are."""
        shelf = self._shelves.get((kind, scope), _Shelf())
        for row in shelf.rows[shelf.sorted :]:
            shelf.subjects.setdefault(own := self.identity.of(row.fact), []).append(row)
            shelf.ends.setdefault((own, _end(row.fact)), []).append(row)
        shelf.sorted = len(shelf.rows)
        if only and (end := _end(only)) is not None and len(shelf.rows) > 1:
            return _in_order([*shelf.ends.get((subject, end), ()), *shelf.ends.get((subject, None), ())])
        return _in_order(shelf.subjects.get(subject, ()))

    def hold(self, kind: str, facts: Iterable[Fact]) -> list[Held]:
        """Put facts after all others, without asking whether any is held already."""
        rows = [Held(fact, (next(self._numbers), inf)) for fact in facts]
        self._rows[kind] += rows
        for scope, own in grouped(rows, lambda row: self.identity.scope(row.fact)).items():
            self._shelves.setdefault((kind, scope), _Shelf()).rows += own
        return rows

    def add(self, kind: str, new: Mapping[int, Fact], same: Mapping[int, Held]) -> dict[int, Held]:
        """Hold a file's new facts, each by its place in the file, beside those of the `same` file that are held.

        Order counts in a match, so each goes ahead of the next held one of its subject.
        """
        rows = dict(zip(new, self.hold(kind, new.values()), strict=True))
        waiting: dict[Hashable, list[Held]] = {}
        reached: dict[Hashable, tuple[float, ...]] = {}
        for at in sorted([*rows, *same]) if rows and same else ():
            subject = self.identity.of((row := rows.get(at) or same[at]).fact)
            if at in rows:
                waiting.setdefault(subject, []).append(row)
            elif row.place > reached.get(subject, ()):
                reached[subject] = row.place
                for each in waiting.pop(subject, ()):
                    each.place = (*row.place[:-1], next(self._numbers), inf)
        return rows

    def follow_order(self, kind: str, told: Mapping[int, Held], anything_new: bool) -> bool:
        """Where a file has all of a scope's results, take its order. Says whether that can change the outcome."""
        matters = False
        in_file = [told[at] for at in sorted(told)] if kind in ("games", "matches") else []
        for scope, rows in grouped(in_file, lambda row: self.identity.scope(row.fact)).items():
            if len(rows) == len(self._shelves[kind, scope].rows) and rows != (now := _in_order(rows)):
                untold = any(_has_only_its_order(row.fact) for row in rows)
                if untold or anything_new:
                    for row, place in zip(rows, [each.place for each in now], strict=True):
                        row.place = place
                matters |= untold
        return matters


def _end(fact: Fact) -> int | None:
    """The time of day at which a game ended, unless a round or an id may show it to be one with another time."""
    if isinstance(fact, Game) and fact.end_time is not None and not (is_open(fact) or fact.round or fact.game_id):
        return fact.end_time % DAY
    return None


def _has_only_its_order(fact: Fact) -> bool:
    if not isinstance(fact, Game):
        return False
    return not (fact.round or fact.start_time or fact.end_time or fact.moves or fact.match)


def _in_order(rows: Iterable[Held]) -> list[Held]:
    return sorted((row for row in rows if not row.gone), key=attrgetter("place"))
