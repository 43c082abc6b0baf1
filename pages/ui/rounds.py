"""Showing how a table of standings was read."""

from collections.abc import Sequence
from fractions import Fraction

from engine import words
from engine.formats.reading import Reading
from engine.results import Standing

from . import tables
from .markup import Content, titled

_SHOWN = 3  # rows from the top, before the last


def preview(readings: Sequence[Reading]) -> None:
    """Show how a table was read, where the files are one table of standings and nothing more was played."""
    with_standings = [reading for reading in readings if reading.results.standings]
    if len(with_standings) == 1 and not with_standings[0].results.games:
        _show_rows(with_standings[0].results.standings)


def _show_rows(rows: Sequence[Standing]) -> None:
    """The first rows and the last, with every column that was understood."""
    shown = [*rows[:_SHOWN], *rows[_SHOWN:][-1:]]
    cells: dict[tables.Column, list[Content]] = {
        ("#", "n"): [row.rank for row in shown],
        ("Player", "name"): [titled(row.player, row.title) for row in shown],
        ("Name", "spare"): [row.name for row in shown],
        ("Federation", "spare"): [row.federation for row in shown],
        ("Rating", "n"): [row.rating for row in shown],
        ("Points", "n"): [words.halves(Fraction(row.score)) for row in shown],
        ("Tiebreak", "n"): [None if row.tie_break is None else words.halves(row.tie_break) for row in shown],
    }
    tables.show_filled(cells)
