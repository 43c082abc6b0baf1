"""Sending each new frame to the browser sources that are open. One task looks for news for all of them."""

import asyncio
import json
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine.errors import InputError
from engine.store.errors import UnknownEvent

from .frames import Air, Frame, Order, Source, orders
from .making import Picture, awaitable, latest

#: Seconds between looks. The database is asked, since another process may write to it, and delays run out.
_PAUSE, _SHORTEST_PAUSE = 0.1, 0.02
_HEARTBEAT = 30  # seconds; `overlay.js` takes a longer silence for a dead connection


@dataclass
class _Feed:
    frame: Frame | None = None
    viewers: set[asyncio.Event] = field(default_factory=set)


_feeds: dict[Source, _Feed] = {}
_lookouts: set[asyncio.Task[None]] = set()


async def push(socket: WebSocket, source: Source) -> None:
    """Each viewer is sent the newest frame when it can take one, so a slow viewer holds up nobody."""
    await socket.accept()
    feed, news = _feeds.setdefault(source, _Feed()), asyncio.Event()
    feed.viewers.add(news)
    if not _lookouts:
        _lookouts.add(asyncio.create_task(_look_out()))
    sender = asyncio.create_task(_send(socket, feed, news))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sender.cancel()
        feed.viewers.remove(news)
        if not feed.viewers:
            del _feeds[source]


async def _send(socket: WebSocket, feed: _Feed, news: asyncio.Event) -> None:
    sent = None
    with suppress(WebSocketDisconnect, RuntimeError):  # the viewer has gone
        while True:
            news.clear()
            frame = feed.frame
            message = {"etag": frame.etag, "html": frame.markup()} if frame and frame is not sent else {}
            await socket.send_text(json.dumps(message))
            sent = frame
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), _HEARTBEAT)


async def _look_out() -> None:
    waited: dict[Future[Picture], asyncio.Future[Picture]] = {}
    try:
        while _feeds:
            frames, coming = await run_in_threadpool(_look, list(_feeds))
            for source, frame in frames.items():
                if (feed := _feeds.get(source)) and frame != feed.frame:
                    feed.frame = frame
                    for viewer in feed.viewers:
                        viewer.set()
            waited = {each: waited.get(each) or awaitable(each) for each in coming}
            await asyncio.sleep(_SHORTEST_PAUSE if waited else _PAUSE)
            if waited:
                await asyncio.wait(waited.values(), timeout=_PAUSE, return_when=asyncio.FIRST_COMPLETED)
    finally:
        _lookouts.clear()


def _look(sources: list[Source]) -> tuple[dict[Source, Frame], set[Future[Picture]]]:
    """The frames that are ready, and the pictures being made. A source that is left out keeps what it shows."""
    frames: dict[Source, Frame] = {}
    making = set()
    try:
        ordered = orders(sources)
    except InputError:
        return frames, set()
    for source, order in ordered.items():
        if not isinstance(order, Order):
            frames |= {source: Frame()} if isinstance(source, Air) and isinstance(order, UnknownEvent) else {}
        elif order.job is None:
            frames[source] = order.frame
        else:
            picture, coming = latest(order.job)
            if coming and not coming.done():
                making.add(coming)
            if picture:
                frames[source] = order.filled(picture)
    return frames, making
