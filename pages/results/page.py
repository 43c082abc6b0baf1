"""The games for everyone. An editor also pairs and enters them, merges in files, and looks after the event."""

import streamlit as st

from ..shell.view import View
from ..ui import doubts, text
from . import decisions, event, files, games, history, play, players, review, sharing

_TABS = {
    "Enter results": play.show,
    "Players": players.show,
    "Files": files.show,
    "Decisions": decisions.show,
    "Checks": review.show,
    "History": history.show,
    "Event": event.show,
}
_VIEWERS_TABS = {"Games": games.show, "Checks": review.show}


def show(view: View) -> None:
    with st.container():
        if not view.editable:
            text.hint("This is a view link. Changing the event takes its edit link.")
        elif view.saved is None:
            text.hint("A sample stays as it is: your first change makes your own copy of it.")
    with st.container():
        sharing.room(view)
    parts = _TABS if view.editable else _VIEWERS_TABS
    for name, tab in zip(parts, st.tabs(list(parts), key="results-tab", on_change="rerun"), strict=True):
        if tab.open:
            with tab:
                with st.container():
                    if parts[name] is not play.show or not play.has_boards(view):
                        doubts.both(view)
                parts[name](view)
