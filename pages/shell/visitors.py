"""What every request passes first: the check of the name that it was sent to, and the cookies that say who asks."""

import secrets
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import URL, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.errors import InputError

from . import access, library
from .access import HOST, LOOPBACK, VISITOR, desk_cookie, key_cookie

_YEAR = 365 * 86_400


class Visitors:
    """A private server answers only to loopback names, so that a web page cannot reach it by pointing its own name at
    this machine, and so that Streamlit never meets the foreign origin that makes it look up the machine's address.

    A secret in a link goes into a cookie, and the browser is sent on without it, so that it is never on screen.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        origin = request.headers.get("origin")
        names = {request.url.hostname, *([URL(origin).hostname] if origin else [])}
        if not (names <= set(LOOPBACK) or access.public()):
            text = "This Crosstable answers only at localhost. To let others look, share the event on its Manage page."
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await PlainTextResponse(text, 403)(scope, receive, send)
        if scope["type"] != "http" or "text/html" not in request.headers.get("accept", ""):
            return await self.app(scope, receive, send)
        cookies, taken = await run_in_threadpool(_cookies, request)

        async def with_cookies(message: Message) -> None:
            for name, value in cookies.items() if message["type"] == "http.response.start" else ():
                secure = "; Secure" if request.url.scheme == "https" else ""
                cookie = f"{name}={value}; Path=/; Max-Age={_YEAR}; HttpOnly; SameSite=Lax{secure}"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        rest = request.url.remove_query_params(taken).query
        onward = f"/{request.url.path.lstrip('/')}{'?' * bool(rest)}{rest}"
        return await (RedirectResponse(onward, 303) if taken else self.app)(scope, receive, with_cookies)


def _cookies(request: HTTPConnection) -> tuple[dict[str, str], list[str]]:
    """Those to set, and the parts of the address that they replace. A private server's one user is the host."""
    cookies, taken, query = {}, [], request.query_params
    if access.public() and VISITOR not in request.cookies:
        cookies[VISITOR] = secrets.token_urlsafe(32)
    with suppress(InputError):  # Home reports a database that cannot be used
        store = library.store()
        if store.is_host(query.get("host", "")) or not (
            access.public() or store.is_host(request.cookies.get(HOST, ""))
        ):
            cookies[HOST] = store.host_key()
        if "host" in query:
            taken.append("host")
        if store.may_edit(event := query.get("event", ""), key := query.get("key", "")):
            cookies[key_cookie(event)] = key
            taken.append("key")
        if "desk" in query:
            for channel in store.channels.among([query.get("channel", "")]).values():
                cookies |= {desk_cookie(channel.id): channel.key} if channel.opens_with(query["desk"]) else {}
            taken.append("desk")
    return cookies, taken


MIDDLEWARE = [Middleware(Visitors)]
