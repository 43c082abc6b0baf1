"""The event and stage in view, which live in the URL, and the one way in which pages change an event."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NoReturn
from urllib.parse import urlencode, urlsplit

import streamlit as st

from engine.errors import InputError
from engine.report import Report
from engine.results import Results
from engine.rules.loader import rules_data
from engine.rules.schema import Rules
from engine.stages.report import StageReport
from engine.store.events import Saved

from . import library
from .access import owner, public


@dataclass(frozen=True)
class View:
    id: str
    name: str
    revision: int
    base: int  # the revision that was on screen when the visitor last acted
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

    def at(self, revision: int) -> View:
        """The view as it was at a revision that is still on the visitor's screen."""
        return replace(self, revision=revision, base=revision, report=library.report(self.id, revision))

    def key(self, name: str) -> str:
        """A key in the session for something that belongs to this event and stage."""
        return f"{name}-{self.id}-{self.stage_id}"

    def link(self, path: str, **more: str) -> str:
        """A link to a page of this event. It carries the secret that allows editing only if `more` does."""
        return f"{origin()}/{path}?{urlencode({'event': self.id, 'stage': self.stage_id, **more})}"

    def own_id(self) -> str:
        """The id of an event that the visitor may change: this one, or a new copy of a sample."""
        if not self.editable:
            raise InputError("This is a view link. Changing the event takes its secret link.")
        if self.saved:
            return self.id
        name = f"{self.name} (my copy)"
        copy = library.store().create(name, rules_data(self.rules), self.report.results, "Copied a sample", owner())
        show(copy.id, self.stage_id)
        return copy.id

    def remember(self, player: str, **said: Any) -> None:
        """Keep what is known of a player, with what was just said, for this visitor's later events."""
        library.store().remember(self.report.roster[player]._replace(**said), owner())

    def change(
        self, note: str, edit: Callable[[Results], Results] | None = None, rules: Rules | None = None
    ) -> NoReturn:
        """Save a change to what the visitor was looking at, and show the page again."""

        def save(id: str) -> None:
            base = self.base if self.saved else 1
            results = edit(library.store().load(id, base).results) if edit else None
            library.store().change(id, base, note, results, rules_data(rules) if rules else None)

        self.act(note if self.saved else f"{note}. Saved in your own copy of the sample", save)

    def act(self, note: str, action: Callable[[str], Any]) -> NoReturn:
        try:
            action(self.own_id())
            st.session_state["flash"] = f"{note}."
        except InputError as error:
            st.session_state["refusal"] = str(error)
        st.rerun()


def origin() -> str:
    parts = urlsplit(st.context.url or "http://localhost:8501")
    return f"{parts.scheme}://{parts.netloc}"


def show(id: str | None, stage: str | None = None) -> None:
    """Make this the event in view from the next run on."""
    same = id == st.session_state.get("event")
    st.session_state["event"], st.session_state["stage"] = id, stage
    for name in ("event", "stage") if same else ("event", "stage", "key", "scenario"):
        st.query_params.pop(name, None)


def current() -> View | None:
    """The event that the URL names, else the one that was in view. Raises InputError if it cannot be opened."""
    state, url = st.session_state, st.query_params
    id = url.get("event") or state.get("event")
    if not id:
        return None
    saved = library.saved(id)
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
    seen, state["seen"] = state.get("seen"), (id, number)
    base = seen[1] if seen and seen[0] == id else number
    editable = saved is None or not public() or _may_edit(id, secrets.get(id, ""))
    return View(id, saved.name if saved else library.name(id), number, base, report, stage, saved, editable)


def _may_edit(id: str, secret: str) -> bool:
    store = library.store()
    return store.may_edit(id, secret) or any(event.id == id for event in store.events(owner()))
