"""Where each match of a bracket is drawn, in pixels. The page's chart and the overlay both use it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.brackets.draw import Node
from engine.matches.match import Match

from .bracket_labels import FONT, Label, fitted, seat_text, wrapped

SEAT, PITCH, GAP, HEADING, SEED = 26, 76, 20, 50, 26
_SCORE = 48
_NAME_ON_AIR = 190
_FULL_SCREEN = 1700  # the page's width at 1920 pixels


class Box(NamedTuple):
    match: Match
    x: float
    y: float  # of the line between the two seats


class Link(NamedTuple):
    points: list[tuple[float, float]]
    player: str | None  # who went along it


class Layout(NamedTuple):
    boxes: list[Box]
    links: list[Link]
    headings: list[tuple[float, float, str]]
    labels: dict[str, Label]  # by name
    box_width: float
    width: float
    height: float
    seat: int  # the height of each


def sides(nodes: Sequence[Node], side: str = "") -> list[list[Node]]:
    """The sides that the bracket has, or only the one asked for. The final goes with the winners."""
    upper = [node for node in nodes if node.round.side != "losers"]
    lower = [node for node in nodes if node.round.side == "losers"]
    return [part for part in {"winners": [upper], "losers": [lower or upper]}.get(side, [upper, lower]) if part]


def layout(nodes: Sequence[Node], side: str = "", on_air: bool = False) -> Layout:
    """The whole bracket, or with `side` the winners side and final, or the losers side.

    One that goes `on_air` has no room for a caption over each match, and no name in smaller letters.
    """
    parts = sides(nodes, side)
    names = [seat_text(node.match, side).name for part in parts for node in part for side in (0, 1)]
    columns = max((len({node.round.id for node in part}) for part in parts), default=1)
    room = min(230, max(115, (_FULL_SCREEN + GAP) / columns - GAP - SEED - _SCORE))
    labels = {name: wrapped(name, _NAME_ON_AIR) if on_air else fitted(name, room) for name in names}
    widths = [170, *(SEED + label.width + _SCORE for label in labels.values())]
    seat = SEAT
    if on_air:
        seat = max((label.leading * len(label.lines) + 9 for label in labels.values()), default=SEAT)
        widths += [Label((node.round.name,), FONT).width for part in parts for node in part]
    drawn = Layout([], [], [], labels, width := max(widths), 0, 0, seat)
    top = 0.0
    for part in parts:
        top = _draw(part, top, drawn, *((2 * seat + 6, 28) if on_air else (PITCH, HEADING)))
    return drawn._replace(width=max((box.x + width for box in drawn.boxes), default=width), height=top)


def _draw(nodes: Sequence[Node], top: float, drawn: Layout, pitch: int, heading: int) -> float:
    """Lay out one side as a tree by who really fed whom, and return where it ends."""
    by_id = {node.match.id: node for node in nodes}
    rounds = list({node.round.id: node.round for node in nodes if node.round.key != "third-place"}.values())
    left = {round_.id: at * (drawn.box_width + GAP) for at, round_ in enumerate(rounds)}
    drawn.headings.extend((left[round_.id], top + 14, round_.name) for round_ in rounds)
    feeders = {
        id: [f.match for f in node.feeds if f.kind == "winner" and f.match in by_id] for id, node in by_id.items()
    }
    fed = {id for ids in feeders.values() for id in ids}
    rows = 0

    def place(id: str) -> Box:
        nonlocal rows
        children = [place(child) for child in feeders[id]]
        y = (
            sum(child.y for child in children) / len(children)
            if children
            else top + heading + drawn.seat + rows * pitch
        )
        rows += not children
        box = Box(by_id[id].match, left[by_id[id].round.id], y)
        for child in children:
            bend = box.x - GAP / 2
            path = [(child.x + drawn.box_width, child.y), (bend, child.y), (bend, y), (box.x, y)]
            drawn.links.append(Link(path, child.match.winner))
        drawn.boxes.append(box)
        return box

    roots = [place(id) for id, node in by_id.items() if id not in fed and node.round.id in left]
    bottom = top + heading + rows * pitch
    for node in (each for each in nodes if each.round.id not in left and roots):
        third = Box(node.match, roots[-1].x, roots[-1].y + pitch + heading + 10)
        drawn.boxes.append(third)
        drawn.headings.append((third.x, third.y - drawn.seat - heading + 18, node.round.name))
        bottom = max(bottom, third.y + pitch - drawn.seat)
    return bottom
