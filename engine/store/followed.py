"""Which file or link each event follows, and what that source said last."""

import sqlite3
import zlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ..errors import InputError
from ..results import Results
from .database import Database
from .splices import apply_deltas, difference, pack, unpack


class Poll(NamedTuple):
    """How the last reading of a source went."""

    error: str = ""  # for people
    seen: str = ""
    bad_row: str = ""  # the first that could not be read
    held: bool = False  # nothing of it was taken


class Followed(NamedTuple):
    event: str
    source: str
    stage: str
    last: Poll

    @property
    def name(self) -> str:
        """For messages: a file's name or a link's host, since the rest of a link can be a secret."""
        return (urlsplit(self.source).hostname or "") if is_link(self.source) else Path(self.source).name


def is_link(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def locate(source: str) -> str:
    """A link as it was given, or a path made absolute. Quotes from "Copy as path" are dropped."""
    source = source.strip().strip('"')
    try:
        if source.isprintable() and is_link(source) and urlsplit(source).hostname and urlsplit(source).port != 0:
            return source
        if source and source.isprintable() and "://" not in source:
            return str(Path(source).expanduser().absolute())
    except (ValueError, RuntimeError):
        pass
    raise InputError("Give the path of a file, or a whole link that starts with http:// or https://.")


class FollowedSources:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Followed]:
        with self._database.reading() as db:
            query = "SELECT sources.* FROM sources JOIN events ON id = sources.event WHERE NOT deleted"
            return [Followed(event, source, stage, Poll(*last)) for event, source, stage, *last in db.execute(query)]

    def of(self, id: str) -> Followed | None:
        return next((source for source in self.all() if source.event == id), None)

    def reading(self, id: str) -> Results:
        """What the source said when it was last merged."""
        with self._database.reading() as db:
            row = db.execute("SELECT facts FROM readings WHERE event = ?", (id,)).fetchone()
        try:
            return apply_deltas(Results(), [unpack(zlib.decompress(row[0]))] if row else [])
        except (zlib.error, ValueError) as error:
            raise self._database.damaged() from error

    def report(self, source: Followed, poll: Poll) -> None:
        """Say why the source could not be used, unless someone has changed or read it meanwhile."""
        if poll != source.last:
            with self._database.writing() as db:
                record(db, source, poll)


def pack_reading(results: Results) -> bytes:
    return zlib.compress(pack(difference(Results(), results)), 1)


def record(db: sqlite3.Connection, source: Followed, poll: Poll, reading: bytes | None = None) -> bool:
    """Store the outcome of a poll. False if the source is no longer as it was when the poll began."""
    current = db.execute(
        "UPDATE sources SET (error, seen, bad_row, held) = (?, ?, ?, ?)"
        " WHERE (event, source, stage, error, seen, bad_row, held) = (?, ?, ?, ?, ?, ?, ?)",
        (*poll, source.event, source.source, source.stage, *source.last),
    ).rowcount
    if current and reading is not None:
        db.execute("INSERT OR REPLACE INTO readings VALUES (?, ?)", (source.event, reading))
    return bool(current)
