"""Where each match of a bracket is drawn, in pixels. The page's chart and the overlay both use it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from engine import words
from engine.brackets.draw import Node
from engine.matches.match import Match

SEAT, PITCH, GAP, HEADING = 26, 78, 26, 52
FONT = 13
_SEED, _SCORE = 30, 56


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
    box_width: float
    width: float
    height: float


class SeatText(NamedTuple):
    seed: str
    name: str
    score: str
    tone: str  # won, lost, playing or open


def seat_text(match: Match, side: int) -> SeatText:
    player, score = match.players[side], match.score
    tone = "open" if not player else "playing" if not match.winner else "won" if match.winner == player else "lost"
    shown = words.halves(score[side]) if score else ""
    if tone == "won":
        shown = f"A {shown}" if match.armageddon else shown or "W"
    elif player and player == match.forfeited:
        shown = f"F {shown}".strip()
    return SeatText(str(match.seeds[side] or ""), match.names[side], shown, tone)


def caption(match: Match) -> str:
    return (
        match.id + " · pick assumed" * match.assumed + " · live" * bool(match.ready and (match.games or match.halves))
    )


def text_width(text: str) -> float:
    """No less than the width of bold text in the chart's font."""
    wide = (unicodedata.east_asian_width(letter) in "WF" or letter in "WMmw@%" for letter in text)
    return FONT * sum(
        1.03 if broad else 0.76 if letter.isupper() else 0.34 if letter in "iljI.,' " else 0.62
        for letter, broad in zip(text, wide, strict=True)
    )


def layout(nodes: Sequence[Node], side: str = "", compact: bool = False) -> Layout:
    """The whole bracket, or with `side` the winners side and final, or the losers side.

    A `compact` one leaves no room for a caption over each match.
    """
    upper = [node for node in nodes if node.round.side != "losers"]
    lower = [node for node in nodes if node.round.side == "losers"]
    parts = [part for part in {"winners": [upper], "losers": [lower or upper]}.get(side, [upper, lower]) if part]
    names = [name for part in parts for node in part for name in node.match.names]
    width = max([170, *(_SEED + text_width(name) + _SCORE for name in names)])
    drawn = Layout([], [], [], width, 0, 0)
    top = 0.0
    for part in parts:
        top = _draw(part, top, drawn, *((2 * SEAT + 6, 32) if compact else (PITCH, HEADING)))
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
        y = sum(child.y for child in children) / len(children) if children else top + heading + SEAT + rows * pitch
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
    for node in (each for each in nodes if each.round.id not in left):
        third = Box(node.match, roots[-1].x, roots[-1].y + pitch + heading + 10)
        drawn.boxes.append(third)
        drawn.headings.append((third.x, third.y - SEAT - heading + 18, node.round.name))
        bottom = max(bottom, third.y + pitch - SEAT)
    return bottom
