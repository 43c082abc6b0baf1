"""Answers for pages that poll: the body with an ETag, or 304 if the asker has it already."""

import hashlib

from starlette.requests import Request
from starlette.responses import Response

HEADERS = {"Cache-Control": "no-cache", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


def tagged(text: str) -> tuple[bytes, str]:
    body = text.encode()
    return body, f'"{hashlib.sha256(body).hexdigest()[:24]}"'


def answer(request: Request, body: bytes, etag: str, media: str) -> Response:
    known = [each.strip().removeprefix("W/") for each in request.headers.get("if-none-match", "").split(",")]
    headers = HEADERS | {"ETag": etag}
    return Response(None, 304, headers) if etag in known or "*" in known else Response(body, 200, headers, media)
