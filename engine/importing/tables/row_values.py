"""A row's cells as values, by the names of our columns."""

from collections.abc import Callable, Sequence
from typing import Any

from ...formats.collector import Collector
from ...formats.values import cells
from ...formats.values.cells import BadCell, show
from . import player_cells
from .grid import FileRow
from .header import Layout
from .sheet import FoundTable

Values = dict[str, Any]

_MAY_BE_EMPTY = frozenset({"white", "black", "result", "rank", "system", "rounds"})
#: For each column of names, the columns of the title, the rating and the number that a web page may put in its cell.
_BESIDE_THE_NAME = {
    "white": ("white_title", "white_elo", ""),
    "black": ("black_title", "black_elo", ""),
    "username": ("title", "rating", ""),
    "player": ("title", "rating", "seed"),
}
_ROWS_BETWEEN_REPORTS = 5000  # of progress


class RowValues:
    """Reads the rows under one header."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._columns = [
            (column.name, layout.columns[column.name], cells.remembering(column.read), column.required)
            for column in layout.table.columns
            if column.name in layout.columns
        ]
        self._needed = [name for name, _, _, required in self._columns if required and name not in _MAY_BE_EMPTY]

    def of(self, row: FileRow) -> Values:
        """Raises BadCell."""
        given = row.cells
        try:
            values: Values = {name: read(given[index]) for name, index, read, _ in self._columns}
        except (BadCell, IndexError):
            values = self._cell_by_cell(given)
        if row.elements:
            self._part_elements(row, values)
        for name in self._needed:
            if values[name] is None or values[name] == "":
                raise BadCell(f"{name} is empty")
        return values

    def _cell_by_cell(self, given: Sequence[str]) -> Values:
        """The slower way, which reads a short row too and names the column of a bad cell."""
        values: Values = {}
        for name, index, read, required in self._columns:
            is_cut_off = index >= len(given)
            if is_cut_off and required and name != "black":
                raise BadCell(f"the row ends before its {name}: {show(', '.join(given))}")
            try:
                values[name] = read("" if is_cut_off else given[index])
            except BadCell as error:
                raise BadCell(f"{name}: {error}") from None
        return values

    def _part_elements(self, row: FileRow, values: Values) -> None:
        for column, (title, rating, seed) in _BESIDE_THE_NAME.items():
            if column not in self._layout.columns:
                continue
            person = player_cells.in_row(row, self._layout.columns[column])
            values[column] = cells.name(person.name)
            if person.title and not values.get(title):
                values[title] = person.title
            if person.rating and not values.get(rating):
                values[rating] = cells.read_or_none(cells.rating, person.rating)
            if seed and person.number and not values.get(seed):
                values[seed] = cells.read_or_none(cells.rank, person.number)


def read_each_row(table: FoundTable, out: Collector, add: Callable[[FileRow, Values], None]) -> None:
    """Give `add` each row with its values. A row that cannot be read, or for which it raises BadCell, is a problem."""
    reader = RowValues(table.layout)
    has_round_column = "round" in table.layout.columns
    for index, (row, round) in enumerate(zip(table.rows, table.rounds, strict=True)):
        if index and not index % _ROWS_BETWEEN_REPORTS:
            out.advance(index / len(table.rows))
        try:
            values = reader.of(row)
            values.setdefault("event", out.event)
            if not has_round_column or not values["round"]:
                values["round"] = round
            add(row, values)
        except BadCell as error:
            out.problem(row.line, error)


def given_fields(values: Values, *fields: str) -> Values:
    """Those of the fields that have a value."""
    return {field: values[field] for field in fields if values.get(field) is not None}


def all_are_handles(names: Sequence[str]) -> bool:
    """Whether every name is written like @ada, so that the sign is no part of it."""
    return bool(names) and all(name.startswith("@") and name[1:] and " " not in name for name in names)


def in_section(values: Values, section: str, layout: Layout) -> str:
    """The event of a row that names its section."""
    if not section:
        return str(values["event"])
    return f"{values['event']} {section}".strip() if "event" in layout.columns else section
