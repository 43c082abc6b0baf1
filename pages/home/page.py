"""The first page: bring results, start an event, or see an example."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial

import streamlit as st

from engine import words
from engine.errors import InputError
from engine.formats.reading import Reading
from engine.importing.assemble import assemble
from engine.importing.match_length import length_guess
from engine.importing.opening import has_stage_choice, name_for, objections, offer, rounds_guess, rules_for
from engine.importing.suggest import suggest_event
from engine.results import Results
from engine.rules.loader import event_types, read_rules, rules_data
from engine.rules.own import OWN_EVENTS
from engine.rules.schema import Rules
from engine.sources.following import begin

from ..shell import library
from ..shell.access import owner
from ..shell.view import View
from ..shell.view import show as put_in_view
from ..ui import intake, links, rounds, text
from ..ui.markup import literal, tag
from . import examples, saved

_OWN = "own"


def show(view: View | None) -> None:
    title = tag("h1.ct-title", "Who is where, ", tag("b", "why"), ", and what they win")
    lead = "Crosstable turns chess results into standings, brackets and prizes, with the reason for every place."
    st.html(tag("div.ct-hero", title, tag("p", lead)))
    left, right = st.container(key="split-home").columns([1, 1.65], gap="large")
    with left:
        text.heading("Bring results")
        _bring(view, right)
    if not intake.tray("open").filled:
        with left:
            text.heading("Start an event")
            start = tag("b", "New event"), tag("span.ct-small", "From a list of names, with pairings and a wall chart")
            st.html(links.anchor("new", *start, element="a.ct-card"))
        with right:
            examples.show()
        saved.show(view)
    text.hint("Crosstable is not affiliated with Chess.com.")


def _bring(view: View | None, answers: AbstractContextManager[object]) -> None:
    """What is said of the files goes in `answers`, beside them, so that it is in sight."""
    own = {id: f"Your own · {name}" for id, name in OWN_EVENTS.items()} | {_OWN: "Your own · From a rules file"}
    labels, hint = event_types() | own, "Work it out from the files"
    chosen = st.selectbox("Event type", labels, None, labels.__getitem__, "event-type", placeholder=hint)
    rules = _own_rules() if chosen == _OWN else rules_for(chosen, ()) if chosen else None
    readings = intake.gather("open", answers)
    if chosen in OWN_EVENTS:
        text.hint("It is sized by your files, and has no prizes. Change anything under Manage, Settings.")
    try:
        if intake.tray("open").whole_events:
            with answers:
                _whole_events(intake.tray("open"), readings)
        elif readings and (rules or chosen != _OWN):
            with answers:
                text.heading("What was read")
                _take(chosen, rules, readings)
        elif rules and chosen == _OWN and not intake.tray("open").filled:
            start = st.button("Start an event with these rules")
            if start:
                _enter(
                    library.store().create(rules.name, rules_data(rules), Results(), "Started", owner()).id, "results"
                )
    except InputError as error:
        with answers:
            text.note("error", str(error))
    if view:
        text.hint(f"“{view.name}” is open. To add files to it, go to Manage, Files.")


def _whole_events(tray: intake.Tray, readings: Sequence[Reading]) -> None:
    """One exported event opens at once. With anything beside it, the visitor is told what becomes of each file."""
    events, chosen = tray.whole_events, 0
    if tray.others or events[1:]:
        names = [name for name, _ in events]
        each = "is a whole event" if len(names) == 1 else "are whole events, and each is saved as its own"
        text.bullets([f"{words.listing(names)} {each}.", *intake.said(readings)])
        if tray.others and not readings:
            return
        if events[1:]:
            label = "Which one do the other files belong to?" if readings else "Which one do you want to see first?"
            chosen = st.selectbox(label, range(len(names)), format_func=lambda at: f"{at + 1}. {names[at]}")
        if not st.button("Open it, and merge the other files" if readings else "Save them all", type="primary"):
            return
    saved = library.store().import_files(events, owner())
    if readings:
        intake.clear("merge", readings)
        _enter(saved[chosen].id, "manage", tab="Files")
    _enter(saved[chosen].id, "standings")


def _own_rules() -> Rules | None:
    file = st.file_uploader("Rules file", type="toml", help="The Rules page saves one from any event.")
    try:
        return read_rules(file.name, file.getvalue()) if file else None
    except InputError as error:
        text.note("error", str(error))
        return None


def _take(chosen: str | None, rules: Rules | None, readings: Sequence[Reading]) -> None:
    """Open the files at once if nothing about them needs an answer."""
    said, guessed = intake.said(readings), False
    if chosen is None:
        if (suggestion := suggest_event(readings)) is None:
            text.bullets(said)
            text.note("warning", "These files do not say what kind of event they are from. Choose the event type.")
            return None
        chosen, guessed = suggestion.event, not suggestion.named
        rules = rules_for(chosen, readings)
        said.append(f"Taken as {_called(rules)}. {words.sentence(suggestion.reason).rstrip('.')}.")
    elif chosen in OWN_EVENTS:
        rules = rules_for(chosen, readings)
    assert rules
    text.bullets(said)
    if unplanned := chosen == "swiss" and rounds_guess(rules, assemble(readings, skipped=[])):
        live = intake.tray("open").followed or any(each.results.plan.state == "running" for each in readings)
        so_far: int | None = None if live else getattr(rules.stage(), "rounds", 1)
        if not (planned := st.number_input("How many rounds are planned?", 1, 99, so_far, width=320)):
            return text.hint("The source does not say, and the standings are final only after the last.")
        rules = rules_for(chosen, readings, planned)
    if chosen in OWN_EVENTS and (length := rules.matches and length_guess(rules, assemble(readings, skipped=[]))):
        text.note("warning", length)
        guessed = True
    stages = intake.stages_for(rules, readings)
    readings, asked = rounds.placed(rules, readings, stages)
    results = library.store().recall(intake.joined(rules, readings, stages), owner())
    found = objections(rules, readings, stages, results)
    text.notices([*found, *intake.oddities(readings)])
    errors = any(notice.level == "error" for notice in found)
    label = "Open without the results that do not fit" if errors else literal(f"Open as {_called(rules, False)}")
    if guessed:
        text.hint("If that is the wrong kind of event, choose another under Event type.")
    with st.container(horizontal=True):
        if better := offer(rules, readings) if found and chosen != _OWN else None:
            switch = partial(st.session_state.update, {"event-type": better[0]})
            st.button(literal(f"Open as {_called(better[1], False)}"), type="primary", on_click=switch)
            label = label if errors else f"{label} all the same"
        clear = not (found or guessed or asked or unplanned or has_stage_choice(rules))
        if clear or st.button(label, type="secondary" if better else "primary"):
            _open(rules, readings, stages, results, said)
    return None


def _called(rules: Rules, with_season: bool = True) -> str:
    if rules.id in OWN_EVENTS:
        return f"your own {rules.name if rules.id == 'swiss' else OWN_EVENTS[rules.id].lower()}"
    return f"{rules.name}, {rules.season}" if with_season else rules.name


def _open(rules: Rules, readings: Sequence[Reading], stages: dict[str, str], results: Results, said: list[str]) -> None:
    store, tray = library.store(), intake.tray("open")
    saved = store.create(name_for(rules, readings), rules_data(rules), results, said[0].rstrip("."), owner())
    st.session_state["arrivals"] = {saved.id: [" ".join(said), *(odd.text for odd in intake.oddities(readings)[:4])]}
    if tray.followed:
        try:
            begin(store, saved.id, tray.followed, tray.link, stages[tray.link[0].name])
        except InputError as error:
            st.session_state["refusal"] = f"The link was imported, but is not followed. {error}"
    _enter(saved.id, "standings")


def _enter(id: str, page: str, **params: str) -> None:
    intake.clear("open")
    put_in_view(id)
    links.go(page, **params)
