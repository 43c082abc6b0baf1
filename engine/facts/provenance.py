"""Where a saved fact came from, so that a newer version of that file can replace it.

A fact's `source` is the name of its file, without any folder. Two different files of one name are "games.csv" and
"games.csv #2". A fact that was entered by hand has no source, and one that was corrected by hand has
"games.csv (edited)", which no file replaces.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..results import KINDS, AnyFact, Results

#: A plan and an assumption are about the whole event, and the latest stands wherever it came from.
SOURCED_KINDS = tuple(kind for kind in KINDS if kind not in ("plans", "assumptions"))

#: The name of every paste, so no paste is a version of another.
PASTED = "pasted text"

_EDITED = " (edited)"
_CONTAINERS = (".zip", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_NUMBER = re.compile(r" #[0-9]+$")
_DOWNLOADED_AGAIN = re.compile(r" ?\([0-9]+\)(?=\.\w+$)")  # as a browser names it: "games (1).csv"


def source_name(path: str) -> str:
    """The name that every version of a file has. A sheet keeps its workbook's name: "club.xlsx/Round 1"."""
    parts = re.split(r"[/\\]", path)
    containers = [at for at, part in enumerate(parts) if part.lower().endswith(_CONTAINERS)]
    first = containers[0] if containers else len(parts) - 1
    return "/".join(_DOWNLOADED_AGAIN.sub("", part) for part in parts[first:])


def unused_source(name: str, used: Collection[str]) -> str:
    """The source for one more file of this name."""
    source, number = name, 1
    while source in used:
        number += 1
        source = f"{name} #{number}"
    return source


def name_in(source: str) -> str:
    """The file's name, without the number that tells it from others of that name."""
    return _NUMBER.sub("", unedited(source))


def unedited(source: str) -> str:
    return source.removesuffix(_EDITED)


def is_edited(source: str) -> bool:
    return source.endswith(_EDITED)


def edited(source: str) -> str:
    return unedited(source) + _EDITED if source else ""


def with_source(fact: AnyFact, source: str) -> AnyFact:
    if fact.source == source:
        return fact
    return tuple.__new__(type(fact), (*fact[:-2], source, fact.ref))  # a third of the time that _replace takes


def from_source(results: Results, source: str) -> Results:
    """The results with this source in every fact."""
    kinds: dict[str, Any] = {
        kind: tuple(with_source(fact, source) for fact in getattr(results, kind)) for kind in SOURCED_KINDS
    }
    return replace(results, **kinds)
