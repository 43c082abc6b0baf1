"""Finding the tables in a grid of cells, among all that people put around them: titles, headings and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...formats.values.cells import key
from ...formats.values.outcomes import has_result, is_plain_result
from ...results import PhaseLabel
from .crosstable_header import recognise_crosstable
from .grid import HEAD, FileRow, column_of
from .header import Layout, find_header, is_header_word, looks_like_header, recognise, rows_under
from .headings import ends_the_rounds, is_section_heading, phase_in, round_followed, round_heading, title_in
from .player_cells import with_whole_names

LONGEST_NAME = 4  # words
_NOTE = re.compile(
    r"#(?![0-9])|//|totals?(?:$|[: ])|sum$|(?:source|notes?|exported|generated|printed|created|(?:last )?updated?)[: ]"
    r"|page [0-9]|\(?[0-9]+ (?:rows|games|players)\b|[-=_*+| ]{3,}$|end of ",
    re.IGNORECASE,
)
_TOTALS = ("total", "totals", "sum", "grandtotal")
_IN_ROUNDS = ("games", "battles", "rushes", "standings")


@dataclass
class FoundTable:
    """One header, and the rows of facts under it."""

    layout: Layout
    line: int  # of the header
    title: str = ""  # from the nearest heading that says more than a round
    phase: PhaseLabel = ""  # of its games, under a heading such as "Playoff"
    rows: list[FileRow] = field(default_factory=list)
    rounds: list[int | None] = field(default_factory=list)  # for each row, the round of the heading above it
    section: str = ""  # its name, if the file has several sections
    left_out: str = ""  # why it is not read, if it is not

    @property
    def kind(self) -> str:
        return "crosstable" if self.layout.round_columns else self.layout.table.name


@dataclass
class SheetContents:
    """Every row of a grid is a header, or is in one of these."""

    tables: list[FoundTable] = field(default_factory=list)
    unknown_tables: list[list[FileRow]] = field(default_factory=list)  # each with its header
    above: list[FileRow] = field(default_factory=list)  # all that stands above the first header
    headings: list[FileRow] = field(default_factory=list)  # those further down
    notes: list[FileRow] = field(default_factory=list)


def first_header(rows: Sequence[FileRow]) -> tuple[int, Layout] | None:
    """Of a crosstable or of any other table, with its index."""
    found = find_header(rows)
    is_wide = found is not None and len(found[1].columns) > 1
    end = found[0] + 1 if found and is_wide else HEAD
    for index, row in enumerate(rows[:end]):
        crosstable = recognise_crosstable(row.cells, rows, index + 1)
        if crosstable:
            return index, crosstable
    return found


def find_tables(rows: Sequence[FileRow], top: int, layout: Layout, sheet_name: str = "") -> SheetContents:
    """The table whose header is at `top`, and any that stand under it."""
    headers = [(top, layout), *_later_headers(rows, top, layout)]
    ends = [index for index, _ in headers[1:]] + [len(rows)]
    finder = _Finder(sheet_name)
    finder.sheet.above = list(rows[: max(top, 0)])
    headings = finder.sheet.above
    for (start, found), end in zip(headers, ends, strict=True):
        body = list(rows[start + 1 : end])
        next_headings = _take_headings_off(body, found) if end < len(rows) else []
        if found:
            finder.add_table(found, rows[max(start, 0)].line, headings, body)
        else:
            finder.sheet.unknown_tables.append([rows[start], *body])
        headings = next_headings
        finder.sheet.headings += headings
    return finder.sheet


def _later_headers(rows: Sequence[FileRow], top: int, layout: Layout) -> list[tuple[int, Layout | None]]:
    """The header again, or another table's. None stands for that of a table that we do not know."""
    headers: list[tuple[int, Layout | None]] = []
    for index in range(top + 1, len(rows)):
        row = rows[index]
        first = row.first
        if first.isdigit():  # as most rows are, and no header
            continue
        if not (row.cells[0] == layout.header[0] or is_header_word(first) or is_header_word(row.cells[-1])):
            continue
        if _keys(row.cells) == _keys(layout.header):
            headers.append((index, layout))
        elif looks_like_header(row):
            other = recognise_crosstable(row.cells, rows, index + 1) or recognise(row.cells, rows_under(rows, index))
            stands_apart = row.line > rows[index - 1].line + 1 or rows[index - 1].filled == 1
            if other and len(other.columns) > 1:
                layout = other
                headers.append((index, layout))
            elif stands_apart and is_header_word(first):
                headers.append((index, None))
    return headers


def _keys(header: Sequence[str]) -> list[str]:
    return [key(cell) for cell in header if cell]


def _take_headings_off(body: list[FileRow], layout: Layout | None) -> list[FileRow]:
    """The lines at the end of a table that lead up to the next one."""
    start = len(body)
    while start and _is_line_of_text(body[start - 1]):
        start -= 1
    if layout and layout.table.name == "players":  # a name alone is a player, unless a gap parts it from the list
        while start < len(body) and (start == 0 or body[start].line == body[start - 1].line + 1):
            start += 1
    headings = body[start:]
    del body[start:]
    return headings


def _is_line_of_text(row: FileRow) -> bool:
    if row.filled == 1:
        return not row.first.isdigit() and not has_result(row.first)
    return row.filled == 2 and " " in row.first and round_heading(row.words) is not None


class _Finder:
    """Goes down the rows, and remembers the title and the round that the headings have given."""

    def __init__(self, sheet_name: str) -> None:
        self.sheet = SheetContents()
        self._title = title_in(sheet_name)
        self._round = round_heading(sheet_name)
        self._phase: PhaseLabel = ""
        self._seen: set[str] = set()  # the headings, which a printed table repeats on each page

    def add_table(self, layout: Layout, line: int, headings: Sequence[FileRow], body: Sequence[FileRow]) -> None:
        for heading in headings:
            self._take_heading(heading.words, layout)
        layout, body = with_whole_names(layout, body)
        table = FoundTable(layout, line, self._title, self._phase)
        self.sheet.tables.append(table)
        end = _start_of_footer(body, layout)
        self.sheet.notes += body[end:]
        for row in body[:end]:
            is_numbered = row.cells[0].isdigit()
            if not is_numbered and self._is_heading(row, layout):
                self.sheet.headings.append(row)
                self._take_heading(row.words, layout)
                if (self._title, self._phase) != (table.title, table.phase):
                    table = FoundTable(layout, row.line, self._title, self._phase)
                    self.sheet.tables.append(table)
            elif not is_numbered and self._is_note(row, layout):
                self.sheet.notes.append(row)
            else:
                table.rows.append(row)
                table.rounds.append(self._round)

    def _take_heading(self, words: str, layout: Layout) -> None:
        self._seen.add(words)
        has_games_above = any(table.rows for table in self.sheet.tables)
        if layout.table.name == "games" and ends_the_rounds(words):
            self._round = None
            self._phase = phase_in(words) if has_games_above else ""
            return
        round = _round_in(words, layout)
        if round or is_section_heading(words):
            self._phase = ""
        self._round = round or self._round
        self._title = title_in(words) or self._title

    def _is_heading(self, row: FileRow, layout: Layout) -> bool:
        if row.filled > 1 or layout.table.name not in _IN_ROUNDS:
            return False
        if layout.table.name == "games" and ends_the_rounds(row.first):
            return True
        return _round_in(row.first, layout) is not None or is_section_heading(row.first)

    def _is_note(self, row: FileRow, layout: Layout) -> bool:
        first = row.first
        if row.filled > 1:
            return _is_total(row) or (first.startswith("# ") and not has_result(row.words))
        if first in self._seen or (first.startswith("#") and _NOTE.match(first)):
            return True
        if has_result(first):
            return False
        stands_under_figures = row.cells.index(first) in (layout.columns.get("round"), layout.columns.get("rank"))
        is_words = first[0].isalpha() and " " in first
        return _NOTE.match(first) is not None or (stands_under_figures and is_words)


def _round_in(words: str, layout: Layout) -> int | None:
    """Games are of a round, and standings follow one."""
    return round_followed(words) if layout.table.name == "standings" else round_heading(words)


def _is_total(row: FileRow) -> bool:
    if key(row.first) not in _TOTALS:
        return False
    others = [cell for cell in row.cells if cell != row.first]
    return not any(re.search(r"[^\W\d]", cell) or is_plain_result(cell) for cell in others)


def _start_of_footer(body: Sequence[FileRow], layout: Layout) -> int:
    """Where the text under a table begins: at words under a column of figures, or at a sentence after a gap."""
    if len(layout.header) < 3:
        return len(body)
    start = len(body)
    while start > 1 and _is_too_short_for_a_row(body[start - 1]):
        start -= 1
    for index in range(max(start, len(body) - HEAD), len(body)):
        row = body[index]
        above = column_of(body[max(0, index - HEAD) : index], row.cells.index(row.first))
        is_words = (" " in row.first or row.first.endswith(":")) and row.first.lstrip("(")[:1].isalpha()
        is_under_figures = bool(above) and all(cell[0].isdigit() for cell in above)
        is_after_a_gap = row.line > body[index - 1].line + 1
        is_sentence = len(row.first.split()) > LONGEST_NAME
        if (is_words and is_under_figures) or (is_sentence and is_after_a_gap):
            return index
    return len(body)


def _is_too_short_for_a_row(row: FileRow) -> bool:
    is_numbered = row.filled > 1 and row.cells[0].isdigit()
    return row.filled <= 2 and not is_numbered and not has_result(row.words)
