"""Forms for the prize tables of a stage, and the stated funds."""

from itertools import count
from typing import Any

import streamlit as st

from engine.editing import typed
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
            rules.within("funds", at).decimal("total", f"{fund['name']}, as stated", 100.0)


def _remove(data: dict[str, Any], table: dict[str, Any]) -> None:
    key = table["id"] or table["stage"]
    data["funds"] = [fund for fund in data["funds"] if fund["prizes"] != [key]]
    for fund in data["funds"]:
        fund["prizes"] = [each for each in fund["prizes"] if each != key]
    start_again()


def _table(fields: Fields) -> None:
    table = fields.data
    with st.container(horizontal=True):
        fields.text("name", "Name of the prize", 200, "By place")
        if table["places"] or not table["rounds"]:
            by_place = {
                at: each for row, each in _rows(table["places"]) for at in range(span(row)[0], span(row)[1] + 1)
            }
            listed = ", ".join(str(by_place.get(at, 0)) for at in range(1, max(by_place, default=0) + 1))
            given = st.text_input(
                "Amounts from first place down, with ? for unknown", listed, key=f"{fields.key}-places"
            )
            if given != listed:
                table["places"] = typed.amounts(given)
    for key in table["rounds"]:
        with st.container(horizontal=True):
            for part, label in (("winner", "to the winner"), ("split", "to split")):
                fields.within("rounds", key).text(part, f"{key.replace('-', ' ').capitalize()}, {label}", 220)
                table["rounds"][key][part] = typed.amount(table["rounds"][key][part])
    if table["basis"] not in ("match", "panel"):
        fields.within("category").category()
        label = "One prize each: nobody takes two prizes that have this ticked"
        ticked = st.checkbox(label, bool(table["one_prize"]), key=f"{fields.key}-one")
        table["one_prize"] = (table["one_prize"] or "boards") if ticked else ""


def _rows(places: dict[str, Any] | list[Any]) -> list[tuple[str, Any]]:
    return list(places.items()) if isinstance(places, dict) else [(str(at), each) for at, each in enumerate(places, 1)]
