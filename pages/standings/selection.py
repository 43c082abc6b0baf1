"""What is beside the table: a player's working, two compared, or else the ties that matter."""

import streamlit as st

from engine.stages.report import StageReport

from ..shell import address
from ..shell.view import View
from ..ui import explanation, links, tables, text
from ..ui.charts import race
from ..ui.markup import tag


def selected_in(view: View, stage: StageReport) -> list[str]:
    """A click selects a player, a second compares two, and a third starts again."""
    asked = dict.fromkeys(map(view.report.roster.spelling, address.get_all("player")))
    selected = [name for name in asked if name in stage.index][-2:]
    if name := tables.picked("standings"):
        kept = [each for each in selected if each != name]
        selected = kept if name in selected else [*kept, name] if len(kept) < 2 else [name]
        address.put(player=selected)
    return [name for name in selected if name in stage.index]


def show(view: View, stage: StageReport, selected: list[str]) -> None:
    with st.container():
        if len(selected) == 2:
            explanation.pair(view.report, stage, *selected)
        elif selected:
            explanation.player(view.report, stage, selected[0])
            text.hint("Select a second row to compare the two.")
        else:
            _ties(view, stage)
        if selected:
            st.html(links.here("Clear the selection", element="a.ct-link", player=""))


def chart(stage: StageReport, selected: list[str]) -> None:
    """It is folded, since drawing it takes the browser longer than all the rest of a click."""
    if (
        stage.started
        and stage.race([])
        and (folded := st.expander("The race", **address.bound("chart", [True], False))).open
    ):
        with folded:
            if lines := stage.race(selected or [row.player for row in stage.rows[:5]]):
                race.show(lines)


def _ties(view: View, stage: StageReport) -> None:
    if ties := view.report.top_ties(stage):
        text.heading("Ties that matter" if any(tie.worth for tie in ties.values()) else "Ties at the top")
        cards = [
            links.here(str(tie), element="a.ct-card", player=[row.player for row in stage.rows[at : at + 2]])
            for at, tie in ties.items()
        ]
        st.html(tag("div.ct-stack", *cards[-6:]))
    text.hint("Select a row to see the working, or two to compare them. A name opens the player's page.")
