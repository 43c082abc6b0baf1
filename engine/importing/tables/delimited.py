"""Splitting text into rows and cells: CSV with any separator, Markdown tables, and columns lined up with spaces."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...errors import InputError
from ...formats import limits
from .columns import find_header, is_header_word
from .grid import HEAD, FileRow
from .lined_up import lined_up_rows

_LINED_UP = "lined up"  # no separator: a cell is known by its place in the line
_SEPARATORS = ("\t", ",", ";", "|", "  ", _LINED_UP, " ")
_SAMPLE = 200_000  # characters


class Delimited(NamedTuple):
    rows: list[FileRow]
    parted: bool  # whether the separator may also stand in a cell


def split(name: str, text: str) -> Delimited:
    limits.check_count(name, text.count("\n"), limits.MAX_ROWS, "lines")
    if stated := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        text = "\n" + text[stated.end() :]
    separator = max(_SEPARATORS, key=lambda each: _fit(name, text[:_SAMPLE], each))
    rows = list(_rows(name, text, separator))
    if rows and all(len(row.cells) == 1 for row in rows):
        if text.lstrip().startswith('"') and len(inner := _split_quoted(name, rows).rows) == len(rows):
            rows = inner
        rows = _folded(rows)
    return Delimited(rows, separator != "\t")


def _split_quoted(name: str, rows: list[FileRow]) -> Delimited:
    """A CSV file that a spreadsheet opened as one column, and saved with each line in quotes."""
    lines = [row.cells[0] for row in rows]
    if not any(is_header_word(re.split("[,;]", line)[0]) and re.search("[,;]", line) for line in lines[:HEAD]):
        return Delimited(rows, True)
    separator = max(",;", key=lambda each: _fit(name, "\n".join(lines[:HEAD]), each))
    inner = _rows(name, "\n".join(lines), separator)
    return Delimited([FileRow(row.line, each.cells) for row, each in zip(rows, inner, strict=False)], True)


def _fit(name: str, sample: str, separator: str) -> tuple[int, int, int]:
    """A separator is good if it gives a header that we know; failing that, rows of one width."""
    rows: list[FileRow] = []
    try:
        rows.extend(islice(_rows(name, sample, separator), 2 * HEAD))
    except InputError:
        if not rows:
            return -1, 0, 0
    if not rows or max(len(row.cells) for row in rows) > limits.MAX_COLUMNS:
        return 0, 0, 0
    widths = [len(row.cells) for row in rows]
    width = max(set(widths), key=lambda each: (widths.count(each), each))
    known = max(sum(map(is_header_word, row.cells)) for row in rows[:HEAD])
    if separator == " ":  # prose and names have spaces too, so this one needs a header and rows to match
        found = find_header(rows) if width > 1 else None
        return (known if found and len(found[1].header) == width == len(found[1].places) else -1), 0, 0
    if known == 1 and width > 1 and any(len(row.cells) == 1 and is_header_word(row.cells[0]) for row in rows[:1]):
        return 0, 0, 0  # one column of names such as "Novák, Ján"
    return known, widths.count(width) if width > 1 else 0, -_SEPARATORS.index(separator)


def _rows(name: str, text: str, separator: str) -> Iterator[FileRow]:
    if separator == _LINED_UP:
        yield from lined_up_rows(text)
        return
    if separator in ("|", "  ", " "):
        yield from _plain_rows(text, separator)
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and _runs_on(row, separator):
                raise csv.Error
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield FileRow(line, [_unwrapped(cell) for cell in cells] if '="' in "".join(cells) else cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f'{name}, line {line}: a quote (") opens here and is not closed, or a cell is too long.'
        ) from None


def _runs_on(row: list[str], separator: str) -> bool:
    """Whether a cell of several lines has swallowed whole rows, for want of a closing quote."""
    for at, cell in enumerate(row):
        later = cell.split("\n")[1:]
        if later and "{" not in cell and later[0].count(separator) >= max(2, at, len(row) - 1):
            return True
    return False


def _unwrapped(cell: str) -> str:
    """="1-0" is how some programs keep a spreadsheet from making a date of it."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _plain_rows(text: str, separator: str) -> Iterator[FileRow]:
    for line, words in enumerate(io.StringIO(text), 1):
        words = words.strip()
        if not words or (len(words) < 2000 and not words.strip("-=+|: ")):
            continue
        if separator == "|":
            inner = words[1:].removesuffix("|") if words.startswith("|") else words
            cells = [_unmarked(cell.strip()) for cell in re.split(r"(?<!\\)\|", inner)]
        elif separator == " ":
            cells = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', words)]
        else:
            cells = re.split(r"\s{2,}", words)
        if any(cells):
            yield FileRow(line, cells)


def _unmarked(cell: str) -> str:
    """A cell without its quotes, or Markdown's bold and escapes."""
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"')
    if len(cell) > 4 and cell.startswith("**") and cell.endswith("**"):
        cell = cell[2:-2]
    return re.sub(r"\\([^\w\s]|_)", r"\1", cell) if "\\" in cell else cell


def _folded(rows: list[FileRow]) -> list[FileRow]:
    """Some browsers copy a table with every cell on a line of its own."""
    width = next((at for at, row in enumerate(rows) if not is_header_word(row.cells[0])), 0)
    if width < 3 or len(rows) % width:
        return rows
    return [
        FileRow(rows[at].line, [row.cells[0] for row in rows[at : at + width]]) for at in range(0, len(rows), width)
    ]
