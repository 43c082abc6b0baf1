"""Tables as an Excel workbook."""

import io
from collections.abc import Iterable
from decimal import Decimal

from .sheets import Sheet
from .text import printable

_WIDEST = 70  # characters


def as_workbook(sheets: Iterable[Sheet]) -> bytes:
    """Numbers are numbers, and text is text even where it begins as a formula does."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        page.freeze_panes = "A2"
        for column, values in enumerate(zip(sheet.columns, *sheet.rows, strict=True), 1):
            widest = max(len(f"{value:g}" if isinstance(value, float) else str(value or "")) for value in values)
            page.column_dimensions[get_column_letter(column)].width = min(widest, _WIDEST) + 3
            for row, value in enumerate(values, 1):
                if isinstance(value, str) and value:
                    page.cell(row, column, printable(value)).data_type = "s"
                elif isinstance(value, Decimal):
                    page.cell(row, column, value).number_format = "#,##0.00" if "." in str(value) else "#,##0"
                elif value not in (None, ""):
                    page.cell(row, column, value)
            page.cell(1, column).font = Font(bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
