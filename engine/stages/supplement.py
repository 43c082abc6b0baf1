"""What published standings add to a Swiss's games: the byes and the withdrawals that those do not show."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ..ranking.crosstable import Crosstable
from ..ranking.rank import Step, Wording
from ..results import Entry, Game, Standing

_FEW = 8


class Supplement(NamedTuple):
    entries: Sequence[Entry] = ()
    byes: Sequence[Game] = ()  # those that only the scores tell of
    foreign: bool = False  # the standings seem to be another event's, so nothing is taken from them


def withdrawn(rows: Sequence[Standing]) -> set[str]:
    """The site lists those who withdrew after everyone else, so the scores start again from the top."""
    ordered = sorted(rows, key=lambda row: (row.rank, -row.score))
    at = next((at for at, (above, row) in enumerate(pairwise(ordered), 1) if row.score > above.score), len(ordered))
    return {row.player for row in ordered[at:]}


def published_order(rows: Iterable[Standing]) -> Step:
    ranks = {row.player: row.rank for row in rows}
    wording = Wording("Published", "the published order", "The order of the standings as they were published.")
    return Step("published", wording, ranks.get, lowest_first=True, tiebreak=False, named_only=True)


def entries_from(rows: Sequence[Standing], played: Collection[str]) -> tuple[Entry, ...]:
    """The byes and withdrawals of those who appear in the games, or who needed no game for their score."""
    left = withdrawn(rows)
    return tuple(
        Entry(row.player, row.stage, byes=row.byes or 0, status="withdrawn" if row.player in left else "")
        for row in rows
        if row.player in played or (row.score == (row.byes or 0) and not row.tie_break)
    )


def surplus(table: Crosstable, rows: Sequence[Standing]) -> dict[str, Fraction]:
    """For each player in both, what the published score has over the table's, in the table's units."""
    listed = (row for row in reversed(rows) if row.player in table.cards)
    return {row.player: Fraction(row.score) * table.unit - table.scores[row.player] for row in listed}


def byes_for(table: Crosstable, rows: Sequence[Standing], over: Mapping[str, Fraction]) -> Iterator[Game]:
    """The fewest byes, whole or half, in missed rounds that make up a published score. Half ones come first.

    A table that counts a player's byes has said how many were whole. None is given while a game of theirs is open,
    or where an opponent has as much too many, since another result explains both.
    Nor is one given where a round has two games.
    """
    if table.counting.per_round > 1:
        return
    playing = {name for game in table.open for name in game.players}
    for row in {row.player: row for row in rows if over.get(row.player, 0) > 0 and row.player not in playing}.values():
        gap, half = over[row.player], table.worth[1]
        if any(over.get(line.opponent) == -gap for line in table.cards[row.player].values()):
            continue
        missed = [number for number in range(1, table.last_round + 1) if number not in table.cards[row.player]]
        for whole in range(len(missed) if row.byes is None else 0, -1, -1):
            halves, odd = divmod(gap - whole * table.bye, half) if half else (0, gap - whole * table.bye)
            if not odd and 0 <= halves <= len(missed) - whole:
                for at, number in enumerate(missed[: whole + halves]):
                    yield Game(row.player, "", "1/2-1/2" if at < halves else "1-0", number, row.stage)
                break


def is_foreign(table: Crosstable, rows: Sequence[Standing], rounds: int) -> bool:
    """Whether most of the published scores can be neither those of these games, nor earlier or later ones.

    A few rows say too little for that, unless none of their players is in the games.
    """
    known = [row for row in rows if table.cards.get(row.player)]
    if not known or len(rows) < _FEW:
        return not known
    if 2 * len(known) < min(len(rows), sum(map(bool, table.cards.values()))):
        return True
    over, most = surplus(table, known), max(table.worth[2], table.bye)
    later = sum(0 <= gap <= (rounds - len(table.cards[player])) * most for player, gap in over.items())
    return later < 0.6 * len(over) and sum(gap <= 0 for gap in over.values()) < 0.9 * len(over)
