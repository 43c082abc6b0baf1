"""The routes beside the app. They only read, and many viewers share each picture."""

import json
import time

from cachetools.func import lru_cache
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from engine.errors import InputError
from engine.exports.data import report_data
from engine.store.errors import StoreError

from ..shell import library
from ..shell.replies import HEADERS, answer, tagged
from ..ui.markup import ASSETS, classes, tag
from .options import SCENES, Options, read_options
from .scenes import Scene

_HEAD = Markup(
    '<meta charset="utf-8"><title>Crosstable overlay</title><link rel="icon" href="/crosstable/logo.svg">'
    '<link rel="stylesheet" href="/crosstable/fonts.css"><link rel="stylesheet" href="/crosstable/overlay.css">'
    '<script defer src="/crosstable/overlay.js"></script>'
)


@lru_cache(16)
def _data(id: str, number: int, stage: str | None) -> tuple[bytes, str]:
    return tagged(json.dumps(report_data(library.report(id, number), stage)))


@lru_cache(48)
def _drawn(id: str, number: int, name: str, scene: str, options: Options) -> tuple[bytes, str]:
    report = library.report(id, number)
    stage = options.stage if options.stage in report.stages else library.opening_stage(id, report)
    return tagged(Scene(name, report, report.stages[stage], options).draw(scene))


def _refusal(error: InputError) -> Response:
    return JSONResponse({"error": str(error)}, 503 if isinstance(error, StoreError) else 404, HEADERS)


def api(request: Request) -> Response:
    id, stage = request.path_params["id"], request.query_params.get("stage") or None
    try:
        body = _data(id, library.revision(id), stage)
    except InputError as error:
        return _refusal(error)
    return answer(request, *body, "application/json")


def _picture(id: str, scene: str, options: Options) -> tuple[bytes, str]:
    if scene not in SCENES:
        raise InputError(f"There is no such scene. The scenes are {', '.join(SCENES)}.")
    number = library.revision(id, time.time() - options.delay if options.delay else None)
    return _drawn(
        id, number, library.name(id), scene, options._replace(size=0, accent="", panel="", delay=0, seconds=0)
    )


def picture(request: Request) -> Response:
    try:
        body = _picture(
            request.path_params["id"], request.path_params["scene"], read_options(request.query_params.multi_items())
        )
    except InputError as error:
        return _refusal(error)
    return answer(request, *body, "text/html")


def page(request: Request) -> Response:
    """An event that cannot be shown gives an empty page with a 404, which keeps asking: no error goes on air."""
    options, status = read_options(request.query_params.multi_items()), 200
    try:
        body, etag = _picture(request.path_params["id"], request.path_params["scene"], options)
    except InputError:
        body, etag, status = b"", "", 404
    red, green, blue = bytes.fromhex(options.panel)
    light = 0.299 * red + 0.587 * green + 0.114 * blue > 150
    colours = f"--accent:#{options.accent};--panel:#{options.panel};--size:{options.size / 100}"
    main = tag("main", Markup(body.decode()), data_etag=etag, data_seconds=options.seconds)
    html = tag(classes("html", light=light), tag("head", _HEAD), tag("body", main), lang="en", style=colours)
    return HTMLResponse(f"<!doctype html>{html}", status, HEADERS)


ROUTES = [
    Route("/api/events/{id}", api),
    Route("/overlay/{id}/{scene}", page),
    Route("/overlay/{id}/{scene}/picture", picture),
    Mount("/crosstable", StaticFiles(directory=ASSETS)),
]
