"""Asking the user to name a table's columns, where no header is known, and applying the answer."""

import re
from collections import Counter
from collections.abc import Sequence

from ...errors import InputError
from ...facts.dates import dates_in
from ...formats.reading import ACCEPTED, AmbiguousColumns, ColumnChoice, NotResults
from ...formats.values.cells import show
from ...formats.values.outcomes import is_plain_result
from ...words import listing
from .definitions import TABLES, table_named
from .grid import HEAD, FileRow, column_of, usual_width
from .header import Layout, doubt_about, header_keys, is_foreign, is_header_word, layout_as, missing

_NO_HEADER = -1
_SAMPLE_ROWS = 5
_FIGURE = re.compile(r"[0-9.,½]+")
_MONEY = re.compile(r"[-+−$€£ ]*[0-9][0-9,. ]*[.,][0-9]{2}")


def chosen_header(name: str, rows: Sequence[FileRow], choice: ColumnChoice) -> tuple[int, Layout]:
    """The header that the user's choice refers to, and its index: -1 in a table that has none."""
    table = table_named(choice.table)
    chosen = {ours: theirs for ours, theirs in choice.columns.items() if theirs}
    strangers = chosen.keys() - {column.name for column in table.columns}
    if strangers:
        raise InputError(f"{name}: the {table.name} table has no column {show(min(strangers))}.")
    likely = _likely_header(rows)
    for top in (likely, *range(min(HEAD, len(rows)))):
        labels = _labels(rows, top)
        if not set(chosen.values()) <= set(labels):
            continue
        columns = {ours: labels.index(theirs) for ours, theirs in chosen.items()}
        layout = Layout(table, columns, labels, header_keys(labels))
        if missing(layout):
            raise _question(name, rows, top, layout, f"no column is chosen for {listing(missing(layout))}")
        if len(set(chosen.values())) < len(chosen):
            raise _question(name, rows, top, layout, "one column is chosen for two things")
        header = [""] * len(labels) if top == _NO_HEADER else [rows[top].at(index) for index in range(len(labels))]
        return top, layout._replace(header=header, keys=header_keys(header))
    raise _question(name, rows, likely, Layout(table, {}, (), ()), "the chosen columns are not in this file")


def unrecognised(name: str, rows: Sequence[FileRow]) -> InputError:
    """What to say of rows that have no header we know."""
    if not rows:
        return NotResults(f"{name}: the file is empty.")
    top = _likely_header(rows)
    header = [] if top == _NO_HEADER else rows[top].cells
    below = rows[top + 1 : top + 1 + HEAD]
    keys = header_keys(header)
    results = _result_column(below)
    if usual_width(rows) < 2 or not below or (results is None and _is_other_business(keys, below)):
        begins = show(" ".join(rows[0].cells))
        return NotResults(f"{name}, line {rows[0].line}: this is not chess results. It begins {begins}. {ACCEPTED}")
    layout = _to_offer(header, keys, has_results=results is not None)
    if top == _NO_HEADER:
        cause = "the table has no header row"
    elif missing(layout):
        headings = listing(map(show, filter(None, header)), 12)
        cause = f"there is no column for {listing(missing(layout))} among {headings}"
    else:
        cause = doubt_about(layout, below) or f"the columns {listing(map(show, header), 12)} do not fit their cells"
    if results is not None:
        layout.columns.setdefault("result", results)
    return _question(name, rows, top, layout, cause)


def _to_offer(header: Sequence[str], keys: Sequence[str], has_results: bool) -> Layout:
    """The table that the chooser starts from. It decides nothing, since the user can change it."""

    def nearness(layout: Layout) -> tuple[int, bool]:
        required = [column for column in layout.table.required if column in layout.columns]
        return len(required), not missing(layout)

    nearest = max((layout_as(name, header, keys) for name in TABLES), key=nearness)
    if has_results or not nearest.columns:
        return layout_as("games", header, keys)
    return nearest


def _result_column(rows: Sequence[FileRow]) -> int | None:
    found = Counter(index for row in rows for index, cell in enumerate(row.cells) if is_plain_result(cell))
    return found.most_common(1)[0][0] if found else None


def _is_other_business(keys: Sequence[str], below: Sequence[FileRow]) -> bool:
    """Whether it has the headings of something else, or a statement's dates and sums of money."""
    columns = [column_of(below, index) for index in range(len(below[0].cells))]
    has_money = any(given and all(map(_MONEY.fullmatch, given)) for given in columns)
    has_dates = any(given and all(map(dates_in, given)) for given in columns)
    return is_foreign(keys) or (has_money and has_dates and "result" not in keys)


def _likely_header(rows: Sequence[FileRow]) -> int:
    """The first row as wide as the table, unless it holds figures and so is no header."""
    width = usual_width(rows)
    top = next(index for index, row in enumerate(rows) if row.filled >= width)
    cells = rows[top].cells
    has_figures = any(is_plain_result(cell) or _FIGURE.fullmatch(cell) for cell in cells)
    has_headings = sum(map(is_header_word, cells)) > 1
    return _NO_HEADER if has_figures and not has_headings else top


def _labels(rows: Sequence[FileRow], top: int) -> list[str]:
    """A distinct name for every column, for the user to choose by."""
    width = max(len(row.cells) for row in rows[max(top, 0) :][:HEAD])
    labels: list[str] = []
    for index in range(width):
        heading = "" if top == _NO_HEADER else rows[top].at(index)
        label = heading or f"Column {index + 1}"
        while label in labels:
            label = f"{label} ({index + 1})"
        labels.append(label)
    return labels


def _question(name: str, rows: Sequence[FileRow], top: int, layout: Layout, cause: str) -> AmbiguousColumns:
    labels = _labels(rows, top)
    table = layout.table
    samples = [[row.at(index) for index in range(len(labels))] for row in rows[top + 1 :][:_SAMPLE_ROWS]]
    recognised = {column: labels[index] for column, index in layout.columns.items() if index < len(labels)}
    needs = f"A table of {table.name} needs a header with {listing(table.required)}."
    message = f"{name}, line {rows[max(top, 0)].line}: {cause}. {needs}"
    return AmbiguousColumns(message, name, labels, samples, table.name, recognised)
