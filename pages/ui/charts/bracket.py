"""A bracket as a Plotly graph. Each match is a bar, so that all of it can be clicked."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from ..bracket_labels import FONT, caption, seat_text
from ..bracket_layout import SEAT, SEED, Layout, Link
from ..markup import ASSETS
from . import style

_TONES = {"won": style.TEXT, "playing": style.TEXT, "lost": style.MUTED, "open": "#8593a8"}
MARGIN = 4
_CLICKS = (ASSETS / "bracket_clicks.js").read_text("utf-8")

Text = tuple[float, float, str, str, int]  # x, y, markup, colour and size


def _labels(labels: Sequence[Text], position: str) -> dict[str, Any]:
    xs, ys, texts, colours, sizes = (list(each) for each in zip(*labels, strict=True))
    font = {"color": colours, "size": sizes}
    return {"type": "scatter", "mode": "text", "x": xs, "y": ys, "text": texts, "textfont": font} | {
        "textposition": f"middle {position}",
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def _lines(paths: Iterable[Sequence[tuple[float, float]]], colour: str, width: float) -> dict[str, Any]:
    points = [point for path in paths for point in (*path, (None, None))]
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [x for x, _ in points],
        "y": [y for _, y in points],
        "line": {"color": colour, "width": width},
        "hoverinfo": "skip",
    }


def _boxes(drawn: Layout, followed: str | None) -> dict[str, Any]:
    lit = [followed is not None and followed in box.match.players for box in drawn.boxes]
    edges = [
        style.ACCENT if on else style.MUTED if b.match.ready else style.LINE
        for on, b in zip(lit, drawn.boxes, strict=True)
    ]
    return {
        "type": "bar",
        "orientation": "h",
        "base": [box.x for box in drawn.boxes],
        "x": [drawn.box_width] * len(drawn.boxes),
        "y": [box.y for box in drawn.boxes],
        "width": 2 * SEAT,
        "hoverinfo": "skip",
        "marker": {
            "color": ["#14323a" if on else style.RAISED for on in lit],
            "line": {"color": edges, "width": [2.5 if on else 1 for on in lit]},
        },
    }


def bracket(drawn: Layout, followed: str | None = None) -> go.Figure:
    names: list[Text] = []
    scores: list[Text] = []
    for match, x, y in drawn.boxes:
        names.append((x, y - SEAT - 9, style.plain(caption(match)), style.MUTED, 11))
        for side, middle in enumerate((y - SEAT / 2, y + SEAT / 2)):
            seat = seat_text(match, side)
            face = {"won": "<b>{}</b>", "open": "<i>{}</i>"}.get(seat.tone, "{}")
            names.append((x + 6, middle, seat.seed, style.MUTED, 11))
            label = drawn.labels[seat.name]
            for line, height in label.placed(middle):
                names.append((x + SEED, height, face.format(style.plain(line)), _TONES[seat.tone], label.size))
            colour = style.ACCENT if seat.tone == "won" else _TONES[seat.tone]
            scores.append((x + drawn.box_width - 8, middle, face.format(seat.score), colour, FONT))
    names += [(x, y, f"<b>{style.plain(name)}</b>", style.ACCENT, FONT) for x, y, name in drawn.headings]
    path: list[Link] = [link for link in drawn.links if followed and link.player == followed]
    traces = [
        _boxes(drawn, followed),
        _lines(
            [*(link.points for link in drawn.links), *([(x, y), (x + drawn.box_width, y)] for _, x, y in drawn.boxes)],
            style.LINE,
            1,
        ),
        _lines((link.points for link in path), style.ACCENT, 3),
        _labels(names, "right"),
        _labels(scores, "left"),
    ]
    return style.figure(
        traces,
        int(drawn.height) + 24,
        xaxis=style.HIDDEN | {"range": [-MARGIN, drawn.width + MARGIN]},
        yaxis=style.HIDDEN | {"range": [drawn.height, 0]},
        margin={"l": 0, "r": 0, "t": 24, "b": 0},
        barmode="overlay",
        hovermode="closest",
    )


def show(drawn: Layout, followed: str | None = None, on_click: Callable[[str], None] | None = None) -> None:
    """`on_click` is told the id of a match that is clicked."""
    with style.wide("bracket", drawn.width + 2 * MARGIN, 1.35 * drawn.width):
        st.plotly_chart(bracket(drawn, followed), theme=None, config=style.config("bracket"), key="bracket")
    if on_click:
        st.components.v2.component("bracket_clicks", js=_CLICKS)(
            data={"ids": [box.match.id for box in drawn.boxes]},
            key="bracket-clicks",
            on_pick_change=lambda: on_click(st.session_state["bracket-clicks"].get("pick")),
        )
