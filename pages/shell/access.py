"""Who is asking: the person at this machine, or one visitor among many."""

import hashlib
import os
import secrets

import streamlit as st
from starlette.datastructures import URL, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_COOKIE = "crosstable_visitor"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_YEAR = 365 * 86_400


def public() -> bool:
    """Whether anyone but the person at this machine may be asking."""
    return os.environ.get("CROSSTABLE_PUBLIC", "") not in ("", "0") or st.get_option("server.address") not in _LOOPBACK


def owner() -> str:
    """The name under which this visitor's events are stored; empty for the person at this machine."""
    if not public():
        return ""
    cookie = st.context.cookies.get(_COOKIE)
    secret = cookie if isinstance(cookie, str) and len(cookie) >= 32 else None
    secret = secret or st.session_state.setdefault("visitor", secrets.token_urlsafe(32))
    return hashlib.sha256(secret.encode()).hexdigest()


class Visitors:
    """Gives each visitor to a public server a cookie. A private one answers only to loopback names, so that a web
    page cannot reach it by pointing its own name at this machine, and so that Streamlit never meets the foreign
    origin that makes it look up the machine's public address."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        origin = request.headers.get("origin")
        names = {request.url.hostname, *([URL(origin).hostname] if origin else [])}
        if not public() and not names <= set(_LOOPBACK):
            text = "This Crosstable answers only at localhost. Start it with --public to share it."
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await PlainTextResponse(text, 403)(scope, receive, send)

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                secure = "; Secure" if request.url.scheme == "https" else ""
                cookie = (
                    f"{_COOKIE}={secrets.token_urlsafe(32)}; Path=/; Max-Age={_YEAR}; HttpOnly; SameSite=Lax{secure}"
                )
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        new = public() and _COOKIE not in request.cookies and "text/html" in request.headers.get("accept", "")
        return await self.app(scope, receive, with_cookie if new else send)


MIDDLEWARE = [Middleware(Visitors)]
