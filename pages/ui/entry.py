"""Rows of buttons and boxes whose every entry is saved as it is made. `assets/entry.js` is the other half."""

import json
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from engine.errors import InputError

from ..shell.view import View, view_of
from .markup import ASSETS, tag

_SCRIPT = (ASSETS / "entry.js").read_text("utf-8")


class Entered(NamedTuple):
    row: str  # the `data-row` that it was made in
    field: str
    value: str
    was: str  # what the visitor saw there


#: Saves an entry in the event as it is by then, and says what it did. Raises InputError.
Saver = Callable[[View, Entered], str]


@dataclass
class Inbox:
    """A newer run of the page can stop this one whenever it touches the session, so all is kept in one object."""

    waiting: list[tuple[str, str, Saver, Entered]] = field(default_factory=list)
    received: dict[str, int] = field(default_factory=dict)  # the number of each browser table's last entry
    notes: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _inbox() -> Inbox:
    found: Inbox = st.session_state.setdefault("inbox", Inbox())
    return found


def show(view: View, html: Markup, key: str, saver: Saver) -> None:
    """`key` names the table. The page's frame calls `save`, so an entry counts even if the visitor has moved on."""
    inbox = _inbox()

    def receive() -> None:
        sent = st.session_state.get(key, {}).get("entries") or {}
        with inbox.lock:
            for each in sent.get("entries", ()):
                if each["number"] > inbox.received.get(sent["sender"], 0):
                    inbox.received[sent["sender"]] = each["number"]
                    entered = Entered(*(str(each.get(name, "")) for name in Entered._fields))
                    inbox.waiting.append((view.id, view.stage_id, saver, entered))

    component = st.components.v2.component("entry", js=_SCRIPT, isolate_styles=False)
    done = json.dumps(inbox.received)  # given a dict, Streamlit would load pandas and send it as a table
    component(data={"html": str(html), "done": done}, key=key, on_entries_change=receive)


def save(view: View) -> None:
    """Deal with what has been entered, in order."""
    inbox = _inbox()
    with inbox.lock:
        while inbox.waiting:
            id, stage, saver, entered = inbox.waiting[0]
            try:
                inbox.notes += filter(None, [saver(view_of(id, stage).latest(), entered)])
            except InputError as error:
                inbox.refusals.append(str(error))
            del inbox.waiting[0]
    if inbox.refusals:
        refusals, inbox.refusals, inbox.notes = inbox.refusals, [], []
        view.refuse(" ".join(dict.fromkeys(refusals)))
    if inbox.notes:
        note, inbox.notes = inbox.notes[-1], []
        view.done(note, keep_refusal=True)


def box(name: str, value: object, label: str, hint: str = "", figures: bool = False) -> Markup:
    shown, mode = "" if value is None else str(value), "numeric" if figures else None
    return tag(
        "input",
        name=name,
        value=shown,
        data_was=shown,
        aria_label=label,
        placeholder=hint,
        inputmode=mode,
        autocomplete="off",
    )


def choice(name: str, value: str, options: Mapping[str, str], label: str) -> Markup:
    listed = (tag("option", text, value=each, selected="" if each == value else None) for each, text in options.items())
    return tag("select", *listed, name=name, data_was=value, aria_label=label)
