"""Typing in amounts and tour points that the rules leave unknown."""

from collections.abc import Sequence
from decimal import Decimal

import streamlit as st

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
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for cell in groups[name].cells:
            _cell(view, cell, groups[name].points)


def _cell(view: View, cell: AmountCell, points: bool) -> None:
    entered = view.report.figures.entered.get(cell.id)
    hint = f"≈ {cell.amount.value:,.0f}" if cell.amount.source == "estimated" else "unknown"
    typed = st.number_input(
        literal(cell.label + (", each" if cell.times > 1 and bool(cell.place) else "")),
        0.0,
        1e9,
        None if entered is None else float(entered),
        step=1.0 if points else 50.0,
        key=view.key(f"figure-{cell.id}-{entered}"),
        placeholder=hint,
        width=175,
    )
    if (value := None if typed is None else Decimal(f"{typed:.2f}")) != entered:
        del st.session_state[view.key(f"figure-{cell.id}-{entered}")]
        view.change(f"Set the {'points' if points else 'amount'} for {cell.label}", edits.set_figures({cell.id: value}))
