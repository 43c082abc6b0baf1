"""The upgrade to format 3, in which every fact of every revision has a reference."""

import sqlite3
from itertools import count

from ..facts.references import with_ref
from ..results import Results
from .splices import Delta, Splice, apply_deltas, checksum, pack, unpack


def number_revisions(db: sqlite3.Connection) -> None:
    """Write each event's revisions again. From a damaged one on they stay as they are, to be reported when read."""
    for (id,) in db.execute("SELECT id FROM events").fetchall():
        results = Results()
        query = "SELECT number, checksum, rules, splices FROM revisions WHERE event = ? ORDER BY number"
        for expected, (number, check, rules, splices) in enumerate(db.execute(query, (id,)).fetchall(), 1):
            if number != expected or check != checksum(rules, splices):
                break
            edit = _numbered(unpack(splices), results, number)
            results, written = apply_deltas(results, [edit]), pack(edit)
            db.execute(
                "UPDATE revisions SET splices = ?, checksum = ? WHERE event = ? AND number = ?",
                (written, checksum(rules, written), id, number),
            )


def _numbered(edit: Delta, before: Results, revision: int) -> Delta:
    """Where as many facts went in as came out, each is taken for a correction of the one whose place it took."""
    fresh = (f"{revision}.{number}" for number in count(1))
    numbered: Delta = {}
    for kind, splices in edit.items():
        for at, old, new in splices:
            held = getattr(before, kind)[at : at + len(old)]
            refs = (fact.ref for fact in held) if len(old) == len(new) else fresh
            numbered.setdefault(kind, []).append(Splice(at, held, tuple(map(with_ref, new, refs))))
    return numbered
