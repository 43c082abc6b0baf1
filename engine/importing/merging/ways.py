"""The ways in which incoming games can be taken, where nothing but their order says whether they are saved already."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...results import Fact
from .index import FactSlot, Pairs

SAME = "same"
MORE = "more"
PARTLY = "overlap"  # the file begins with the last few of the saved games
NEXT = "next"  # a running match ended with its saved games, and the rest begin the pair's next
LIKELIEST = "some"  # each file of a batch in its own likeliest way


class Sequel(NamedTuple):
    """Games of one pair that come after their saved ones. Their match shows only once the rest of the file is in."""

    positions: list[int]
    not_in: frozenset[str] = frozenset()  # ids of matches that the file has shown to be over


@dataclass
class Way:
    """One way to take some incoming facts. Each is named by its position in the file."""

    answer: str
    label: str = ""  # where "the same games" or "more games" does not say enough
    pairs: Pairs = field(default_factory=dict)
    pins: dict[int, str] = field(default_factory=dict)  # new facts, and the label of the match that each belongs to
    sequels: list[Sequel] = field(default_factory=list)
    stopped_timers: list[FactSlot] = field(
        default_factory=list
    )  # marks that a match is running, which the file is past
    ended_timers: list[FactSlot] = field(default_factory=list)  # such marks, which are to say that time is up
    failure: str = ""  # a check that it fails
    is_exact: bool = False  # it repeats saved games from the first, and contradicts none


class Dilemma(NamedTuple):
    facts: Sequence[Fact]  # the incoming ones that it is about
    ways: Sequence[Way]  # the likeliest first
    which_match: bool = False  # the pair has several matches
    about_a_timer: bool = False  # the first two ways differ only in whether a running match is over

    def way_for(self, answer: str) -> Way:
        """An answer may be about a whole batch, so not every dilemma has a way for it."""
        return next((way for way in self.ways if way.answer == answer), self.ways[0])
