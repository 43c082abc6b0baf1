"""When one published table takes the place of another of the same stage and round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...facts.snapshots import is_later
from ...grouping import grouped
from ...results import Standing
from .evidence import agree
from .identity import Identity


class Replacement(NamedTuple):
    old: list[Standing]  # the rows that give way
    new: list[Standing]
    is_newer: bool  # by the scores, and not only by when it was given
    is_older: bool


def replacements(held: Sequence[Standing], told: Sequence[Standing], identity: Identity) -> Iterator[Replacement]:
    """A table displaces the rows of its players and of its places, so that a second page adds to the first.

    One that is from later play displaces them all, and so does the same table given again under another round.
    A leaderboard's tables are its results, and are never replaced.
    """

    def table_of(row: Standing) -> object:
        return identity.scope(row), row.after_round

    theirs = grouped((row for row in told if identity.format(row) != "leaderboard"), table_of)
    for key, old in grouped(held if theirs else (), table_of).items():
        if new := theirs.get(key):
            newer, older = is_later(new, old, identity.person), is_later(old, new, identity.person)
            names, ranks = {identity.person(row.player) for row in new}, [row.rank for row in new]
            covered = range(min(ranks), max(ranks) + 1)
            gone = [row for row in old if newer or identity.person(row.player) in names or row.rank in covered]
            yield Replacement(gone, new, newer, older)
        else:
            others = (new for new in theirs.values() if identity.scope(new[0]) == identity.scope(old[0]))
            dated = (new for new in others if new[0].after_round and old[0].after_round and len(new) > 3)
            yield from (Replacement(old, new, False, False) for new in dated if is_same_table(old, new, identity))


def is_same_table(one: Sequence[Standing], other: Sequence[Standing], identity: Identity) -> bool:
    """Whether they have the same players, places and scores, and differ in no tiebreak that both give."""
    ours, theirs = ({identity.person(row.player): row for row in rows} for rows in (one, other))
    return ours.keys() == theirs.keys() and all(
        agree(row, theirs[name], identity) and len({row.tie_break, theirs[name].tie_break} - {None}) < 2
        for name, row in ours.items()
    )
