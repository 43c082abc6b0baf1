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


def replacements(saved: Sequence[Standing], incoming: Sequence[Standing], identity: Identity) -> Iterator[Replacement]:
    """A table displaces the rows of its players and of its places, so that a second page adds to the first.

    One that is from later play displaces them all, and so does one that puts right an older table's round.
    A leaderboard's tables are its results, and are never replaced.
    """

    def table_of(row: Standing) -> object:
        return identity.scope(row), row.after_round

    new_tables = grouped((row for row in incoming if identity.format(row) != "leaderboard"), table_of)
    if not new_tables:
        return
    for key, old in grouped(saved, table_of).items():
        if key in new_tables:
            yield _in_the_same_round(old, new_tables[key], identity)
            continue
        for new in new_tables.values():
            if identity.scope(new[0]) == identity.scope(old[0]) and _corrects_the_round(old, new, identity):
                yield Replacement(old, new, is_newer=False, is_older=False)


def _in_the_same_round(old: list[Standing], new: list[Standing], identity: Identity) -> Replacement:
    is_newer = is_later(new, old, identity.person)
    is_older = is_later(old, new, identity.person)
    names = {identity.person(row.player) for row in new}
    ranks = [row.rank for row in new]
    covered = range(min(ranks), max(ranks) + 1)
    gone = [row for row in old if is_newer or identity.person(row.player) in names or row.rank in covered]
    return Replacement(gone, new, is_newer, is_older)


def _corrects_the_round(old: Sequence[Standing], new: Sequence[Standing], identity: Identity) -> bool:
    """The same table under another round does. So does later play, after a table that was only taken as final."""
    if not new[0].after_round:
        return False
    if not old[0].after_round:
        return is_same_table(old, new, identity) or is_later(new, old, identity.person)
    could_stay_the_same = len(new) <= 3  # so few players may all have lost or rested
    return not could_stay_the_same and is_same_table(old, new, identity)


def is_same_table(one: Sequence[Standing], other: Sequence[Standing], identity: Identity) -> bool:
    """Whether they have the same players, places and scores, and differ in no tiebreak that both give."""
    ours, theirs = ({identity.person(row.player): row for row in rows} for rows in (one, other))
    return ours.keys() == theirs.keys() and all(
        agree(row, theirs[name], identity) and len({row.tie_break, theirs[name].tie_break} - {None}) < 2
        for name, row in ours.items()
    )
