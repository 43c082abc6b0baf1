"""Asking Chess.com's published-data API, one request at a time."""

from __future__ import annotations

import json
import os
import re
import urllib.request
from http.client import HTTPException, IncompleteRead
from time import monotonic, sleep
from typing import IO, Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from ..errors import InputError
from ..formats import limits

API = "https://api.chess.com/pub"
TIMEOUT = 20.0  # seconds of silence
DEADLINE = 120.0  # seconds for a whole reply
WAITS = (1.0, 3.0, 8.0)  # before each further try
LONGEST_WAIT = 30.0

_INSTEAD = "You can also download the PGN from the tournament's page, and give that."
_REFUSALS = {
    403: "refused the request (403). It wants to know who is asking: set CROSSTABLE_CONTACT to your e-mail address.",
    404: "has nothing at {path} (404). Check the link; a tournament that has just ended can take hours to appear.",
    410: "says that {path} is gone for good (410).",
}


class _TryAgain(Exception):
    def __init__(self, cause: str, wait: float = 0) -> None:
        self.cause = cause
        self.wait = wait


class _SameSite(urllib.request.HTTPRedirectHandler):
    def redirect_request(
        self, req: urllib.request.Request, fp: IO[bytes], code: int, msg: str, headers: Any, newurl: str
    ) -> urllib.request.Request | None:
        if urlsplit(newurl)[:2] != urlsplit(req.full_url)[:2]:
            fp.close()
            raise InputError(f"Chess.com sent the request on to another site, which is not followed. {_INSTEAD}")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class Client:
    def __init__(self) -> None:
        self._base = (os.environ.get("CROSSTABLE_CHESSCOM_API") or API).strip().rstrip("/").removesuffix("/tournament")
        if not re.fullmatch(r"https?://[!-~]+", self._base):
            raise InputError("CROSSTABLE_CHESSCOM_API must be an http:// or https:// address.")
        contact = " ".join(re.sub(r"[^ -~]", " ", os.environ.get("CROSSTABLE_CONTACT", "")).split())
        agent = f"Crosstable/1.0 (tournament import{f'; contact: {contact}' if contact else ''})"
        local = re.match(r"https?://(?:127\.0\.0\.1|localhost|\[::1\])(?:[:/]|$)", self._base)
        self._opener = urllib.request.build_opener(_SameSite, urllib.request.ProxyHandler({} if local else None))
        self._opener.addheaders = [("User-Agent", agent), ("Accept", "application/json")]
        self._received = 0

    def get(self, path: str) -> dict[str, Any]:
        """The reply for "/tournament/{path}". Trouble that may pass is tried again a few times."""
        waits = list(WAITS)
        while True:
            try:
                return self._once(path)
            except _TryAgain as trouble:
                if not waits:
                    raise InputError(f"Chess.com {trouble.cause}. Try again later. {_INSTEAD}") from None
                sleep(min(max(waits.pop(0), trouble.wait), LONGEST_WAIT))

    def _once(self, path: str) -> dict[str, Any]:
        incomplete = _TryAgain(f"sent an incomplete reply for {path}")
        try:
            reply = json.loads(self._download(path))
        except InputError:
            raise
        except HTTPError as error:
            error.close()
            raise _refusal(error, path) from None
        except (TimeoutError, URLError) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                raise InputError(f"Chess.com did not answer in time. Try again later. {_INSTEAD}") from None
            cause = getattr(reason, "strerror", None) or reason
            raise InputError(f"Chess.com cannot be reached ({cause}). Check the network. {_INSTEAD}") from None
        except (OSError, HTTPException, ValueError, RecursionError):
            raise incomplete from None
        if not isinstance(reply, dict):
            raise incomplete
        return reply

    def _download(self, path: str) -> bytes:
        deadline, body = monotonic() + DEADLINE, bytearray()
        with self._opener.open(f"{self._base}/tournament/{path}", timeout=TIMEOUT) as response:
            while part := response.read1(1 << 20):
                body += part
                limits.check_size(f"Chess.com, {path}", self._received + len(body))
                if monotonic() > deadline:
                    raise TimeoutError
            if response.length:
                raise IncompleteRead(b"")
        self._received += len(body)
        return bytes(body)


def _refusal(error: HTTPError, path: str) -> Exception:
    if error.code == 429 or error.code >= 500:
        asked = error.headers.get("Retry-After", "")
        cause = "is turning requests away for now" if error.code == 429 else f"has a fault of its own at {path}"
        return _TryAgain(f"{cause} ({error.code})", int(asked) if re.fullmatch("[0-9]{1,6}", asked) else 0)
    words = _REFUSALS.get(error.code, f"answered with the error {error.code}.")
    return InputError(f"Chess.com {words.format(path=path)} {_INSTEAD}")
