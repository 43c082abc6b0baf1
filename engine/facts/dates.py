"""The date in a cell, or in the name of an event or a file."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    "(?<![a-z])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY, _YEAR = "(?<![0-9])(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", "(?P<year>(?:19|20)[0-9]{2})(?![0-9])"
_PLAIN = (
    re.compile(rf"(?<![0-9]){_YEAR}[-./_](?P<month>[0-9]{{1,2}})[-./_](?P<day>[0-9]{{1,2}})(?![0-9])"),
    re.compile(rf"{_MONTH}[\W_]+{_DAY}[\W_]+{_YEAR}"),
    re.compile(rf"{_DAY}[\W_]+{_MONTH}[\W_]+{_YEAR}"),
    re.compile(rf"^{_DAY}[\W_]+{_MONTH}[\W_]+(?P<year>[0-9]{{2}})(?![0-9])"),  # "Week 3 March 12" is no date
)
YEAR_LAST = re.compile(
    r"(?<![0-9])(?P<one>[0-9]{1,2})(?P<mark>[-./])(?P<two>[0-9]{1,2})(?P=mark)(?P<year>(?:19|20)?[0-9]{2})(?![0-9])"
)


@lru_cache(maxsize=1024)
def date_in(text: str, day_first: bool | None = None) -> datetime.date | None:
    """01/02/2024 is a date only if `day_first` says which. With dots, the day comes first."""
    text = text[:300].lower()
    readings = [found.group("year", "month", "day") for pattern in _PLAIN if (found := pattern.search(text))]
    if not readings and (found := YEAR_LAST.search(text)):
        one, two = int(found["one"]), int(found["two"])
        if day_first is None and (max(one, two) > 12 or one == two or found["mark"] == "."):
            day_first = two <= 12
        if day_first is not None:
            readings = [found.group("year", "two", "one") if day_first else found.group("year", "one", "two")]
    for year, month, day in readings:
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        with suppress(ValueError):
            return datetime.date(int(year) if len(year) == 4 else 2000 + int(year), number, int(day))
    return None


def dates_in(text: str) -> set[datetime.date]:
    """Every date that a text can stand for: two, for 01/02/2024."""
    return set(filter(None, [date_in(text)] if date_in(text) else [date_in(text, True), date_in(text, False)]))


def without_date(text: str) -> str:
    """The text with a space in place of its date, and of the number that Chess.com's addresses have after one."""
    for pattern in (*_PLAIN, YEAR_LAST):
        if found := re.search(f"{pattern.pattern}(?:-[0-9]{{6,}}$)?", text, re.IGNORECASE):
            return f"{text[: found.start()]} {text[found.end() :]}"
    return text


def months_in(text: str) -> set[int]:
    """Those that it names in words."""
    return {_MONTHS.index(name[:3]) + 1 for name in re.findall(f"{_MONTH}(?![a-z])", text.lower())}


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """How a column writes its dates, if any of them shows it."""
    for cell in cells:
        found = YEAR_LAST.search(cell[:40])
        if found and not _PLAIN[0].search(cell[:40]) and max(int(found["one"]), int(found["two"])) > 12:
            return int(found["one"]) > 12
    return None


class Occasion(NamedTuple):
    """Which of a series of events a name stands for."""

    date: datetime.date | None
    session: str  # "early", "late" or nothing


def occasion_in(name: str) -> Occasion:
    found = re.search(r"(?<![a-z])(early|late)(?![a-z])", name.lower())
    return Occasion(date_in(name), found[1] if found else "")
