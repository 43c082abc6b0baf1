"""Typing in amounts and tour points that the rules leave unknown."""

from collections.abc import Sequence
from decimal import Decimal

import streamlit as st

from engine import words
from engine.editing import edits
from engine.rules.figures import AmountCell, open_amounts
from engine.rules.schema import Prize

from ..shell.view import View
from ..ui import text
from ..ui.markup import literal


def show(view: View, shown: Sequence[Prize]) -> None:
    groups = {each.name: each for each in open_amounts(view.report.figures, shown)}
    if not groups:
        return
    text.heading("Amounts that are not published")
    estimating = any(decision.kind == "estimate" for decision in view.report.results.decisions)
    if view.rules.funds and not all(each.points for each in groups.values()):
        if st.button("Remove the estimates" if estimating else "Estimate the rest from the fund"):
            view.change(
                "Removed the estimates" if estimating else "Estimated the rest", edits.set_estimate(not estimating)
            )
        text.hint("An estimate falls off with the place, stays between known amounts, and meets the stated fund.")
    name = st.selectbox("Table to fill in", groups) if len(groups) > 1 else next(iter(groups))
    cells, points = groups[name].cells, groups[name].points
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = {cell.id: _cell(view, cell, points) for cell in cells}
    entered = view.report.figures.entered
    if changed := [cell for cell in cells if typed[cell.id] != entered.get(cell.id)]:
        note = f"Set the {'points' if points else 'amount'} for {words.listing(cell.label for cell in changed)}"
        edit = edits.set_figures({cell.id: typed[cell.id] for cell in changed})
        try:
            view.change(note, edit)
        finally:  # saved or refused, these boxes next show what is saved
            for cell in changed:
                st.session_state.pop(view.key(f"figure-{cell.id}-saved"), None)


def _cell(view: View, cell: AmountCell, points: bool) -> Decimal | None:
    """A box keeps its key whatever is saved, so that the one being typed in is not made anew, and keeps the focus."""
    state, key, entered = st.session_state, view.key(f"figure-{cell.id}"), view.report.figures.entered.get(cell.id)
    shown = None if entered is None else float(entered)
    if key not in state or (state.get(f"{key}-saved", "") != entered and state[key] != shown):
        state[key] = shown
    state[f"{key}-saved"] = entered
    typed = st.number_input(
        literal(cell.label + (", each" if cell.times > 1 and bool(cell.place) else "")),
        0.0,
        max(1e9, shown or 0),
        None,
        step=1.0 if points else 50.0,
        key=key,
        placeholder=f"≈ {cell.amount.value:,.0f}" if cell.amount.source == "estimated" else "unknown",
        width=175,
    )
    return entered if typed == shown else None if typed is None else Decimal(f"{typed:.2f}")
