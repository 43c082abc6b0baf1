"""A bracket cut into pieces that can be read in the room there is, and the marks that draw one."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from engine.brackets.draw import Node

from ..ui.bracket_labels import seat_text
from ..ui.bracket_layout import GAP, SEED, Layout, layout, sides


class Word(NamedTuple):
    text: str
    x: float
    y: float  # of its middle
    tone: str  # round, seed, or a seat's
    ends_there: bool = False


def pieces(nodes: Sequence[Node], side: str, width: float, height: float) -> list[Layout]:
    """The whole bracket if it fits. Else its sides, their earlier and later rounds, and their halves take turns."""
    if not side and (whole := layout(nodes, on_air=True)).width <= width and whole.height <= height:
        return [whole]
    return [piece for part in sides(nodes, side) for piece in _cut(part, width, height)]


def _cut(nodes: Sequence[Node], width: float, height: float) -> Iterator[Layout]:
    if all(node.round.key == "third-place" for node in nodes):  # the layout hangs that under a final
        nodes = [node._replace(round=node.round._replace(key="")) for node in nodes]
    drawn = layout(nodes, on_air=True)
    places = {box.match.id: box for box in drawn.boxes}
    parts: list[list[Node]] = []
    if drawn.width > width:
        lefts = sorted({box.x for box in drawn.boxes})
        groups = ceil(len(lefts) / max(1, (width + GAP) // (drawn.box_width + GAP)))
        first = lefts[: ceil(len(lefts) / groups)]
        parts = [[node for node in nodes if (places[node.match.id].x in first) == early] for early in (True, False)]
    elif drawn.height > height:
        middle = (min(box.y for box in drawn.boxes) + max(box.y for box in drawn.boxes)) / 2
        parts = [[node for node in nodes if (places[node.match.id].y <= middle + 1) == top] for top in (True, False)]
    if parts and all(parts):
        for part in parts:
            yield from _cut(part, width, height)
    else:
        yield drawn


def words_of(drawn: Layout) -> Iterator[Word]:
    yield from (Word(name, x, y, "round") for x, y, name in drawn.headings)
    for match, x, y in drawn.boxes:
        for at, middle in enumerate((y - drawn.seat / 2, y + drawn.seat / 2)):
            seat = seat_text(match, at)
            yield Word(seat.seed, x + SEED - 3, middle, "seed", ends_there=True)
            yield from (
                Word(line, x + SEED + 2, down, seat.tone) for line, down in drawn.labels[seat.name].placed(middle)
            )
            yield Word(seat.score, x + drawn.box_width - 6, middle, seat.tone, ends_there=True)
