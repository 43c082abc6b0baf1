"""Which reader some rows are for: that of crosstables, of tables with a header, or of standings without one."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from ...formats.collector import Collector
from ...formats.reading import AmbiguousColumns, ColumnChoice, NotResults, Reading
from . import bare_standings
from .columns import header_keys, result_columns
from .crosstable import crosstable_layout, on_one_line, read_crosstable
from .delimited import split
from .grid import HEAD, FileRow
from .plausible import is_foreign
from .sheet import read_sheet, round_followed, round_heading

_WITH_FIGURES = re.compile(r"^#?[0-9]+\b.* [0-9.,½]+$")  # a whole row of standings, taken for a name
_Guess = Callable[[], list[FileRow] | None]


def read_text(text: str, out: Collector, choice: ColumnChoice | None) -> Reading:
    rows, parted = split(out.name, text)
    return read_grid(rows, out, choice, parted=parted, guesses=[lambda: bare_standings.from_text(text)])


def read_grid(
    rows: list[FileRow],
    out: Collector,
    choice: ColumnChoice | None,
    *,
    parted: bool = False,
    heading: int | None = None,
    guesses: Iterable[_Guess] = (),
) -> Reading:
    """`guesses` are other ways to find standings, for where no header fits the rows."""
    if choice:
        return out.finish(read_sheet(rows, out, choice, parted=parted, heading=heading))
    if layout := crosstable_layout(rows := on_one_line(rows)):
        read_crosstable(rows, layout, out)
        return out.finish("crosstable")
    # The first wins a tie, and rows that were parted at commas may have been cut inside "7,5" or "Lee, Ada".
    by_rows = partial(bare_standings.from_rows, rows)
    guesses = [*guesses, by_rows] if parted else [by_rows, *guesses]
    try:
        headed = out.afresh()
        reading = headed.finish(read_sheet(rows, headed, None, parted=parted, heading=heading))
    except (AmbiguousColumns, NotResults) as error:
        of_games = getattr(error, "columns", {}).keys() & {"black", "player_a"} or result_columns(rows[:HEAD])
        if not of_games and (guessed := _guess(rows, guesses, out, heading)):
            return guessed
        raise
    read = len(reading.results.standings) + len(reading.results.players)
    astray = reading.kind in ("standings", "players") and len(reading.problems) > read
    astray |= 2 * sum(bool(_WITH_FIGURES.search(each.player)) for each in reading.results.players) > read
    return (_guess(rows, guesses, out, heading) if astray else None) or reading


def _guess(rows: list[FileRow], guesses: Iterable[_Guess], out: Collector, heading: int | None) -> Reading | None:
    if any(row.filled > 1 and is_foreign(header_keys(row.cells)) for row in rows[:HEAD]):
        return None
    readings = []
    for table in filter(None, (guess() for guess in guesses)):
        above = [row.words for row in rows[:HEAD] if row.line < table[0].line]
        said = (round_followed(words) or round_heading(words) for words in reversed(above))
        attempt = out.afresh()
        try:
            read_sheet(table, attempt, None, heading=next(filter(None, said), heading))
        except (AmbiguousColumns, NotResults):
            continue
        attempt.notice("info", "no header fits the rows, so the columns were told from what they hold.")
        readings.append(attempt.finish("standings"))
    best = max(readings, key=_merit, default=None)
    return best if best and 2 * len(best.problems) < len(best.results.standings) else None


def _merit(reading: Reading) -> int:
    """A guess that lacks the leader's row is the worse for saying nothing of it."""
    rows = reading.results.standings
    return len(rows) - len(reading.problems) - 2 * (not reading.problems and all(row.rank > 1 for row in rows))
