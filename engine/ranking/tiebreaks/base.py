"""What every tiebreak has: an id for rules files, words for people, and its arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from ..rank import Step, Wording

Table = TypeVar("Table")


@dataclass(frozen=True)
class Tiebreak(Generic[Table]):
    """`value` reads one player's value from what the stage has added up. None is unknown."""

    id: str
    words: Wording
    value: Callable[[Table, str], Any] = lambda table, player: None  # for one whose `steps` have their own
    lowest_first: bool = False
    whole: bool = False  # a count or a rating, which has no fraction

    def steps(self, table: Table) -> list[Step]:
        """Its part in a ranking."""
        value = partial(self.value, table)
        return [Step(self.id, self.words, value, lowest_first=self.lowest_first, whole=self.whole)]
