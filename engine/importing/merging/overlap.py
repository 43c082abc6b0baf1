"""How a file's games can overlap the saved ones, where they have only their order to be known by.

A file that repeats saved games exactly from the first, with various opponents, is the same games. So is a file that
repeats its own older version. For any other file this finds the likeliest overlap, and `repeats` checks or asks.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...facts.provenance import is_edited
from ...grouping import grouped
from ...results import Fact, Game
from .evidence import agree, is_by_hand, is_near_miss, is_open, to_the_second, told_apart
from .identity import Identity
from .index import FactSlot, Pairs


class Overlap(NamedTuple):
    pairs: Pairs
    is_likely: bool = False  # it is a simpler explanation than more games
    is_certain: bool = False


class Overlaps:
    """Of one kind of fact in one scope. `known` are the pairs that hard evidence has made."""

    def __init__(
        self, saved: Sequence[FactSlot], incoming: Mapping[int, Fact], known: Pairs, identity: Identity
    ) -> None:
        self._saved, self._incoming, self._known, self._identity = saved, incoming, known, identity
        self._taken = set(known.values())
        self._in_a_bracket = identity.format(next(iter(incoming.values()))) == "bracket"

    def with_older_version(
        self, older: Sequence[FactSlot], positions: Sequence[int], pairs: Pairs, live: bool
    ) -> Overlap:
        """The `pairs` that order makes between a file and the saved facts of a file of its name.

        A `live` file is one that is followed, and so is known to be the same file, unless it was begun afresh.
        """
        if any(slot in self._taken for slot in older):
            return Overlap(pairs, True, True)
        corrections = len(self._contradictions(pairs, ignore_edits=True))
        agreeing = len(pairs) - corrections
        paired = set(pairs.values())
        begins_alike = pairs.get(positions[0]) is older[0]
        # The last row of the older version may have been half written.
        has_all_of_older = paired.issuperset(older[:-1]) and (older[-1] in paired or self._is_absent(older[-1]))
        has_nothing_else = len(pairs) == len(positions)
        is_its_start = has_nothing_else and paired == set(older[: len(pairs)])
        various = self._has_various_opponents(pairs)
        if corrections == 0:
            is_certain = has_all_of_older or is_its_start or (has_nothing_else and various)
            return Overlap(pairs, is_certain or begins_alike, is_certain)
        if corrections == 1:
            is_certain = has_all_of_older and (live or (various and not self._in_a_bracket))
            return Overlap(pairs, is_certain or (begins_alike and agreeing > 0), is_certain)
        return Overlap(pairs, live and has_all_of_older)

    def from_the_first(self) -> Iterator[Overlap]:
        """Where the same pairs meet in the same order, from the first saved game or from the first of a saved file."""
        files = grouped(self._saved, lambda slot: slot.file)
        for saved in [self._saved, *(reversed(files.values()) if len(files) > 1 else ())]:
            pairs = self._side_by_side(saved)
            if not pairs:
                continue
            various = self._has_various_opponents(pairs)
            if self._contradictions(pairs):
                yield Overlap(pairs, self._are_by_hand(pairs) or (various and not self._in_a_bracket))
            else:
                # Nobody starts another game against an opponent while their last is unfinished.
                finishes_a_game = any(is_open(slot.fact) for slot in pairs.values())
                yield Overlap(pairs, True, various or finishes_a_game or self._are_in_another_zone(pairs))

    def midway(self) -> Overlap | None:
        """The longest in which the file begins among the saved games, and says the same up to the end of either."""
        first = self._identity.of(next(iter(self._incoming.values())))
        for start, slot in enumerate(self._saved):
            if start and self._identity.of(slot.fact) == first:
                rest = (self._saved[at] for at in range(start, len(self._saved)))
                pairs = self._side_by_side(rest, exactly=True)
                if pairs:
                    is_all_by_hand = len(pairs) == len(self._incoming) and self._are_by_hand(pairs)
                    return Overlap(pairs, self._has_various_opponents(pairs) or is_all_by_hand)
        return None

    def pair_by_pair(self, pairs: Pairs) -> Overlap:
        """The `pairs` that order makes among each two players' games, whatever the order of the file as a whole."""
        paired = len(pairs) + len(self._known)
        covers_one_side = paired == min(len(self._saved), len(self._incoming))
        is_a_copy = covers_one_side and not self._contradictions(pairs)
        various = self._has_various_opponents(self._known | pairs)
        return Overlap(pairs, self._are_by_hand(pairs) or (is_a_copy and various))

    def after_known_games(self, pairs: Pairs) -> Overlap:
        """The `pairs` that order makes for the rest of a file, whose start is known to be saved already."""
        all_agree = not self._contradictions(pairs)
        by_hand = self._are_by_hand(pairs)
        return Overlap(pairs, all_agree or by_hand, all_agree and by_hand)

    def likeliest(self, overlaps: Iterable[Overlap]) -> Overlap | None:
        """Of those that are as likely, the one in which agreements most outnumber contradictions."""

        def rank(overlap: Overlap) -> tuple[bool, bool, int]:
            contradictions = len(self._contradictions(overlap.pairs))
            return overlap.is_certain, overlap.is_likely, len(overlap.pairs) - 2 * contradictions

        return max(overlaps, key=rank, default=None)

    def has_contradictions(self, overlap: Overlap) -> bool:
        return bool(self._contradictions(overlap.pairs))

    def _side_by_side(self, saved: Iterable[FactSlot], exactly: bool = False) -> Pairs:
        """The incoming facts in turn with these saved ones, if each could be the one beside it. Otherwise nothing."""
        pairs: Pairs = {}
        has_near_miss = False
        for (at, fact), slot in zip(self._incoming.items(), saved, strict=False):
            if self._known.get(at) is not slot:
                if at in self._known or slot in self._taken:
                    return {}
                if self._identity.of(slot.fact) != self._identity.of(fact):
                    return {}
                if told_apart(slot.fact, fact, self._identity):
                    if exactly or not is_near_miss(slot.fact, fact, self._identity):
                        return {}
                    has_near_miss = True
            if exactly and not agree(slot.fact, fact, self._identity):
                return {}
            pairs[at] = slot
        if has_near_miss and len(pairs) == 1:  # one game at another time is another game
            return {}
        return pairs if pairs.keys() - self._known.keys() else {}

    def _contradictions(self, pairs: Pairs, ignore_edits: bool = False) -> list[int]:
        return [
            at
            for at, slot in pairs.items()
            if at not in self._known
            and not (ignore_edits and is_edited(slot.fact.source))
            and not agree(slot.fact, self._incoming[at], self._identity)
        ]

    def _has_various_opponents(self, pairs: Pairs) -> bool:
        return len({self._identity.of(slot.fact) for slot in pairs.values()}) > 1

    def _are_in_another_zone(self, pairs: Pairs) -> bool:
        """Whether every game is timed to the second on both sides, so that only the zone can differ."""
        games = (fact for at, slot in pairs.items() for fact in (slot.fact, self._incoming[at]))
        return all(isinstance(game, Game) and to_the_second(game) for game in games)

    def _are_by_hand(self, pairs: Pairs) -> bool:
        """What was entered by hand is likely to come in a file too."""
        return all(is_by_hand(slot.fact) for at, slot in pairs.items() if at not in self._known)

    def _is_absent(self, slot: FactSlot) -> bool:
        subject = self._identity.of(slot.fact)
        return isinstance(slot.fact, Game) and all(self._identity.of(f) != subject for f in self._incoming.values())
