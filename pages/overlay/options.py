"""What an overlay's link can say. A value that makes no sense falls back to the default: nothing fails on air."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import urlencode

SCENES = {
    "standings": "Standings",
    "bracket": "Bracket",
    "match": "Match scoreboard",
    "prizes": "Prizes",
    "player": "Player card",
    "odds": "Chances",
}
LIMITS = {
    "rows": (1, 30),
    "pages": (1, 20),
    "seconds": (2, 120),
    "size": (50, 200),
    "delay": (0, 3600),
    "ticker": (0, 1),
}


class Options(NamedTuple):
    stage: str = ""
    rows: int = 10
    pages: int = 1
    seconds: int = 10  # for each page
    pin: tuple[str, ...] = ()
    ticker: int = 0
    side: str = ""
    match: str = ""
    player: str = ""
    size: int = 100
    accent: str = "4fd8be"
    panel: str = "0c121c"
    delay: int = 0

    def query(self) -> str:
        stated = {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}
        return urlencode(stated, doseq=True)


def read_options(pairs: Iterable[tuple[str, str]]) -> Options:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in LIMITS:
            if re.fullmatch(r"[0-9]{1,6}", value):
                found[name] = max(LIMITS[name][0], min(LIMITS[name][1], int(value)))
        elif name in ("accent", "panel"):
            if re.fullmatch(r"#?[0-9a-fA-F]{6}", value):
                found[name] = value.removeprefix("#")
        elif name == "pin":
            found[name] = (*found.get(name, ()), value)[:10]
        elif name in Options._fields:
            found[name] = value
    return Options(**found)
