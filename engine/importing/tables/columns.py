"""Telling from a header which table it is, and which column is which."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import InputError
from ...facts.dates import dates_in
from ...formats.reading import ACCEPTED, AmbiguousColumns, ColumnChoice, NotResults
from ...formats.values.cells import TITLES, key, show
from ...formats.values.outcomes import PLAIN_RESULT, spelt_result
from ...words import listing
from .definitions import TABLES, Table, table_named
from .grid import HEAD, FileRow, column_of
from .outings import holds_outings
from .plausible import are_in_order, are_names, believed, is_foreign

_KNOWN = frozenset(word for table in TABLES.values() for column in table.columns for word in column.spellings)
_TWINS = frozenset({"name", "player", "team", "rtg", "rating", "elo", "title", "fideid", "score", "pts"})
#: Headers that a list of players or picks would not have, so that a table with one of them is something else.
_OF_RESULTS = frozenset({"result", "white", "black", "opponent", "score", "points", "pts", "winner", "outcome"})
_FIRST_TIEBREAKS = ("tb1", "wtg1", "des1")
_RESULT = re.compile(PLAIN_RESULT)
_CHANGE = re.compile(r"\+ ?/? ?-|±")  # as in "rtg+/-"


class Layout(NamedTuple):
    table: Table
    places: dict[str, int]  # our column: its index in a row
    header: Sequence[str]


def header_keys(header: Sequence[str]) -> list[str]:
    """The headers as spellings. A pairing list has "Name" and "Rating" twice, which become "name1" and "name2"."""
    keys = [key(cell) for cell in header]
    for at, word in enumerate(keys):
        if word in _KNOWN and _CHANGE.search(header[at]):
            keys[at] = f"{word}change"
        elif word not in _KNOWN and (bare := key(re.sub(r"[(\[].*", "", header[at][:100]))) in _KNOWN:
            keys[at] = bare
    for word in _TWINS:
        if keys.count(word) == 2:
            keys[keys.index(word)] = f"{word}1"
            keys[keys.index(word)] = f"{word}2"
    return keys


def is_header_word(cell: str) -> bool:
    return key(cell) in _KNOWN


def recognise(header: Sequence[str], below: Sequence[FileRow]) -> Layout | None:
    """The table that has all it needs in this header and accounts for most of it, unless there is room for doubt."""
    keys = header_keys(header)
    known = _KNOWN.intersection(keys)
    if not known or (max(map(len, known)) == 1 and any(cell[:1].isdigit() for cell in header)):  # players A and B
        return None
    if is_foreign(keys):
        return None
    keys = _with_points(keys, below)
    layouts = (Layout(table, match_columns(table, keys), header) for table in TABLES.values())
    likely = (_checked(layout, keys, below) for layout in layouts if missing(layout) in ([], ["rank"]))
    fitting = [layout for layout in likely if _plausible(layout, keys, below)]
    best = max(fitting, key=lambda layout: len(layout.places), default=None)
    if best is None or _doubt(best, keys, below):
        return None
    if best.table.name == "games":
        _drop_lookalikes(best.places, keys, below)
        for side in ("white", "black"):
            if (at := best.places[side] - 1) >= 0 and _holds_titles(at, keys, below):
                best.places.setdefault(f"{side}_title", at)
    elif best.table.name in ("players", "standings"):
        add_unheaded_titles(best.places, keys, below)
    return best


def _with_points(keys: list[str], below: Sequence[FileRow]) -> list[str]:
    """Swiss-Manager may print the points as the first tiebreak, and then has no other column of them."""
    first = next((word for word in _FIRST_TIEBREAKS if word in keys), "")
    if not first or "score" in match_columns(TABLES["standings"], keys):
        return keys
    rows = [row for row in below if row.filled > 2]
    renamed = {first: "score", first.replace("1", "2"): first} if are_in_order(rows, keys.index(first)) else {}
    return [renamed.get(word, word) for word in keys]


def add_unheaded_titles(places: dict[str, int], keys: Sequence[str], below: Sequence[FileRow]) -> None:
    """Pairing programs print titles in a column that has no header."""
    for at in range(len(keys)):
        if _holds_titles(at, keys, below):
            places.setdefault("title", at)


def _holds_titles(at: int, keys: Sequence[str], below: Sequence[FileRow]) -> bool:
    """Beside the titles, there may be arena titles and a federation's own classes."""
    given = column_of(below, at) if keys[at] in ("", "t") else []
    short = all(len(cell) < 5 and cell[0].isalpha() for cell in given)
    return short and any(key(cell).upper() in TITLES for cell in given)


def _checked(layout: Layout, keys: Sequence[str], below: Sequence[FileRow]) -> Layout:
    return layout._replace(places=believed(layout.table, layout.places, keys, below))


def _drop_lookalikes(places: dict[str, int], keys: Sequence[str], below: Sequence[FileRow]) -> None:
    """A column headed "Time" may hold the time control, and one headed "Side" the half of a bracket."""
    for column in ("start_time", "end_time"):
        if column in places and keys[places[column]] in ("time", "start", "end", "finished", "started"):
            given = column_of(below, places[column])
            if sum(bool(re.search("[0-9]:[0-9]|[0-9]{5}", cell)) for cell in given) * 2 < len(given):
                del places[column]
    if keys[places["white"]] != "player":
        places.pop("colour", None)


def find_header(rows: Sequence[FileRow]) -> tuple[int, Layout] | None:
    """The first row that is a header. A title such as "Players" above a wider table is not one."""
    width = _usual_width(rows)
    for at, row in enumerate(rows[:HEAD]):
        layout = recognise(row.cells, rows[at + 1 : at + 1 + HEAD])
        if layout and (len(layout.places) > 1 or (row.filled >= width and not _header_follows(rows, at))):
            return at, layout
    return None


def chosen_header(name: str, rows: Sequence[FileRow], choice: ColumnChoice) -> tuple[int, Layout]:
    """The header that the user's choice refers to, and its index: -1 in a table that has none."""
    table = table_named(choice.table)
    columns = {ours: theirs for ours, theirs in choice.columns.items() if theirs}
    if strangers := columns.keys() - {column.name for column in table.columns}:
        raise InputError(f"{name}: the {table.name} table has no column {show(min(strangers))}.")
    for at in (_likely_header(rows), *range(min(HEAD, len(rows)))):
        labels = _labels(rows, at)
        if set(columns.values()) <= set(labels):
            layout = Layout(table, {ours: labels.index(theirs) for ours, theirs in columns.items()}, labels)
            if lacking := missing(layout):
                raise _question(name, rows, at, layout, f"no column is chosen for {listing(lacking)}")
            if len(set(columns.values())) < len(columns):
                raise _question(name, rows, at, layout, "one column is chosen for two things")
            return at, layout._replace(header=rows[at].cells if at >= 0 else [""] * len(labels))
    at = _likely_header(rows)
    raise _question(name, rows, at, Layout(table, {}, ()), "the chosen columns are not in this file")


def unrecognised(name: str, rows: Sequence[FileRow]) -> InputError:
    """What to say of rows that have no header we know."""
    at = _likely_header(rows)
    header, below = rows[at].cells if at >= 0 else [], rows[at + 1 : at + 1 + HEAD]
    keys = header_keys(header)
    if _usual_width(rows) < 2 or not below or (not result_columns(below) and _is_other_business(keys, below)):
        begins = show(" ".join(rows[0].cells))
        return NotResults(f"{name}, line {rows[0].line}: this is not chess results. It begins {begins}. {ACCEPTED}")
    layouts = [Layout(table, match_columns(table, keys), header) for table in TABLES.values()]
    layout = max(layouts, key=lambda each: (sum(c in each.places for c in each.table.required), not missing(each)))
    results = result_columns(below)
    if results or not layout.places:
        layout = layouts[0]
    if at < 0:
        cause = "the table has no header row"
    elif lacking := missing(layout):
        cause = f"there is no column for {listing(lacking)} among {listing(map(show, filter(None, header)), 12)}"
    else:
        cause = _doubt(layout, keys, below) or f"the columns {listing(map(show, header), 12)} do not fit their cells"
    if results:
        layout.places.setdefault("result", results[0])
    return _question(name, rows, at, layout, cause)


def _is_other_business(keys: Sequence[str], below: Sequence[FileRow]) -> bool:
    """Whether it has the headers of something else, or a statement's dates and sums of money."""
    columns = [column_of(below, at) for at in range(len(below[0].cells))]
    money = any(
        given and all(re.fullmatch(r"[-+−$€£ ]*[0-9][0-9,. ]*[.,][0-9]{2}", c) for c in given) for given in columns
    )
    dated = any(given and all(map(dates_in, given)) for given in columns)
    return is_foreign(keys) or (money and dated and "result" not in keys)


def missing(layout: Layout) -> list[str]:
    """The required columns that are not there, and that no others stand in for."""
    have = set(layout.places)
    if {"white_points", "black_points"} <= have:
        have.add("result")
    if layout.table.name == "games" and "white" in have and _is_list_of_pairings(layout):
        have.add("result")
    if {"winner", "loser"} <= have and have.isdisjoint(("player_a", "player_b")):
        have |= {"player_a", "player_b"}
    return [column for column in layout.table.required if column not in have]


def _is_list_of_pairings(layout: Layout) -> bool:
    """Whether it names White and Black, and has no other column that could be meant for the results."""
    spare = {key(cell) for at, cell in enumerate(layout.header) if at not in layout.places.values()}
    return key(layout.header[layout.places["white"]]).startswith("white") and spare <= {"#", "board", "bo", "table"}


def match_columns(table: Table, keys: Sequence[str]) -> dict[str, int]:
    """Required columns choose first, so that "Name" is the player where nothing else is."""
    places: dict[str, int] = {}
    free = {word: at for at, word in reversed(list(enumerate(keys)))}
    for column in sorted(table.columns, key=lambda column: not column.required):
        if word := next((word for word in column.spellings if word in free), ""):
            places[column.name] = free.pop(word)
    if "black_points" in places and "result" in places and keys[places["result"]] == "whiteresult":
        places["white_points"] = places.pop("result")
    return places


def _plausible(layout: Layout, keys: Sequence[str], below: Sequence[FileRow]) -> bool:
    """Games, matches and Puzzle Battles can have the same headers, and then the cells decide."""
    places, table = layout.places, layout.table.name
    if table == "games" and keys[places["white"]] in ("player1", "playera", "p1", "name1"):
        if "result" not in places or keys[places["result"]] == "winner":
            return False
        given = column_of(below, places["result"])
        return sum(spelt_result(cell) is not None for cell in given) * 2 >= len(given)
    if table == "matches" and "score" in places and "winner" not in places:
        given = column_of(below, places["score"])
        return not given or sum(spelt_result(cell) is not None for cell in given) * 2 < len(given)
    if table == "battles":
        return "strikes_a" in places or "score" not in keys[places["solved_a"]]
    if table == "games" and keys[places["white"]] == "player":
        return "colour" in places
    if table == "standings" and "rank" not in places:
        return "round" not in keys and are_in_order(below, places["score"])
    if table == "players":
        return are_names(column_of(below, places["player"]), alone=len(keys) == 1)
    return True


def _doubt(layout: Layout, keys: Sequence[str], below: Sequence[FileRow]) -> str:
    """Why the user has to confirm a layout that has all its columns, if they do."""
    table, places = layout.table, layout.places
    for column in table.required:
        if column in places and keys.count(keys[places[column]]) > 1:
            twins = [at for at, word in enumerate(keys) if word == keys[places[column]]]
            if len({tuple(column_of(below, at)) for at in twins}) > 1:
                return f"two columns are headed {show(layout.header[places[column]])}"
    if table.name == "games":
        if "white" in places and keys[places["white"]] == "player" and "colour" not in places:
            return "nothing says who had White"
        return ""
    spare = [at for at in range(len(keys)) if at not in places.values()]
    if set(result_columns(below)).difference(places.values()):
        return "it holds results of games, but it is not clear who had White and Black"
    if table.name == "players" and any(holds_outings(keys[at], column_of(below, at)) for at in spare):
        return "it seems to be a crosstable, but its rounds cannot be told. Head their columns 1, 2, 3 and so on"
    if table.name in ("players", "teams", "picks", "awards") and not {"seed", "status"} & places.keys():
        for at in spare:
            if keys[at] in _OF_RESULTS:
                return f"a table of {table.name} has no column {show(layout.header[at])}"
    if table.name == "matches" and places.keys().isdisjoint(("score", "winner")):
        if ("score_a" in places) != ("score_b" in places):
            return "there is a column for only one of the two scores"
        if "score_a" not in places and any(keys[at] not in _KNOWN and column_of(below, at) for at in spare):
            return "there is no column for the scores or the winner"
    return ""


def result_columns(rows: Sequence[FileRow]) -> list[int]:
    found = Counter(at for row in rows for at, cell in enumerate(row.cells) if _RESULT.fullmatch(cell))
    return [at for at, times in found.most_common() if times * 2 > len(rows)]


def _usual_width(rows: Sequence[FileRow]) -> int:
    widths = sorted(row.filled for row in rows[: 2 * HEAD])
    return widths[len(widths) // 2]


def _header_follows(rows: Sequence[FileRow], at: int) -> bool:
    return any(recognise(row.cells, ()) for row in rows[at + 1 : at + 2])


def _likely_header(rows: Sequence[FileRow]) -> int:
    """The first row as wide as the table, or -1 if it holds figures and so is no header."""
    width = _usual_width(rows)
    at = next(at for at, row in enumerate(rows) if row.filled >= width)
    cells = rows[at].cells
    figures = any(_RESULT.fullmatch(cell) or re.fullmatch(r"[0-9.,½]+", cell) for cell in cells)
    return -1 if figures and sum(map(is_header_word, cells)) < 2 else at


def _labels(rows: Sequence[FileRow], at: int) -> list[str]:
    """A distinct name for every column, for the user to choose by."""
    header = rows[at].cells if at >= 0 else []
    labels: list[str] = []
    for place in range(max(len(header), *(len(row.cells) for row in rows[max(at, 0) :][:HEAD]))):
        label = header[place] if place < len(header) and header[place] else f"Column {place + 1}"
        while label in labels:
            label = f"{label} ({place + 1})"
        labels.append(label)
    return labels


def _question(name: str, rows: Sequence[FileRow], at: int, layout: Layout, cause: str) -> AmbiguousColumns:
    labels, table = _labels(rows, at), layout.table
    samples = [(row.cells + [""] * len(labels))[: len(labels)] for row in rows[at + 1 : at + 6]]
    return AmbiguousColumns(
        f"{name}, line {rows[max(at, 0)].line}: {cause}. A table of {table.name} needs a header with "
        f"{listing(table.required)}.",
        name,
        labels,
        samples,
        table.name,
        {column: labels[place] for column, place in layout.places.items() if place < len(labels)},
    )
