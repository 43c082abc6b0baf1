"""Going from one page to another."""

from collections.abc import Mapping
from typing import Any, NoReturn

import streamlit as st


def register(pages: Mapping[str, Any]) -> None:
    st.session_state["pages"] = pages


def link(page: str, label: str, icon: str = "") -> None:
    st.page_link(st.session_state["pages"][page], label=label, icon=f":material/{icon}:" if icon else None)


def go(page: str) -> NoReturn:
    st.switch_page(st.session_state["pages"][page])
