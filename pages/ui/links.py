"""Going from one page to another."""

from collections.abc import Mapping
from typing import Any, NoReturn

import streamlit as st

from . import text


def register(pages: Mapping[str, Any]) -> None:
    st.session_state["pages"] = pages


def link(page: str, label: str, icon: str = "") -> None:
    st.page_link(st.session_state["pages"][page], label=label, icon=f":material/{icon}:" if icon else None)


def no_event() -> None:
    text.empty("No event is open", "Drop in your results, or try a sample with one click.")
    link("open", "Open an event", icon="arrow_forward")


def go(page: str) -> NoReturn:
    st.switch_page(st.session_state["pages"][page])
