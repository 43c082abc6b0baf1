"""Importing a Chess.com tournament from its link, through the published-data API."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from ..errors import InputError
from ..formats import limits
from ..formats.chesscom_game import api_game
from ..formats.collector import Collector
from ..formats.reading import Progress, Reading
from ..formats.values import cells
from ..formats.values.cells import BadCell
from ..formats.values.json_values import cell_of, field
from ..formats.values.times import date_of
from ..results import Entry, Game
from ..words import listing
from . import http
from .http import Limits, Trouble
from .listed_points import Listed, add_byes

_LINK = re.compile(
    r"(?:https?://)?(?:www\.|api\.)?chess\.com(?:/[a-z]{2}(?:-[a-z]{2})?)?(?:/pub|/play)?"
    r"/tournament(?:/live)?(?:/arena)?/(?!(?:live|arena)(?:[/?#]|$))([a-z0-9_-]{1,200})(?:[/?#]\S*)?"
    r"|([a-z0-9_-]{1,200}-[0-9]{1,12})",
    re.IGNORECASE,
)


API = "https://api.chess.com/pub"
LIMITS = Limits(limits.MAX_BYTES, silence=20, download=120)
_ADVICE = {
    403: "It wants to know who is asking: set CROSSTABLE_CONTACT to your e-mail address.",
    404: "Check the link; a tournament that has just ended can take hours to appear.",
    410: "That page is gone for good.",
    429: "It is turning requests away for now. Try again later.",
}


class _Api:
    """One request at a time, since Chess.com may turn away requests that overlap."""

    def __init__(self) -> None:
        self._base = (os.environ.get("CROSSTABLE_CHESSCOM_API") or API).strip().rstrip("/").removesuffix("/tournament")
        if not re.fullmatch(r"https?://[!-~]+", self._base):
            raise InputError("CROSSTABLE_CHESSCOM_API must be an http:// or https:// address.")
        contact = " ".join(re.sub(r"[^ -~]", " ", os.environ.get("CROSSTABLE_CONTACT", "")).split())
        self._agent = f"Crosstable/1.0 (tournament import{f'; contact: {contact}' if contact else ''})"
        self._received = 0

    def get(self, path: str) -> dict[str, Any]:
        try:
            return http.get(f"{self._base}/tournament/{path}", LIMITS, self._read, self._agent, service=True)
        except Trouble as trouble:
            advice = _ADVICE.get(trouble.reply.status if trouble.reply else 0, "Try again later.")
            instead = "You can also download the PGN from the tournament's page, and give that."
            raise InputError(f"Chess.com, asked for {path}, {trouble}. {advice} {instead}") from None

    def _read(self, body: bytes) -> dict[str, Any]:
        self._received += len(body)
        http.check_size(self._received, LIMITS)
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(body), dict):
                return reply
        raise Trouble("sent an incomplete reply", passing=True)


def tournament_id(link: str) -> str:
    """The id in a tournament's link. The id alone is taken too."""
    found = _LINK.fullmatch(link.strip().strip("<>\"'"))
    if not found:
        raise InputError(
            f"{cells.show(link)} is not a link to a Chess.com tournament. "
            "One looks like https://www.chess.com/tournament/live/spring-blitz-1234567."
        )
    return (found[1] or found[2]).lower()


def import_tournament(link: str, *, progress: Progress | None = None) -> Reading:
    """Every game of the tournament, or an InputError. A problem's `line` is 0, and its cause names the round."""

    name = tournament_id(link)
    client = _Api()
    tournament = client.get(name)
    out = Collector(name, progress, cells.text(field(tournament, "name")) or name)
    rounds = _numbers(tournament, "rounds", name)
    if not rounds:
        raise InputError(f"{name}: Chess.com lists no rounds. The tournament may not have begun.")
    settings = tournament.get("settings")
    settings = settings if isinstance(settings, dict) else {}
    arena = settings.get("type") == "arena"
    games: list[Game] = []
    listed: Listed = [{} for _ in range(rounds[-1])]
    for done, turn in enumerate(rounds):
        out.advance(done / len(rounds))
        reply = client.get(f"{name}/{turn}")
        groups = [reply] if "games" in reply else []
        groups = groups or [client.get(f"{name}/{turn}/{group}") for group in _numbers(reply, "groups", name)]
        played = [game for group in groups for game in _games(group, turn, out)]
        if not played and turn < rounds[-1]:
            raise InputError(f"{name}: Chess.com's reply is incomplete. It has no games for round {turn}.")
        if not played:
            out.notice("warning", f"Chess.com lists no games for round {turn}.")
        games += [game._replace(round=None if arena else turn, event=out.event) for game in played]
        limits.check_count(name, len(games), limits.MAX_GAMES, "games")
        listed[turn - 1] = {player: halves for group in groups for player, halves in _points(group).items()}
        for group in groups:
            if removed := [cell_of(player) for player in _list(group, "fair_play_removals")]:
                out.notice("warning", f"removed for fair play, and still counted here: {listing(removed)}.")
    if not games:
        raise InputError(f"{name}: Chess.com lists no games. Try again later, or download the PGN and give that.")
    for game in games:
        out.add_game(0, game)
    if not arena:
        add_byes(dict.fromkeys(games), listed, out)
    _describe(tournament, settings.get("total_rounds") if not arena else None, len(rounds), out)
    out.advance(1.0)
    return out.finish("chesscom")


def _describe(tournament: dict[str, Any], planned: object, rounds: int, out: Collector) -> None:
    if tournament.get("status") != "finished":
        out.notice("warning", "the tournament has not finished, and what Chess.com publishes can be 12 hours old.")
    elif isinstance(planned, int) and planned > rounds:
        out.notice("warning", f"Chess.com lists only {rounds} of the {planned} rounds.")
    for player in _list(tournament, "players"):
        if isinstance(player, dict) and player.get("status") == "withdrew" and field(player, "username"):
            out.add(0, Entry(cells.text(field(player, "username")), status="withdrawn", event=out.event))
    if isinstance(start := tournament.get("start_time"), int) and 0 < start < 2**32:
        out.date = date_of(start)


def _list(reply: dict[str, Any], name: str) -> list[Any]:
    found = reply.get(name)
    return found if isinstance(found, list) else []


def _numbers(reply: dict[str, Any], part: str, name: str) -> list[int]:
    """The numbers that end a reply's links. Only they are used, so that no request goes anywhere but to the API."""
    found = [re.search(r"/([1-9][0-9]{0,2})/?$", cell_of(link)) for link in _list(reply, part)]
    if not isinstance(reply.get(part), list) or not all(found):
        raise InputError(f"{name}: Chess.com's reply is incomplete. It does not list the {part}.")
    return sorted({int(number[1]) for number in found if number})


def _games(group: dict[str, Any], turn: int, out: Collector) -> list[Game]:
    if not isinstance(group.get("games"), list):
        raise InputError(f"{out.name}: Chess.com's reply is incomplete. It has no games for round {turn}.")
    games = []
    for number, item in enumerate(group["games"], 1):
        try:
            games.append(api_game(item, out.event))
        except BadCell as error:
            out.problem(0, f"round {turn}, game {number}: {error}")
    return games


def _points(group: dict[str, Any]) -> dict[str, int]:
    """Half points by player."""
    return {
        cells.text(field(player, "username")): round(points * 2)
        for player in _list(group, "players")
        if isinstance(player, dict)
        and field(player, "username")
        and isinstance(points := player.get("points"), int | float)
        and 0 <= points < 10**6
    }
