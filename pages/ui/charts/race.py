"""A few players' places or points as a stage went on."""

from collections.abc import Sequence
from itertools import cycle
from textwrap import wrap

import streamlit as st

from engine.stages.report import Race

from . import style

_TICKS = 6  # that have a name, which a phone has room for
_PLACES = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)


def show(race: Race, key: str = "race", steps: Sequence[str] = ()) -> None:
    """`steps` name the values across, from 1."""
    longest = max(map(len, race.lines.values()), default=0)
    traces = [
        {
            "type": "scatter",
            "name": style.plain(player),
            "x": [style.plain(steps[int(x) - 1]) if steps else x for x, _ in line],
            "y": [y for _, y in line],
            "mode": "lines+markers",
            "line": {"color": colour, "width": 2.5},
            "marker": {"symbol": symbol, "size": 7, "maxdisplayed": 14},
        }
        for (player, line), (colour, symbol) in zip(race.lines.items(), cycle(style.SERIES), strict=False)
    ]
    up = style.axis(race.up)
    if race.places:
        up |= {"type": "log", "autorange": "reversed", "tickvals": _PLACES}
    across = style.axis(race.across, **({"dtick": 1} if longest < 16 and not race.timed else {}))
    if steps:
        marked = steps[:: -(-len(steps) // _TICKS)]
        short = ["<br>".join(map(style.plain, wrap(each, 6)[:2])) for each in marked]
        across = style.axis(type="category", tickvals=list(map(style.plain, marked)), ticktext=short, tickangle=0)
    legend = {"orientation": "h", "y": -0.2, "yanchor": "top", "font": {"color": style.TEXT}}
    chart = style.figure(traces, 380, xaxis=across, yaxis=up, showlegend=True, legend=legend, hovermode="x unified")
    st.plotly_chart(chart, theme=None, config=style.config(key), key=key)
