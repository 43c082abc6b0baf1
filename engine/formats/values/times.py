"""Times, dates and time controls as files give them."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache

from ...facts.dates import YEAR_LAST, date_in, day_comes_first
from ...facts.names import tidy
from ...results import DAY
from .cells import BadCell, is_blank, show

_EPOCH = datetime.date(1970, 1, 1)
_SHEET_EPOCH = 25_569  # 1 January 1970 as a spreadsheet counts days
_LAST = 4_102_444_800  # the year 2100
_CLOCK = re.compile(
    r"(?<![0-9:])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)? ?(?:([ap])\.?m\.?)? ?"
    r"([a-z]{1,5})? ?(?:([-+])([0-9]{1,2}):?([0-9]{2})?)?$"
)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "msk": 3}
_ZONES |= {"pst": -8, "pdt": -7, "mst": -7, "mdt": -6, "cst": -6, "cdt": -5, "est": -5, "edt": -4}
_CONTROL = re.compile(
    r"(?:g/)?([0-9]{1,6}(?:[.,][0-9]{1,2})?) ?(m[a-z]*\.?|'(?!')|s[a-z]*\.?|''|\")?"
    r"(?: ?([+|]) ?([0-9]{1,4})(?![0-9/])(?:\.0)?.*)?"
)


def midnight(date: datetime.date) -> int:
    return (date - _EPOCH).days * DAY


def date_of(time: int) -> datetime.date:
    return _EPOCH + datetime.timedelta(days=time // DAY)


def clock_in(cell: str) -> tuple[int, int | None] | None:
    """The time of day that ends a cell, and its zone's seconds ahead of UTC where that is known."""
    found = _CLOCK.search(tidy(cell[:80]).lower())
    if not found:
        return None
    hour, minute, second = int(found[1]), int(found[2]), int(found[3] or 0)
    if hour > (12 if found[4] else 23) or minute > 59 or second > 59:
        return None
    if found[4]:
        hour = hour % 12 + 12 * (found[4] == "p")
    zone = _ZONES[found[5]] * 3600 if found[5] in _ZONES else None
    if found[6]:
        zone = (int(found[7]) * 3600 + int(found[8] or 0) * 60) * (-1 if found[6] == "-" else 1)
    return hour * 3600 + minute * 60 + second, zone


class Moments:
    """Reads the times of one file, so that they can be compared with each other."""

    def __init__(self, dates: Iterable[str] = ()) -> None:
        self._day_first = day_comes_first(dates)
        self._zone: int | None = None
        self._unclear_day = ""

    def read(self, cell: str, day: str = "") -> int | None:
        """Seconds since the epoch if the cell or `day` has a date, else since midnight in the file's first zone."""
        if is_blank(cell):
            return None
        clock = clock_in(cell)
        if clock is None:
            return self._without_clock(cell)
        seconds, zone = clock
        dated = cell.partition(":")[0].rstrip("0123456789").strip() or day
        date = date_in(dated, self._day_first) if dated else None
        if date is not None and 1970 < date.year < 2100:
            return midnight(date) + seconds - (zone or 0)
        if date is None and (unclear := YEAR_LAST.search(dated)):
            self._unclear_day = self._unclear_day or unclear[0]
            if unclear[0] != self._unclear_day:
                raise BadCell(f"in {show(unclear[0])} the day and the month are unclear; write dates as 2024-01-31")
        if zone is not None:
            self._zone = zone if self._zone is None else self._zone
            seconds += self._zone - zone
        return seconds % DAY

    def _without_clock(self, cell: str) -> int | None:
        plain = cell.replace(",", "") if cell.count(",") > 1 else cell.replace(",", ".")
        if re.fullmatch(r"[0-9]{1,13}(\.[0-9]{1,20})?", plain):
            value = float(plain)
            if value < 1:
                return round(value * DAY) % DAY
            if value % 1 and _SHEET_EPOCH < value < 73_000:
                return round((value - _SHEET_EPOCH) * DAY)
            seconds = int(value if value < _LAST else value / 1000)
            if seconds < _LAST:
                return seconds
        elif ":" not in cell and (date_in(cell, True) or date_in(cell, False)):
            return None
        raise BadCell(f"{show(cell)} is not a time such as 17:05:30 or 2024-01-31 17:05:30")


def write_moment(time: int) -> str:
    clock = f"{time % DAY // 3600:02}:{time % 3600 // 60:02}:{time % 60:02}"
    if time < DAY:
        return clock
    return f"{date_of(time)}T{clock}Z" if 366 * DAY <= time < _LAST else str(time)


@lru_cache(maxsize=256)
def time_control(cell: str, in_seconds: bool = False) -> str:
    """Seconds and increment, or "" for anything else. People write "3+1" for minutes; PGN counts `in_seconds`."""
    found = _CONTROL.fullmatch(tidy(cell[:200]).lower())
    if not found:
        return ""
    base, unit, increment = float(found[1].replace(",", ".")), found[2] or "", int(found[4] or 0)
    if unit:
        minutes = unit.startswith("m") or unit == "'"
    else:
        minutes = found[3] == "|" or base < 10 or (not in_seconds and (base <= 25 or (base <= 120 and increment >= 10)))
    seconds = round(base * 60 if minutes else base)
    return f"{seconds}+{increment}" if increment else str(seconds)


def duration(cell: str) -> int | None:
    """Seconds, from 8:30, 510 or "8m 30s". A spreadsheet turns 8:30 into 08:30:00, and no bid lasts an hour."""
    if is_blank(cell):
        return None
    plain = tidy(cell).lower().lstrip("'")
    if found := re.fullmatch(r"([0-9]{1,5})(?:\.0+)? ?(?:s|secs?|seconds)?", plain):
        return int(found[1])
    if found := re.fullmatch(r"0?0:([0-9]{2}):([0-5][0-9])|([0-9]{1,3}):([0-5][0-9])(?::00)?(?: am)?", plain):
        return int(found[1] or found[3]) * 60 + int(found[2] or found[4])
    if found := re.fullmatch(r"([0-9]{1,3}) ?(?:m|min|minutes?)(?: ?([0-5]?[0-9]) ?(?:s|secs?|seconds)?)?", plain):
        return int(found[1]) * 60 + int(found[2] or 0)
    raise BadCell(f"{show(cell)} is not a time such as 8:30, or a number of seconds")
