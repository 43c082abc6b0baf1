"""Answering a poll that has the current frame already, before it passes Streamlit's middleware and routing."""

import time
from contextlib import suppress
from dataclasses import dataclass

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.errors import InputError
from engine.memory import bounded
from engine.store.database import Stamp, without_waiting

from ..shell import library
from ..shell.replies import answer, has_already
from .frames import Source, order_for
from .making import latest

_TRUSTED = 10  # seconds, after which a picture is asked for again, so that it does not count as old


@dataclass
class _Polled:
    source: Source
    size: int
    etag: str = ""
    stamp: Stamp | None = None  # the ETag holds while the store has this
    until: float = 0

    def current_etag(self) -> str | None:
        """None while a picture is being made. Raises InputError."""
        stamp = library.store().stamp()  # first, so that a write during the reading below is noticed next time
        if stamp == self.stamp and time.monotonic() < self.until:
            return self.etag
        order = order_for(self.source)
        picture, coming = latest(order.job) if order.job else (order.frame.picture, None)
        if picture is None or coming or order.stakes:
            return None
        self.etag = order.filled(picture).etag
        self.stamp, self.until = None if order.is_restless else stamp, time.monotonic() + _TRUSTED
        return self.etag


def _size_of(polled: _Polled) -> int:
    return polled.size


_polled = bounded(4, _size_of)  # by address. Only the server's loop uses it


def _address(scope: Scope) -> tuple[str, bytes]:
    return scope["path"], scope["query_string"]


def expect_again(request: Request, source: Source) -> None:
    """Note what an address stands for, once its route has answered it."""
    if (address := _address(request.scope)) not in _polled:
        _polled[address] = _Polled(source, 1000 + 5 * sum(map(len, address)))


class UnchangedPolls:
    """It only ever says 304. Anything else, a refusal or a writer in the way included, is left to the route."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        etag = None
        if scope.get("method") == "GET" and (polled := _polled.get(_address(scope))):
            with suppress(InputError), without_waiting():
                etag = polled.current_etag()
        if etag and has_already(request := Request(scope), etag):
            return await answer(request, b"", etag, "text/html")(scope, receive, send)
        return await self.app(scope, receive, send)
