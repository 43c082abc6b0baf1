"""Asking Lichess as it wants to be asked: one request at a time, and none for a minute after a 429."""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any

from ...formats import limits
from ...formats.values.json_values import field
from .. import http
from ..http import Client, Heard, Limits, Reply, Trouble

SITE = "https://lichess.org"
#: Games come at about 20 a second, so a download may take long while it makes progress.
LIMITS = Limits(limits.MAX_BYTES, silence=60, download=3600)
STREAM_LIMITS = Limits(5_000_000, silence=600, download=0)  # the size is that of one game
_AGENT = "Crosstable/1.0"
_ADVICE = {404: "Check the link, and that the event is public.", 429: "It asks for a minute's pause."}

_turn = threading.Lock()
_closed_until: dict[str, float] = {}  # by base address


def id_of(item: dict[str, Any]) -> str:
    """Nothing, unless it has the form of an id and so is safe to put in an address."""
    id = field(item, "id")
    return id if re.fullmatch(r"\w{8}", id, re.ASCII) else ""


class Busy(Exception):
    """Another request is under way, and this one was not to wait for it."""


class Api:
    def __init__(self, bounds: Limits = LIMITS) -> None:
        self.base = http.base_address("CROSSTABLE_LICHESS_API", SITE)
        self.client = Client(bounds, _AGENT)
        self.waits = True  # for its turn

    def json(self, path: str) -> dict[str, Any]:
        return self._get(path, http.json_object)

    def body(self, path: str, heard: Heard | None = None) -> bytes:
        return self._get(path, bytes, heard)

    def stream(self, path: str) -> Iterator[bytes]:
        """It waits for its turn, but does not keep it, since it may be silent from the start."""
        with self._turn():
            pieces = self.client.stream(self.base + path)
        with self._explained():
            yield from pieces

    def _get(self, path: str, read: Callable[[bytes], Reply], heard: Heard | None = None) -> Reply:
        with self._turn():
            return self.client.get(self.base + path, read, heard=heard)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not _turn.acquire(self.waits):
            raise Busy
        try:
            if (left := _closed_until.get(self.base, 0) - time.monotonic()) > 0:
                raise Trouble(f"Lichess has asked for a pause, which ends within {ceil(left / 60)} min.")
            with self._explained():
                yield
        finally:
            _turn.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Trouble as trouble:
            if trouble.wait:
                _closed_until[self.base] = time.monotonic() + trouble.wait
            raise trouble.of("Lichess", _ADVICE.get(trouble.status, "")) from None
