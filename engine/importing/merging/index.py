"""The saved facts in their order, kept so that the work of adding a file grows only with that file's size."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from math import inf
from operator import attrgetter
from typing import Any

from ...facts.provenance import unedited
from ...facts.references import with_ref
from ...grouping import grouped
from ...results import DAY, KINDS, Fact, Game, Results
from .evidence import is_open
from .identity import Identity, Scope


@dataclass(slots=True, eq=False)
class FactSlot:
    """Holds one saved fact. One that is put ahead of another gets a longer `place`, so that no other has to move."""

    fact: Fact
    place: tuple[float, ...]
    file: str  # the source that it came from, even if it was edited since
    gone: bool = False


#: For incoming facts, each named by its position in the file, the saved fact that it is.
Pairs = dict[int, FactSlot]


@dataclass
class _Shelf:
    """The slots of one kind and scope. They are sorted by subject only once a second file comes to the scope."""

    slots: list[FactSlot] = field(default_factory=list)
    by_subject: dict[Hashable, list[FactSlot]] = field(default_factory=dict)
    by_end_time: dict[tuple[Hashable, int | None], list[FactSlot]] = field(default_factory=dict)
    sorted_up_to: int = 0


class Index:
    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self._slots: dict[str, list[FactSlot]] = {kind: [] for kind in KINDS}
        self._shelves: dict[tuple[str, Scope], _Shelf] = {}
        self._numbers = count()

    def slots(self, kind: str) -> list[FactSlot]:
        return _in_order(self._slots[kind])

    def results(self) -> Results:
        kinds: dict[str, Any] = {kind: tuple(slot.fact for slot in self.slots(kind)) for kind in KINDS}
        return Results(**kinds)

    def numbered(self) -> tuple[Results, dict[str, FactSlot]]:
        """The results with references of their own, and the slot that each reference leads back to."""
        slot_of: dict[str, FactSlot] = {}
        kinds: dict[str, Any] = {}
        for kind in KINDS:
            slots = {f"{kind} {at}": slot for at, slot in enumerate(self.slots(kind))}
            kinds[kind] = tuple(with_ref(slot.fact, ref) for ref, slot in slots.items())
            slot_of.update(slots)
        return Results(**kinds), slot_of

    def has(self, kind: str, scope: Scope) -> bool:
        return (kind, scope) in self._shelves

    def within(self, kind: str, scope: Scope) -> list[FactSlot]:
        return _in_order(self._shelves[kind, scope].slots) if self.has(kind, scope) else []

    def about(self, kind: str, scope: Scope, subject: Hashable, lone_fact: Fact | None = None) -> list[FactSlot]:
        """The slots of one subject. For a file of one game, those that ended at another time are left out unseen."""
        shelf = self._shelves.get((kind, scope), _Shelf())
        for slot in shelf.slots[shelf.sorted_up_to :]:
            its_subject = self.identity.of(slot.fact)
            shelf.by_subject.setdefault(its_subject, []).append(slot)
            shelf.by_end_time.setdefault((its_subject, _end_time(slot.fact)), []).append(slot)
        shelf.sorted_up_to = len(shelf.slots)
        end_time = _end_time(lone_fact) if lone_fact else None
        if end_time is None or len(shelf.slots) == 1:
            return _in_order(shelf.by_subject.get(subject, ()))
        at_that_time = shelf.by_end_time.get((subject, end_time), [])
        untimed = shelf.by_end_time.get((subject, None), [])
        return _in_order(at_that_time + untimed)

    def append(self, kind: str, facts: Iterable[Fact]) -> list[FactSlot]:
        """Put facts after all others, without asking whether any is saved already."""
        slots = [FactSlot(fact, (next(self._numbers), inf), unedited(fact.source)) for fact in facts]
        self._slots[kind] += slots
        for scope, in_scope in grouped(slots, lambda slot: self.identity.scope(slot.fact)).items():
            self._shelves.setdefault((kind, scope), _Shelf()).slots += in_scope
        return slots

    def insert(self, kind: str, new: Mapping[int, Fact], same: Pairs) -> Pairs:
        """Put a file's new facts beside the saved ones that the file has too.

        Order counts in a match, so each goes ahead of the file's next saved fact about the same subject.
        """
        added = dict(zip(new, self.append(kind, new.values()), strict=True))
        if not (added and same):
            return added
        waiting: dict[Hashable, list[FactSlot]] = {}
        reached: dict[Hashable, tuple[float, ...]] = {}
        for at, slot in sorted((added | same).items()):
            subject = self.identity.of(slot.fact)
            if at in added:
                waiting.setdefault(subject, []).append(slot)
            elif slot.place > reached.get(subject, ()):
                reached[subject] = slot.place
                for earlier in waiting.pop(subject, ()):
                    earlier.place = (*slot.place[:-1], next(self._numbers), inf)
        return added

    def follow_order(self, kind: str, in_file: Pairs, anything_new: bool) -> bool:
        """Where a file has all of a scope's results, take its order. Says whether that can change the outcome."""
        if kind not in ("games", "matches"):
            return False
        matters = False
        in_file_order = [in_file[at] for at in sorted(in_file)]
        for scope, slots in grouped(in_file_order, lambda slot: self.identity.scope(slot.fact)).items():
            if len(slots) != len(self._shelves[kind, scope].slots):
                continue
            places = sorted(slot.place for slot in slots)
            if places == [slot.place for slot in slots]:
                continue
            order_counts = any(_has_only_its_order(slot.fact) for slot in slots)
            if order_counts or anything_new:
                for slot, place in zip(slots, places, strict=True):
                    slot.place = place
            matters = matters or order_counts
        return matters


def _end_time(fact: Fact) -> int | None:
    """The time of day at which a game ended, unless a round or an id may show it to be one with another time."""
    if not isinstance(fact, Game) or fact.end_time is None:
        return None
    if is_open(fact) or fact.round or fact.game_id:
        return None
    return fact.end_time % DAY


def _has_only_its_order(fact: Fact) -> bool:
    if not isinstance(fact, Game):
        return False
    return not (fact.round or fact.start_time or fact.end_time or fact.moves or fact.match)


def _in_order(slots: Iterable[FactSlot]) -> list[FactSlot]:
    return sorted((slot for slot in slots if not slot.gone), key=attrgetter("place"))
