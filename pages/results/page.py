"""The games for everyone. An editor also pairs and enters them."""

import streamlit as st

from ..manage import checks
from ..shell import address
from ..shell.view import View
from ..ui import doubts, text
from . import games, play


def show(view: View) -> None:
    with st.container():
        if view.editable and view.saved is None:
            text.hint("A sample stays as it is: your first change makes your own copy of it.")
        if not (view.editable and play.has_boards(view)):
            doubts.both(view)
    if view.editable:
        return play.show(view)
    with st.container():
        games.show(view)
    if (folded := st.expander("Checks on these results", **address.bound("checks", [True], False))).open:
        with folded:
            checks.show(view)
    return None
