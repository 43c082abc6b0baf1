"""Whether the server is for this machine alone, and the check that keeps it so."""

import os

import streamlit as st
from starlette.datastructures import URL
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def public() -> bool:
    """Whether anyone but the person at this machine may be asking."""
    asked = os.environ.get("CROSSTABLE_PUBLIC", "") not in ("", "0")
    return asked or st.get_option("server.address") not in _LOOPBACK


class LoopbackOnly:
    """A private server answers only to loopback names, so that a web page cannot reach it by pointing its own name at
    this machine, and so that Streamlit never meets the foreign origin that makes it look up the machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_local(HTTPConnection(scope)) or public():
            return await self.app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        text = "This Crosstable answers only at localhost. To let others look, share the event on its Manage page."
        return await PlainTextResponse(text, 403)(scope, receive, send)


def _is_local(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    return {request.url.hostname, *([URL(origin).hostname] if origin else [])} <= _LOOPBACK
