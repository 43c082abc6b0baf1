"""Reading a crosstable: a row for each player, and a cell such as W12, 12w1 or +12 for each round."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ...facts.names import fold
from ...results import Player, Result
from .. import limits
from ..collector import Collector
from ..player_cards import Card, Outing, add_games
from ..values import cells
from ..values.cells import BadCell, show
from ..values.outcomes import DRAW, spelt_result
from .columns import HEAD, FileRow, add_unheaded_titles, header_keys, match_columns
from .definitions import TABLES

_T = TypeVar("_T")

_ROUND = re.compile(r"(?:round|rnd|rd|r|runde|ronda|ronde)?([0-9]{1,3})(?:rd|r|round|runde)?")
_NUMBERS = frozenset({"#", "no", "nr", "num", "sno", "startno", "pair", "pairnum", "seed", "id"})
_SCORES: dict[str, Result] = {"1": "1-0", "½": DRAW, "=": DRAW, "0": "0-1", "+": "+/-", "-": "-/+", "": "*", "*": "*"}
_LETTERS: dict[str, Result] = {
    "w": "1-0",
    "d": DRAW,
    "l": "0-1",
    "x": "+/-",
    "f": "-/+",
    "+": "1-0",
    "-": "0-1",
    "=": DRAW,
}
_BYES: dict[str, Result] = {"b": "1-0", "bye": "1-0", "+": "1-0", "+bye": "1-0", "x": "+/-", "h": DRAW, "=": DRAW}
_BYES |= {"=bye": DRAW, "½": DRAW, "z": "0-1"}
_AFTER_DASH: dict[str, Result] = {"-1": "1-0", "1": "1-0", "-½": DRAW, "-0": "0-1", "0": "0-1"}
_NUMBER_FIRST = re.compile(r"([0-9]{1,5})([wbs])([1½=0+*-]?)(k?)")
_RESULT_FIRST = re.compile(r"([wdlxf+=-])([wb]?)([0-9]{1,5})\(?([wb]?)\)?")


class CrosstableLayout(NamedTuple):
    top: int  # the header's index
    rounds: dict[int, int]  # round: its index in a row
    places: dict[str, int]
    all_play_all: bool


def crosstable_layout(rows: Sequence[FileRow]) -> CrosstableLayout | None:
    """Where the parts of the crosstable are, if these rows are one."""
    for top, row in enumerate(rows[:HEAD]):
        keys = header_keys(row.cells[: limits.MAX_COLUMNS])
        rounds = {int(found[1]): at for at, word in enumerate(keys) if (found := _ROUND.fullmatch(word))}
        if not rounds or sorted(rounds) != list(range(1, len(rounds) + 1)):
            continue
        places = match_columns(TABLES["players"], keys) | match_columns(TABLES["standings"], keys)
        if "player" not in places:
            continue
        if numbered := [at for at, word in enumerate(keys) if word in _NUMBERS]:
            places["number"] = numbered[0]
        below = [each for each in rows[top + 1 :] if _cell(each, places["player"])]
        add_unheaded_titles(places, keys, below[:HEAD])
        given = [_plain(_cell(each, at)) for each in below[:HEAD] for at in rounds.values()]
        if sum(bool(_NUMBER_FIRST.fullmatch(cell) or _RESULT_FIRST.fullmatch(cell)) for cell in given) * 4 > sum(
            map(bool, given)
        ):
            return CrosstableLayout(top, rounds, places, False)
        diagonal = (_plain(_cell(each, rounds[at])) for at, each in enumerate(below[: len(rounds)], 1))
        if len(below) == len(rounds) > 1 and not any(re.search("[0-9½]", cell) for cell in diagonal):
            return CrosstableLayout(top, rounds, places, True)
    return None


def read_crosstable(rows: Sequence[FileRow], layout: CrosstableLayout, out: Collector) -> None:
    header, places = rows[layout.top].cells, layout.places
    body = [
        row
        for row in rows[layout.top + 1 :]
        if _cell(row, places["player"]) != header[places["player"]]
        and any(_cell(row, at) for at in layout.rounds.values())
        and _cell(row, places["player"])
    ]
    limits.check_count(out.name, len(body), limits.MAX_PLAYERS, "players")
    # Beside "12w1", "-1" is a bye. Beside "+12", it is a loss to player 1.
    dashed = any(
        _NUMBER_FIRST.fullmatch(_plain(_cell(row, at))) for row in body[:HEAD] for at in layout.rounds.values()
    )
    cards: list[Card] = []
    namesakes = Counter(fold(_cell(row, places["player"])) for row in body)
    for at, row in enumerate(body, 1):
        name = cells.text(_cell(row, places["player"]))[: limits.MAX_NAME]
        if namesakes[fold(name)] > 1:
            out.notice("info", f"players who share the name {name} are told apart by their rows.")
            name = f"{name} ({at})"
        rating = _optional(row, places.get("rating"), cells.rating)
        points = _optional(row, places.get("score"), cells.points)
        outings = _meetings(row, at, layout, out) if layout.all_play_all else _outings(row, layout, dashed, out)
        cards.append(Card(row.line, name, rating, None if points is None else float(points), outings))
        out.add(row.line, Player(name, title=_optional(row, places.get("title"), cells.title) or "", rating=rating))
    numberings: list[list[int | None]] = [
        [_optional(row, places[column], cells.rank) for row in body]
        for column in ("number", "rank")
        if column in places
    ]
    numberings = [each for each in numberings if None not in each and len(set(each)) == len(each)]
    options = [dict(zip(filter(None, each), cards, strict=True)) for each in numberings if not layout.all_play_all]
    add_games(max([*options, dict(enumerate(cards, 1))], key=_agreements), out, in_rounds=not layout.all_play_all)


def _agreements(cards: dict[int, Card]) -> int:
    """Cells name opponents by starting number in some crosstables and by place in others. The right one fits."""
    return sum(
        (reply := cards[outing.opponent].outings.get(turn)) is not None and reply.opponent == number
        for number, card in cards.items()
        for turn, outing in card.outings.items()
        if outing and outing.opponent in cards
    )


def _outings(row: FileRow, layout: CrosstableLayout, dashed: bool, out: Collector) -> dict[int, Outing | None]:
    outings: dict[int, Outing | None] = {}
    for turn, at in layout.rounds.items():
        try:
            if outing := _outing(_cell(row, at), dashed):
                outings[turn] = outing
        except BadCell as error:
            out.problem(row.line, f"round {turn}: {error}")
            outings[turn] = None
    return outings


@lru_cache(maxsize=4096)
def _outing(cell: str, dashed: bool) -> Outing | None:
    plain = _plain(cell)
    if dashed and plain in _AFTER_DASH:
        return Outing(0, "", _AFTER_DASH[plain])
    if (found := _NUMBER_FIRST.fullmatch(plain)) and int(found[1]):
        score = {"1": "+", "0": "-"}.get(found[3], found[3]) if found[4] else found[3]
        return Outing(int(found[1]), "w" if found[2] == "w" else "b", _SCORES[score])
    if (found := _RESULT_FIRST.fullmatch(plain)) and int(found[3]):
        return Outing(int(found[3]), found[2] or found[4], _LETTERS[found[1]])
    if re.fullmatch("[1-9][0-9]{0,4}", plain) and not dashed:  # a spreadsheet has dropped the + of +12
        return Outing(int(plain), "", "1-0")
    bare = plain.strip("-0")
    if bare in _BYES:
        return Outing(0, "", _BYES[bare])
    if bare in ("", "u", "f", "*", "."):
        return None
    raise BadCell(f"{show(cell)} is not a game such as W12, 12w1 or +12")


def _meetings(row: FileRow, own: int, layout: CrosstableLayout, out: Collector) -> dict[int, Outing | None]:
    """An all-play-all table has no rounds, so each game gets a number that is the same on both cards."""
    outings: dict[int, Outing | None] = {}
    for other, at in layout.rounds.items():
        cell = _plain(_cell(row, at))
        if other == own or cell in ("", ".", "*"):
            continue
        one = _SCORES.get(cell) or spelt_result(cell)
        results = [one] if one and " " not in _cell(row, at) else [_SCORES.get(char) for char in cell[:9]]
        for leg, result in enumerate(results):
            if result is None:
                out.problem(row.line, f"column {other}: {show(_cell(row, at))} is not 1, ½ or 0")
            outings[leg * 2 * limits.MAX_COLUMNS + own + other] = result and Outing(other, "", result)
    return outings


def _plain(cell: str) -> str:
    plain = re.sub(r"(?:1/2|(?<![0-9])0?[.,]5)$", "½", cell[:40].lower().lstrip("'"))
    return re.sub(r"\s", "", plain).translate(str.maketrans("–—−", "---"))


def _cell(row: FileRow, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""


def _optional(row: FileRow, at: int | None, read: Callable[[str], _T]) -> _T | None:
    """A cell that the games do not depend on. The USCF writes "1850 / 12345678" and more in such cells."""
    with suppress(BadCell):
        return None if at is None else read(_cell(row, at))
    return None
