"""The visitor's saved events, and those that they have deleted."""

import time

import streamlit as st

from engine import words
from engine.store.events import Listing

from ..shell import library
from ..shell.access import own_events
from ..shell.view import View
from ..ui import links, tables, text
from ..ui.markup import badge, tag

_PAGE = 8


def show(view: View | None) -> None:
    store = library.store()
    events, deleted = own_events(), own_events(deleted=True)
    if events or deleted:
        text.heading("Saved events")
    if events:
        cards = (
            links.anchor(
                "standings",
                tag("b", event.name),
                tag("span.ct-small", f"{event.title} · {_ago(event)}"),
                badge("Open now", "good") if view and view.id == event.id else None,
                element="a.ct-card",
                event=event.id,
            )
            for event in tables.page_of(events, "saved-page", _PAGE)
        )
        st.html(tag("div.ct-cards", *cards))
        tables.pager(events, "saved-page", _PAGE)
    if deleted:
        with st.expander(words.count(len(deleted), "deleted event")):
            event = st.selectbox("Deleted event", deleted, format_func=lambda each: f"{each.name} · {_ago(each)}")
            with st.container(horizontal=True):
                if st.button("Restore", type="primary"):
                    store.restore(event.id)
                    st.rerun()
                with st.popover("Delete for good"):
                    if st.button("Yes, there is no way back"):
                        store.purge(event.id)
                        st.rerun()


def _ago(event: Listing) -> str:
    return f"changed {words.ago(time.time() - event.changed)}"
