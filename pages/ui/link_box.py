"""The one box for a link, to import or to follow, and the broadcasts that are on now."""

from collections.abc import Callable

import streamlit as st

from engine.errors import InputError
from engine.sources.addresses import source_at
from engine.sources.lichess.links import OnAir, on_now
from engine.sources.source import Source

from ..shell import library
from ..shell.access import owner
from ..shell.loopback import public
from . import text


def show(name: str, used: int, take: Callable[[Source, bool], None]) -> None:
    """`take` is given the source, and whether it is to be followed. It may raise InputError."""
    sources, local = library.store().sources, not public()
    with st.popover("Link", icon=":material/link:", key=f"link-box-{name}-{used}"), st.container(width=520):
        with st.form(f"link-{name}", border=False):
            label = "A Lichess or Chess.com link" + (", or the link or path of a file" if local else "")
            link = st.text_input(label, key=f"address-{name}", placeholder="https://lichess.org/broadcast/…")
            known = sources.contact(owner())
            contact = st.text_input("Your e-mail address, for Chess.com only", known, max_chars=200).strip()
            text.hint("Chess.com refuses requests that do not say who is asking. The address is remembered here.")
            with st.container(horizontal=True):
                follow, once = (
                    st.form_submit_button("Follow live", type="primary"),
                    st.form_submit_button("Import once"),
                )
        try:
            if follow or once:
                if contact != known:
                    sources.set_contact(owner(), contact)
                if not link.strip():
                    raise InputError("Paste the link first.")
                take(source_at(link, contact, services_only=not local), follow)
            _on_now(name)
        except InputError as error:
            text.note("error", str(error))


def _on_now(name: str) -> None:
    """Lichess is asked only on a click."""
    if st.button("See what is on Lichess now", icon=":material/sensors:", key=f"on-now-{name}"):
        st.session_state["on-now"] = on_now()
    listed: list[OnAir] | None = st.session_state.get("on-now")
    if listed == []:
        text.hint("Lichess lists no broadcast as on now.")
    elif listed:
        names, key = {each.link: f"{at}. {each.name}" for at, each in enumerate(listed, 1)}, f"on-air-{name}"

        def fill() -> None:
            st.session_state[f"address-{name}"] = st.session_state[key] or ""

        st.selectbox("On now", names, None, names.__getitem__, key, on_change=fill, placeholder="Choose a broadcast")
