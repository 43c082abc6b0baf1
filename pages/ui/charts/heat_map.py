"""Each player's chance of each place."""

from collections.abc import Sequence

import streamlit as st

from engine import words
from engine.forecast.odds import PlayerOdds

from . import style

_PLACES = 8


def show(players: Sequence[PlayerOdds]) -> None:
    shares = [list(each.places[:_PLACES]) for each in players]
    across = [words.ordinal(place) for place in range(1, max(map(len, shares), default=0) + 1)]
    trace = {
        "type": "heatmap",
        "z": shares,
        "x": across,
        "y": [style.plain(each.player) for each in players],
        "text": [[f"{share:.0%}" if share >= 0.005 else "" for share in row] for row in shares],
        "texttemplate": "%{text}",
        "textfont": {"color": style.TEXT, "size": 12},
        "colorscale": [[0, style.PANEL], [0.25, "#0f4f4a"], [1, "#0f7f6e"]],
        "zmin": 0,
        "zmax": 1,
        "xgap": 2,
        "ygap": 2,
        "showscale": False,
        "hovertemplate": "%{x}: %{z:.1%}<extra></extra>",
    }
    up = style.axis(
        autorange="reversed", type="category", showgrid=False, tickfont={"color": style.TEXT}, ticksuffix=" "
    )
    chart = style.figure([trace], 80 + 30 * len(players), xaxis=style.axis(side="top", showgrid=False), yaxis=up)
    chart.layout.margin = {"l": 8, "r": 8, "t": 52, "b": 8}
    st.plotly_chart(chart, theme=None, config=style.config("chances"))
