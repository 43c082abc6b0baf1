"""What some files would change in the event in view, and the button that applies it."""

from collections.abc import Callable, Sequence

import streamlit as st

from engine import words
from engine.evaluation import evaluate
from engine.formats.reading import Reading
from engine.importing.merging.merge import Merge, Update, merge
from engine.importing.merging.recognition import order_guess
from engine.importing.opening import other_events
from engine.results import Results

from ..shell import library
from ..shell.access import owner
from ..shell.view import View
from . import intake, rounds, text

_MOST = 30


def offer(
    view: View,
    readings: Sequence[Reading],
    stages: dict[str, str],
    key: str,
    done: Callable[[], object],
    label: str = "Apply",
) -> None:
    """`done` runs once the change is saved."""
    readings, _ = rounds.placed(view.rules, readings, stages, view.report)
    incoming = intake.joined(view.rules, readings, stages)
    found = merge(view.report.results, incoming, view.rules)
    if guess := order_guess(found.by_order, found.look_alike):
        text.note("info", guess)
        further = bool(found.by_order)
        claim = "They are further games, played after the event's" if further else "They are the same games"
        if st.checkbox(claim, key=f"order-{key}-{further}"):
            found = merge(view.report.results, incoming, view.rules, further=further)
    table = bool(incoming.standings) and not (incoming.games or view.stage.season)
    _changes(found, brief=table)
    if not (found.new or found.changed or found.conflicts):
        return text.note("info", "The event has all of this already, so there is nothing to apply.")
    theirs = bool(found.conflicts) and st.checkbox("Where they conflict, take the file's version")
    applied = found.apply(theirs)
    if st.button(label, type="primary", disabled=not _belongs(view, applied)):
        names, after = words.listing((each.name for each in readings), 3), table and incoming.standings[-1].after_round
        merged = library.store().recall(applied, owner())
        view.change(
            f"Added the standings after round {after}" if after else f"Merged {names}", lambda now: merged, then=done
        )
    return None


def _changes(found: Merge, brief: bool) -> None:
    """A table's new rows have been shown already."""
    groups = (("New", found.new), ("Changed", found.changed), ("In conflict", found.conflicts))
    if not brief:
        text.figures([*((name, f"{len(each):,}") for name, each in groups), ("The same", f"{found.unchanged:,}")])
    for name, changes in groups[brief:]:
        _list(name, changes)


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
