"""The routes beside the app. They only read, and many viewers share each picture."""

import asyncio
from collections.abc import Awaitable, Callable

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from engine.errors import InputError
from engine.store.database import without_waiting
from engine.store.errors import StoreError

from ..shell import access, library
from ..shell.replies import HEADERS, answer, has_already, tagged
from ..ui.markup import ASSETS, tag
from .frames import Air, Frame, Link, Order, Source, order_for
from .making import Job, awaitable, etag_of, picture_of
from .options import read_options
from .pictures import Moment, card_job, data_job, moment_of
from .push import push
from .unchanged import expect_again

_HEAD = Markup(
    '<meta charset="utf-8"><title>Crosstable overlay</title><link rel="icon" href="/crosstable/logo.svg">'
    '<link rel="stylesheet" href="/crosstable/fonts.css"><link rel="stylesheet" href="/crosstable/overlay.css?{0}">'
    '<script type="module" src="/crosstable/overlay.js?{0}"></script>'
).format(tagged(b"".join(path.read_bytes() for path in sorted(ASSETS.glob("*.*"))))[1].strip('"'))
#: Seconds that a poll waits for a quick picture or a slow one, before the last will do.
_PATIENCE = {False: 1.0, True: 0.1}
_FOR_STAKES = 5.0

Endpoint = Callable[[Request], Awaitable[Response]]


def _refusing(endpoint: Endpoint) -> Endpoint:
    async def guarded(request: Request) -> Response:
        try:
            return await endpoint(request)
        except InputError as error:
            return JSONResponse({"error": str(error)}, 503 if isinstance(error, StoreError) else 404, HEADERS)

    return guarded


def _moment(request: Request, delay: int | None = 0) -> Moment:
    head = library.head(id := request.path_params["id"])
    return moment_of(id, head, delay, access.hold_for(request, id, head))


async def _current(request: Request, job: Job, media: str) -> Response:
    if (etag := etag_of(job)) and has_already(request, etag):
        return answer(request, b"", etag, media)
    return answer(request, *(await picture_of(job))[:2], media)


async def api(request: Request) -> Response:
    job = data_job(await run_in_threadpool(_moment, request), request.query_params.get("stage") or None)
    return await _current(request, job, "application/json")


async def card(request: Request) -> Response:
    query = request.query_params
    options = read_options(query.multi_items())

    def job() -> Job:
        scene, is_square = request.path_params["scene"], query.get("shape") == "square"
        return card_job(_moment(request, options.delay), scene, options, is_square, query.get("channel", ""))

    return await _current(request, await run_in_threadpool(job), "image/png")


def logo(request: Request) -> Response:
    try:
        body = library.store().channels.logo(request.path_params["channel"])
    except InputError:
        body = b""
    return answer(request, *tagged(body), "image/png") if body else Response(None, 404, HEADERS)


def _source(request: HTTPConnection) -> Source:
    path, query = request.path_params, request.query_params
    if "channel" in path:
        return Air(path["channel"], "preview" in query)
    return Link(path["id"], path["scene"], read_options(query.multi_items()))


async def _order(source: Source) -> Order:
    """Going to a thread costs more than the reading does, so that is left for when a writer is in the way."""
    try:
        with without_waiting():
            return order_for(source)
    except StoreError:
        return await run_in_threadpool(order_for, source)


async def _frame(source: Source, patient: bool = True) -> Frame:
    order = await _order(source)
    if order.stakes and patient:
        await asyncio.wait([awaitable(order.stakes)], timeout=_FOR_STAKES)
        return await _frame(source, patient=False)
    return order.filled(await picture_of(order.job, _PATIENCE[order.job.slow])) if order.job else order.frame


async def picture(request: Request) -> Response:
    etag = (frame := await _frame(source := _source(request))).etag
    expect_again(request, source)
    return answer(request, b"" if has_already(request, etag) else frame.markup().encode(), etag, "text/html")


async def page(request: Request) -> Response:
    """What cannot be shown gives an empty page with a 404, which keeps asking: no error goes on air."""
    try:
        frame, status = await _frame(_source(request), patient=False), 200
    except InputError:
        frame, status = Frame(), 404
    main = tag("main", frame.markup(), data_etag=frame.etag)
    return HTMLResponse(
        f"<!doctype html>{tag('html', tag('head', _HEAD), tag('body', main), lang='en')}", status, HEADERS
    )


async def live(socket: WebSocket) -> None:
    await push(socket, _source(socket))


def _for_a_browser_source(path: str) -> list[BaseRoute]:
    return [Route(path, page), Route(f"{path}/picture", _refusing(picture)), WebSocketRoute(f"{path}/live", live)]


ROUTES = [
    *_for_a_browser_source("/overlay/{id}/{scene}"),
    *_for_a_browser_source("/air/{channel}"),
    Route("/air/{channel}/logo", logo),
    Route("/api/events/{id}", _refusing(api)),
    Route("/card/{id}/{scene}.png", _refusing(card)),
    Mount("/crosstable", StaticFiles(directory=ASSETS)),
]
