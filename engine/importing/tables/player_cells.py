"""A cell that says several things about a player: "GM Ada Example (2510)", or a web page's several elements."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...formats.values import cells
from ...formats.values.cells import TITLES, is_blank
from .definitions import FIRST_NAME_HEADINGS, SURNAME_HEADINGS
from .grid import FileRow
from .header import Layout

#: After the rating, SwissSys puts the score so far.
_IN_BRACKETS = r"\(([0-9]{3,4}|Unrated|unr\.)(?:(?:/[0-9]{1,2})?,? [0-9.½]{1,4})?\)"
_IN_ONE_TEXT = re.compile(rf"(?:({'|'.join(sorted(TITLES))}) )?(.+?)(?: ?{_IN_BRACKETS})?")
_FIGURE = re.compile(r"\(?([0-9]{1,5})[.?]?\)?")
_OTHER_TITLES = ("AGM", "AIM", "AFM", "ACM", "1N", "2N", "3N", "NC")  # arena titles and Italy's classes
_WITHDRAWN = re.compile(r" ?\(W\)$")  # Vega's mark


class PlayerCell(NamedTuple):
    name: str
    title: str = ""
    rating: str = ""
    number: str = ""  # the starting number


def from_text(text: str) -> PlayerCell:
    """ "GM Ada Example (2510)", where the title and the rating may each be left out."""
    found = _IN_ONE_TEXT.fullmatch(text)
    if not found:
        return PlayerCell(text)
    return PlayerCell(found[2], found[1] or "", found[3] or "")


def without_mark(name: str) -> str:
    """A name without the mark of a player who has withdrawn."""
    return _WITHDRAWN.sub("", name) if name.endswith("(W)") else name


def in_row(row: FileRow, column: int) -> PlayerCell:
    """What a row's cell says. Only on a web page can that be more than the name."""
    if row.elements and column in row.elements:
        return _from_elements(row.elements[column])
    return PlayerCell(without_mark(row.at(column)))


def _from_elements(values: Sequence[str]) -> PlayerCell:
    """A figure before the name is the starting number. After it is the rating, or the number and the rating."""
    title = ""
    words: list[str] = []
    before: list[str] = []
    after: list[str] = []
    for value in values:
        figure = _FIGURE.fullmatch(value)
        if figure:
            (after if words else before).append(figure[1])
        elif value in TITLES or value in _OTHER_TITLES:
            title = cells.title(value)
        elif not after and not is_blank(value) and value != "(Unrated)":
            words.append(value)
    if not words and before:  # an account's name may be all digits
        name_at = 0 if values[-1].startswith("(") else len(before) - 1
        before, words, after = before[:name_at], [before[name_at]], before[name_at + 1 :]
    numbers = before or after[:-1]
    name = without_mark(" ".join(words))
    return PlayerCell(name, title, after[-1] if after else "", numbers[0] if numbers else "")


def with_whole_names(layout: Layout, rows: Sequence[FileRow]) -> tuple[Layout, list[FileRow]]:
    """Where first names and surnames have a column each, the table with both in the column of players."""
    column = "username" if "username" in layout.columns else "player"
    if layout.key_of(column) not in ("name", "nom", "nombre", "nome", *SURNAME_HEADINGS):
        return layout, list(rows)
    name_column = layout.columns[column]
    first_names, surnames = layout.spare_headed(FIRST_NAME_HEADINGS), layout.spare_headed(SURNAME_HEADINGS)
    if first_names is None and surnames is None:
        return layout, list(rows)
    if first_names is not None and surnames is not None:  # the column of players has the whole name already
        return layout, list(rows)
    parts = (name_column, surnames) if first_names is None else (first_names, name_column)
    joined = []
    for row in rows:
        given = list(row.cells)
        if name_column < len(given):
            given[name_column] = " ".join(filter(None, map(row.at, parts)))
        joined.append(row._replace(cells=given))
    other_column = parts[0] if parts[1] == name_column else parts[1]
    header = ["" if index == other_column else heading for index, heading in enumerate(layout.header)]
    return layout._replace(header=header), joined
