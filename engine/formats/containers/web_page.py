"""The tables of a saved web page, which is also what some sites export as ".xls"."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from ...facts.dates import date_in
from ...importing.tables.grid import FileRow
from ...results import Plan
from .. import limits
from ..values.cells import key, system

_HEADINGS = ("h1", "h2", "h3", "h4", "caption")


class Page(NamedTuple):
    tables: list[list[FileRow]]  # each under the headings that lead up to it, as rows of one cell
    title: str
    plan: Plan


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[FileRow]] = []
        self._open: list[list[FileRow]] = []
        self._words: list[str] | None = None  # of the open cell
        self._span = 1
        self._hidden = False
        self.headings: list[tuple[int, str, FileRow]] = []  # each with the number of the table that it leads up to
        self._heading: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in ("script", "style")
        if tag in ("table", "tr", "td", "th"):
            self._close_cell()
        if tag in _HEADINGS:
            self._heading = []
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
        if tag in _HEADINGS and self._heading is not None:
            if words := " ".join("".join(self._heading).split()):
                self.headings.append((len(self.tables) - (tag == "caption"), tag, FileRow(self.getpos()[0], [words])))
            self._heading = None

    def handle_data(self, data: str) -> None:
        if self._heading is not None and not self._hidden:
            self._heading.append(data)
        if self._words is not None and not self._hidden:
            self._words.append(data)

    def _close_cell(self) -> None:
        if self._words is not None and len(cells := self._open[-1][-1].cells) <= limits.MAX_COLUMNS:
            cells += [" ".join("".join(self._words).split()), *[""] * (self._span - 1)]
        self._words = None


def read_page(text: str) -> Page:
    """Every table that has a header and a row."""
    parser = _Tables()
    parser.feed(text.replace("<![", "<!-["))  # Office's conditional sections, on which the parser may give up
    parser.handle_endtag("table")
    tables, headings = [], list[FileRow]()
    for number, table in enumerate(parser.tables):
        headings += [row for before, _, row in parser.headings if before == number]
        if len(rows := [row for row in table if any(row.cells)]) > 1:
            tables.append([*headings[-5:], *rows])
            headings = []
    titles = (row.words for _, tag, row in parser.headings if tag in ("h1", "h2"))
    return Page(tables, next(titles, ""), _plan([row for table in tables for row in table if row.filled == 2]))


def _plan(pairs: list[FileRow]) -> Plan:
    """chess-results.com has a table of the event's details, and links to the rounds so far: "Rd.5, Rd.6/9"."""
    said = {key(row.cells[0]): row.cells[-1] for row in pairs}
    rounds = re.fullmatch("([0-9]{1,2})", said.get("numberofrounds", "")) or re.search(
        r"Rd\.[0-9]+/([0-9]{1,2})\b", said.get("boardpairings", "")
    )
    day = date_in(said.get("date", "")) if rounds else None
    return Plan(system(said.get("tournamenttype", "")), int(rounds[1]) if rounds else None, first_day=str(day or ""))
