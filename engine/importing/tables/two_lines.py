"""Crosstables that give each player two lines, as the USCF's reports and SwissSys's wall charts do."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...formats.values import cells
from ...formats.values.cells import key, read_or_none
from .grid import HEAD, FileRow
from .round_cells import ROUND_HEADER, is_game

_WALL_CHART_NAMES = re.compile("name(?:rtng|rating|id|state|team)+")
_COLOUR_AND_OPPONENT = re.compile("([WB]) ?([0-9]{1,5})")
_SCORES = {Decimal(1): "1", Decimal("0.5"): "½", Decimal(0): "0"}


def on_one_line(rows: list[FileRow]) -> list[FileRow]:
    """The rows of such a crosstable as those of a usual one. Any other rows stay as they are."""
    for row in rows[:HEAD]:
        if _is_second_header_of_uscf(row):
            return _from_uscf(rows)
        if _is_header_of_wall_chart(row):
            return _from_wall_chart(rows)
    return rows


def _is_second_header_of_uscf(row: FileRow) -> bool:
    return key(row.at(1)).startswith("uscfid") and row.at(3) == "1"


def _is_header_of_wall_chart(row: FileRow) -> bool:
    return "/" in row.at(1) and _WALL_CHART_NAMES.fullmatch(key(row.at(1))) is not None


def _with_next(rows: Sequence[FileRow]) -> list[tuple[FileRow, FileRow]]:
    return list(zip(rows, [*rows[1:], FileRow(0, [""])], strict=True))


def _from_uscf(rows: Sequence[FileRow]) -> list[FileRow]:
    """The second line has the rating and the colours."""
    joined = []
    for first, second in _with_next(rows):
        if _is_second_header_of_uscf(second):
            rounds = [f"Round {cell}" for cell in second.cells[3:] if cell]
            joined.append(FileRow(first.line, ["No.", "Name", "Rating", "Points", *rounds]))
        elif first.at(0).isdigit():
            rating = re.search(r"[A-Z]: *([0-9]{3,4})", second.at(1))
            games = [_with_colour(first.at(index), second.at(index)) for index in range(3, len(first.cells))]
            before = [first.at(0), first.at(1), rating[1] if rating else "", first.at(2)]
            joined.append(FileRow(first.line, before + games))
        elif first.filled == 1:
            joined.append(first)
    return joined


def _with_colour(game: str, colour: str) -> str:
    return game + colour if colour in ("W", "B") and is_game(game) else game


def _from_wall_chart(rows: Sequence[FileRow]) -> list[FileRow]:
    """The first line has colours and opponents, and the second has the rating and the score so far."""
    joined = []
    round_columns: list[int] = []
    for first, second in _with_next(rows):
        if _is_header_of_wall_chart(first):
            round_columns = [index for index, cell in enumerate(first.cells) if ROUND_HEADER.fullmatch(key(cell))]
            joined.append(FileRow(first.line, ["No.", "Name", "Rating", *(first.at(index) for index in round_columns)]))
        elif first.at(0).isdigit():
            rating = re.search(r"\b[0-9]{3,4}\b", second.at(1))
            before = [first.at(0), first.at(1), rating[0] if rating else ""]
            joined.append(FileRow(first.line, before + _rounds_of_wall_chart(first, second, round_columns)))
        elif first.filled == 1 and first.at(0):
            joined.append(first)
    return joined


def _rounds_of_wall_chart(first: FileRow, second: FileRow, round_columns: Sequence[int]) -> list[str]:
    games = []
    before = Decimal(0)
    for index in round_columns:
        is_forfeit = second.at(index).upper().startswith(("X", "F"))
        after = read_or_none(cells.points, second.at(index).lstrip("XFxf "))
        score = "" if after is None else _SCORES.get(after - before, "?")
        before = before if after is None else after
        paired = _COLOUR_AND_OPPONENT.fullmatch(first.at(index))
        if paired:
            games.append(f"{paired[2]}{paired[1]}{score}{'k' if is_forfeit else ''}")
        else:
            games.append(f"{score} bye" if score not in ("", "0") else "")
    return games
