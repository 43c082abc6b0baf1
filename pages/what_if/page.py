"""Change any result, see who gains, and learn what is certain and what is likely."""

import streamlit as st

from engine import words
from engine.scenarios.changes import Rewind, describe_change
from engine.scenarios.effects import effects

from ..shell.view import View
from ..ui import tables, text
from ..ui.bracket_layout import layout
from ..ui.charts.bracket import show as show_bracket
from ..ui.effects import effects_table
from ..ui.markup import badge, tag
from ..ui.standings_table import standings_table
from . import chances, controls, sums
from .draft import Draft


def show(view: View | None) -> None:
    if view is None:
        text.hint("Open an event to try out its results. These sums need none.")
        return sums.show()
    draft = Draft(view)
    controls.take_click(draft)
    with st.container(key="banner"):
        _banner(draft)
    left, right = st.container(key="split").columns([1, 1.35], gap="large")
    with left:
        stage = draft.stage
        rewound = Rewind(view.stage_id) in draft.changes
        offer = stage.last_round and stage.games and stage.over and not rewound
        if offer and st.button("Go back to before the last round", icon=":material/history:", type="primary"):
            draft.make(Rewind(view.stage_id))
        controls.show(draft)
    with right, st.container(key="detail"):
        _changes(draft)
        parts = {
            "Who can still win": chances.who_can_win,
            "What a player needs": chances.needed,
            "Chart of places": chances.places,
        }
        parts = (parts if stage.stage.countable else {}) | {"Table": _table, "Quick sums": _sums}
        tabs = st.tabs(list(parts), key="what-if-tab", on_change="rerun")
        for tab, part in zip(tabs, parts.values(), strict=True):
            if tab.open:
                with tab:
                    part(draft)
    return None


def _banner(draft: Draft) -> None:
    changes = draft.changes
    text.notes(draft.notices)
    with st.container(horizontal=True, vertical_alignment="center", key="scenario" if changes else "no-scenario"):
        if changes:
            said = words.listing(map(describe_change, changes), 4)
            st.html(tag("p.ct-text", badge("Scenario, not the real results", "open"), f" {said}."))
        else:
            st.html(tag("p.ct-text.ct-muted", "Try any result below. The real results stay as they are."))
        if st.button("Undo", icon=":material/undo:", disabled=not draft.can_undo):
            draft.undo()
        if st.button("Reset", icon=":material/restart_alt:", disabled=not draft.changes):
            draft.reset()
        with st.popover("Share", icon=":material/link:", disabled=not draft.changes):
            st.code(draft.link, None, wrap_lines=True)
            text.hint("The link shows this scenario. It cannot change the event.")


def _changes(draft: Draft) -> None:
    scenario = draft.scenario
    if all(isinstance(change, Rewind) for change in draft.changes):
        return
    text.heading("What changes")
    if found := effects(scenario, draft.view.stage_id):
        effects_table(scenario.report, found[:6], len(found))
    else:
        text.hint("No place, seat or prize changes.")
    if scenario.set_aside:
        gone = words.listing((" v ".join(match.names) for match in scenario.set_aside), 4)
        text.hint(f"These real matches would not have taken place: {gone}.")


def _table(draft: Draft) -> None:
    stage = draft.stage
    if stage.draw and stage.matches:
        show_bracket(layout(stage.draw.nodes))
    key = draft.view.key("scenario-page")
    st.html(standings_table(draft.report, stage, tables.page_of(range(len(stage.rows)), key), ()))
    tables.pager(stage.rows, key)


def _sums(draft: Draft) -> None:
    sums.show()
