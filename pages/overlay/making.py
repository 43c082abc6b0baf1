"""Making pictures away from the server's loop: each once, the newest state only, and none in another event's way."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from engine import garbage
from engine.errors import NO_MEMORY, InputError
from engine.memory import bounded
from engine.store.errors import StoreError

_AT_ONCE = {False: threading.Semaphore(4), True: threading.Semaphore(3)}  # quick jobs and slow ones, to bound memory
_STILL_SHOWN = 30  # seconds for which a picture that is out of date may stand in
_log = logging.getLogger(__name__)


class Picture(NamedTuple):
    body: bytes
    etag: str
    more: Any = None


class Job(NamedTuple):
    event: str
    key: Hashable  # what is asked for. It includes the delay, so the last picture under it is never too new to show
    state: Hashable  # all that the picture depends on besides
    make: Callable[[], Picture]
    slow: bool = False


@dataclass
class _Made:
    state: Hashable
    picture: Picture
    good: float  # when it was last known to be up to date


class _Making(NamedTuple):
    done: Future[Picture]
    lane: ThreadPoolExecutor  # which lasts for as long as it has work


def _size_of(made: _Made) -> int:
    return len(made.picture.body)


_lock = threading.Lock()
_made = bounded(32, _size_of, 4)
#: They outlast large bodies, so that an unchanged poll never needs one.
_etags: LRUCache[Hashable, tuple[Hashable, str]] = bounded(4, lambda entry: 500)
_making: dict[Hashable, _Making] = {}
_failed: TTLCache[Hashable, Future[Picture]] = TTLCache(1000, 2)  # not tried again at once
_lanes = WeakValueDictionary[tuple[str, bool], ThreadPoolExecutor]()


def etag_of(job: Job) -> str | None:
    with _lock:
        state, etag = _etags.get(job.key, (None, None))
    return etag if state == job.state else None


def latest(job: Job) -> tuple[Picture | None, Future[Picture] | None]:
    """The last picture unless it is long out of date, and the next if one is needed. Ask again once that is done."""
    with _lock:
        made, now = _made.get(job.key), time.monotonic()
        if made and made.state == job.state:
            made.good = now
            return made.picture, None
        last = made.picture if made and now - made.good < _STILL_SHOWN else None
        if failure := _failed.get((job.key, job.state)):
            return last, failure
        if job.key not in _making:
            lane = _lanes.get((job.event, job.slow)) or ThreadPoolExecutor(1, "pictures")
            _lanes[job.event, job.slow] = lane
            _making[job.key] = _Making(lane.submit(_make, job), lane)
        return last, _making[job.key].done


async def picture_of(job: Job, patience: float | None = None) -> Picture:
    """The picture as it now is, or after so many seconds the last one, if there is any. Raises InputError."""
    last, coming = latest(job)
    if coming is None:
        assert last
        return last
    await asyncio.wait([awaitable(coming)], timeout=patience if last else None)
    if last and not coming.done():
        return last
    picture = coming.result()
    if patience is None and etag_of(job) is None and (again := latest(job)[1]):  # that was of an earlier state
        await asyncio.wait([awaitable(again)])
        return again.result()
    return picture


def awaitable(coming: Future[Picture]) -> asyncio.Future[Picture]:
    waited = asyncio.wrap_future(coming)
    waited.add_done_callback(lambda done: done.cancelled() or done.exception())  # which is reported elsewhere
    return waited


def _make(job: Job) -> Picture:
    made = None
    try:
        with _AT_ONCE[job.slow]:
            made = _Made(job.state, job.make(), time.monotonic())
        return made.picture
    except MemoryError:
        raise StoreError(NO_MEMORY) from None
    except InputError:
        raise
    except Exception as error:
        _log.exception("A picture could not be made")
        raise StoreError("This picture could not be made. The server's log says why.") from error
    finally:
        with _lock:
            coming = _making.pop(job.key).done
            if made:
                _made[job.key], _etags[job.key] = made, (job.state, made.picture.etag)
            else:
                _failed[job.key, job.state] = coming
        garbage.set_aside()
