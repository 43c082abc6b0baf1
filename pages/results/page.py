"""Enter and correct results, merge in files, and look after the event."""

import streamlit as st

from ..shell.view import View
from ..ui import doubts, text
from . import decisions, event, files, history, play, players, review

_TABS = {
    "Enter results": play.show,
    "Players": players.show,
    "Files": files.show,
    "Decisions": decisions.show,
    "Checks": review.show,
    "History": history.show,
    "Event": event.show,
}


def show(view: View) -> None:
    with st.container():
        doubts.notes(view)
        if not view.editable:
            text.note("info", "This is a view link. Changing the event takes its secret link.")
        elif view.saved is None:
            text.hint("A sample stays as it is: your first change makes your own copy of it.")
    names = list(_TABS) if view.editable else ["Checks"]
    for name, tab in zip(names, st.tabs(names, key="results-tab", on_change="rerun"), strict=True):
        if tab.open:
            with tab:
                _TABS[name](view)
