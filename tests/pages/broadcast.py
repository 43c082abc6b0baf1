"""What a scene puts on air, and the routes that serve it."""

import html
import re
from concurrent.futures import Future

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import Mount
from starlette.testclient import TestClient

from engine.rules.loader import rules_data
from pages.overlay.desk import Desk, Shot
from pages.overlay.options import Options
from pages.overlay.routes import ROUTES
from pages.overlay.unchanged import UnchangedPolls
from pages.shell import library, loopback, start
from pages.shell.watch import WATCH
from pages.wall.routes import WALL
from tests.scoresheet import sheet
from tests.stages.reports import varied


def new_client():
    return TestClient(Starlette(routes=[*ROUTES, *WALL, *WATCH], middleware=[Middleware(UnchangedPolls)]))


def as_served(monkeypatch, public=False, loading=None):
    """Through all the middleware, with a stub of a page where Streamlit's would be. No source is followed."""
    if loading is None:
        (loading := Future()).set_result(None)
    monkeypatch.setattr(start, "_loading", lambda: loading)
    monkeypatch.setenv("CROSSTABLE_PUBLIC", str(int(public)))
    monkeypatch.setattr(loopback.st, "get_option", {"server.address": "127.0.0.1"}.get)
    app = Starlette(routes=[Mount("/", PlainTextResponse("Streamlit"))], middleware=start.MIDDLEWARE)
    return TestClient(app, "http://localhost", follow_redirects=False)


def saved(games, rounds=11, owner="", **rules):
    data = rules_data(varied("titled-tuesday", rounds=rounds)) | rules
    return library.store().create("Club night", data, sheet(games), "Made", owner).id


def on_air(whole, scene, **options):
    id = library.store().create("Club", rules_data(whole.rules), whole.results, "Made").id
    reply = new_client().get(f"/overlay/{id}/{scene}/picture?{Options(whole.default_stage, **options).query()}")
    assert reply.status_code == 200, reply.text
    return reply.text


def channel_showing(*shots, **desk):
    shots = tuple(Shot(event=event, scene=scene) for event, scene in shots)
    return library.store().channels.create("", Desk(on_air=shots, **desk).model_dump_json()).id


def in_words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup.replace("<wbr>", ""))).split())


def names(markup):
    return re.findall(r'data-key="([^"]+)"', getattr(markup, "text", markup))
