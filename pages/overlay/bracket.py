"""A bracket as an SVG picture, which scales to any browser source."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.brackets.draw import Node

from ..ui.bracket_labels import seat_text
from ..ui.bracket_layout import SEAT, SEED, layout, sides
from ..ui.markup import classes, tag

_TALLEST = 660  # what stays legible at 720p


def bracket_pages(nodes: Sequence[Node], side: str) -> Markup:
    """The bracket in one picture if that is legible. Else its sides, or their halves, take turns."""
    whole = not side and layout(nodes, compact=True).height <= _TALLEST
    parts = [list(nodes)] if whole else sides(nodes, side)
    return tag("div.pages", *(tag("div.page", _picture(half)) for part in parts for half in _halves(part)))


def _halves(nodes: Sequence[Node]) -> list[Sequence[Node]]:
    drawn = layout(nodes, compact=True)
    if drawn.height <= _TALLEST:
        return [nodes]
    heights = {box.match.id: box.y for box in drawn.boxes}
    middle = (min(heights.values()) + max(heights.values())) / 2
    above = [node for node in nodes if heights[node.match.id] <= middle + 1]
    below = [node for node in nodes if heights[node.match.id] >= middle - 1]
    return [*_halves(above), *_halves(below)] if max(len(above), len(below)) < len(nodes) else [nodes]


def _picture(nodes: Sequence[Node]) -> Markup:
    drawn = layout(nodes, compact=True)
    parts = [tag("polyline", points=" ".join(f"{x:.0f},{y:.0f}" for x, y in link.points)) for link in drawn.links]
    parts += [tag("text.round", name, x=x, y=y) for x, y, name in drawn.headings]
    for match, x, y in drawn.boxes:
        box = tag(classes("rect", due=match.ready), x=x, y=y - SEAT, width=drawn.box_width, height=2 * SEAT, rx=5)
        parts.append(box)
        for at, middle in enumerate((y - SEAT / 2, y + SEAT / 2)):
            seat = seat_text(match, at)
            parts.append(tag("text.seed", seat.seed, x=x + 6, y=middle))
            label = drawn.labels[seat.name]
            for line, height in label.placed(middle):
                parts.append(tag(f"text.{seat.tone}", line, x=x + SEED, y=height, style=f"font-size:{label.size}px"))
            parts.append(tag(f"text.tally.{seat.tone}", seat.score, x=x + drawn.box_width - 7, y=middle))
    shape = f"--ratio:{(drawn.width + 8) / drawn.height:.3f};--wide:{drawn.width / 14:.0f}rem"
    return tag("svg", *parts, viewBox=f"-4 0 {drawn.width + 8:.0f} {drawn.height:.0f}", style=shape)
