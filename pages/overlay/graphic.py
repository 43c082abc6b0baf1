"""What a scene says, before it is drawn as a page (`page_markup.py`) or as a picture to post (`card.py`)."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.brackets.draw import Node


class Text(NamedTuple):
    words: str = ""
    note: str = ""  # in small print
    title: str = ""  # a chess title, before a name
    tone: str = ""  # strong, money, up, down or faint
    playing: bool = False


class Column(NamedTuple):
    heading: str
    kind: str  # those in LEFT hold words, which may wrap, and the rest figures


LEFT = ("name", "label", "why")


class Line(NamedTuple):
    key: str  # by which it glides to its new position when the picture changes
    cells: Sequence[Text]
    share: float | None = None  # the length of a bar under it


class Table(NamedTuple):
    columns: Sequence[Column]
    lines: Sequence[Line]
    pinned: Sequence[Line] = ()  # below every page


class Ticker(NamedTuple):
    table: Table


class Subject(NamedTuple):
    who: Text


class Tile(NamedTuple):
    label: str
    value: Text
    below: Sequence[Text] = ()


class Tiles(NamedTuple):
    tiles: Sequence[Tile]


class Podium(NamedTuple):
    steps: Sequence[tuple[int, Tile]]  # each with its place, from left to right


class Scoreboard(NamedTuple):
    sides: Sequence[Text]
    scores: Sequence[str]


class Bracket(NamedTuple):
    nodes: Sequence[Node]
    side: str


Block = Text | Table | Ticker | Subject | Tiles | Podium | Scoreboard | Bracket


class Graphic(NamedTuple):
    kind: str
    title: str
    under: str
    blocks: Sequence[Block]
    foot: Sequence[str] = ()
    timed: str = ""  # names the match whose clock belongs beside it
