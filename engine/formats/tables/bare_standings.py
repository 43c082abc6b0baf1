"""Standings whose columns have to be told from their cells: without a header, or copied one cell to a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from ..values import cells
from ..values.cells import TITLES
from .columns import is_header_word
from .grid import HEAD, FileRow
from .plausible import read_or_none, rises

_HEADER = ["rank", "username", "name", "title", "federation", "rating", "score", "tie_break"]
_FIGURE = re.compile(r"[#=(]?[0-9½][0-9.,/½–-]*(?:st|nd|rd|th)?[?=)]?|Unrated")
_RATING = re.compile(r"\([0-9]{3,4}\??\)|(?:[6-9]|[1-3][0-9])[0-9]{2}(?:\?|[.,][0-9]{3,})?|Unrated")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff\U0001f3f4\U000e0061-\U000e007f]")
_LONGEST = 20  # cells of one row


class _Entry(NamedTuple):
    """One player's cells, by what they look like."""

    line: int
    lead: list[str]  # the figures before the name
    title: str
    texts: list[str]
    rating: str
    figures: list[str]  # the others after the name


def from_rows(rows: Sequence[FileRow]) -> list[FileRow] | None:
    """The rows under a header that says what they hold, if they are standings with a player to a row."""
    entries = [_entry(row.line, [part for cell in row.cells for part in _parts(cell)]) for row in rows]
    whole = [at for at, entry in enumerate(entries) if entry.texts and entry.figures]
    return _headed(entries[whole[0] : whole[-1] + 1]) if whole else None


def from_text(text: str) -> list[FileRow] | None:
    """The same, however the cells are spread over lines. A web page's empty cells are lost in copying."""
    found = [
        (line, part)
        for line, words in enumerate(text.split("\n"), 1)
        for cell in re.split(r"\t| {2,}", words)
        for part in _parts(cell.strip())
    ]
    given = [part for _, part in found]
    starts = list(_starts(given))
    entries = [_entry(found[at][0], given[at:end]) for at, end in zip(starts, [*starts[1:], None], strict=False)]
    if len(entries) > 2 and len(entries[-2].figures) < len(entries[0].figures):  # a last figure was taken for a place
        entries[-2:] = [_entry(entries[-2].line, given[starts[-2] :])]
    if len(entries) > 1:  # what follows the table runs on from its last row
        last, before = entries[-1], entries[:-1]
        texts, figures = max(len(each.texts) for each in before), max(len(each.figures) for each in before)
        entries[-1] = last._replace(texts=last.texts[:texts], figures=last.figures[:figures])
    return _headed(entries)


def _parts(cell: str) -> Iterator[str]:
    """A cell such as "1. GM Ada Example (2510)" as the several that it holds."""
    cell = cells.text(cell[:300])
    if _RATING.fullmatch(rating := str(read_or_none(cells.rating, cell))):  # as a spreadsheet may write it: "2,910"
        cell = rating
    elif (number := read_or_none(cells.number, cell)) is not None:
        cell = f"{number:f}"
    for figure, run in groupby(_FLAG.sub(" ", cell).split(), lambda word: bool(_FIGURE.fullmatch(word))):
        words = list(run)
        if figure:
            yield from words
        elif words[0] in TITLES and words[1:]:
            yield from (words[0], " ".join(words[1:]))
        else:
            yield " ".join(words)


def _starts(given: Sequence[str]) -> Iterator[int]:
    """Where each row begins: at a place that follows on, with as many figures before the name as in the first."""
    figure = [bool(_FIGURE.fullmatch(part)) for part in given]
    names = (at for at in range(1, min(len(given), 10 * HEAD)) if figure[at - 1] and not figure[at])
    for name in names:
        lead = 2 if name > 1 and figure[name - 2] and read_or_none(cells.rank, given[name - 2]) == 1 else 1
        place = read_or_none(cells.rank, given[name - lead]) or 0
        if 0 < place < 1000 and any(figure[name : name + 5]) and not is_header_word(given[name]):
            break
    else:
        return
    yield (start := name - lead)
    for at in range(name + 1, len(given) - lead):
        alike = all(figure[at : at + lead]) and not figure[at + lead] and any(figure[start + lead : at])
        if alike and place <= (rank := read_or_none(cells.rank, given[at]) or 0) < place + HEAD:
            yield (start := at)
            place = rank


def _entry(line: int, parts: Sequence[str]) -> _Entry:
    first = next((at for at, part in enumerate(parts) if not _FIGURE.fullmatch(part)), len(parts))
    title, texts, ratings, figures = "", list[str](), list[str](), list[str]()
    for part in parts[first:]:
        if part in TITLES and not title:
            title = part
        elif not _FIGURE.fullmatch(part) or (title and not texts):  # an account's name may be all digits
            texts.append(part)
        else:
            (ratings if _RATING.fullmatch(part) else figures).append(part)
    return _Entry(line, list(parts[:first]), title, texts, "".join(ratings[:1]), figures)


def _headed(entries: Sequence[_Entry]) -> list[FileRow] | None:
    """Nothing is taken for standings unless its scores fall as its places rise."""
    if len(entries) < 2 or any(len(each.texts) + len(each.figures) > _LONGEST for each in entries):
        return None
    width = Counter(len(each.figures) for each in entries).most_common(1)[0][0]
    usual = [each for each in entries if len(each.figures) == width]
    score = next((at for at in range(width) if _fall([each.figures[at : at + 1] for each in usual[:HEAD]])), None)
    leads = range(len(entries[0].lead))
    rank = next((at for at in leads if _follow_on(entries[:HEAD], at)), None)
    if score is None or (rank is None and not all(each.title or each.rating for each in entries[:2])):
        return None
    countries = {at for at in range(_LONGEST) if _mostly_countries([each.texts[at : at + 1] for each in entries])}
    most_texts, rows = max(len(each.texts) for each in entries[:HEAD]), []
    scores = [read_or_none(cells.points, "".join(each.figures[score : score + 1])) for each in entries]
    for at, each in enumerate(entries):
        place = each.lead[rank] if rank is not None and len(each.lead) == len(leads) else ""
        figures = (*each.figures[score:], "", "")[:2] if _is_whole(each, width, scores, at) else ("?", "")
        username, name, federation = _names(each.texts, countries if len(each.texts) == most_texts else set())
        rows.append(FileRow(each.line, [place, username, name, each.title, federation, each.rating, *figures]))
    if _mostly_countries([row.cells[1:2] for row in rows]) and all(len(each.texts) == 1 for each in entries):
        return None  # the names are missing
    skip = rank is None
    return [FileRow(entries[0].line, _HEADER[skip:]), *(row._replace(cells=row.cells[skip:]) for row in rows)]


def _is_whole(entry: _Entry, width: int, scores: Sequence[Decimal | None], at: int) -> bool:
    """With a figure too few or too many, another may stand where the score should. It must fit its neighbours'."""
    if len(entry.figures) == width:
        return True
    around = scores[max(0, at - 1) : at + 2]
    known = [each for each in around if each is not None]
    return (
        len(entry.figures) <= width + 1
        and len(known) == len(around)
        and not rises(known)
        and (at > 0 or len(entry.figures) > width)
    )


def _fall(column: Sequence[Sequence[str]]) -> bool:
    """Whether these are scores from the top down. Those who withdrew may start again, after at least as many others."""
    scores = [read_or_none(cells.points, cell) for given in column for cell in given]
    known = [each for each in scores if each is not None]
    return 10 * len(known) >= 9 * len(column) and not rises(known[: max(3, len(known) // 2)])


def _follow_on(entries: Sequence[_Entry], at: int) -> bool:
    """Whether these figures are places: each is the next, or is shared with the row above."""
    ranks = [(row, read_or_none(cells.rank, each.lead[at])) for row, each in enumerate(entries) if each.lead[at:]]
    ranks = [(row, rank) for row, rank in ranks if len(entries[row].lead) == len(entries[0].lead)]
    first = ranks[0][1] or 0
    next_ones = sum(rank == first + row for row, rank in ranks[1:])
    known = [rank or 0 for _, rank in ranks]
    return known == sorted(known) and 3 * next_ones >= len(set(known)) > 1


def _names(texts: Sequence[str], countries: set[int]) -> tuple[str, str, str]:
    """The player, their real name and their federation. `countries` are the places that usually hold the last."""
    flags = (at for at in reversed(range(len(texts))) if at in countries or (not countries and _is_country(texts[at])))
    federation = next(flags, None) if len(texts) > 1 else None
    rest = sorted((text for at, text in enumerate(texts) if at != federation), key=lambda text: text[0] != "@")
    real = rest[1] if len(rest) > 1 and " " not in rest[0] else ""
    return "".join(rest[:1]), real, "" if federation is None else texts[federation]


def _mostly_countries(column: Sequence[Sequence[str]]) -> bool:
    return 2 * sum(_is_country(cell) for given in column for cell in given) > len(column)


def _is_country(text: str) -> bool:
    return bool(re.fullmatch("[A-Z]{3}", text)) or text in _countries()


@cache
def _countries() -> frozenset[str]:
    lines = (files("tzdata.zoneinfo") / "iso3166.tab").read_text("utf-8").splitlines()
    return frozenset(line[3:] for line in lines if not line.startswith("#"))
