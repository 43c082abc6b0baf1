"""A graphic as markup. `overlay.js` then fits it to its place, with smaller letters first and fewer rows after that."""

from collections.abc import Sequence

from markupsafe import Markup

from ..ui.bracket_labels import FONT, wrapped
from ..ui.bracket_layout import Layout
from ..ui.markup import Content, breakable, classes, join, tag
from .bracket import pieces, words_of
from .graphic import (
    Block,
    Bracket,
    Column,
    Graphic,
    Line,
    Podium,
    Scoreboard,
    Subject,
    Table,
    Text,
    Ticker,
    Tile,
    Tiles,
)
from .options import Options

_SMALLEST = 14.2  # pixels at 720p
#: The width and height of each place at 720p, as in `overlay.css`.
_PLACES = {"corner": (614, 446), "side": (474, 684), "lower": (1244, 222), "full": (1244, 684)}
_PADDING, _LOGO, _LINE, _BESIDE = 34, 70, 19, 0.25  # in the lower third, the heading takes that share of the width


def page_markup(graphic: Graphic | None, options: Options) -> Markup:
    if graphic is None:
        return Markup()
    foot = tag("footer", *(tag("small", each) for each in graphic.foot)) if graphic.foot else None
    body = tag("div.body", *(_block(block, graphic, options) for block in graphic.blocks), foot)
    return join([tag("header", tag("h1", graphic.title), tag("p", graphic.under)), body])


def _room(graphic: Graphic, place: str) -> tuple[float, float]:
    """What the words round a bracket leave for it, in its own units. A line is allowed for a channel's title."""
    width, height = _PLACES[place or "full"]
    words = [*graphic.foot] if place == "lower" else ["", graphic.title, graphic.under, *graphic.foot]
    across = width * (1 - _BESIDE if place == "lower" else 1) - _PADDING
    lines = sum(len(wrapped(each, (across - _LOGO) * FONT / _SMALLEST).lines) for each in words)
    return across * FONT / _SMALLEST, (height - _PADDING - _LINE * lines) * FONT / _SMALLEST


def _block(block: Block, graphic: Graphic, options: Options) -> Markup:
    match block:
        case Text():
            return tag(f"p.words.{block.tone}", block.words)
        case Table():
            return _table(block, options.rows)
        case Ticker(table):
            items = [tag("span", *_cells("span", table.columns, line)) for line in (*table.lines, *table.pinned)]
            return tag("div.window", tag("div.belt", *items, *items, style=f"--seconds:{5 * max(4, len(items))}s"))
        case Subject(who):
            return tag("h2", *_text(who))
        case Tiles(tiles):
            return tag("div.figures", *map(_tile, tiles))
        case Podium(steps):
            return tag("div.steps", *(tag(f"div.place-{place}", _tile(tile)) for place, tile in steps))
        case Scoreboard(sides, scores):
            one, other = (tag(f"span.side.{side.tone}", *_text(side)) for side in sides)
            return tag("div.board", one, *(tag("b.score", each) for each in scores), other)
        case Bracket(nodes, side):
            return tag("div.pages", *map(_picture, pieces(nodes, side, *_room(graphic, options.place))))


def _text(text: Text) -> list[Content]:
    return [
        tag("span.ct-chess-title", text.title) if text.title else None,
        text.words if " " in text.words else breakable(text.words),
        tag("i.playing", title="Still playing") if text.playing else None,
        join([" ", tag("small", text.note)]) if text.note else None,
    ]


def _cells(element: str, columns: Sequence[Column], line: Line) -> list[Markup]:
    return [
        tag(f"{element}.{column.kind}.{cell.tone}", *_text(cell))
        for column, cell in zip(columns, line.cells, strict=True)
    ]


def _table(table: Table, rows: int) -> Markup:
    def row(line: Line) -> Markup:
        bar = None if line.share is None else f"--share:{100 * line.share:.1f}%"
        return tag("tr.row", *_cells("td", table.columns, line), data_key=line.key, style=bar)

    labels = tag("tr.labels", *(tag(f"th.{kind}", heading) for heading, kind in table.columns))
    pages = (tag("tbody.page", *map(row, table.lines[at : at + rows])) for at in range(0, len(table.lines), rows))
    return tag(
        "table",
        tag("thead", labels) if any(column.heading for column in table.columns) else None,
        *pages,
        tag("tbody.pinned", *map(row, table.pinned)) if table.pinned else None,
    )


def _tile(tile: Tile) -> Markup:
    below = (tag(f"span.{each.tone}", *_text(each)) for each in tile.below if each.words)
    return tag("div.tile", tag("small.label", tile.label), tag(f"b.{tile.value.tone}", *_text(tile.value)), *below)


def _picture(drawn: Layout) -> Markup:
    parts = [tag("polyline", points=" ".join(f"{x:.0f},{y:.0f}" for x, y in link.points)) for link in drawn.links]
    size = {"width": f"{drawn.box_width:.0f}", "height": str(2 * drawn.seat), "rx": "5"}
    parts += [tag(classes("rect", due=match.ready), x=x, y=y - drawn.seat, **size) for match, x, y in drawn.boxes]
    parts += [
        tag(classes(f"text.{word.tone}", ends=word.ends_there), word.text, x=round(word.x), y=round(word.y))
        for word in words_of(drawn)
        if word.text
    ]
    width, height = round(drawn.width + 4), round(drawn.height)
    return tag("svg.page", *parts, viewBox=f"-2 0 {width} {height}", style=f"width:{width / FONT:.2f}em")
