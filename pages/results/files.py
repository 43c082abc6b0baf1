"""Merging newer files into an event, and following a file or a link."""

from collections.abc import Sequence

import streamlit as st

from engine import words
from engine.evaluation import evaluate
from engine.intake.opening import other_events
from engine.reconcile.merge import Update, merge
from engine.reconcile.recognition import order_guess
from engine.results import Results
from engine.sources.following import poll

from ..shell import library
from ..shell.access import owner, public
from ..shell.view import View
from ..ui import intake, text
from ..ui.downloads import downloads

_MOST = 30


def show(view: View) -> None:
    left, right = st.container(key="split-files").columns([2, 1], gap="large")
    with left:
        text.heading("Add or update from files")
        _merge(view)
    with right:
        if not public():
            _follow(view)
        text.heading("Take the results with you")
        downloads(view, "results", "Download the results")


def _merge(view: View) -> None:
    readings = intake.gather("merge")
    for name, _ in intake.tray("merge").whole_events:
        text.note("warning", f"{name} is a whole event, and is not merged. Drop it on the Open page instead.")
    if not readings:
        return None
    text.bullets(intake.said(readings))
    text.notices(intake.oddities(readings))
    incoming = intake.joined(view.rules, readings, intake.stages_for(view.rules, readings, view.stage_id))
    found = merge(view.report.results, incoming, view.rules)
    if guess := order_guess(found.by_order, found.look_alike):
        text.note("info", guess)
        further = bool(found.by_order)
        label = "They are further games, played after the event's" if further else "They are the same games"
        if st.checkbox(label, key=f"order-{intake.tray('merge').number}-{further}"):
            found = merge(view.report.results, incoming, view.rules, further=further)
    groups = (("New", found.new), ("Changed", found.changed), ("In conflict", found.conflicts))
    text.figures([*((name, f"{len(changes):,}") for name, changes in groups), ("The same", f"{found.unchanged:,}")])
    for name, changes in groups:
        _list(name, changes)
    if not any(changes for _, changes in groups):
        return text.note("info", "The event has all of this already, so there is nothing to apply.")
    theirs = bool(found.conflicts) and st.checkbox("Where they conflict, take the file's version")
    applied = found.apply(theirs)
    if st.button("Apply", type="primary", disabled=not _belongs(view, applied)):
        who, names = owner(), words.listing((reading.name for reading in readings), 3)
        merged = library.store().recall(applied, who)
        view.change(f"Merged {names}", lambda now: merged, then=lambda: intake.clear("merge"))
    return None


def _belongs(view: View, merged: Results) -> bool:
    """Whether the standings and the games seem to be of one event, or the visitor says that they are."""
    if not (merged.standings and merged.games) or view.stage.season:
        return True
    asked = [each for each in other_events(evaluate(view.rules, merged)) if each not in other_events(view.report)]
    for question in asked:
        text.note("warning", question)
    return not asked or st.checkbox("Add them all the same", key=f"foreign-{hash(tuple(asked))}")


def _list(name: str, changes: Sequence[Update]) -> None:
    if changes:
        with st.expander(name, expanded=name != "New"):
            text.first_bullets([change.text for change in changes], _MOST)


def _follow(view: View) -> None:
    store = library.store()
    text.heading("Follow a file or a link")
    if view.saved and view.saved.following:
        text.line(f"Following {view.saved.following}")
        if st.button("Stop following"):
            view.act("Stopped following", store.unfollow)
        return
    with st.form("follow", border=False):
        source = st.text_input("The path of a PGN or CSV file on this machine, or a PGN link")
        text.hint("New results come into this stage as they appear. A broken file or link leaves the last good state.")
        if st.form_submit_button("Follow") and source.strip():
            view.act("Following", lambda id: poll(store, store.follow(id, source.strip(), view.stage_id).id))
