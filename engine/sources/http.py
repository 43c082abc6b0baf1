"""The one HTTP client: a GET within bounds of size and time, whose every failure is put into words."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin, urlsplit

from urllib3 import BaseHTTPResponse, Retry, exceptions

from ..errors import InputError

Reply = TypeVar("Reply")


class Limits(NamedTuple):
    size: int  # bytes
    silence: float  # seconds that a server may take to connect, or between two pieces
    download: float  # seconds for the whole body


class Trouble(InputError):
    """Why a source cannot be read, as words to follow its name. `passing` trouble is worth another try."""

    def __init__(self, cause: str, passing: bool = False, reply: BaseHTTPResponse | None = None) -> None:
        super().__init__(cause)
        self.passing, self.reply = passing, reply


class _Patience(Retry):
    def get_backoff_time(self) -> float:
        return (1, 3, 8)[len(self.history) - 1]


def check_size(size: int, limits: Limits) -> None:
    if size > limits.size:
        raise Trouble(f"is larger than {limits.size / 1e6:g} MB, the most that can be read")


def get(
    url: str, limits: Limits, read: Callable[[bytes], Reply], agent: str = "Crosstable", service: bool = False
) -> Reply:
    """What `read` makes of the body. It may raise Trouble too.

    A `service` is tried three more times, as slowly as it asks, and is not followed to another site.
    """
    retry = _Patience(total=3 if service else 0, retry_after_max=30)
    while True:
        try:
            return read(_download(url, limits, agent, same_site=service))
        except Trouble as trouble:
            if not (trouble.passing and retry.total):
                raise
            retry = retry.increment()
            with suppress(exceptions.InvalidHeader):
                retry.sleep(trouble.reply)


def _download(url: str, limits: Limits, agent: str, same_site: bool) -> bytes:
    import requests  # most servers never fetch anything

    def redirected(response: requests.Response, **options: object) -> None:
        if response.is_redirect:
            response.close()  # else its body would be read, however long
            if same_site and urlsplit(urljoin(url, response.headers["Location"]))[:2] != urlsplit(url)[:2]:
                raise Trouble("sent the request on to another site, which is not followed")

    deadline, body = time.monotonic() + limits.download, bytearray()
    try:
        with requests.Session() as session:
            session.trust_env = urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1")  # no proxy leads there
            session.headers.update({"User-Agent": agent, "Cache-Control": "no-cache"})
            with session.get(url, stream=True, timeout=limits.silence, hooks={"response": redirected}) as response:
                if (status := response.status_code) >= 300:
                    raise Trouble(f"answered with error {status}", status == 429 or status >= 500, response.raw)
                check_size(response.raw.length_remaining or 0, limits)
                while piece := response.raw.read1(1 << 16, decode_content=True):
                    body += piece
                    check_size(len(body), limits)
                    if time.monotonic() > deadline:
                        raise Trouble(f"was still sending after {limits.download:g} seconds, as only a stream would be")
    except Trouble:
        raise
    except (requests.Timeout, exceptions.TimeoutError):
        raise Trouble(f"did not answer within {limits.silence:g} seconds") from None
    except (requests.TooManyRedirects, requests.exceptions.InvalidSchema):
        raise Trouble("redirects in a circle, or to something that is not a web link") from None
    except (OSError, exceptions.HTTPError, ValueError) as error:
        if any(isinstance(each, exceptions.ProtocolError) for each in (error, *error.args)):
            raise Trouble("broke off before the end", passing=True) from None
        raise Trouble("cannot be reached. Check the address and the network") from None
    return bytes(body)
