"""The bytes of a followed file or link, within bounds of size and time."""

from __future__ import annotations

import stat
import time
from http.client import HTTPException, HTTPResponse, IncompleteRead
from pathlib import Path
from typing import NamedTuple
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from ..errors import InputError
from ..store.caps import MEGABYTE
from ..store.followed import is_link

_CHUNK = 65_536


class Limits(NamedTuple):
    size: int = 50 * MEGABYTE
    silence: float = 10  # seconds that a link may take to connect, or between two pieces
    download: float = 30  # seconds for the whole body
    settle: float = 0.2  # seconds for which a file that stops in mid-line must stay as it is


def source_name(source: str) -> str:
    """A short name for messages: a file's name or a link's host, since the rest of a link can be a secret."""
    return (urlsplit(source).hostname or "") if is_link(source) else Path(source).name


def ends_a_line(data: bytes) -> bool:
    return data.endswith((b"\n", b"\r", b"\n\0"))


def fetch(source: str, limits: Limits) -> bytes:
    try:
        return _download(source, limits) if is_link(source) else _read_file(Path(source), limits)
    except InputError as error:
        raise InputError(f"{source_name(source)} {error}.") from None


def _read_file(path: Path, limits: Limits) -> bytes:
    try:
        before = path.stat()
        if not stat.S_ISREG(before.st_mode):
            raise InputError("is not a file")
        with path.open("rb") as file:
            data = file.read(limits.size + 1)
        _check_size(len(data), limits)
        if not ends_a_line(data) and abs(time.time() - before.st_mtime) < limits.settle:
            time.sleep(limits.settle)  # half a name or half a number would read as a whole one
        after = path.stat()
    except FileNotFoundError:
        raise InputError(f"was not found in {path.parent}") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if (before.st_mtime_ns, before.st_size) != (after.st_mtime_ns, after.st_size):
        raise InputError("is still being written")
    return data


def _download(link: str, limits: Limits) -> bytes:
    deadline = time.monotonic() + limits.download
    try:
        with _opener().open(_escaped(link), timeout=limits.silence) as response:
            return _body(response, limits, deadline)
    except InputError:
        raise
    except HTTPError as error:
        error.close()
        if error.code < 400:
            raise InputError("redirects in a circle, or to something that is not a web link") from None
        raise InputError(f"answered with error {error.code}") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            raise InputError(f"did not answer within {limits.silence:g} seconds") from None
        if isinstance(cause, IncompleteRead):
            raise InputError("broke off before the end") from None
        detail = getattr(cause, "strerror", None)
        raise InputError(f"cannot be reached: {detail}" if detail else "cannot be reached") from None


def _body(response: HTTPResponse, limits: Limits, deadline: float) -> bytes:
    _check_size(response.length or 0, limits)
    data = bytearray()
    while piece := response.read1(_CHUNK):
        data += piece
        _check_size(len(data), limits)
        if time.monotonic() > deadline:
            raise InputError(f"was still sending after {limits.download:g} seconds. Link to a file, not to a stream")
    if response.length:
        raise IncompleteRead(b"")
    return bytes(data)


def _check_size(size: int, limits: Limits) -> None:
    if size > limits.size:
        raise InputError(f"is larger than {limits.size / MEGABYTE:g} MB, the most that can be followed")


def _escaped(link: str) -> str:
    parts = urlsplit(link)
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return parts._replace(path=path, query=query).geturl()


def _opener() -> request.OpenerDirector:
    """Speaks only HTTP and HTTPS, wherever a redirect points."""
    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", "Crosstable"), ("Cache-Control", "no-cache")]
    for handler in (
        request.ProxyHandler,
        request.UnknownHandler,
        request.HTTPHandler,
        request.HTTPSHandler,
        request.HTTPRedirectHandler,
        request.HTTPDefaultErrorHandler,
        request.HTTPErrorProcessor,
    ):
        opener.add_handler(handler())
    return opener
