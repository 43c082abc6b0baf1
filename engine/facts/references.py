"""References: what an edit names a fact by.

A fact gets its `ref` when it is first saved, and keeps it through every correction. No other fact of the event ever has
it, even after this one is removed. Files carry none, since a reference means nothing outside its event.
"""

from dataclasses import replace
from itertools import count
from operator import attrgetter
from typing import Any

from ..results import KINDS, AnyFact, Results


def with_ref(fact: AnyFact, ref: str) -> AnyFact:
    return fact if fact.ref == ref else tuple.__new__(type(fact), (*fact[:-1], ref))


def age(ref: str) -> list[int]:
    """A key that sorts references from the first given to the last."""
    return [int(part) for part in ref.split(".")]


def numbered(results: Results, revision: int | str) -> Results:
    """The results with a reference in each fact that has none. `revision` keeps these apart from all earlier ones."""
    numbers = count(1)
    kinds: dict[str, Any] = {
        kind: tuple(fact if fact.ref else with_ref(fact, f"{revision}.{next(numbers)}") for fact in facts)
        for kind in KINDS
        if not all(map(attrgetter("ref"), facts := getattr(results, kind)))
    }
    return replace(results, **kinds) if kinds else results


def unnumbered(results: Results) -> Results:
    kinds: dict[str, Any] = {
        kind: tuple(with_ref(fact, "") for fact in facts)
        for kind in KINDS
        if any(map(attrgetter("ref"), facts := getattr(results, kind)))
    }
    return replace(results, **kinds) if kinds else results
