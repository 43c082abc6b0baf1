"""Edit a copy of some rules, see what that does to the open results, and keep or share it."""

from copy import deepcopy
from typing import Any

import streamlit as st

from engine.editing import typed
from engine.editing.own_rules import as_own
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.results import Results
from engine.rules.loader import rules_data, rules_from, write_rules
from engine.rules.schema import Rules
from engine.rules.wording.rulings import RULING_LABELS, rulings_for
from engine.scenarios.effects import between

from ..shell import library
from ..shell.access import owner
from ..shell.view import View
from ..shell.view import show as put_in_view
from ..ui import links, text
from ..ui.downloads import file_name
from ..ui.effects import effects_table
from . import prizes, stages
from .fields import Fields


def show(rules: Rules, stage_id: str, view: View | None) -> None:
    """The draft is rules as plain data. Each widget starts from it and writes back to it, so it outlives the page."""
    original = rules_data(rules)
    held = st.session_state.get("draft")
    if not held or held["of"] != original:
        held = st.session_state["draft"] = {
            "of": original,
            "data": deepcopy(original),
            "turn": held["turn"] + 1 if held else 0,
        }
    data: dict[str, Any] = held["data"]
    fields = Fields(data, f"draft-{held['turn']}")
    left, right = st.container(key="split").columns([1.5, 1], gap="large")
    with left:
        with st.container(horizontal=True):
            fields.text("name", "Name of the rules", width=320)
            fields.text("unit", "Currency or unit", width=160)
        data["unit"] = typed.unit(data["unit"])
        stages.show(fields, rules, stage_id)
        prizes.show(fields, stage_id)
        with st.expander("Rulings"):
            bearing = {ruling.setting.rpartition(".")[2] for ruling in rulings_for(rules)}
            for name, label in RULING_LABELS.items():
                if name in bearing:
                    fields.within("rulings").flag(name, label)
    with right, st.container(key="beside"):
        text.heading("What changes")
        try:
            changed = rules_from(as_own(data, original), "Your rules")
        except InputError as error:
            text.note("error", str(error))
        else:
            _outcome(changed, stage_id, view)
        if data != original and st.button("Discard the changes"):
            held["of"] = None
            st.rerun()


def _outcome(rules: Rules, stage_id: str, view: View | None) -> None:
    fits = view is not None and set(view.report.stages) == {stage.id for stage in rules.stages}
    if view and fits:
        after = evaluate(rules, view.report.results)
        text.notes([notice for notice in after.notices(stage_id) if notice.level == "error"][:3])
        if found := between(view.report, after, stage_id):
            effects_table(after, found[:6], len(found))
        else:
            text.hint(f"No place, seat or prize in “{view.name}” changes.")
    else:
        text.hint("Open an event with these stages, and this shows who gains and loses as you edit.")
    with st.container(horizontal=True):
        if (
            view
            and fits
            and view.editable
            and st.button("Use for this event", type="primary", disabled=rules == view.rules)
        ):
            view.change("Changed the rules", rules=rules)
        name = f"{file_name(rules.name)}.toml"
        st.download_button("Save as a file", write_rules(rules), name, "application/toml", on_click="ignore")
        if st.button("Start a new event with them"):
            put_in_view(library.store().create(rules.name, rules_data(rules), Results(), "Started", owner()).id)
            links.go("results")
