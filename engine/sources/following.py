"""Keeping an event up to date with the file or link that it follows.

Whatever goes wrong with a source, the event stays as it was and `Saved.follow_error` says why.
"""

from __future__ import annotations

import hashlib
import logging
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..formats.read import read
from ..formats.reading import problems_in, skips
from ..reconcile.merge import Merge, merge
from ..results import KINDS, Results
from ..rules.loader import rules_from
from ..store.errors import Conflict, StoreError, UnknownEvent
from ..store.events import Saved, Store
from ..store.followed import Followed, Poll, is_link, pack_reading, record
from ..words import count
from . import http
from .file import ends_a_line, read_file
from .http import Limits, Trouble

_KEPT = "The last good state is kept."
LIMITS = Limits(size=50_000_000, silence=10, download=30)
_log = logging.getLogger(__name__)


class _Seen(NamedTuple):
    """What the last poll compared."""

    digest: str = ""
    revision: int = 0
    facts: int = 0  # in the last content that was merged
    size: int = 0  # of the fullest content that said the same; 0 if the source does not end its last line

    @classmethod
    def of(cls, source: Followed) -> _Seen:
        digest, *numbers = source.last.seen.split(":")
        return cls(digest, *map(int, numbers))

    def __str__(self) -> str:
        return ":".join(map(str, self))


class _Superseded(Exception):
    """The source was changed, dropped or read by another poll while this one ran."""


def poll(store: Store, event_id: str, limits: Limits = LIMITS) -> Saved:
    """Read the event's source once and save what is new as one revision. An event that follows nothing is left be."""
    if source := store.sources.of(event_id):
        seen = _Seen.of(source)._replace(digest="")
        try:
            data = _fetch(source, limits)
            seen = seen._replace(digest=hashlib.sha256(data).hexdigest(), revision=store.revision(event_id))
            if str(seen) != source.last.seen:
                _take(store, source, data, seen)
        except (Conflict, _Superseded):
            pass  # the next poll starts from what the other one saved
        except (StoreError, UnknownEvent):
            raise
        except InputError as error:
            _hold(store, source, str(error), seen)
    return store.load(event_id)


def _fetch(source: Followed, limits: Limits) -> bytes:
    try:
        return (
            http.get(source.source, limits, bytes) if is_link(source.source) else read_file(Path(source.source), limits)
        )
    except Trouble as trouble:
        raise InputError(f"{source.name} {trouble}.") from None


def _hold(store: Store, source: Followed, why: str, seen: _Seen, bad_row: str = "") -> None:
    store.sources.report(source, Poll(f"{why} {_KEPT}", str(seen), bad_row, held=True))


def _take(store: Store, source: Followed, data: bytes, seen: _Seen) -> None:
    name, last = source.name, _Seen.of(source)
    incoming, trouble = _read(name, data, source.stage)
    # A bad row holds everything back until it is mended, or is still there in later content and so was no cut.
    lasting = trouble == source.last.bad_row and (seen.digest != last.digest or not source.last.held)
    if trouble and not lasting:
        return _hold(store, source, trouble, seen, bad_row=trouble)
    saved, earlier = store.load(source.event), store.sources.reading(source.event)
    rules = rules_from(saved.rules)
    said = merge(earlier, incoming, rules, earlier).apply(take_conflicts=True)
    facts = sum(len(getattr(incoming, kind)) for kind in KINDS)
    stale = said == earlier
    if (stale and facts < last.facts) or (len(data) < last.size and not ends_a_line(data)):
        raise InputError(f"{name} holds less than it did, so it may be half written. Nothing was removed.")
    merged = merge(saved.results, incoming, rules, earlier)
    size = max(len(data), last.size if stale else 0) if ends_a_line(data) else 0
    results = _on_record(merged.apply(), source, trouble)
    seen = _Seen(seen.digest, saved.revision + (results != saved.results), facts, size)
    warning = " ".join(filter(None, (trouble and f"{trouble} The rest was read.", _disagreement(name, merged))))
    reading = pack_reading(said.without(merged.withheld))  # so that they are weighed again, and not taken for removed

    def along(db: sqlite3.Connection) -> None:
        if not record(db, source, Poll(warning, str(seen), trouble), reading):
            raise _Superseded

    store.change(source.event, saved.revision, _note(name, merged), results, along=along)
    return None


def _on_record(results: Results, source: Followed, trouble: str) -> Results:
    """The results with a record of the row that the source is read without, for as long as it has that row."""
    now = skips(filter(None, [trouble]), source.stage).decisions
    own = [each for each in results.decisions if each.kind == "skip" and each.value.startswith(f"{source.name}, ")]
    if [each.value for each in own] == [each.value for each in now]:
        return results
    return results.without(own) + Results(decisions=now)


def _read(name: str, data: bytes, stage: str) -> tuple[Results, str]:
    """The source's facts, and a sentence about the rows that could not be read."""
    readings = read(name, data)
    results = sum((reading.results for reading in readings), Results())
    problems = problems_in(readings)
    if not problems and not results:
        raise InputError(f"{name} holds no results yet.")
    return results.in_stage(stage), problems[0] if problems else ""


def _note(name: str, merged: Merge) -> str:
    changes = merged.new + merged.changed
    return f"From {name}: {changes[0].text if len(changes) == 1 else merged._replace(conflicts=()).summary}"


def _disagreement(name: str, merged: Merge) -> str:
    if not merged.conflicts:
        return ""
    return (
        f"{name} differs from this event in {count(len(merged.conflicts), 'place')}, where the event's version stands. "
        f"The first: {merged.conflicts[0].text}."
    )


class Follower:
    """Polls every followed event in the background, each on its own thread so that a slow link delays no other."""

    def __init__(self, store: Store, every: float = 0.5, links_every: float = 5, limits: Limits = LIMITS) -> None:
        self._store, self._every, self._links_every, self._limits = store, every, links_every, limits
        self._lock = threading.Lock()
        self._logged: set[tuple[str, str]] = set()  # a fault is logged once, not at every poll
        self._running: tuple[threading.Thread, threading.Event] | None = None

    def start(self) -> None:
        """Does nothing if it is running already."""
        with self._lock:
            if self._running is None:
                stopping = threading.Event()
                thread = threading.Thread(target=self._run, args=(stopping,), name="follower", daemon=True)
                self._running = thread, stopping
                thread.start()

    def stop(self, patience: float = 5) -> None:
        """Start no more polls, and wait up to `patience` seconds for those under way."""
        with self._lock:
            running, self._running = self._running, None
        if running:
            thread, stopping = running
            stopping.set()
            thread.join(patience)

    def _run(self, stopping: threading.Event) -> None:
        polls: dict[tuple[str, str], threading.Thread] = {}
        while not stopping.is_set():
            polls = {key: thread for key, thread in polls.items() if thread.is_alive()}
            with suppress(StoreError):  # pages report it when they load an event
                for source in self._store.sources.all():
                    if (key := (source.event, source.source)) not in polls:
                        polls[key] = threading.Thread(target=self._poll, args=(source, stopping), daemon=True)
                        polls[key].start()
            stopping.wait(self._every)
        for thread in polls.values():
            thread.join()

    def _poll(self, source: Followed, stopping: threading.Event) -> None:
        """One poll, and the pause that a link is due before its next."""
        with suppress(StoreError, UnknownEvent):
            try:
                poll(self._store, source.event, self._limits)
            except InputError:
                raise
            except Exception:
                why = f"{source.name} could not be read because of a fault in Crosstable."
                if (source.event, source.source) not in self._logged:
                    self._logged.add((source.event, source.source))
                    _log.exception(why)
                _hold(self._store, source, why, _Seen.of(source))
        if is_link(source.source):
            stopping.wait(self._links_every)
