"""Standings whose columns have to be told from their cells: without a header, or copied one cell to a line.

There are three ways to cut them into rows. The first that passes the checks is used: the places follow on, and the
scores fall as the places rise.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from importlib.resources import files

from ...facts.dates import dates_in
from ...formats.values import cells
from ...formats.values.cells import read_or_none
from ...formats.values.outcomes import has_result
from ..assumptions import Assumptions, Option
from .grid import FileRow
from .headerless_rows import LooseRow, by_cells, by_lines, by_places, loose_row
from .places import leaders, rises
from .round_cells import is_game

_HEADER = ["rank", "username", "name", "title", "federation", "rating", "score", "tie_break"]
_UNREADABLE = "?"  # in a cell, it makes the row a problem
_MOST_PARTS = 40  # of one row; a longer one is prose
_UNPARTED = re.compile(r'[;"]|,$|[0-9],|,[0-9]')  # in a name, it shows that the line has cells between commas

_Column = Sequence[Decimal | None]


def with_a_header(text: str, rows: Sequence[FileRow], assumptions: Assumptions) -> list[FileRow] | None:
    """The players' rows, under a header that says what they hold. None if they are not standings."""
    for loose_rows in _ways_to_cut(text, rows):
        table = _as_standings(loose_rows, assumptions)
        if table:
            return table
    return None


def _ways_to_cut(text: str, rows: Sequence[FileRow]) -> Iterator[list[LooseRow]]:
    lines = by_lines(text)
    players = [line for line in lines if line.texts and line.figures]
    has_cells_between_commas = any(_UNPARTED.search(line.texts[0]) for line in players)
    if not has_cells_between_commas:
        yield lines
    yield by_cells(rows)
    if not has_cells_between_commas:
        yield by_places(lines)


def _as_standings(loose_rows: Sequence[LooseRow], assumptions: Assumptions) -> list[FileRow] | None:
    placed = _placed_rows(loose_rows)
    rows, places = placed or (_unplaced_rows(loose_rows), None)
    if len(rows) < 2 or any(map(_is_something_else, rows)):
        return None
    rows = _without_zero_ratings(_without_score_sheets(rows))
    widths = Counter(len(row.figures) for row in rows if row.figures)
    width = max(widths, key=lambda each: (widths[each], each), default=0)  # the usual number of figures
    whole = [row for row in rows if len(row.figures) == width]
    if not width or (places is None and not _are_of_chess(whole)):
        return None
    if all(len(row.texts) == 1 and row.texts[0] in _countries() for row in rows):  # the names are missing
        return None
    score_column = _choose_score_column(whole, assumptions)
    if score_column is None:
        return None
    scores = _scores(rows, width, score_column)
    if len(scores) - scores.count(_UNREADABLE) < 2:
        return None
    federation_column = _federation_column(rows)
    table = [FileRow(rows[0].line, list(_HEADER))]
    for index, (row, score) in enumerate(zip(rows, scores, strict=True)):
        username, name, federation = _names(row.texts, federation_column)
        tie_break = "".join(row.figures[score_column + 1 : score_column + 2])
        place = places[index] if places else ""
        table.append(FileRow(row.line, [place, username, name, row.title, federation, row.rating, score, tie_break]))
    return table if places else [FileRow(row.line, row.cells[1:]) for row in table]


def _placed_rows(rows: Sequence[LooseRow]) -> tuple[list[LooseRow], list[str]] | None:
    """The rows of the table, without what stands around it, and their places."""
    named = [row for row in rows if row.texts]
    found = [found for lead in (0, 1) if (found := _from_first_place(named, lead))]
    in_order = [
        (table, places) for table, places in found if not any(place.startswith(_UNREADABLE) for place in places)
    ]
    return next(iter(in_order or found), None)


def _from_first_place(rows: Sequence[LooseRow], lead: int) -> tuple[list[LooseRow], list[str]] | None:
    """`lead` says which of the figures before a name is the place."""
    numbered = [(index, place) for index, row in enumerate(rows) if (place := row.lead_number(lead))]
    with_figures = [index for index, _ in numbered if rows[index].figures]
    start = next((index for at, (index, _) in enumerate(numbered) if _begins_a_table(rows, numbered, at)), None)
    if start is None or len(with_figures) < 2:
        return None
    end = with_figures[-1] + 1
    while end < len(rows) and rows[end].figures[:1] == rows[end - 1].figures[:1]:  # the last place is shared
        end += 1
    first_place = rows[start].lead_number(lead) or 1
    pictured = rows[max(0, start - first_place + 1) : start]  # a site may show its first places as medals
    if len(pictured) != first_place - 1 or not all(row.figures and not row.lead for row in pictured):
        pictured = []
    places = [str(place) for place in range(1, len(pictured) + 1)]
    highest = 0
    for row in rows[start:end]:
        place = row.lead_number(lead)
        places.append(f"{_UNREADABLE}{place}" if place and place < highest else str(place or ""))
        highest = max(highest, place or 0)
    return [*pictured, *rows[start:end]], places


def _begins_a_table(rows: Sequence[LooseRow], numbered: Sequence[tuple[int, int]], at: int) -> bool:
    """Whether the next higher place follows on from this one. `numbered` holds rows' indexes, with their places."""
    index, place = numbered[at]
    for later_index, later_place in numbered[at + 1 : at + _MOST_PARTS]:
        if later_place != place:
            return later_place in (place + 1, place + later_index - index)
        if not rows[index].figures:  # a title, such as "1st Spring Open"
            return False
    return False


def _unplaced_rows(rows: Sequence[LooseRow]) -> list[LooseRow]:
    whole = [index for index, row in enumerate(rows) if row.texts and row.figures]
    return list(rows[whole[0] : whole[-1] + 1]) if whole else []


def _are_of_chess(rows: Sequence[LooseRow]) -> bool:
    """Without places, only titles, ratings or a lone score in halves tell standings from any other list."""
    have_titles_or_ratings = all(row.title or row.rating for row in rows[:2])
    have_only_a_score = all(len(row.figures) == 1 and not row.lead for row in rows)
    have_halves = any(row.figures[0].endswith((".5", "½")) for row in rows)
    return have_titles_or_ratings or (have_only_a_score and have_halves)


def _is_something_else(row: LooseRow) -> bool:
    """Rows that begin with dates are no standings, and rows with cells such as W12 hold games that would be lost."""
    if len(row.parts) > _MOST_PARTS or any(map(dates_in, row.lead)):
        return True
    round_cells = [word for text in row.texts for word in text.split() if is_game(word)]
    return len(round_cells) > 1 or any(map(has_result, row.parts))


def _without_score_sheets(rows: Sequence[LooseRow]) -> list[LooseRow]:
    """Lichess shows each game's points as one run of digits before the score, which may have a tiebreak after it."""
    for from_end in (2, 3):
        with_sheet = [_has_sheet(row.parts, from_end) for row in rows]
        others_have_no_points = all(has or "0" in row.figures for row, has in zip(rows, with_sheet, strict=True))
        is_a_run = with_sheet[0] and len(rows[0].parts[-from_end].removesuffix(".5")) > 1
        if is_a_run and others_have_no_points:
            return [
                loose_row(row.line, row.parts[:-from_end] + row.parts[1 - from_end :]) if has else row
                for row, has in zip(rows, with_sheet, strict=True)
            ]
    return list(rows)


def _has_sheet(parts: Sequence[str], from_end: int) -> bool:
    if len(parts) <= from_end:
        return False
    digits = parts[-from_end].replace(".5", "½")
    if not re.fullmatch("[0-9½]+", digits):
        return False
    total = sum(Decimal("0.5") if digit == "½" else int(digit) for digit in digits)
    return total == read_or_none(cells.number, parts[1 - from_end])


def _without_zero_ratings(rows: Sequence[LooseRow]) -> list[LooseRow]:
    """An unrated player may have 0 where the others have a rating."""
    rated_widths = [len(row.figures) for row in rows if row.rating]
    if not rated_widths and any(row.figures[:1] != ["0"] for row in rows):
        return list(rows)
    width = max(rated_widths, default=1)
    return [
        row._replace(figures=row.figures[1:])
        if not row.rating and row.figures[width:] and row.figures[0] == "0"
        else row
        for row in rows
    ]


def _choose_score_column(rows: Sequence[LooseRow], assumptions: Assumptions) -> int | None:
    """The total of the figures before it, or else the first figure that falls down the table."""
    figures = [[read_or_none(cells.points, figure) for figure in row.figures] for row in rows]
    columns = [_readable(column) for column in zip(*figures, strict=True)]
    # Sites list those who withdrew under all the others, so the scores may start again once.
    falling = [index for index, column in enumerate(columns) if column and rises(column) <= 1]
    if not falling:
        return None
    for index in falling:
        if _is_a_total(figures, index):
            return index
    first = falling[0]
    rival = next((index for index in falling[1:] if not rises(columns[index]) and len(set(columns[index])) > 1), None)
    if rival is None or not (rises(columns[first]) or _may_count_games(columns[first], columns[rival])):
        return first
    # Equal figures say nothing about the order, so then the places are the same either way.
    effect = "the same places" if len(set(columns[first])) == 1 else None
    options = []
    for index in (rival, first) if effect or rises(columns[first]) else (first, rival):
        outcome = leaders(rows[0].texts[:1], columns[index][0])
        label = f"The column that begins with {rows[0].figures[index]}"
        options.append(Option(str(index + 1), label, index, outcome, effect=effect))
    id = f"score_column:{first + 1}-{rival + 1}"
    cause = "The table has no header, and two of its columns could be the scores."
    return assumptions.choose(id, "Which figure is the score?", options, scope="files", cause=cause)


def _readable(column: _Column) -> list[Decimal]:
    """The column's scores, or nothing if a cell of it is no score."""
    scores = [score for score in column if score is not None]
    return scores if len(scores) == len(column) else []


def _is_a_total(figures: Sequence[_Column], index: int) -> bool:
    """Whether a column is the sum of the rounds before it, or comes from wins, draws and losses in a usual order."""
    rows = [[figure or Decimal(0) for figure in row[: index + 1]] for row in figures]
    if index >= 2 and all(max(rounds) <= 1 and sum(rounds) == score for *rounds, score in rows):
        return True
    if index < 3:
        return False
    records = [row[-4:] for row in rows]
    draws_come_second = all(wins + draws / 2 == score for wins, draws, _, score in records)
    draws_come_third = all(wins + draws / 2 == score for wins, _, draws, score in records)
    return draws_come_second or draws_come_third


def _may_count_games(counts: Sequence[Decimal], scores: Sequence[Decimal]) -> bool:
    return all(count % 1 == 0 and score <= count for count, score in zip(counts, scores, strict=True))


def _scores(rows: Sequence[LooseRow], width: int, column: int) -> list[str]:
    """With a figure too few or too many, another may stand where the score should. It must fit its neighbours'."""
    written = ["".join(row.figures[column : column + 1]) for row in rows]
    scores = [read_or_none(cells.points, cell) for cell in written]
    kept = []
    for index, row in enumerate(rows):
        if len(row.figures) == width:
            is_above_the_leader = (scores[index] or 0) > (scores[0] or scores[index] or 0)
            fits = not is_above_the_leader
        else:
            neighbours = _readable(scores[max(0, index - 1) : index + 2])
            is_checked_from_above = index > 0 or len(row.figures) > width
            fits = (
                bool(neighbours) and not rises(neighbours) and is_checked_from_above and len(row.figures) <= width + 1
            )
        kept.append(written[index] if fits else _UNREADABLE)
    return kept


def _federation_column(rows: Sequence[LooseRow]) -> tuple[int, int] | None:
    """In rows that have all their texts: how many those are, and which of them is the federation."""
    most = max(len(row.texts) for row in rows)
    full = [row.texts for row in rows if len(row.texts) == most]
    if most > 1 and all(_is_country(texts[0]) for texts in full):
        return most, 0
    later = (index for index in reversed(range(1, most)) if any(_is_country(texts[index]) for texts in full))
    index = next(later, None)
    return None if index is None else (most, index)


def _names(texts: Sequence[str], federation_column: tuple[int, int] | None) -> tuple[str, str, str]:
    """The player, their real name and their federation."""
    names = list(texts)
    federation = ""
    if federation_column and len(names) == federation_column[0]:
        federation = names.pop(federation_column[1])
    elif federation_column and len(names) > 1:
        federation = next(filter(_is_country, names), "")
        names = [name for name in names if name != federation]
    names.sort(key=lambda name: not name.startswith("@"))
    is_a_handle = len(names) > 1 and " " not in names[0]
    return "".join(names[:1]), names[1] if is_a_handle else "", federation


def _is_country(text: str) -> bool:
    return re.fullmatch("[A-Z]{3}", text) is not None or text in _countries()


@cache
def _countries() -> frozenset[str]:
    lines = (files("tzdata.zoneinfo") / "iso3166.tab").read_text("utf-8").splitlines()
    return frozenset(line[3:] for line in lines if not line.startswith("#"))
