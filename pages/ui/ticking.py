"""A timer for a fragment that keeps itself up to date. `tick.js` says why it is not `run_every`."""

import streamlit as st

from .markup import ASSETS

_SCRIPT = (ASSETS / "tick.js").read_text("utf-8")


def tick(seconds: float, key: str) -> None:
    """Call this inside the fragment."""
    component = st.components.v2.component("tick", js=_SCRIPT)
    component(data={"seconds": seconds}, key=f"tick-{key}", on_tick_change=lambda: None)
