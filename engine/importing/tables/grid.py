"""The rows of cells that every kind of table is first turned into."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...formats.values.cells import is_blank

HEAD = 60  # how many rows from the top may hold the header, and how many rows under it show what its columns hold


class FileRow(NamedTuple):
    line: int
    cells: list[str]  # stripped; at least one is not empty
    elements: Mapping[int, Sequence[str]] | None = None  # on a web page, the values of each cell that holds several

    def at(self, index: int | None) -> str:
        """The cell of a column; empty if the row is too short, or there is no such column."""
        if index is None or index >= len(self.cells):
            return ""
        return self.cells[index]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def first(self) -> str:
        """The first cell that is not empty."""
        return self.cells[0] or next(filter(None, self.cells), "")

    @property
    def words(self) -> str:
        return " ".join(filter(None, self.cells))


def column_of(rows: Sequence[FileRow], index: int) -> list[str]:
    """The cells that are not blank."""
    return [row.cells[index] for row in rows if index < len(row.cells) and not is_blank(row.cells[index])]


def usual_width(rows: Sequence[FileRow]) -> int:
    """The median number of filled cells, near the top."""
    widths = sorted(row.filled for row in rows[: 2 * HEAD])
    return widths[len(widths) // 2]
