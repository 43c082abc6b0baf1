"""How players move from stage to stage, as a flow chart made from the rules."""

from collections import Counter

import plotly.graph_objects as go

from engine import words
from engine.report import Report

from . import style


def flows(report: Report, section: str) -> Counter[tuple[str, str]]:
    """How many seats lead from one place to another. A tour is shown one event at a time."""
    rules, seats = report.rules, Counter[tuple[str, str]]()
    for stage in (each for each in rules.stages if each.section == section):
        for source in stage.entrants:
            origin = rules.stage(source.stage) if source.stage else None
            name = (
                origin.label if origin and origin.section == section else "Invited" if source.invited else "Last event"
            )
            seats[name, stage.label] += source.seats
        if goes := stage.qualifies:
            seats[stage.label, rules.stage(goes.stage).label if goes.stage else words.sentence(goes.to)] += goes.places
    return seats


def flow(seats: Counter[tuple[str, str]], current: str) -> go.Figure:
    names = list(dict.fromkeys(name for pair in seats for name in pair))
    arriving = {name: sum(count for (_, to), count in seats.items() if to == name) for name in names}
    leaving = {name: sum(count for (origin, _), count in seats.items() if origin == name) for name in names}
    counts = {name: words.count(arriving[name], "seat") for name in names}
    counts |= {name: f"{count} {'goes' if count == 1 else 'go'} on" for name, count in leaving.items() if count}
    trace = {
        "type": "sankey",
        "arrangement": "fixed",
        "textfont": {"color": style.TEXT, "size": 14, "shadow": "none"},
        "node": {
            "label": [style.plain(f"{name} · {counts[name]}") for name in names],
            "color": [style.GOLD if name == current else style.ACCENT for name in names],
            "pad": 26,
            "thickness": 14,
            "line": {"width": 0},
            "hoverinfo": "none",
        },
        "link": {
            "source": [names.index(origin) for origin, _ in seats],
            "target": [names.index(to) for _, to in seats],
            "value": list(seats.values()),
            "color": "rgba(79,216,190,0.16)",
            "hovertemplate": "%{value:d}<extra></extra>",
        },
    }
    return style.figure([trace], max(260, 52 * len(names)))
