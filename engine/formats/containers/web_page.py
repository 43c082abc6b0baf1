"""The tables of a saved web page, which is also what some sites export as ".xls"."""

from html.parser import HTMLParser

from .. import limits
from ..tables.columns import FileRow


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[FileRow]] = []
        self._open: list[list[FileRow]] = []
        self._words: list[str] | None = None  # of the open cell
        self._span = 1
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("script", "style")
        if tag in ("table", "tr", "td", "th"):
            self._close_cell()
        if tag == "table":
            self.tables.append([])
            self._open.append(self.tables[-1])
        elif tag == "tr" and self._open:
            self._open[-1].append(FileRow(self.getpos()[0], []))
        elif tag in ("td", "th") and self._open and self._open[-1]:
            span = dict(attrs).get("colspan") or ""
            self._words, self._span = [], int(span) if span.isascii() and span.isdigit() and len(span) < 3 else 1
        elif tag in ("br", "div", "p") and self._words is not None:
            self._words.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag in ("table", "tr", "td", "th"):
            self._close_cell()
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._words is not None and not self._hidden:
            self._words.append(data)

    def _close_cell(self) -> None:
        if self._words is not None and len(cells := self._open[-1][-1].cells) <= limits.MAX_COLUMNS:
            cells += [" ".join("".join(self._words).split()), *[""] * (self._span - 1)]
        self._words = None


def page_tables(text: str) -> list[list[FileRow]]:
    """Every table that has a header and a row."""
    parser = _Tables()
    parser.feed(text.replace("<![", "<!-["))  # Office's conditional sections, on which the parser may give up
    parser.handle_endtag("table")
    tables = ([row for row in table if any(row.cells)] for table in parser.tables)
    return [table for table in tables if len(table) > 1]
