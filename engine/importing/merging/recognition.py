"""Which of a file's facts are saved already. Joining files, merging and following all ask here."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

from ...facts.provenance import PASTED, name_in
from ...grouping import grouped
from ...matches.meetings import pinned
from ...results import Fact, Game, MatchScore
from ...words import count
from .alignment import Alignment
from .counterparts import counterparts
from .evidence import agree
from .identity import Scope
from .index import FactSlot, Index, Pairs
from .overlap import Overlap, Overlaps
from .ways import LIKELIEST, MORE, PARTLY, SAME, Dilemma, Sequel, Way


class Arrival(NamedTuple):
    """How a file comes to be compared."""

    answer: str = LIKELIEST  # to every dilemma
    into_an_event: bool = False  # so the saved facts may be from its older version, or be entered by hand
    live: bool = False  # it is followed


@dataclass
class Recognised:
    """Each of the file's facts is named by its position in the file."""

    same: Pairs = field(default_factory=dict)
    by_order: set[int] = field(default_factory=set)  # those of `same` for which order was the only evidence
    pins: dict[int, str] = field(default_factory=dict)
    sequels: list[Sequel] = field(default_factory=list)
    stopped_timers: list[FactSlot] = field(default_factory=list)
    ended_timers: list[FactSlot] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    dilemmas: list[Dilemma] = field(default_factory=list)

    def new(self, incoming: Sequence[Fact]) -> dict[int, Fact]:
        """The facts that are not saved, as they are to be saved."""
        new = {at: fact for at, fact in enumerate(incoming) if at not in self.same}
        for at, label in self.pins.items():
            new[at] = cast(Game | MatchScore, new[at])._replace(match=label)
        return new


def recognise(index: Index, kind: str, incoming: Sequence[Fact], arrival: Arrival) -> Recognised:
    found = Recognised()
    for scope, positions in grouped(range(len(incoming)), lambda at: index.identity.scope(incoming[at])).items():
        if index.has(kind, scope) or (kind in ("games", "matches") and arrival.into_an_event):
            _Recognition(index, kind, scope, {at: incoming[at] for at in positions}, arrival, found).run()
    return found


class _Recognition:
    """Of one kind of fact in one scope, from the best evidence down to none."""

    def __init__(
        self, index: Index, kind: str, scope: Scope, incoming: dict[int, Fact], arrival: Arrival, found: Recognised
    ) -> None:
        self._index, self._identity, self._kind, self._scope = index, index.identity, kind, scope
        self._incoming, self._arrival, self._found = incoming, arrival, found
        self._first = next(iter(incoming.values()))
        self._format = self._identity.format(self._first)
        self._subjects = grouped(incoming, lambda at: self._identity.of(incoming[at]))
        self._known: Pairs = {}
        self._look_alike: Pairs = {}  # nothing tells them apart, which does not yet make them the same
        self._has_rematch = False  # some pair has a saved fact and an incoming one that are not known to be one
        self._older_version: Overlap | None = None
        self._repeated: list[FactSlot] = []  # the saved facts that the file is sure to repeat, by order alone

    def run(self) -> None:
        self._pair_on_evidence()
        if self._look_alike and self._arrival.into_an_event:
            self._pair_with_older_versions()
        self._found.same.update(self._known)
        aligned = self._align()
        if self._has_rematch:
            self._pair_by_order(aligned)

    def _pair_on_evidence(self) -> None:
        lone_fact = self._first if len(self._incoming) == 1 else None
        for subject, positions in self._subjects.items():
            saved = self._index.about(self._kind, self._scope, subject, lone_fact)
            if not saved:
                continue
            sure, look_alike = self._counterparts(saved, positions)
            if look_alike:
                sure |= self._settled_by_kind(saved, positions, look_alike)
            self._known.update(sure)
            if self._kind != "rushes":  # an attempt with another score is another attempt
                self._look_alike.update({at: slot for at, slot in look_alike.items() if at not in sure})
                self._has_rematch |= len(sure) < min(len(saved), len(positions))

    def _counterparts(self, saved: Sequence[FactSlot], positions: Sequence[int]) -> tuple[Pairs, Pairs]:
        incoming = [self._incoming[at] for at in positions]
        found = counterparts([slot.fact for slot in saved], incoming, self._identity)
        sure = {positions[new]: saved[old] for new, old in found.sure.items()}
        look_alike = {positions[new]: saved[old] for new, old in found.by_order.items()}
        return sure, look_alike

    def _settled_by_kind(self, saved: Sequence[FactSlot], positions: Sequence[int], look_alike: Pairs) -> Pairs:
        """The look-alikes of one subject that are surely one."""
        if self._kind == "games":
            return self._settled_by_round(saved, positions, look_alike)
        agreeing = {at: slot for at, slot in look_alike.items() if agree(slot.fact, self._incoming[at], self._identity)}
        if self._kind == "matches":  # two matches can end alike, but a bare pairing is waiting for its score
            return {at: slot for at, slot in agreeing.items() if _is_a_bare_pairing(slot.fact)}
        return agreeing

    def _settled_by_round(self, saved: Sequence[FactSlot], positions: Sequence[int], look_alike: Pairs) -> Pairs:
        """A round is evidence where it names one game of the pair on each side. In a bracket it may name a match."""

        def label(fact: Fact) -> tuple[int | None, int | None]:
            game = cast(Game, fact)
            return game.round, game.subround

        saved_labels = Counter(label(slot.fact) for slot in saved)
        incoming_labels = Counter(label(self._incoming[at]) for at in positions)
        counts_games = len(saved_labels | incoming_labels) > 1 and max((saved_labels | incoming_labels).values()) == 1
        settled = {}
        for at, slot in look_alike.items():
            its_label = round_number, subround = label(slot.fact)
            names_one_game = saved_labels[its_label] == incoming_labels[its_label] == 1
            if round_number and its_label == label(self._incoming[at]) and names_one_game:
                if self._format != "bracket" or subround or counts_games:
                    settled[at] = slot
        return {} if settled and self._are_two_tournaments else settled

    @cached_property
    def _are_two_tournaments(self) -> bool:
        """Without rules: in one tournament, a player has the same opponent in a round whichever file says so."""
        if self._identity.rules:
            return False

        def opponents(facts: Iterable[Fact]) -> dict[Hashable, Hashable]:
            games = (game for game in cast(Iterable[Game], facts) if game.round and game.black)
            person = self._identity.person
            return {(game.round, person(name)): self._identity.of(game) for game in games for name in game.players}

        saved = opponents(slot.fact for slot in self._saved)
        return any(saved.get(seat, pair) != pair for seat, pair in opponents(self._incoming.values()).items())

    @cached_property
    def _saved(self) -> list[FactSlot]:
        return self._index.within(self._kind, self._scope)

    def _overlaps(self) -> Overlaps:
        return Overlaps(self._saved, self._incoming, self._known, self._identity)

    def _pair_with_older_versions(self) -> None:
        """Compare each file with the last one of its name."""
        saved_files = grouped(self._saved, lambda slot: slot.file)
        for source, positions in grouped(self._incoming, lambda at: self._incoming[at].source).items():
            name = name_in(source)
            namesakes = [file for file in saved_files if name_in(file) == name]
            if not namesakes or name in ("", PASTED):
                continue
            older = saved_files[namesakes[-1]]
            pairs = self._in_turn(older, positions)
            if not pairs:
                continue
            overlap = self._overlaps().with_older_version(older, positions, pairs, self._arrival.live)
            if overlap.is_certain:
                self._accept_by_order(pairs)
                self._repeated += older
            else:
                self._older_version = overlap

    def _in_turn(self, saved: Iterable[FactSlot], positions: Iterable[int]) -> Pairs:
        """The look-alikes among those of these facts that are not paired yet."""
        taken = set(self._known.values())
        free = grouped((slot for slot in saved if slot not in taken), lambda slot: self._identity.of(slot.fact))
        unknown = (at for at in positions if at not in self._known)
        pairs: Pairs = {}
        for subject, of_subject in grouped(unknown, lambda at: self._identity.of(self._incoming[at])).items():
            sure, look_alike = self._counterparts(free.get(subject, []), of_subject)
            pairs |= sure | look_alike
        return pairs

    def _accept_by_order(self, pairs: Pairs) -> None:
        self._found.by_order.update(pairs.keys() - self._known.keys())
        self._found.same.update(pairs)
        self._known.update(pairs)

    def _align(self) -> set[Hashable]:
        """Take the pairs of a bracket whose games have to be put into matches. Gives their subjects."""
        dilemmas = dict(self._dilemmas_of_matches())
        exact = {subject for subject, dilemma in dilemmas.items() if dilemma.ways[0].is_exact}
        repeated = exact | {self._identity.of(slot.fact) for slot in self._known.values()}
        in_doubt = {subject for subject, dilemma in dilemmas.items() if len(dilemma.ways) > 1}
        is_an_exact_repeat = in_doubt <= exact and len(repeated) > 1
        for dilemma in dilemmas.values():
            repeating = dilemma.ways[: 2 if dilemma.about_a_timer else 1]
            self._decide(dilemma._replace(ways=repeating) if is_an_exact_repeat else dilemma)
        return set(dilemmas)

    def _dilemmas_of_matches(self) -> Iterator[tuple[Hashable, Dilemma]]:
        if self._format != "bracket" or self._kind not in ("games", "matches"):
            return
        for subject, positions in self._subjects.items():
            facts = [cast(Game | MatchScore, self._incoming[at]) for at in positions]
            is_placed = all(at in self._known for at in positions) or any(map(pinned, facts))
            dilemma = None if is_placed or not all(facts[0].players) else self._dilemma_of(subject, positions)
            if dilemma and dilemma.ways:
                yield subject, dilemma

    def _dilemma_of(self, subject: Hashable, positions: Sequence[int]) -> Dilemma | None:
        """None for a pair whose results find their match by their order among the saved ones."""
        games, scores = (self._index.about(kind, self._scope, subject) for kind in ("games", "matches"))
        saved = [cast(Game | MatchScore, slot.fact) for slot in (*games, *scores)]
        into_an_event = self._arrival.into_an_event
        is_by_hand = into_an_event and any(map(pinned, saved))
        if is_by_hand and self._kind == "games":
            return self._alignment.for_games(positions, self._known, pinning=True)
        # A score does not say which games it stands for, so neither finds its match beside the other.
        meets_the_other_kind = into_an_event and bool(scores if self._kind == "games" else games)
        is_the_one_doubt = len(self._subjects) == 1 and bool(self._look_alike) and not self._known
        if not (is_by_hand or meets_the_other_kind or is_the_one_doubt):
            return None
        if len(self._alignment.matches_of(self._incoming[positions[0]])) < 2:
            return None
        pinning = is_by_hand or meets_the_other_kind
        if self._kind == "games":
            return self._alignment.for_games(positions, self._known, pinning)
        return self._alignment.for_score(positions[0]) if pinning and len(self._incoming) == 1 else None

    @cached_property
    def _alignment(self) -> Alignment:
        return Alignment(self._index, self._scope[0], self._incoming, self._arrival.live)

    def _pair_by_order(self, aligned: set[Hashable]) -> None:
        """Take the rest as the same games if that is certain, and otherwise as the answer says."""
        for subject in aligned:
            for at in self._subjects[subject]:
                del self._incoming[at]
        if self._incoming.keys() <= self._known.keys() or (len(self._incoming) == 1 and not self._look_alike):
            return
        if aligned:
            self._saved = [slot for slot in self._saved if self._identity.of(slot.fact) not in aligned]
        overlap = self._overlap_of_the_rest() if self._repeated else self._likeliest_overlap()
        if overlap and overlap.is_certain and not self._repeated:
            self._accept_by_order(overlap.pairs)
            self._repeated += overlap.pairs.values()
            overlap = self._overlap_of_the_rest()
        if overlap is None:
            return
        same, more = Way(SAME, pairs=self._unknown(overlap.pairs)), Way(MORE)
        ways = [same] if overlap.is_certain else [same, more] if overlap.is_likely else [more, same]
        is_disputed = not self._repeated and self._overlaps().has_contradictions(overlap)
        midway = self._overlaps().midway() if is_disputed else None
        if midway:
            label = f"{count(len(midway.pairs), 'is', 'are')} the same, and the rest are more"
            ways.append(Way(PARTLY, f"The first {label}", self._unknown(midway.pairs)))
        self._decide(Dilemma([self._incoming[at] for at in same.pairs], ways))

    def _unknown(self, pairs: Pairs) -> Pairs:
        return {at: slot for at, slot in pairs.items() if at not in self._known}

    def _likeliest_overlap(self) -> Overlap | None:
        overlaps = self._overlaps()
        found = list(overlaps.from_the_first())
        if self._older_version and self._older_version.pairs.keys() <= self._incoming.keys():
            found.append(self._older_version)
        look_alike = {at: slot for at, slot in self._look_alike.items() if at in self._incoming}
        if not look_alike or any(each.is_certain for each in found):
            return overlaps.likeliest(found)
        midway = overlaps.midway()
        others = [] if any(each.is_likely for each in found) else [overlaps.pair_by_pair(look_alike)]
        # A few games of one pair agree by chance, so they do not come before a file that lines up from the first.
        if midway and (midway.is_likely or not found or len(midway.pairs) == len(self._incoming)):
            found.append(midway)
        return overlaps.likeliest(found + others)

    def _overlap_of_the_rest(self) -> Overlap | None:
        """What follows the games that a file repeats can only be what was saved after them."""
        last = max(slot.place for slot in self._repeated)
        pairs = self._in_turn((slot for slot in self._saved if slot.place > last), self._incoming)
        return self._overlaps().after_known_games(pairs) if pairs else None

    def _decide(self, dilemma: Dilemma) -> None:
        found, way = self._found, dilemma.way_for(self._arrival.answer)
        if len(dilemma.ways) > 1:
            found.dilemmas.append(dilemma)
            found.failures += [way.failure] if way.failure else []
        self._accept_by_order(way.pairs)
        found.pins.update(way.pins)
        found.sequels += way.sequels
        found.stopped_timers += way.stopped_timers
        found.ended_timers += way.ended_timers


def _is_a_bare_pairing(fact: Fact) -> bool:
    return isinstance(fact, MatchScore) and fact.score_a is None and not fact.winner
