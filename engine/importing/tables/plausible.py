"""A header is believed only if the cells under it fit: places follow the scores, and ratings look like ratings."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from ...formats.values import cells
from ...formats.values.cells import BadCell, is_blank, remembering
from .definitions import Table
from .grid import FileRow, column_of

_T = TypeVar("_T")

_RATINGS = ("rating", "fide_rating", "white_elo", "black_elo")
_FIGURE = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?")
_COUNTERS = ("number", "no", "nr", "n")  # these number the rows, which may be by place or by seed
_MARKUP = re.compile(r'[{}\[\]<>]|": ')
#: Headers of bank statements, invoices and programs' settings.
_FOREIGN = {"amount", "balance", "debit", "credit", "iban", "payee", "transaction", "transactionid", "betrag", "saldo"}
_FOREIGN |= {"price", "quantity", "invoice", "version", "dependencies", "devdependencies", "scripts", "license"}
_OF_CHESS = {"white", "black", "result", "rating", "elo", "rtg", "score", "points", "pts", "round", "player", "figure"}
_OF_CHESS |= {"username", "games", "players", "standings", "prize", "fideid", "seed"}


def is_foreign(keys: Sequence[str]) -> bool:
    """Whether these are the headers of something that is not about chess at all."""
    return not _FOREIGN.isdisjoint(keys) and _OF_CHESS.isdisjoint(keys)


def are_names(given: Sequence[str], alone: bool) -> bool:
    """In a table of one column, figures are more likely the cells of rows that were never parted."""
    odd = sum(bool(_MARKUP.search(cell) or (alone and _FIGURE.fullmatch(cell))) for cell in given)
    return odd < 2 or 4 * odd < len(given) or all(map(str.isdigit, given))


def believed(table: Table, places: dict[str, int], keys: Sequence[str], below: Sequence[FileRow]) -> dict[str, int]:
    """The places, with another column or none in the stead of one whose cells do not fit."""
    places = dict(places)
    for column in (each for each in table.columns if each.name in _RATINGS and each.name in places):
        first = places.pop(column.name)
        others = [keys.index(word) for word in column.spellings if word in keys]
        fitting = (at for at in (first, *others) if at not in places.values() and _are_ratings(column_of(below, at)))
        if (at := next(fitting, None)) is not None:
            places[column.name] = at
    if table.name == "standings" and "score" in places:
        spellings = (*table.columns[0].spellings, *_COUNTERS)
        candidates = [at for word in spellings for at, each in enumerate(keys) if each == word]
        first_choice = places.pop("rank", None)
        if (at := _ranks(candidates, first_choice, places["score"], below)) is not None:
            places["rank"] = at
    return places


def are_in_order(below: Sequence[FileRow], score: int) -> bool:
    """Whether the rows are listed from the highest score down, so that they need no column of places."""
    scores = [read_or_none(cells.points, cell) for cell in column_of(below, score)]
    known = [each for each in scores if each is not None]
    return 1 < len(known) == len(scores) and not rises(known)


def rises(scores: Sequence[Decimal]) -> int:
    return sum(later > earlier for earlier, later in pairwise(scores))


def read_or_none(read: Callable[[str], _T], cell: str) -> _T | None:
    try:
        return remembering(read)(cell)
    except BadCell:
        return None


def _are_ratings(given: Sequence[str]) -> bool:
    """A change in rating is too small for one, and an id too large. Other text is left to be refused by its row."""
    figures = [read_or_none(cells.rating, cell) for cell in given if _FIGURE.fullmatch(cell) and cell != "0"]
    return 2 * sum(100 <= (each or 0) < 5000 for each in figures) >= len(figures)


def _ranks(candidates: Sequence[int], first: int | None, score: int, below: Sequence[FileRow]) -> int | None:
    """The column in whose order the scores rise least. They do rise once, before those who withdrew."""
    scored = [(row.cells, read_or_none(cells.points, row.cells[score])) for row in below if score < len(row.cells)]

    def faults(at: int) -> tuple[int, bool]:
        ranked = [
            (rank, -points)
            for row, points in scored
            if points is not None and at < len(row) and not is_blank(row[at])
            if (rank := read_or_none(cells.rank, row[at]))
        ]
        ranks = [rank for rank, _ in ranked]
        return rises([-points for _, points in sorted(ranked)]) if ranked else len(below), ranks != sorted(ranks)

    if first is not None and faults(first) == (0, False):
        return first
    best = min(candidates, key=faults, default=None)
    if best is None or (first is None and faults(best)[0]):
        return None
    risen, unsorted = faults(best)
    return None if 0 < risen < len(below) and unsorted and are_in_order(below, score) else best
