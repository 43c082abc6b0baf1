"""The rows of cells that every kind of table is first turned into."""

from collections.abc import Sequence
from typing import NamedTuple

from ...formats.values.cells import is_blank

HEAD = 60  # how many rows from the top may hold the header


class FileRow(NamedTuple):
    line: int
    cells: list[str]  # stripped; at least one is not empty

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def words(self) -> str:
        return " ".join(filter(None, self.cells))


def column_of(rows: Sequence[FileRow], at: int) -> list[str]:
    """The cells that are not blank."""
    return [row.cells[at] for row in rows if at < len(row.cells) and not is_blank(row.cells[at])]
