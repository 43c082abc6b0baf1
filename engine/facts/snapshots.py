"""Published standings as snapshots: one table for each round, of which the latest counts."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from ..grouping import grouped
from ..results import Standing
from .names import fold


class Snapshot(NamedTuple):
    after_round: int | None  # None where nothing says
    rows: tuple[Standing, ...]

    @property
    def top_score(self) -> float:
        return max(row.score for row in self.rows)


def snapshots(rows: Iterable[Standing]) -> list[Snapshot]:
    """One stage's tables, the latest last. One without a round is final, unless another's leader has more points."""
    tables = {after: Snapshot(after, tuple(own)) for after, own in grouped(rows, attrgetter("after_round")).items()}
    undated = tables.pop(None, None)
    dated = sorted(tables.values(), key=lambda table: table.after_round or 0)
    if undated and not (dated and dated[-1].top_score > undated.top_score):
        return [*dated, undated]
    return dated


def gains(before: Sequence[Standing], after: Sequence[Standing], person: Callable[[str], str] = fold) -> list[float]:
    """The points that each player who is in both tables has scored between them."""
    earlier = {person(row.player): row.score for row in before}
    return [row.score - earlier[name] for row in after if (name := person(row.player)) in earlier]


def most_have_scored(gained: Sequence[float]) -> bool:
    """Half or more have, as in a whole round."""
    return 2 * sum(map(bool, gained)) >= len(gained)


def is_later(table: Sequence[Standing], other: Sequence[Standing], person: Callable[[str], str] = fold) -> bool:
    """Whether the scores alone show it: none has fallen, and half or more have risen."""
    gained = gains(other, table, person)
    return len(gained) > 1 and min(gained) >= 0 and most_have_scored(gained)
