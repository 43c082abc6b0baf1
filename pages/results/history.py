"""Every revision of an event, with undo and the way back to any of them."""

import datetime

import streamlit as st

from ..shell import library
from ..shell.clock import zone
from ..shell.view import View
from ..ui import tables, text


def show(view: View) -> None:
    if view.saved is None:
        return text.empty("A sample has no history", "Change anything, and your own copy starts one.")
    store = library.store()
    revisions = store.history(view.id)[::-1]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if st.button("Undo the last change", icon=":material/undo:", type="primary", disabled=len(revisions) < 2):
            view.act("Undone", lambda id: store.undo(id, view.base))
        earlier = revisions[1:500]
        to = st.selectbox("Or go back to", earlier, None, lambda each: f"{each.number}: {each.note}", width=380)
        if st.button("Go back", disabled=to is None) and to:
            view.act(f"Went back to revision {to.number}", lambda id: store.revert(id, view.base, to.number))
    text.hint("Nothing is lost by going back: that is a revision too.")
    rows = (
        [str(each.number), f"{datetime.datetime.fromtimestamp(each.made, zone()):%d %b, %H:%M:%S}", each.note]
        for each in tables.page_of(revisions, "history")
    )
    tables.show([("No.", "n.place"), ("When", "c.place"), ("Change", "")], rows)
    tables.pager(revisions, "history")
    return None
