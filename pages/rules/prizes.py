"""Forms for the prize tables of a stage, and the stated funds."""

from itertools import count
from typing import Any

import streamlit as st

from engine import words
from engine.rules.base import span
from engine.rules.schema import Prize

from ..ui import text
from .fields import Fields, start_again


def show(rules: Fields, stage_id: str) -> None:
    tables: list[dict[str, Any]] = rules.data["prizes"]
    text.heading("Prizes")
    for at, table in enumerate(tables):
        if table["stage"] == stage_id:
            with st.container(border=True):
                _table(rules.within("prizes", at))
                if st.button("Remove this prize", key=f"{rules.key}-remove-{at}"):
                    _remove(rules.data, tables.pop(at))
    if st.button("Add a prize", icon=":material/add:"):
        taken = {table["id"] or table["stage"] for table in tables}
        id = next(id for number in count(1) if (id := f"prize-{number}") not in taken)
        tables.append(Prize(id=id, name="New prize", stage=stage_id, places={"1": "?"}).model_dump(mode="json"))
        start_again()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for at, fund in enumerate(rules.data["funds"]):
            rules.within("funds", at).amount("total", f"{fund['name']}, as stated")


def _remove(data: dict[str, Any], table: dict[str, Any]) -> None:
    key = table["id"] or table["stage"]
    data["funds"] = [fund for fund in data["funds"] if fund["prizes"] != [key]]
    for fund in data["funds"]:
        fund["prizes"] = [each for each in fund["prizes"] if each != key]
    start_again()


def _table(fields: Fields) -> None:
    table = fields.data
    fields.text("name", "Name of the prize", 200, "By place")
    if table["places"] or not table["rounds"]:
        _places(fields.within("places"))
    for key in table["rounds"]:
        with st.container(horizontal=True):
            for part, label in (("winner", "to the winner"), ("split", "to split")):
                fields.within("rounds", key).amount(part, f"{key.replace('-', ' ').capitalize()}, {label}", 220)
    if table["basis"] not in ("match", "panel"):
        fields.within("category").category()
        label = "One prize each: nobody takes two prizes that have this ticked"
        ticked = st.checkbox(label, bool(table["one_prize"]), key=f"{fields.key}-one")
        table["one_prize"] = (table["one_prize"] or "boards") if ticked else ""


def _places(fields: Fields) -> None:
    """A box for each row, and two empty ones, so that Tab always has a box to go on to. An empty one pays nothing."""
    rows: dict[str, str] = fields.data
    boxes: dict[str, None] = st.session_state.setdefault(f"{fields.key}-rows", dict.fromkeys(rows))
    typed = (span(row)[1] for row in boxes if st.session_state.get(f"{fields.key}-{row}", rows.get(row)))
    last = max(typed, default=0)
    known = max((span(row)[1] for row in boxes), default=0)
    boxes.update(dict.fromkeys(map(str, range(known + 1, last + 3))))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for row in boxes:
            first, end = span(row)
            fields.amount(row, words.places(first, end) + (", each" if end > first else ""), 120, "no prize")
            if not rows[row]:
                del rows[row]
    text.hint("One amount to a box, or ? if it is not known.")
