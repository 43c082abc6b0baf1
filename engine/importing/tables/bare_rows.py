"""One player's cells in standings that have no header, sorted by what they look like."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...formats.values import cells
from ...formats.values.cells import TITLES
from .plausible import read_or_none

FIGURE = re.compile(r"[#=(]?[0-9½][0-9.,/½–-]*(?:st|nd|rd|th)?[?=)]?|T-?[0-9]{1,3}|Unrated")
_RATING = re.compile(r"\([0-9]{3,4}\??\)|(?:[6-9]|[1-3][0-9])[0-9]{2}(?:\?|[.,][0-9]{3,})?|Unrated")
#: Flags, sums of money, dashes and colons between cells, and the word for points.
_ORNAMENT = re.compile(
    "[\U0001f1e6-\U0001f1ff\U0001f3f4\U000e0061-\U000e007f]"
    r"|[$€£][0-9][0-9,.]*|(?<!\S)[-–—:](?!\S)|:(?!\S)|(?<=[0-9½] )(?:pts\.?|points)$"
)
_MEDALS = str.maketrans({"🥇": "1 ", "🥈": "2 ", "🥉": "3 "})
#: The spaces in "7 ½" and "7.5 / 8". After a 1, a half may be another round's result, unless it ends the cell.
_INNER_SPACE = re.compile(r"(?<=[0-9½]) (?=/ ?[0-9])|(?<=/) (?=[0-9])|(?<=[ 1][2-9]) (?=½)|(?<= 1) (?=½$)")


class BareRow(NamedTuple):
    line: int
    lead: list[str]  # the figures before the name
    title: str
    texts: list[str]
    rating: str
    figures: list[str]  # the others after the name


def parts_of(cell: str) -> Iterator[str]:
    """A cell such as "1. GM Ada Example (2510)" as the several that it holds."""
    cell = cells.text(cell[:300])
    cell = cell[0].translate(_MEDALS) + cell[1:] if cell else cell
    if _RATING.fullmatch(rating := str(read_or_none(cells.rating, cell))):  # as a spreadsheet may write it: "2,910"
        cell = rating
    elif (number := read_or_none(cells.number, cell)) is not None:
        cell = f"{number:f}"
    given = _INNER_SPACE.sub("", _ORNAMENT.sub(" ", cell)).split()
    for figure, run in groupby(given, lambda word: bool(FIGURE.fullmatch(word))):
        words = list(run)
        if figure:
            yield from words
            continue
        if words[0] in TITLES and words[1:]:
            yield words.pop(0)
        federation = words[1:] and re.fullmatch(r"\(([A-Z]{3})\)", words[-1])
        yield from (" ".join(words[:-1]), federation[1]) if federation else [" ".join(words)]


def entries_of(rows: Sequence[tuple[int, list[str]]]) -> list[BareRow]:
    """`rows` are lines with their parts."""
    for back in (2, 3):
        sheets = [parts[-back] for _, parts in rows if _has_sheet(parts, back)]
        if 3 * len(sheets) > 2 * len(rows) and any(len(sheet.removesuffix(".5")) > 1 for sheet in sheets):
            rows = [
                (line, parts[:-back] + parts[1 - back :] if _has_sheet(parts, back) else parts) for line, parts in rows
            ]
            break
    entries = [_entry(line, parts) for line, parts in rows]
    widths = Counter(len(each.figures) for each in entries if each.rating)
    all_unrated = not widths and all(each.figures[0] == "0" for each in entries if each.figures)

    def has_zero_rating(each: BareRow) -> bool:
        spare = len(each.figures) > (1 if all_unrated else max(widths, key=widths.__getitem__, default=99))
        return spare and not each.rating and each.figures[0] == "0"

    return [each._replace(figures=each.figures[1:]) if has_zero_rating(each) else each for each in entries]


def _has_sheet(parts: Sequence[str], back: int) -> bool:
    return len(parts) > back and _adds_up(*parts[-back:][:2])


def _adds_up(sheet: str, score: str) -> bool:
    """Lichess shows each game's points as one run of digits before the score."""
    digits = sheet.replace(".5", "½")
    total = sum(0.5 if digit == "½" else int(digit) for digit in digits) if re.fullmatch("[0-9½]+", digits) else -1
    return total == read_or_none(cells.number, score)


def _entry(line: int, parts: Sequence[str]) -> BareRow:
    first = next((at for at, part in enumerate(parts) if not FIGURE.fullmatch(part)), len(parts))
    title, texts, ratings, figures = "", list[str](), list[str](), list[str]()
    for part in parts[first:]:
        if part in TITLES and not title:
            title = part
        elif not FIGURE.fullmatch(part) or (title and not texts):  # an account's name may be all digits
            texts.append(part)
        else:
            (ratings if _RATING.fullmatch(part) else figures).append(part)
    return BareRow(line, list(parts[:first]), title, texts, "".join(ratings[:1]), figures)
