"""Whether a column of dates such as 01/02/2024 has the day or the month first."""

from collections.abc import Sequence

from ...facts.dates import date_in, dates_in, day_comes_first
from ...formats.values.cells import show
from ...words import day
from ..assumptions import Assumptions, Option
from .grid import FileRow
from .header import Layout


def choose_day_first(layout: Layout, rows: Sequence[FileRow], assumptions: Assumptions) -> bool | None:
    """None if no date shows it and nothing depends on it. Without rounds or times, the dates give the games' order."""
    written = list(dict.fromkeys(layout.cells_of("date", rows)))
    shown = day_comes_first(written)
    unclear = [cell for cell in written if len(dates_in(cell)) > 1]
    has_another_order = not layout.columns.keys().isdisjoint(("round", "start_time", "end_time"))
    if shown is not None or not unclear or len(written) < 2 or has_another_order:
        return shown
    options = [_option(written, unclear[0], day_first) for day_first in (True, False)]
    cause = f"{show(unclear[0])} can be read in two ways."
    return assumptions.choose("dates", "Does the day or the month come first?", options, scope="files", cause=cause)


def _option(written: Sequence[str], example: str, day_first: bool) -> Option[bool]:
    dates = {cell: date for cell in written if (date := date_in(cell, day_first))}
    in_order = sorted(dates, key=dates.__getitem__)
    is_listed_by_date = list(dates) in (in_order, in_order[::-1])
    return Option(
        "day-first" if day_first else "month-first",
        "The day" if day_first else "The month",
        day_first,
        outcome=f"{example} is {day(dates[example])}",
        failures=[] if is_listed_by_date else ["The games would not be in the order of their dates."],
        effect=tuple(in_order),
    )
