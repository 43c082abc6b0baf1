"""An event's settings, saved as they are changed. Other rules can be changed too, and kept as a file or a new event."""

import secrets
from contextlib import suppress
from functools import partial

import streamlit as st

from engine.editing.acting_rules import acting_rules
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.results import Results
from engine.rules.loader import rules_data, rules_from, write_rules
from engine.rules.schema import Rules
from engine.rules.wording.rulings import RULING_LABELS, rulings_for
from engine.scenarios.effects import between

from ..shell import drafts, library
from ..shell.access import owner
from ..shell.drafts import Draft
from ..shell.view import View
from ..shell.view import show as put_in_view
from ..ui import links, text
from ..ui.downloads import file_name
from ..ui.effects import effects_table
from ..ui.markup import ASSETS
from . import prizes, stages
from .fields import Fields

_SAVE_FILE = (ASSETS / "save_file.js").read_text("utf-8")


def show(rules: Rules, stage_id: str, view: View | None) -> None:
    own = drafts.of_event(view) if view and view.editable and rules is view.rules else None
    draft = own or _copy_of(rules)
    fields = Fields(draft)
    text.hint("Each change is saved with the event." if own else "This is a copy: no event changes with it.")
    left, right = st.container(key="split").columns([1.5, 1], gap="large")
    with left:
        fields.text("name", "Name of the rules", width=320)
        stages.show(fields, rules, stage_id)
        prizes.show(fields, stage_id)
        text.heading("Other rules that act")
        with st.container():
            _others(fields, stage_id)
        bearing = {ruling.setting.rpartition(".")[2] for ruling in rulings_for(rules)}
        for name in (name for name in RULING_LABELS if name in bearing):
            fields.within("rulings").flag(name, RULING_LABELS[name])
    with right, st.container(key="beside"):
        text.heading("What has changed" if own else "What would change")
        changed = None
        try:
            changed = draft.rules()
        except InputError as error:
            text.hint("Mend the field that is named below.") if own else text.note("error", str(error))
        with st.container():
            if changed:
                _effects(rules_from(draft.original) if own else None, changed, stage_id, view)
        _buttons(draft, changed)


def _copy_of(rules: Rules) -> Draft:
    held: Draft | None = st.session_state.get("draft")
    if held is None or held.original != rules_data(rules):
        held = st.session_state["draft"] = Draft(rules_data(rules))
    return held


def _others(fields: Fields, stage_id: str) -> None:
    with suppress(InputError):  # they are back once the form is mended
        for at, rule in enumerate(acting_rules(fields.data, stage_id)):
            with st.container(horizontal=True, vertical_alignment="center", key=f"acting-{at}"):
                text.line(rule.text)
                fields.button("Remove", "-".join(map(str, ["without", *rule.path])), partial(rule.remove, fields.data))


def _effects(before: Rules | None, after: Rules, stage_id: str, view: View | None) -> None:
    if view is None or set(view.report.stages) != {stage.id for stage in after.stages}:
        return text.hint("Open an event with these stages, and this shows who gains and loses as you edit.")
    pair = before or view.rules, after
    then, now = (view.report if each == view.rules else evaluate(each, view.report.results) for each in pair)
    if found := between(then, now, stage_id):
        return effects_table(now, found[:6], len(found))
    return text.hint(f"No place, seat or prize in “{view.name}” differs.")


def _buttons(draft: Draft, rules: Rules | None) -> None:
    """The file is made after the click, which also commits the field that was last typed in."""
    with st.container(horizontal=True):
        st.button("Save as a file", on_click=st.session_state.update, args=({"rules-file": secrets.token_hex(4)},))
        if st.button("Start a new event with them") and rules:
            put_in_view(library.store().create(rules.name, rules_data(rules), Results(), "Started", owner()).id)
            links.go("results")
        st.button(
            "Undo these changes", disabled=draft.data == draft.original, on_click=draft.go_back, args=(draft.original,)
        )
    if (once := st.session_state.get("rules-file")) and rules:
        data = {
            "once": once,
            "name": f"{file_name(rules.name)}.toml",
            "text": write_rules(rules),
            "type": "application/toml",
        }
        st.components.v2.component("save_file", js=_SAVE_FILE)(data=data, key="save-file")
    else:
        st.session_state.pop("rules-file", None)
