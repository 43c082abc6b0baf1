"""The sheets of an Excel workbook, as rows of text."""

from __future__ import annotations

import datetime
import io
import warnings

from ...errors import InputError
from .. import limits
from ..reading import Progress
from ..tables.columns import FileRow


def sheets(name: str, data: bytes, progress: Progress | None) -> dict[str, list[FileRow]]:
    """The rows of each sheet that is visible and not empty, by its title."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            return _sheets(name, data, progress)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise anything
        raise InputError(f"{name}: the workbook is damaged. Open it and save it again, as .xlsx or CSV.") from error


def _sheets(name: str, data: bytes, progress: Progress | None) -> dict[str, list[FileRow]]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    limits.check_count(name, len(book.worksheets), limits.MAX_FILES, "sheets")
    found = {}
    for done, sheet in enumerate(book.worksheets):
        if sheet.sheet_state != "visible":
            continue
        stated = sheet.max_row or 1
        sheet.reset_dimensions()  # some programs state a wrong size
        rows = []
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            limits.check_count(name, line, limits.MAX_ROWS, "rows")
            cells = list(map(_text, values[: limits.MAX_COLUMNS]))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(FileRow(line, cells))
            if progress and not line % 2000:
                progress((done + min(1, line / stated)) / len(book.worksheets))
        width = max((len(row.cells) for row in rows), default=0)
        for row in rows:
            row.cells.extend([""] * (width - len(row.cells)))
        if rows:
            found[sheet.title] = rows
    return found


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        moment = value + datetime.timedelta(milliseconds=500)
        return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        seconds = round(value.total_seconds())
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return "" if value is None else str(value)
