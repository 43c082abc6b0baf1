"""Where an editor looks after an event."""

import streamlit as st

from ..shell import address
from ..shell.view import View
from ..ui import doubts, links, text
from . import checks, decisions, event, files, history, players, settings, sharing

_TABS = {
    "Players": players.show,
    "Files": files.show,
    "Settings": settings.show,
    "Decisions": decisions.show,
    "Checks": checks.show,
    "History": history.show,
    "Sharing": sharing.show,
    "Event": event.show,
}


def show(view: View) -> None:
    if not view.editable:
        text.empty("Managing this event takes its edit link", "This is a view link. Ask the organiser for the other.")
        return links.link("standings", "See the standings")
    with st.container():
        if view.saved is None:
            text.hint("A sample stays as it is: your first change makes your own copy of it.")
        doubts.notes(view)
    for title, tab in address.tabs(list(_TABS), ["page", "replay"]):
        with tab:
            _TABS[title](view)
    return None
