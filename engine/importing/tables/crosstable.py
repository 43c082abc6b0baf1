"""Reading a crosstable: a row for each player, and a cell such as W12, 12w1 or +12 for each round."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ...facts.names import fold
from ...formats import limits
from ...formats.collector import Collector
from ...formats.player_cards import Card, Outing, add_games
from ...formats.values import cells
from ...formats.values.cells import BadCell, show
from ...formats.values.outcomes import spelt_result
from ...results import Player
from .columns import add_unheaded_titles, header_keys, match_columns
from .definitions import TABLES
from .grid import HEAD, FileRow
from .outings import ROUND_HEADER, SCORES, from_french, has_number_first, is_french, is_game, outing, plain_cell
from .plausible import believed, read_or_none

_T = TypeVar("_T")

_NUMBERS = frozenset({"#", "no", "nr", "num", "sno", "startno", "pair", "pairnum", "seed", "id", "n"})


class CrosstableLayout(NamedTuple):
    top: int  # the header's index
    rounds: dict[int, int]  # round: its index in a row
    places: dict[str, int]
    all_play_all: bool


def on_one_line(rows: list[FileRow]) -> list[FileRow]:
    """The USCF gives the header two lines, and each player a second line with the rating and the colours."""
    top = next((at for at, row in enumerate(rows[1:HEAD]) if "uscfid" in cells.key(row.at(1))), None)
    if top is None:
        return rows
    rounds = [f"Round {cell}" for cell in rows[top + 1].cells[3:] if cell]
    joined = [FileRow(rows[top].line, ["No.", "Name", "Rating", "Points", *rounds])]
    for first, second in pairwise(rows[top + 2 :]):
        if first.at(0).isdigit():
            rating = re.search(r"[A-Z]: *([0-9]{3,4})", second.at(1))
            colours = [second.at(at) if second.at(at) in ("W", "B") else "" for at in range(len(first.cells))]
            games = [cell + colour * is_game(cell) for cell, colour in zip(first.cells, colours, strict=True)]
            joined.append(FileRow(first.line, [*first.cells[:2], rating[1] if rating else "", *games[2:]]))
    return joined


def crosstable_layout(rows: Sequence[FileRow]) -> CrosstableLayout | None:
    """Where the parts of the crosstable are, if these rows are one."""
    for top, row in enumerate(rows[:HEAD]):
        keys = header_keys(row.cells[: limits.MAX_COLUMNS])
        rounds = {int(found[1]): at for at, word in enumerate(keys) if (found := ROUND_HEADER.fullmatch(word))}
        if not rounds or sorted(rounds) != list(range(1, len(rounds) + 1)):
            continue
        places = match_columns(TABLES["players"], keys) | match_columns(TABLES["standings"], keys)
        if "player" not in places:
            continue
        if numbered := [at for at, word in enumerate(keys) if word in _NUMBERS]:
            places["number"] = numbered[0]
        below = [each for each in rows[top + 1 :] if each.at(places["player"])]
        add_unheaded_titles(places, keys, below[:HEAD])
        places = believed(TABLES["players"], places, keys, below[:HEAD])
        given = [plain_cell(each.at(at)) for each in below[:HEAD] for at in rounds.values()]
        if sum(map(is_game, given)) * 4 > sum(map(bool, given)):
            return CrosstableLayout(top, rounds, places, False)
        diagonal = (plain_cell(each.at(rounds[at])) for at, each in enumerate(below[: len(rounds)], 1))
        if len(below) == len(rounds) > 1 and not any(re.search("[0-9½]", cell) for cell in diagonal):
            return CrosstableLayout(top, rounds, places, True)
    return None


def read_crosstable(rows: Sequence[FileRow], layout: CrosstableLayout, out: Collector) -> None:
    header, places = rows[layout.top].cells, layout.places
    body = [
        row
        for row in rows[layout.top + 1 :]
        if row.at(places["player"]) != header[places["player"]]
        and any(row.at(at) for at in layout.rounds.values())
        and row.at(places["player"])
    ]
    limits.check_count(out.name, len(body), limits.MAX_PLAYERS, "players")
    if any(is_french(row.at(at)) for row in body[:HEAD] for at in layout.rounds.values()):
        body = [row._replace(cells=list(map(from_french, row.cells))) for row in body]
    # Beside "12w1", "-1" is a bye. Beside "+12", it is a loss to player 1.
    dashed = any(has_number_first(row.at(at)) for row in body[:HEAD] for at in layout.rounds.values())
    cards: list[Card] = []
    namesakes = Counter(fold(row.at(places["player"])) for row in body)
    for at, row in enumerate(body, 1):
        name = cells.text(row.at(places["player"]))[: limits.MAX_NAME]
        if namesakes[fold(name)] > 1:
            out.notice("info", f"players who share the name {name} are told apart by their rows.")
            name = f"{name} ({at})"
        rating = _optional(row, places.get("rating"), cells.rating)
        points = _optional(row, places.get("score"), cells.points)
        outings = _meetings(row, at, layout, out) if layout.all_play_all else _outings(row, layout, dashed, out)
        cards.append(Card(row.line, name, rating, None if points is None else float(points), outings))
        title = _optional(row, places.get("title"), cells.title) or ""
        federation = _optional(row, places.get("federation"), cells.federation) or ""
        out.add(row.line, Player(name, title=title, rating=rating, federation=federation))
    numberings: list[list[int | None]] = [
        [_optional(row, places[column], cells.rank) for row in body]
        for column in ("number", "rank")
        if column in places
    ]
    numberings = [each for each in numberings if None not in each and len(set(each)) == len(each)]
    options = [dict(zip(filter(None, each), cards, strict=True)) for each in numberings if not layout.all_play_all]
    add_games(max([*options, dict(enumerate(cards, 1))], key=_agreements), out, in_rounds=not layout.all_play_all)
    if layout.all_play_all:
        out.plan = out.plan._replace(system="round_robin")
    elif any(not any(row.at(at) for row in body) for at in layout.rounds.values()):  # its last rounds are still empty
        out.plan = out.plan._replace(rounds=len(layout.rounds))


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
            if found := outing(row.at(at), dashed):
                outings[turn] = found
        except BadCell as error:
            out.problem(row.line, f"round {turn}: {error}")
            outings[turn] = None
    return outings


def _meetings(row: FileRow, own: int, layout: CrosstableLayout, out: Collector) -> dict[int, Outing | None]:
    """An all-play-all table has no rounds, so each game gets a number that is the same on both cards."""
    outings: dict[int, Outing | None] = {}
    for other, at in layout.rounds.items():
        cell = plain_cell(row.at(at)).rstrip(".")  # a dot stands for a game to come
        if other == own or cell in ("", "*"):
            continue
        one = SCORES.get(cell) or spelt_result(cell)
        results = [one] if one and " " not in row.at(at) else [SCORES.get(char) for char in cell[:9]]
        for leg, result in enumerate(results):
            if result is None:
                out.problem(row.line, f"column {other}: {show(row.at(at))} is not 1, ½ or 0")
            outings[leg * 2 * limits.MAX_COLUMNS + own + other] = result and Outing(other, "", result)
    return outings


def _optional(row: FileRow, at: int | None, read: Callable[[str], _T]) -> _T | None:
    """A cell that the games do not depend on. The USCF writes "1850 / 12345678" and more in such cells."""
    return None if at is None else read_or_none(read, row.at(at))
