"""An event's facts, as files are added to them one after another. The work for a file grows only with its own size."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import count
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple, cast

from ..facts.references import with_ref
from ..grouping import grouped
from ..matches.meetings import pinned
from ..results import DAY, KINDS, Fact, Game, MatchScore, Results
from .counterparts import Counterparts, counterparts
from .dealing import Dealing
from .evidence import is_open
from .identity import Identity, Scope
from .retelling import Tryout, repeats, retold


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

    def about(self, subject: Hashable, identity: Identity, only: Fact | None = None) -> list[Held]:
        """For a file of `only` one game, those that ended at another time need no look, however many there are."""
        for row in self.rows[self.sorted :]:
            self.subjects.setdefault(own := identity.of(row.fact), []).append(row)
            self.ends.setdefault((own, _end(row.fact)), []).append(row)
        self.sorted = len(self.rows)
        if only and (end := _end(only)) is not None and len(self.rows) > 1:
            return _in_order([*self.ends.get((subject, end), ()), *self.ends.get((subject, None), ())])
        return _in_order(self.subjects.get(subject, ()))


def _end(fact: Fact) -> int | None:
    """The time of day at which a game ended, unless a round or an id may show it to be one with another time."""
    if isinstance(fact, Game) and fact.end_time is not None and not (is_open(fact) or fact.round or fact.game_id):
        return fact.end_time % DAY
    return None


class Recognised(NamedTuple):
    """What a file's facts of one kind are to those held. Each is named by its place in the file."""

    same: dict[int, Held]
    labels: dict[int, str]  # new games, and the pin of the match that each belongs to
    lapsed: list[Held]
    by_order: set[int]  # those of `same` for which order was the only evidence


class Joining:
    """`further` takes what only order could pair to be new. With `again`, a source is known to repeat itself."""

    def __init__(self, identity: Identity, further: bool = False, again: bool = False) -> None:
        self.identity, self._further, self._again = identity, further, again
        self._rows: dict[str, list[Held]] = {kind: [] for kind in KINDS}
        self._shelves: dict[tuple[str, Scope], _Shelf] = {}
        self._numbers = count()

    def results(self) -> Results:
        kinds: dict[str, Any] = {kind: tuple(row.fact for row in self.rows(kind)) for kind in KINDS}
        return Results(**kinds)

    def rows(self, kind: str) -> list[Held]:
        return _in_order(self._rows[kind])

    def hold(self, kind: str, facts: Iterable[Fact]) -> list[Held]:
        """Put facts after all others, without asking whether any is held already."""
        rows = [Held(fact, (next(self._numbers), inf)) for fact in facts]
        self._rows[kind] += rows
        for scope, own in grouped(rows, lambda row: self.identity.scope(row.fact)).items():
            self._shelves.setdefault((kind, scope), _Shelf()).rows += own
        return rows

    def recognise(self, kind: str, told: Sequence[Fact]) -> Recognised:
        found = Recognised({}, {}, [], set())
        for scope, places in grouped(range(len(told)), lambda at: self.identity.scope(told[at])).items():
            if shelf := self._shelves.get((kind, scope)):
                self._recognise(shelf, kind, {at: told[at] for at in places}, found)
        return found

    def add(self, kind: str, new: dict[int, Fact], found: Recognised) -> dict[int, Held]:
        """Hold a file's new facts. Order counts in a match, so each goes ahead of the next held one of its subject."""
        labelled = (fact._replace(match=found.labels[at]) if at in found.labels else fact for at, fact in new.items())  # type: ignore[call-arg]
        rows = dict(zip(new, self.hold(kind, labelled), strict=True))
        waiting: dict[Hashable, list[Held]] = {}
        reached: dict[Hashable, tuple[float, ...]] = {}
        for at in sorted([*rows, *found.same]) if rows and found.same else ():
            subject = self.identity.of((row := rows.get(at) or found.same[at]).fact)
            if at in rows:
                waiting.setdefault(subject, []).append(row)
            elif row.place > reached.get(subject, ()):
                reached[subject] = row.place
                for each in waiting.pop(subject, ()):
                    each.place = (*row.place[:-1], next(self._numbers), inf)
        return rows

    def follow_order(self, kind: str, told: dict[int, Held], anything_new: bool) -> bool:
        """Where a file has all of a scope's results, take its order. Says whether that can change the outcome."""
        matters = False
        in_file = [row for _, row in sorted(told.items())] if kind in ("games", "matches") else []
        for scope, rows in grouped(in_file, lambda row: self.identity.scope(row.fact)).items():
            if len(rows) == len(self._shelves[kind, scope].rows) and rows != (now := _in_order(rows)):
                untold = any(_has_only_its_order(row.fact) for row in rows)
                if untold or anything_new:
                    for row, place in zip(rows, [each.place for each in now], strict=True):
                        row.place = place
                matters |= untold
        return matters

    def _recognise(self, shelf: _Shelf, kind: str, told: dict[int, Fact], found: Recognised) -> None:
        identity, sure = self.identity, dict[int, Held]()
        doubtful: list[dict[int, Held]] = []
        by_hand: dict[Hashable, list[int]] = {}

        def pair(ours: Sequence[Held], theirs: Sequence[int]) -> tuple[dict[int, Held], dict[int, Held]]:
            pairs = counterparts([row.fact for row in ours], [told[at] for at in theirs], identity)
            certain, by_order = ({theirs[their]: ours[our] for their, our in each.items()} for each in pairs)
            return certain, by_order

        for subject, theirs in grouped(told, lambda at: identity.of(told[at])).items():
            ours = shelf.about(subject, identity, told[theirs[0]] if len(told) == 1 else None)
            certain, by_order = pair(ours, theirs)
            sure.update(certain)
            if len(certain) < len(theirs) and self._is_by_hand(told[theirs[0]], subject, ours):
                by_hand[subject] = theirs
            elif by_order:
                doubtful.append(by_order)
        found.same.update(sure)
        if by_hand:
            self._deal(cast(dict[int, Game], told), list(by_hand.values()), found)
            taken = set(found.same.values())
            for subject, theirs in by_hand.items():  # their games that are in no match for now
                rest = [row for row in shelf.about(subject, identity) if row not in taken]
                loose = [row for row in rest if not pinned(cast(Game, row.fact))]
                left = [at for at in theirs if at not in found.same and at not in found.labels]
                doubtful += filter(None, [pair(loose, left)[1]] if left else [])
        if doubtful and not self._further:
            found.same.update(list(self._settle(shelf, kind, told, found, doubtful)))
        found.by_order.update(at for at in told if at in found.same and at not in sure)

    def _is_by_hand(self, fact: Fact, subject: Hashable, games: Sequence[Held]) -> bool:
        """Whether a pair of a bracket has games or a score that are pinned to their match."""
        if not isinstance(fact, Game) or self.identity.format(fact) != "bracket":
            return False
        scores = self._shelves.get(("matches", self.identity.scope(fact)), _Shelf()).about(subject, self.identity)
        return any(pinned(cast(Game | MatchScore, row.fact)) for row in (*games, *scores))

    def _deal(self, told: dict[int, Game], pairs: Sequence[Sequence[int]], found: Recognised) -> None:
        held, rows = self.numbered()
        refs = {row: ref for ref, row in rows.items()}
        games = {at: with_ref(game, str(at)) for at, game in told.items()}
        sure = {str(at): refs[row] for at, row in found.same.items()}
        stage = self.identity.scope(next(iter(told.values())))[0]
        dealing = Dealing(held, list(games.values()), stage, self.identity)
        for places in pairs:
            dealt = dealing.deal([games[at] for at in places], sure, self._further)
            found.same.update({int(their): rows[our] for their, our in dealt.same.items()})
            found.labels.update({int(at): label for at, label in dealt.labels.items()})
            found.lapsed.extend(rows[each.ref] for each in dealt.lapsed)

    def numbered(self) -> tuple[Results, dict[str, Held]]:
        """What is held, with references that lead back to its rows. Those of a file's facts are bare numbers."""
        rows = {kind: {f"{kind} {at}": row for at, row in enumerate(self.rows(kind))} for kind in KINDS}
        kinds: dict[str, Any] = {k: tuple(with_ref(row.fact, ref) for ref, row in rows[k].items()) for k in KINDS}
        return Results(**kinds), {ref: row for each in rows.values() for ref, row in each.items()}

    def _settle(
        self, shelf: _Shelf, kind: str, told: dict[int, Fact], found: Recognised, doubtful: Sequence[dict[int, Held]]
    ) -> Iterator[tuple[int, Held]]:
        """Which of the pairs that only order has made are the same facts. `doubtful` has them subject by subject."""
        pairs = {at: row for each in doubtful for at, row in each.items()}
        if whole := pairs if self._again else self._retold(shelf, told, found.same, pairs):
            yield from whole.items()
            return
        tryout = cache(partial(self._tryout, kind, told, found))
        fresh = [with_ref(fact, str(at)) for at, fact in told.items() if at not in pairs and at not in found.same]
        sure = Counter(self.identity.of(fact) for at, fact in told.items() if at in found.same)
        for own in doubtful:
            alike = [(row.fact, with_ref(told[at], str(at))) for at, row in own.items()]
            if repeats(alike, sure[self.identity.of(alike[0][0])], fresh, tryout, self.identity):
                yield from own.items()

    def _retold(
        self, shelf: _Shelf, told: dict[int, Fact], sure: dict[int, Held], by_order: dict[int, Held]
    ) -> dict[int, Held]:
        held, places = _in_order(shelf.rows), list(told)
        ours, theirs = {row: at for at, row in enumerate(held)}, {place: at for at, place in enumerate(places)}
        found = ({theirs[at]: ours[row] for at, row in each.items() if at in theirs} for each in (sure, by_order))
        pairs = retold([row.fact for row in held], list(told.values()), Counterparts(*found), self.identity)
        return {places[their]: held[our] for their, our in pairs.items()}

    def _tryout(self, kind: str, told: dict[int, Fact], found: Recognised, alone: bool = False) -> Tryout:
        """The file's facts after those that are held, or `alone` in their place."""
        assert self.identity.rules
        held, scope = self.numbered()[0], self.identity.scope(next(iter(told.values())))
        added = {str(at): with_ref(fact, str(at)) for at, fact in told.items() if alone or at not in found.same}
        kept = (fact for fact in getattr(held, kind) if not (alone and self.identity.scope(fact) == scope))
        more: dict[str, Any] = {kind: (*kept, *added.values())}
        return Tryout(self.identity.rules, replace(held, **more), scope[0], added)


def _has_only_its_order(fact: Fact) -> bool:
    if not isinstance(fact, Game):
        return False
    return not (fact.round or fact.start_time or fact.end_time or fact.moves or fact.match)


def _in_order(rows: Iterable[Held]) -> list[Held]:
    return sorted((row for row in rows if not row.gone), key=attrgetter("place"))
