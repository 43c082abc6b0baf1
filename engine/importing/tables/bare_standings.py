"""Standings whose columns have to be told from their cells: without a header, or copied one cell to a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from importlib.resources import files
from itertools import pairwise

from ...facts.dates import dates_in
from ...formats.values import cells
from .bare_rows import FIGURE, BareRow, entries_of, parts_of
from .columns import is_header_word
from .grid import HEAD, FileRow
from .outings import is_game
from .plausible import read_or_none, rises

_HEADER = ["rank", "username", "name", "title", "federation", "rating", "score", "tie_break"]
_LONGEST = 20  # cells of one row
#: A score from the figures before it: those of the rounds, or wins, draws and losses in either usual order.
_TOTALS: tuple[Callable[[Sequence[Decimal | int]], object], ...] = (
    lambda before: sum(before) if max(before) <= 1 else None,
    lambda before: before[-3] + Decimal(before[-2]) / 2 if before[2:] else None,
    lambda before: before[-3] + Decimal(before[-1]) / 2 if before[2:] else None,
)


def from_rows(rows: Sequence[FileRow]) -> list[FileRow] | None:
    """The rows under a header that says what they hold, if they are standings with a player to a row."""
    entries = entries_of([(row.line, [part for cell in row.cells for part in parts_of(cell)]) for row in rows])
    whole = [at for at, entry in enumerate(entries) if entry.texts and entry.figures]
    return _headed(entries[whole[0] : whole[-1] + 1]) if whole else None


def from_text(text: str) -> list[FileRow] | None:
    """The same, however the cells are spread over lines. A web page's empty cells are lost in copying."""
    found = [
        (line, part)
        for line, words in enumerate(text.split("\n"), 1)
        for cell in re.split(r"[\t|]| {2,}", words)
        for part in parts_of(cell.strip())
    ]
    given = [part for _, part in found]
    figure = [bool(FIGURE.fullmatch(part)) for part in given]

    def cut_at(starts: Sequence[int]) -> list[BareRow]:
        return entries_of([(found[at][0], given[at:end]) for at, end in pairwise([*starts, len(given)])])

    def table(starts: Sequence[int]) -> list[FileRow] | None:
        entries = cut_at(starts)
        if len(entries) > 2 and len(entries[-2].figures) < len(entries[0].figures):  # a figure was taken for a place
            entries = cut_at(starts[:-1])
        if len(entries) > 1:  # what follows the table runs on from its last row
            last, before = entries[-1], entries[:-1]
            texts, figures = max(len(each.texts) for each in before), max(len(each.figures) for each in before)
            entries[-1] = last._replace(texts=last.texts[:texts], figures=last.figures[:figures])
        return _headed(entries)

    names = [at for at in range(1, len(given)) if figure[at - 1] and not figure[at]]
    placed = max((list(_starts(given, figure, name)) for name in names[:8]), key=len, default=[])
    first = next((at for at, part in enumerate(given) if not is_header_word(part)), 0)
    unplaced = table([first, *names]) if names and not figure[first] else None  # or the first places are pictures
    return max(filter(None, (table(placed), unplaced)), key=len, default=None)


def _starts(given: Sequence[str], figure: Sequence[bool], name: int) -> Iterator[int]:
    """Where each row begins, if the first has this name: at a place that follows on, as far before a name as there."""
    lead = 2 if name > 1 and figure[name - 2] and read_or_none(cells.rank, given[name - 2]) == 1 else 1
    place = read_or_none(cells.rank, given[name - lead]) or 0
    if not (0 < place < 1000 and any(figure[name : name + 5])) or is_header_word(given[name]):
        return
    yield (start := name - lead)
    for at in range(name + 1, len(given) - lead):
        alike = all(figure[at : at + lead]) and not figure[at + lead] and any(figure[start + lead : at])
        if alike and place <= (rank := read_or_none(cells.rank, given[at]) or 0) < place + HEAD:
            yield (start := at)
            place = rank


def _headed(entries: Sequence[BareRow]) -> list[FileRow] | None:
    """Nothing is taken for standings unless its scores fall as its places rise."""
    if len(entries) < 2 or any(len(each.texts) + len(each.figures) > _LONGEST for each in entries):
        return None
    if _is_something_else(entries[:HEAD]):
        return None
    width = Counter(len(each.figures) for each in entries).most_common(1)[0][0]
    usual = [each for each in entries if len(each.figures) == width]
    score = _score_column([[read_or_none(cells.points, cell) for cell in each.figures] for each in usual[:HEAD]])
    leads = range(len(entries[0].lead))
    rank = next((at for at in leads if _follow_on(entries[:HEAD], at)), None)
    if score is None:
        return None
    halves = (
        width == 1 and not any(each.lead for each in entries) and any(each.figures[0].endswith(".5") for each in usual)
    )
    if rank is None and not (halves or all(each.title or each.rating for each in entries[:2])):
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


def _is_whole(entry: BareRow, width: int, scores: Sequence[Decimal | None], at: int) -> bool:
    """With a figure too few or too many, another may stand where the score should. It must fit its neighbours'."""
    if len(entry.figures) == width:
        return (scores[at] or 0) <= (scores[0] or scores[at] or 0)
    around = scores[max(0, at - 1) : at + 2]
    known = [each for each in around if each is not None]
    return (
        len(entry.figures) <= width + 1
        and len(known) == len(around)
        and not rises(known)
        and (at > 0 or len(entry.figures) > width)
    )


def _is_something_else(entries: Sequence[BareRow]) -> bool:
    """Rows that begin with dates are no standings, and rows with cells such as W12 hold games that would be lost."""
    dated = sum(any(map(dates_in, each.lead)) for each in entries)
    games = sum(sum(is_game(word) for text in each.texts for word in text.split()) > 1 for each in entries)
    return 2 * max(dated, games) > len(entries)


def _score_column(rows: Sequence[Sequence[Decimal | None]]) -> int | None:
    """The first column that falls down the table, unless it counts the games or a later one is the total."""
    columns = list(zip(*rows, strict=True))
    falling = [at for at, column in enumerate(columns) if _falls(column)]
    for at in falling:
        if at > 1 and any(all(total([cell or 0 for cell in row[:at]]) == row[at] for row in rows) for total in _TOTALS):
            return at
    if len(falling) > 1:
        first, second = ({cell or 0 for cell in columns[at]} for at in falling[:2])
        if len(first) == 1 < len(second) and max(4, *second) <= max(first):  # a tiebreak would be the larger
            return falling[1]
    return falling[0] if falling else None


def _falls(scores: Sequence[Decimal | None]) -> bool:
    """Whether these are scores from the top down. Those who withdrew may start again, after at least as many others."""
    known = [each for each in scores if each is not None]
    return 10 * len(known) >= 9 * len(scores) and not rises(known[: max(3, len(known) // 2)])


def _follow_on(entries: Sequence[BareRow], at: int) -> bool:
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
