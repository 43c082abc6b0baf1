"""Keeping the assumptions of several imports together, and apart."""

import hashlib
from collections.abc import Iterable

from ...results import Assumption


def latest_assumptions(assumptions: Iterable[Assumption]) -> tuple[Assumption, ...]:
    """One for each id: the last one given, except that only another answer replaces the user's answer."""
    by_id: dict[str, Assumption] = {}
    for assumption in assumptions:
        before = by_id.get(assumption.id)
        if before is None:
            by_id[assumption.id] = assumption
        elif assumption.status == "stated" or before.status != "stated":
            by_id[assumption.id] = assumption._replace(ref=before.ref)
    return tuple(by_id.values())


def short_digest(value: object) -> str:
    """For the id of a question about particular facts. It is the same in every process, and short enough to type."""
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()[:6]
