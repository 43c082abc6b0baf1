"""Answers for pages that poll: the body with an ETag, or 304 if the asker has it already."""

import hashlib

from starlette.requests import Request
from starlette.responses import Response

HEADERS = {"Cache-Control": "no-cache", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


def tagged(content: str | bytes) -> tuple[bytes, str]:
    body = content if isinstance(content, bytes) else content.encode()
    return body, f'"{hashlib.sha256(body).hexdigest()[:24]}"'


def has_already(request: Request, etag: str) -> bool:
    known = [each.strip().removeprefix("W/") for each in request.headers.get("if-none-match", "").split(",")]
    return etag in known or "*" in known


def answer(request: Request, body: bytes, etag: str, media: str) -> Response:
    headers = HEADERS | {"ETag": etag}
    return Response(None, 304, headers) if has_already(request, etag) else Response(body, 200, headers, media)
