"""Rules while a form changes them. A draft outlives its page, and an event's is saved from whichever page is shown."""

import secrets
import threading
from copy import deepcopy
from functools import partial
from typing import Any

import streamlit as st

from engine.editing.misfits import new_misfits
from engine.editing.own_rules import checked
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.importing.review import under_edited_rules
from engine.rules.loader import rules_data
from engine.rules.schema import Rules

from ..ui import text
from .view import View


class Draft:
    def __init__(self, data: dict[str, Any]) -> None:
        self.original = data
        self.data = deepcopy(data)
        self.labels: dict[str, str] = {}  # of the form's fields, by their keys in a rules file
        self.turn = secrets.token_hex(4)

    def start_again(self) -> None:
        """Make every widget start from the data again, after something else has changed them."""
        self.turn = secrets.token_hex(4)

    def go_back(self, to: dict[str, Any]) -> None:
        self.data = deepcopy(to)
        self.start_again()

    def rules(self) -> Rules:
        """Raises InputError, which names the fields."""
        return checked(deepcopy(self.data), self.original, self.labels)


class EventDraft(Draft):
    """An event's settings."""

    def __init__(self, view: View) -> None:
        super().__init__(rules_data(view.rules))
        self.saved, self.saved_data, self.revision = view.rules, deepcopy(self.data), view.revision
        self.accepted: Rules | None = None  # in spite of a warning
        self.lock = threading.Lock()  # a newer run of the page may begin before an older one has stopped


def of_event(view: View) -> EventDraft:
    """It starts again when the rules have been changed in another way."""
    held: EventDraft | None = st.session_state.get(_key(view))
    if held is None or (held.saved != view.rules and view.revision >= held.revision):
        held = st.session_state[_key(view)] = EventDraft(view)
    return held


def _key(view: View) -> str:
    return view.key("settings").removesuffix(view.stage_id)


def save(view: View) -> None:
    """Save what has changed, or else say why it is not saved, until it is mended or put back."""
    draft: EventDraft | None = st.session_state.get(_key(view))
    if draft is None or draft.data == draft.saved_data:
        return None
    try:
        with draft.lock:
            data, rules = deepcopy(draft.data), draft.rules()
            fresh = rules not in (draft.saved, draft.accepted)
            warnings = new_misfits(view.report, evaluate(rules, view.report.results)) if fresh else []
            saving = rules != draft.saved and not warnings
            if saving:
                _store(view.latest(), draft, rules)
            if not warnings:
                draft.saved_data = data
    except InputError as error:
        return _held(draft, "error", f"The settings are not saved. {error}")
    if warnings:
        more = f" And {len(warnings) - 2:,} more." if warnings[2:] else ""
        return _held(
            draft,
            "warning",
            f"This change to the settings is not saved yet. With it: {' '.join(warnings[:2])}{more}",
            rules,
        )
    return view.done("Settings saved") if saving else None


def _store(now: View, draft: EventDraft, rules: Rules) -> None:
    if now.rules != draft.saved:
        raise InputError("Someone else has just changed them. Put yours back, and make the change again.")
    now.save("Changed the settings", partial(under_edited_rules, before=now.rules, after=rules), rules)
    draft.saved, draft.revision = rules, now.revision + 1


def _held(draft: EventDraft, level: str, why: str, rules: Rules | None = None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="unsaved"):
        text.note(level, why)
        if rules:
            st.button("Save all the same", on_click=setattr, args=(draft, "accepted", rules))
        st.button("Put it back", on_click=draft.go_back, args=(draft.saved_data,))
