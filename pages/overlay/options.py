"""What an overlay's link can say. A value that makes no sense falls back to the default: nothing fails on air."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import urlencode

SCENES = {
    "standings": "Standings",
    "boards": "Top boards",
    "bracket": "Bracket",
    "match": "Match scoreboard",
    "player": "Player card",
    "compare": "Why one is above another",
    "needs": "What a player needs",
    "odds": "Chances",
    "pairings": "Likely next pairings",
    "prizes": "Prizes",
    "podium": "Podium",
}
CARDS = ("standings", "bracket", "player", "compare", "podium")  # the scenes that come as pictures to post
PLACES = {"corner": "Corner", "side": "Side", "lower": "Lower third", "full": "Full"}
LIMITS = {
    "rows": (1, 30),
    "pages": (1, 20),
    "seconds": (2, 120),
    "size": (50, 200),
    "delay": (0, 3600),
    "ticker": (0, 1),
    "right": (0, 1),
}
_WORDS = {"place": tuple(PLACES), "aim": ("first", "prize", "seat"), "side": ("winners", "losers")}
_LONGEST = 200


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
    other: str = ""
    aim: str = ""
    place: str = ""  # without one, at the top left and as large as it needs
    right: int = 0  # the corner or the side is on the right
    size: int = 100
    accent: str = "4fd8be"
    panel: str = "0c121c"
    delay: int | None = 0  # None for the one that the event requires

    def query(self) -> str:
        stated = {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}
        return urlencode({name: "required" if value is None else value for name, value in stated.items()}, doseq=True)

    def content(self) -> "Options":
        """Without the look and the delay, so that links which differ only in those share one picture."""
        return self._replace(seconds=0, right=0, size=0, accent="", panel="", delay=0)


def read_options(pairs: Iterable[tuple[str, str]]) -> Options:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name == "delay":
            seconds = re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]+)?) ?s?\s*", value)
            found[name] = min(LIMITS[name][1], math.ceil(float(seconds[1]))) if seconds else None
        elif name in LIMITS:
            if re.fullmatch(r"[0-9]{1,6}", value):
                found[name] = max(LIMITS[name][0], min(LIMITS[name][1], int(value)))
        elif name in ("accent", "panel"):
            if re.fullmatch(r"#?[0-9a-fA-F]{6}", value):
                found[name] = value.removeprefix("#")
        elif name == "pin":
            found[name] = (*found.get(name, ()), value[:_LONGEST])[:10]
        elif name in Options._fields and value in _WORDS.get(name, [value]):
            found[name] = value[:_LONGEST]
    return Options(**found)
