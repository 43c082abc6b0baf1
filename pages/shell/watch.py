"""Keeping an open page up with changes that are made elsewhere.

The browser asks a route, and the page runs only when there is news. A fragment on a timer would be shorter, but when
its run follows a click's, the browser keeps showing whatever the click has taken off the page.
"""

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from engine.errors import InputError
from engine.store.events import Saved

from ..ui.markup import ASSETS
from . import library
from .replies import HEADERS, tagged
from .view import View, catch_up

_SCRIPT = (ASSETS / "watch.js").read_text("utf-8")


def _state(saved: Saved | None) -> str:
    shown = saved and (saved.revision, saved.name, saved.follow_error, [each.last.ended for each in saved.sources])
    return tagged(repr(shown))[1]


def _state_now(id: str) -> str:
    try:
        return _state(library.saved(id))
    except InputError:
        return _state(None)


def _route(request: Request) -> PlainTextResponse:
    return PlainTextResponse(_state_now(request.path_params["id"]), headers=HEADERS)


def watch(view: View) -> None:
    """Call this last, so that a click is dealt with before the page moves on to what someone else has saved."""
    if (state := _state(view.saved)) != _state_now(view.id):
        catch_up()
    data = {"url": f"/watch/{view.id}", "state": state}
    st.components.v2.component("watch", js=_SCRIPT)(data=data, key="watcher", on_changed_change=lambda: None)


WATCH = [Route("/watch/{id}", _route)]
