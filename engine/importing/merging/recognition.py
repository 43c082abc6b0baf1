"""Which of a file's facts are held already. Joining files, merging and following all ask here."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, cast

from ...facts.references import with_ref
from ...grouping import grouped
from ...matches.meetings import pinned
from ...results import Fact, Game, MatchScore
from ...words import count
from .counterparts import Counterparts, counterparts
from .dealing import Dealing
from .evidence import told_apart
from .holdings import Held, Holdings
from .identity import Scope
from .retelling import Tryout, repeats, retold


@dataclass
class Recognised:
    """Each of the file's facts is named by its place in the file."""

    same: dict[int, Held] = field(default_factory=dict)
    by_order: set[int] = field(default_factory=set)  # those of `same` for which order was the only evidence
    look_alike: set[int] = field(default_factory=set)  # those that order paired, and yet are taken to be new
    labels: dict[int, str] = field(default_factory=dict)  # new games, and the pin of the match that each belongs to
    lapsed: list[Held] = field(default_factory=list)  # marks that a match is running, where the file has gone past that

    def new(self, told: Sequence[Fact]) -> dict[int, Fact]:
        """The facts that are not held, as they are to be held."""
        new = {at: fact for at, fact in enumerate(told) if at not in self.same}
        return new | {at: cast(Game, new[at])._replace(match=label) for at, label in self.labels.items() if at in new}


def order_guess(same: int, further: int) -> str:
    """What was made of games that have only their order to be known by. Empty if there were none."""
    parts = [f"{count(same, 'game')} as given already"] if same else []
    parts += [f"{count(further, 'game')} as played later"] if further else []
    return f"With no round, time or moves to compare, order alone took {' and '.join(parts)}." if parts else ""


def recognise(holdings: Holdings, kind: str, told: Sequence[Fact], further: bool | None = None) -> Recognised:
    """`further` says whether facts that only order could pair are new ones, where that is known."""
    found = Recognised()
    for scope, places in grouped(range(len(told)), lambda at: holdings.identity.scope(told[at])).items():
        if holdings.has(kind, scope):
            _Recognition(holdings, kind, scope, {at: told[at] for at in places}, found).run(further)
    return found


class _Recognition:
    """Of one kind of fact in one scope. Where the rules are asked, a file's fact has its place for a reference."""

    def __init__(self, holdings: Holdings, kind: str, scope: Scope, told: dict[int, Fact], found: Recognised) -> None:
        self._holdings, self._identity = holdings, holdings.identity
        self._kind, self._scope, self._told, self._found = kind, scope, told, found

    def run(self, further: bool | None) -> None:
        told, same = self._told, self._found.same
        doubtful: list[dict[int, Held]] = []
        by_hand: dict[Hashable, list[int]] = {}
        for subject, theirs in grouped(told, lambda at: self._identity.of(told[at])).items():
            ours = self._holdings.about(self._kind, self._scope, subject, told[theirs[0]] if len(told) == 1 else None)
            sure, by_order = self._pair(ours, theirs)
            same.update(sure)
            if len(sure) < len(theirs) and self._has_pins(told[theirs[0]], subject, ours):
                by_hand[subject] = theirs
            elif by_order:
                doubtful.append(by_order)
        certain = told.keys() & same.keys()
        if by_hand:
            doubtful += self._deal(by_hand, bool(further))
        if doubtful and not further:
            same.update(list(self._settle(doubtful, again=further is False)))
            self._found.look_alike |= {at for own in doubtful for at in own} - same.keys()
        self._found.by_order |= (told.keys() & same.keys()) - certain

    def _pair(self, ours: Sequence[Held], theirs: Sequence[int]) -> tuple[dict[int, Held], dict[int, Held]]:
        pairs = counterparts([row.fact for row in ours], [self._told[at] for at in theirs], self._identity)
        sure, by_order = ({theirs[their]: ours[our] for their, our in each.items()} for each in pairs)
        return sure, by_order

    def _named(self, at: int) -> Any:
        return with_ref(self._told[at], str(at))

    def _has_pins(self, fact: Fact, subject: Hashable, games: Sequence[Held]) -> bool:
        """Whether a pair of a bracket has games or a score that are pinned to their match."""
        if not isinstance(fact, Game) or self._identity.format(fact) != "bracket":
            return False
        scores = self._holdings.about("matches", self._scope, subject)
        return any(pinned(cast(Game | MatchScore, row.fact)) for row in (*games, *scores))

    def _deal(self, pairs: dict[Hashable, list[int]], further: bool) -> Iterator[dict[int, Held]]:
        """Pair these games match by match. Gives what order makes of the rest, which are in no match for now."""
        found, (held, rows) = self._found, self._holdings.numbered()
        refs = {row: ref for ref, row in rows.items()}
        sure = {str(at): refs[row] for at, row in found.same.items()}
        dealing = Dealing(held, list(map(self._named, self._told)), self._scope[0], self._identity)
        for subject, theirs in pairs.items():
            dealt = dealing.deal(list(map(self._named, theirs)), sure, further)
            found.same.update({int(their): rows[our] for their, our in dealt.same.items()})
            found.labels.update({int(at): label for at, label in dealt.labels.items()})
            found.lapsed += [rows[each.ref] for each in dealt.lapsed]
            taken = {found.same[at] for at in theirs if at in found.same}
            rest = (row for row in self._holdings.about(self._kind, self._scope, subject) if row not in taken)
            left = [at for at in theirs if at not in found.same and at not in found.labels]
            if left and (by_order := self._pair([row for row in rest if not pinned(cast(Game, row.fact))], left)[1]):
                yield by_order

    def _settle(self, doubtful: Sequence[dict[int, Held]], again: bool) -> Iterator[tuple[int, Held]]:
        """Which of the pairs that only order has made are the same facts. `doubtful` has them subject by subject."""
        pairs, same, subject = (
            {at: row for each in doubtful for at, row in each.items()},
            self._found.same,
            self._identity.of,
        )
        if whole := pairs if again else self._retold(pairs):
            yield from whole.items()
            return
        fresh = [self._named(at) for at in self._told if at not in pairs and at not in same]
        sure, tryout = Counter(subject(fact) for at, fact in self._told.items() if at in same), cache(self._tryout)
        for each in doubtful:
            own = {at: row for at, row in each.items() if not told_apart(row.fact, self._told[at], self._identity)}
            alike = [(row.fact, self._named(at)) for at, row in own.items()]
            if own and repeats(alike, sure[subject(alike[0][0])], fresh, tryout, self._identity):
                yield from own.items()

    def _retold(self, by_order: dict[int, Held]) -> dict[int, Held]:
        held, places = self._holdings.within(self._kind, self._scope), list(self._told)
        ours, theirs = {row: at for at, row in enumerate(held)}, {place: at for at, place in enumerate(places)}
        sure, unsure = (
            {theirs[at]: ours[row] for at, row in each.items() if at in theirs} for each in (self._found.same, by_order)
        )
        told = list(self._told.values())
        pairs = retold([row.fact for row in held], told, Counterparts(sure, unsure), self._identity)
        return {places[their]: held[our] for their, our in pairs.items()}

    def _tryout(self, alone: bool = False) -> Tryout:
        """The file's facts after those that are held, or `alone` in their place."""
        assert self._identity.rules
        held = self._holdings.numbered()[0]
        added = {str(at): self._named(at) for at in self._told if alone or at not in self._found.same}
        kept = (fact for fact in getattr(held, self._kind) if not (alone and self._identity.scope(fact) == self._scope))
        facts: dict[str, Any] = {self._kind: (*kept, *added.values())}
        return Tryout(self._identity.rules, replace(held, **facts), self._scope[0], added)
