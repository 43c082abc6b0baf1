"""What some files would do to the event in view, and the button that applies it."""

from collections.abc import Callable, Sequence

import streamlit as st

from engine import words
from engine.formats.reading import Reading
from engine.importing.merging.merge import Merge, Update
from engine.importing.opening import other_events
from engine.importing.pipeline import add_to_event
from engine.importing.preview import Preview, preview, raised_by
from engine.importing.skipped import with_skipped_rows
from engine.results import Assumption

from ..shell import library
from ..shell.access import owner
from ..shell.view import View
from . import intake, questions, rounds, text

_MOST = 30  # lines of a list
_MOST_NAMES = 12


def offer(
    view: View,
    readings: Sequence[Reading],
    stages: dict[str, str],
    key: str,
    done: Callable[[], object],
    label: str = "Apply",
) -> None:
    """The visitor's answers are kept under `key`. `done` runs once the change is saved."""
    answers = questions.answers(key)
    addition = add_to_event(view.report, readings, stages, answers)
    found, incoming = addition.merge, addition.incoming
    skipped = intake.skipped_rows(addition.readings, stages, addition.contradictions)
    is_a_table = bool(incoming.standings) and not (incoming.games or view.stage.season)
    rounds.preview(addition.readings)
    raised = raised_by(addition, view.report, answers)
    questions.ask(raised, key)
    effects = st.container()
    _updates(found, brief=is_a_table)
    takes_conflicts = bool(found.conflicts) and st.checkbox("Where they conflict, take the file's version")
    rules, results = addition.apply(takes_conflicts)
    results = with_skipped_rows(results, skipped, found.newer_versions)
    answers_a_doubt = any(each.status == "stated" and _is_a_doubt(view, each) for each in raised)
    is_news = not found.is_empty or answers_a_doubt or results.decisions != view.report.results.decisions
    if not is_news:
        if all(each.status != "open" for each in raised):
            text.note("info", "The event has all of this already, so there is nothing to apply.")
        return
    after = preview(view.report, rules, results, view.stage_id)
    with effects:
        _effects(after)
    belongs = _belongs(view, after)
    _until_answered(raised)
    if st.button(label, type="primary", disabled=not belongs):
        after_round = incoming.standings[-1].after_round if is_a_table else None
        names = words.listing((each.name for each in readings), 3)
        note = f"Added the standings after round {after_round}" if after_round else f"Merged {names}"
        remembered = library.store().recall(results, owner())
        view.change(note, lambda _: remembered, None if rules == view.rules else rules, then=done)


def _is_a_doubt(view: View, assumption: Assumption) -> bool:
    return any(each.id == assumption.id and each.status == "open" for each in view.report.results.assumptions)


def _effects(after: Preview) -> None:
    """What the event will be like."""
    if after.outcome:
        text.answer(after.outcome)
    text.first_bullets(after.matches, _MOST)
    if after.uncounted:
        text.note("warning", f"{words.count(after.uncounted, 'result')} will not count.")
        text.first_bullets(after.why_uncounted, _MOST_NAMES)
    if after.new_names:
        lead = words.count(len(after.new_names), "name is", "names are")
        names = words.listing(after.new_names, _MOST_NAMES)
        text.note("warning" if after.uncounted else "info", f"{lead} new to this event: {names}.")


def _updates(found: Merge, brief: bool) -> None:
    """A table's new rows have been shown already."""
    groups = {"New": found.new, "Changed": found.changed, "Removed": found.removed, "In conflict": found.conflicts}
    if brief:
        del groups["New"]
    else:
        figures = [(name, len(updates)) for name, updates in groups.items()] + [("The same", found.unchanged)]
        text.figures((name, f"{number:,}") for name, number in figures if number or name != "Removed")
    for name, updates in groups.items():
        _list(name, updates)


def _belongs(view: View, after: Preview) -> bool:
    """Whether the standings and the games seem to be of one event, or the visitor says that they are."""
    if view.stage.season:
        return True
    doubts = [each for each in other_events(after.report) if each not in other_events(view.report)]
    for doubt in doubts:
        text.note("warning", doubt)
    return not doubts or st.checkbox("Add them all the same", key=f"foreign-{hash(tuple(doubts))}")


def _until_answered(raised: Sequence[Assumption]) -> None:
    waiting = next((each for each in raised if each.status == "open"), None)
    if waiting:
        text.hint(f"With no answer, “{waiting.label_of(waiting.answer)}” is used, and the event is not final.")


def _list(name: str, updates: Sequence[Update]) -> None:
    if updates:
        with st.expander(name, expanded=name != "New"):
            text.first_bullets([update.text for update in updates], _MOST)
