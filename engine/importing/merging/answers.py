"""Joining the assumptions of several imports."""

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
