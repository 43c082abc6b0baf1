"""What Lichess says of a broadcast and its rounds, and how their games are filed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ...formats.collector import Collector
from ...formats.pgn import GameText, add_records, is_empty_board, records
from ...formats.reading import Reading
from ...formats.values import cells
from ...formats.values.json_values import field, list_in, object_in
from ...formats.values.times import date_of
from ...results import Plan
from ..http import Trouble

_NUMBERED = re.compile(r"\b(?:round|runde|ronda|ronde|rodada|turno|тур) ([1-9][0-9]?)\b(?! ?[-–&+] ?[0-9])", re.I)
_PLAYOFF = re.compile(r"(armageddon)|tie.?break|play.?off", re.IGNORECASE)
_IN_A_LINK = re.compile(r"/broadcast/[^/]+/[^/]+/(\w{8})")

#: A round's games, by their links.
Boards = dict[str, GameText]


class BroadcastRound(NamedTuple):
    id: str
    number: int | None  # None for a playoff
    named: bool  # its name gives the number, which is otherwise one more than the round before
    phase: str
    state: Literal["coming", "ongoing", "finished"]


class Programme(NamedTuple):
    name: str
    rounds: Sequence[BroadcastRound]
    plan: Plan


def tour_of(reply: dict[str, Any]) -> Programme:
    tour, rounds, number = object_in(reply, "tour"), list[BroadcastRound](), 0
    if not tour or not isinstance(reply.get("rounds"), list):
        raise Trouble("Lichess sent an incomplete reply. Try again later.")
    for item in (each for each in list_in(reply, "rounds") if isinstance(each, dict)):
        if re.fullmatch(r"\w{8}", id := field(item, "id"), re.ASCII):
            named, playoff = _NUMBERED.search(field(item, "name")), _PLAYOFF.search(field(item, "name"))
            number = number if playoff else int(named[1]) if named else number + 1
            phase = "" if not playoff else "armageddon" if playoff[1] else "overtime"
            over, on = item.get("finishedAt") or item.get("finished"), item.get("ongoing")
            state: Literal["coming", "ongoing", "finished"] = "finished" if over else "ongoing" if on else "coming"
            rounds.append(BroadcastRound(id, None if playoff else number, bool(named), phase, state))
    format = field(object_in(tour, "info"), "format")  # such as "9-round Swiss"
    stated = re.search(r"\b([1-9][0-9]?)[- ]rounds?\b(?![- ]robin)", format, re.IGNORECASE)
    planned = max([int(stated[1]) if stated else 0, *(each.number or 0 for each in rounds)])
    starts = [each for each in list_in(tour, "dates") if isinstance(each, int) and 0 < each < 4 * 10**12]
    day = str(date_of(starts[0] // 1000)) if starts else ""
    return Programme(
        cells.text(field(tour, "name")), rounds, Plan(cells.system(format), min(planned, 99) or None, first_day=day)
    )


def games_in(data: bytes) -> Iterator[tuple[str, str, GameText]]:
    """Each game with the id of its round, where it tells that, and with what tells it from the round's others.

    The moves of a game in progress are left out, or else every move would be a new revision of the event.
    """
    for record in records(data.decode(errors="replace").replace("\r\n", "\n")):
        tags = {name: value for name, value in record.tags.items() if not name.endswith("clock")}
        link = tags.get("gameurl") or tags.get("site", "")
        found = _IN_A_LINK.search(f"{link} {tags.get('broadcasturl', '')}")
        board = cells.game_id(link) or "\t".join(tags.get(name, "") for name in ("round", "white", "black"))
        playing = tags.get("result", "*") == "*" and record.moves.rstrip().endswith("*")
        yield (
            found[1] if found else "",
            board,
            GameText(0, tags, "*" if playing else record.moves.strip(), record.damage),
        )


def share_a_player(one: GameText, other: GameText) -> bool:
    ours, theirs = ({each.tags.get("white"), each.tags.get("black")} for each in (one, other))
    return not (is_empty_board(one) or ours.isdisjoint(theirs))


def reading_of(tour: Programme, boards: Mapping[str, Boards], running: bool) -> Reading:
    """`boards` are by round, and under "" for games whose round is not known."""
    out = Collector("Lichess", None, tour.name)
    found = [_filed(record, each) for each in tour.rounds for record in boards.get(each.id, {}).values()]
    found += [record for id in boards.keys() - {each.id for each in tour.rounds} for record in boards[id].values()]
    add_records([each._replace(tags=each.tags | {"broadcastname": tour.name}) for each in found], out)
    out.title, out.plan = tour.name, tour.plan._replace(state="running" if running else "")
    return out.finish("lichess")


def _filed(record: GameText, its: BroadcastRound) -> GameText:
    """The game under its round's number. Its own tag counts where one of the broadcast's rounds may hold several."""
    number, _, board = record.tags.get("round", "").partition(".")
    if its.number is None:
        return record._replace(tags=record.tags | {"round": "-", "event": "", "crosstablephase": its.phase})
    if its.named or not number.isdigit():
        return record._replace(tags=record.tags | {"round": f"{its.number}.{board}".rstrip(".")})
    return record
