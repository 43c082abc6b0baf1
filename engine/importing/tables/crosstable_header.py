"""Telling a crosstable's header: a column of players, and one for each round or for each opponent."""

from collections.abc import Mapping, Sequence
from itertools import islice, takewhile

from ...facts.names import fold
from .grid import HEAD, FileRow
from .header import Layout, add_unheaded_titles, check_ratings, header_keys, layout_as, looks_like_header
from .round_cells import ROUND_HEADER, is_game, plain_cell


def recognise_crosstable(header: Sequence[str], rows: Sequence[FileRow], start: int) -> Layout | None:
    """`start` is the index of the first row under the header."""
    keys = header_keys(header)
    layout = layout_as("standings", header, keys)
    if "username" not in layout.columns:
        has_an_empty_corner = not header[0] and any(header)
        if not has_an_empty_corner:
            return None
        layout.columns["username"] = 0
    name_column = layout.columns["username"]
    under = takewhile(lambda row: not looks_like_header(row), (rows[index] for index in range(start, len(rows))))
    named = (row for row in under if row.at(name_column) and row.filled > 1)
    below = list(islice(named, max(HEAD, len(header))))
    numbered = _numbered_columns(keys) if header[name_column] else {}
    round_columns = numbered or _columns_headed_by_players(header, below, name_column)
    if not round_columns:
        return None
    given = [round_cell(row, columns) for row in below for columns in round_columns.values()]
    games = [plain_cell(cell) for cell in given if is_game(cell)]
    names_opponents = any(char.isalpha() for cell in games for char in cell)
    is_grid = not names_opponents and diagonal_of(below, round_columns) is not None
    if not is_grid and not (numbered and games):
        return None
    taken = {index for columns in round_columns.values() for index in columns}
    columns = {column: index for column, index in layout.columns.items() if index not in taken}
    layout = layout._replace(columns=columns, round_columns=round_columns, all_play_all=is_grid)
    add_unheaded_titles(layout, below)
    check_ratings(layout, below)
    return layout


def round_cell(row: FileRow, columns: range) -> str:
    if len(columns) == 1:
        return row.at(columns[0])
    return " ".join(filter(None, (row.at(index) for index in columns)))


def _numbered_columns(keys: Sequence[str]) -> dict[int, range]:
    """The columns of rounds 1, 2, 3 and so on. Swiss-Manager gives each round three, with a heading over the first."""
    starts = {}
    for index, word in enumerate(keys):
        found = ROUND_HEADER.fullmatch(word)
        if found:
            starts[int(found[1])] = index
    if not starts or sorted(starts) != list(range(1, len(starts) + 1)):
        return {}
    width = starts[2] - starts[1] if 2 in starts else 1
    if width < 1 or any(keys[starts[1] + 1 : starts[1] + width]):
        width = 1
    return {number: range(start, start + width) for number, start in sorted(starts.items())}


def _columns_headed_by_players(header: Sequence[str], below: Sequence[FileRow], name_column: int) -> dict[int, range]:
    """A grid that is kept by hand has the names across the top, too."""
    headings = {fold(cell): index for index, cell in enumerate(header)}
    columns = {}
    for number, row in enumerate(below, 1):
        index = headings.get(fold(row.at(name_column)))
        if index is None:
            return {}
        columns[number] = range(index, index + 1)
    return columns


def diagonal_of(rows: Sequence[FileRow], round_columns: Mapping[int, range]) -> list[int] | None:
    """In an all-play-all grid, the number of each row's own column, which has no score. None if it is no such grid.

    That is the row's position or else, where the rows are sorted by score, its first cell. An odd field may have a
    last column for the bye.
    """
    count = len(rows)
    has_a_column_for_the_bye = count % 2 == 1 and len(round_columns) == count + 1
    if count < 2 or not (len(round_columns) == count or has_a_column_for_the_bye):
        return None
    positions = list(range(1, count + 1))
    first_cells = [int(row.first) if row.first.isdecimal() and len(row.first) < 5 else 0 for row in rows]
    for numbers in (positions, first_cells):
        if sorted(numbers) != positions:
            continue
        diagonal = [round_cell(row, round_columns[number]) for row, number in zip(rows, numbers, strict=True)]
        if not any(char.isnumeric() for cell in diagonal for char in cell):
            return numbers
    return None
