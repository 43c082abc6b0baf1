"""The event and stage in view, which live in the URL, and the one way in which pages change an event."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn
from urllib.parse import urlencode, urlsplit

import streamlit as st

from engine.editing.match_edits import in_place
from engine.errors import InputError
from engine.report import Report
from engine.results import Player, Results
from engine.rules.loader import rules_data
from engine.rules.schema import Rules
from engine.stages.report import StageReport
from engine.store.events import Saved

from . import library
from .access import owner, public

_UNCHANGED = "That is what was saved already, so nothing has changed."


@dataclass
class _Copies:
    """The visitor's copy of each sample that they are changing. A quick second change must not make a second copy."""

    of: dict[str, str] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _copies() -> _Copies:
    found: _Copies = st.session_state.setdefault("copies", _Copies())
    return found


@dataclass(frozen=True)
class View:
    """An event at the revision that is on the visitor's screen, which is what their click was about."""

    id: str
    name: str
    revision: int
    report: Report
    stage_id: str
    saved: Saved | None  # None for a sample
    editable: bool

    @property
    def rules(self) -> Rules:
        return self.report.rules

    @property
    def stage(self) -> StageReport:
        return self.report.stages[self.stage_id]

    def key(self, name: str) -> str:
        """A key in the session for something of this event and stage. A sample's copy has the sample's keys."""
        id = next((sample for sample, copy in _copies().of.items() if copy == self.id), self.id)
        return f"{name}-{id}-{self.stage_id}"

    def link(self, path: str, **more: str) -> str:
        """A link to a page of this event. It carries the secret that allows editing only if `more` does."""
        return f"{origin()}/{path}?{urlencode({'event': self.id, 'stage': self.stage_id, **more})}"

    def own_id(self) -> str:
        """The id of an event that the visitor may change: this one, or their copy of a sample."""
        if not self.editable:
            raise InputError("This is a view link. Changing the event takes its secret link.")
        if self.saved:
            return self.id
        copies, who, name = _copies(), owner(), f"{self.name} (my copy)"
        with copies.lock:
            if self.id not in copies.of:
                made = library.store().create(name, rules_data(self.rules), self.report.results, "Copied a sample", who)
                copies.of[self.id] = made.id
        return copies.of[self.id]

    def change(
        self,
        note: str,
        edit: Callable[[Results], Results] | None = None,
        rules: Rules | None = None,
        *,
        remember: Sequence[Player] = (),
        settle: Callable[[Results, Results], Results] | None = None,
        then: Callable[[], object] | None = None,
    ) -> NoReturn:
        """Save a change to what the visitor was looking at, and show the page again.

        `remember` is kept for their later events, until the change is undone. `then` runs only if it was saved.
        """
        store, who = library.store(), owner()

        def save(id: str) -> str | None:
            base = self.revision or 1
            results = edit(store.load(id, base).results) if edit else None
            along = store.answer(id, remember, who) if remember else None
            saved = store.change(
                id, base, note, results, rules_data(rules) if rules else None, along=along, settle=settle
            )
            if then:
                then()
            return _UNCHANGED if saved.revision == base else None

        self.act(note if self.saved else f"{note}. Saved in your own copy of the sample", save)

    def change_result(
        self, note: str, edit: Callable[[Results], Results], then: Callable[[], object] | None = None
    ) -> NoReturn:
        """A change to a result, which leaves every other in the match that it is in."""
        self.change(note, edit, settle=in_place(self.report, self.stage_id), then=then)

    def act(self, note: str, action: Callable[[str], Any]) -> NoReturn:
        try:
            unchanged = action(self.own_id()) is _UNCHANGED
        except InputError as error:
            self.refuse(str(error))
        st.session_state["flash"] = _UNCHANGED if unchanged else f"{note}."
        st.session_state.pop("refusal", None)
        catch_up()

    def refuse(self, cause: str) -> NoReturn:
        """Say why nothing was saved, until the visitor has read that or saves something else."""
        st.session_state["refusal"] = cause
        catch_up()


def catch_up() -> NoReturn:
    """Show the page again, at the latest revision."""
    st.session_state.pop("seen", None)
    st.rerun()


def origin() -> str:
    parts = urlsplit(st.context.url or "http://localhost:8501")
    return f"{parts.scheme}://{parts.netloc}"


def show(id: str | None, stage: str | None = None) -> None:
    """Make this the event in view from the next run on."""
    same = id == st.session_state.get("event")
    _copies().of.pop(id or "", None)
    st.session_state["event"], st.session_state["stage"] = id, stage
    for name in ("event", "stage") if same else ("event", "stage", "key", "scenario"):
        st.query_params.pop(name, None)


def current() -> View | None:
    """The event that the URL names, else the one that was in view. Raises InputError if it cannot be opened."""
    state, url = st.session_state, st.query_params
    id = url.get("event") or state.get("event")
    if not id:
        return None
    seen = state.get("seen")
    id = _copies().of.get(id, id)
    saved = library.saved(id, seen[1] if seen and seen[0] == id else None)
    number = saved.revision if saved else 0
    report = library.report(id, number)
    stage = url.get("stage") or (state.get("stage") if id == state.get("event") else None)
    if stage not in report.stages:
        stage = library.opening_stage(id, report)
    secrets: dict[str, str] = state.setdefault("secrets", {})
    if "key" in url:
        secrets[id] = url["key"]
    state["event"], state["stage"] = id, stage
    wanted = {"event": id, "stage": stage} | ({"key": secrets[id]} if id in secrets else {})
    if any(url.get(name) != value for name, value in wanted.items()):
        url.update(wanted)
    state["seen"] = id, number
    editable = saved is None or not public() or _may_edit(id, secrets.get(id, ""))
    return View(id, saved.name if saved else library.name(id), number, report, stage, saved, editable)


def _may_edit(id: str, secret: str) -> bool:
    store = library.store()
    return store.may_edit(id, secret) or any(event.id == id for event in store.events(owner()))
