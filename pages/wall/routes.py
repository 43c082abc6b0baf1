"""The wall's addresses: under /wall/{id}/ beside the app, and at the root of a shared event's own listener."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from engine.errors import NO_MEMORY, InputError
from engine.memory import kept
from engine.store.errors import StoreError

from ..shell import access, library
from ..shell.replies import HEADERS, answer, tagged
from . import room
from .sheets import PARTS, Asked, Wall


@kept(16, lambda page: len(page[0]))
def _drawn(id: str, number: int, name: str, asked: Asked, link: str) -> tuple[bytes, str]:
    report = library.report(id, number)
    stage = asked.stage if asked.stage in report.stages else library.opening_stage(id, report)
    if asked.part != "pairings" and asked.round in map(str, report.stages[stage].earlier_rounds):
        report = report.after(stage, int(asked.round))
    return tagged(Wall(name, report, report.stages[stage], asked, link).page())


def _page(request: Request, id: str) -> Response:
    query = request.query_params
    asked = Asked(
        request.path_params.get("part", "pairings"), *(query.get(name, "")[:60] for name in Asked._fields[1:])
    )
    if asked.part not in PARTS:
        return PlainTextResponse(f"There is no such page. The pages are {', '.join(PARTS)}.", 404, HEADERS)
    try:
        head = library.head(id)
        body = _drawn(
            id,
            library.behind(id, head, access.hold_for(request, id, head)),
            head.name,
            asked,
            "".join(room.links(id)[:1]),
        )
    except InputError as error:  # its words may name a folder of the host's
        return PlainTextResponse("This event cannot be shown.", 503 if isinstance(error, StoreError) else 404, HEADERS)
    except MemoryError:
        return PlainTextResponse(NO_MEMORY, 503, HEADERS)
    return answer(request, *body, "text/html")


def _routes(start: str, id_of: Callable[[Request], str]) -> list[Route]:
    return [Route(start + end, lambda request: _page(request, id_of(request))) for end in ("/", "/{part}")]


def app_of(id: str) -> Starlette:
    """All that a shared event's listener serves. No request can name another event."""
    return Starlette(routes=_routes("", lambda request: id))


WALL = _routes("/wall/{id}", lambda request: request.path_params["id"])
