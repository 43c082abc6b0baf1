"""Reading a grid of cells, with all that people put around a table: titles, headings, notes and repeated headers."""

import re
from collections.abc import Sequence

from ...formats import limits
from ...formats.collector import Collector
from ...formats.reading import ColumnChoice, NotResults
from ...formats.values.cells import BadCell, key, show
from ...formats.values.outcomes import PLAIN_RESULT
from .columns import Layout, chosen_header, find_header, is_header_word, recognise, unrecognised
from .grid import HEAD, FileRow, column_of
from .rows import RowReader

_HEADING = re.compile(r"[#*=\- ]*(?:round|rnd|rd|r|runde|ronda|ronde|тур)[.:# ]*([0-9]{1,3})(?![0-9])(?!\S*[,;])", re.I)
_AFTER = re.compile(
    r"\b(?:after|nach(?: der)?) (?:(?:round|rnd|rd|runde)\.? ?([0-9]{1,2})\b|([0-9]{1,2})\.? r[ou])", re.I
)
_NOTE = re.compile(
    r"#(?![0-9])|//|totals?(?:$|[: ])|sum$|(?:source|notes?|exported|generated|printed|created|(?:last )?updated?)[: ]"
    r"|page [0-9]|\(?[0-9]+ (?:rows|games|players)\b|[-=_*+| ]{3,}$|end of ",
    re.IGNORECASE,
)
_RESULT = re.compile(rf"(?<![0-9:.-])(?:{PLAIN_RESULT})(?![0-9:-])")


def round_heading(words: str) -> int | None:
    """The round that a line such as "Round 3 on 2024/01/31" or a sheet's name announces."""
    found = _HEADING.match(words)
    return int(found[1]) or None if found and not _RESULT.search(words) else None


def round_followed(words: str) -> int | None:
    """The round that a heading such as "Rank after Round 6" says that standings follow."""
    found = _AFTER.search(words[:300])
    return int(found[1] or found[2]) or None if found else None


def read_sheet(
    rows: Sequence[FileRow],
    out: Collector,
    choice: ColumnChoice | None,
    *,
    parted: bool = False,
    heading: int | None = None,
) -> str:
    """Read the rows and say which kind of table they are.

    `parted` rows were split at a character that may also stand in a cell, so a row with too many cells is suspect.
    """
    if not rows:
        raise NotResults(f"{out.name}: the file is empty.")
    limits.check_count(out.name, max(len(row.cells) for row in rows), limits.MAX_COLUMNS, "columns")
    found = chosen_header(out.name, rows, choice) if choice else find_header(rows)
    if found is None:
        raise unrecognised(out.name, rows)
    top, layout = found
    kind = layout.table.name
    if kind == "games":
        limits.check_count(out.name, len(rows) - HEAD - limits.MAX_ROUNDS, limits.MAX_GAMES, "games")
    for row in rows[: max(top, 0)]:
        heading = round_heading(row.words) or (round_followed(row.words) if kind == "standings" else None) or heading
        if len(row.cells) >= len(layout.places) and any(map(_RESULT.fullmatch, row.cells)):
            out.problem(row.line, "this looks like a game, but stands above the header")
    titles = {row.words for row in rows[: max(top, 0)]}
    reader = RowReader(layout, rows[top + 1 :], out)
    end = _footer(rows, top, layout)
    for row in rows[end:]:
        out.remark("info", row.line, "a note or a total is passed over.")
    for at in range(top + 1, end):
        row = rows[at]
        if not at % 5000:
            out.advance(at / len(rows))
        first = row.cells[0] or next(filter(None, row.cells))
        numbered = first.isdigit()  # as most rows are, and no header, heading or note
        if not numbered and (first == layout.header[0] or is_header_word(first) or is_header_word(row.cells[-1])):
            if _keys(row.cells) == _keys(layout.header):
                continue
            if other := _other_header(rows, at):
                reader.finish()
                layout, reader = other, RowReader(other, _until_header(rows, at + 1), out)
                continue
        alone = not numbered and row.filled == 1
        if alone and layout.table.name in ("games", "battles", "rushes") and round_heading(first):
            heading = round_heading(first)
        elif alone and layout.table.name == "standings" and (number := round_followed(first) or round_heading(first)):
            heading = number
        elif not numbered and ((alone and first in titles) or _is_note(row, first, alone, layout)):
            out.remark("info", row.line, "a note or a total is passed over.")
        elif parted and any(row.cells[len(layout.header) :]):
            cause = "the row has more cells than the header; put quotes around a cell that holds the separator"
            out.problem(row.line, f"{cause}: {show(' | '.join(row.cells))}")
        else:
            try:
                reader.read(row, heading)
            except BadCell as error:
                out.problem(row.line, error)
    reader.finish()
    if not out:
        raise NotResults(f"{out.name}, line {rows[max(top, 0)].line}: the table of {kind} has a header but no rows.")
    return kind


def _footer(rows: Sequence[FileRow], top: int, layout: Layout) -> int:
    """Where the text under the table begins. Words under a column of figures, or sentences after a gap, are no rows."""
    end = len(rows)
    while end > top + 2 and rows[end - 1].filled <= 2 < len(layout.header) and not _RESULT.search(rows[end - 1].words):
        end -= 1
    for at in range(max(end, len(rows) - HEAD), len(rows)):
        place, first = next((place, cell) for place, cell in enumerate(rows[at].cells) if cell)
        above = column_of(rows[top + 1 : at][-HEAD:], place)
        worded = (" " in first or first.endswith(":")) and first.lstrip("(")[:1].isalpha()
        under_figures = worded and above and all(cell[0].isdigit() for cell in above)
        sentence = rows[at].line > rows[at - 1].line + 1 and len(first.split()) > 4
        if (under_figures or sentence) and not any(row.filled > 1 and row.cells[0].isdigit() for row in rows[at:]):
            return at
    return len(rows)


def _keys(header: Sequence[str]) -> list[str]:
    return [key(cell) for cell in header if cell]


def _other_header(rows: Sequence[FileRow], at: int) -> Layout | None:
    """The header of a second table under the first, or of the same one with its columns in another order."""
    cells = rows[at].cells
    if sum(map(is_header_word, cells)) < 2 or any(cell[:1].isdigit() for cell in cells):
        return None
    layout = recognise(cells, _until_header(rows[at : at + HEAD], 1))
    return layout if layout and len(layout.places) > 1 and any(len(cell) > 2 for cell in cells) else None


def _until_header(rows: Sequence[FileRow], start: int) -> Sequence[FileRow]:
    end = next((at for at in range(start, len(rows)) if sum(map(is_header_word, rows[at].cells)) > 1), len(rows))
    return rows[start:end]


def _is_note(row: FileRow, first: str, alone: bool, layout: Layout) -> bool:
    if not alone:
        if key(first) in ("total", "totals", "sum", "grandtotal"):
            return not any(
                re.search(r"[^\W\d]", cell) or _RESULT.fullmatch(cell) for cell in row.cells if cell != first
            )
        return first.startswith("# ") and not _RESULT.search(row.words)
    if _NOTE.match(first):
        return first.startswith("#") or not _RESULT.search(first)
    at = row.cells.index(first)
    under_figures = at in (layout.places.get("round"), layout.places.get("rank"))
    return under_figures and first[0].isalpha() and " " in first and not _RESULT.search(first)
