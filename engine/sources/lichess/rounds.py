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
from ...rules.stages import rounds_in_a_cycle
from ..http import Trouble
from .api import id_of

_NUMBERED = re.compile(r"\b(?:round|runde|ronda|ronde|rodada|turno|тур) ([1-9][0-9]?)\b(?! ?[-–&+] ?[0-9])", re.I)
_PLAYOFF = re.compile(r"(armageddon)|tie.?break|play.?off|\bTB ?[0-9]*\b", re.IGNORECASE)
_KNOCKOUT = re.compile(r"finals?\b(?! round)|\bmatch\b|\bgame [0-9]", re.IGNORECASE)
_NUMBERS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
)
_ROUNDS = re.compile(rf"\b([1-9][0-9]?|{'|'.join(_NUMBERS)})[- ](?:rounds?|runden|rondas|rondes)\b(?![- ]robin)")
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
    plan, counted = _stated(field(object_in(tour, "info"), "format").casefold()), []
    for item in (each for each in list_in(reply, "rounds") if isinstance(each, dict)):
        if not (id := id_of(item)):
            continue
        named, playoff = _NUMBERED.search(name := field(item, "name")), _PLAYOFF.search(name)
        extra = number >= (plan.rounds or 99) or (any(each.named for each in rounds) and _KNOCKOUT.search(name))
        phase = "armageddon" if playoff and playoff[1] else "overtime" if playoff or (extra and not named) else ""
        if not phase:
            number = int(named[1]) if named else number + 1
            counted.append(item)
        over, on = item.get("finishedAt") or item.get("finished"), item.get("ongoing")
        state: Literal["coming", "ongoing", "finished"] = "finished" if over else "ongoing" if on else "coming"
        rounds.append(BroadcastRound(id, None if phase else number, bool(named), phase, state))
    if plan.rounds or _were_listed_ahead(counted):
        plan = plan._replace(rounds=min(99, max([plan.rounds or 0, *(each.number or 0 for each in rounds)])))
    starts = [each for each in list_in(tour, "dates") if isinstance(each, int) and 0 < each < 4 * 10**12]
    day = str(date_of(starts[0] // 1000)) if starts else ""
    return Programme(cells.text(field(tour, "name")), rounds, plan._replace(first_day=day))


def _stated(format: str) -> Plan:
    """What words such as "9-round swiss" or "8-player double round-robin" say."""
    plan = Plan(cells.system(format))
    if plan.system == "round_robin" and (size := re.search(r"\b([2-9]|[1-4][0-9])[- ]players?\b", format)):
        players = int(size[1])
        plan = plan._replace(players=players, rounds=rounds_in_a_cycle(players) * (1 + ("double" in format)))
    if said := _ROUNDS.search(format):
        return plan._replace(rounds=int(said[1]) if said[1].isdigit() else _NUMBERS.index(said[1]) + 1)
    return plan


def _were_listed_ahead(rounds: Sequence[dict[str, Any]]) -> bool:
    """Some organisers add each round as it comes, and then the list does not say how many there will be."""
    if len(rounds) < 2:
        return False
    added, began = rounds[-1].get("createdAt"), rounds[-2].get("startsAt")
    return not (isinstance(added, int) and isinstance(began, int) and added > began)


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
    """`boards` are by the id of their round."""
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
