"""A question whose answer may not be known."""

import streamlit as st

_ANSWERS = {"Unknown": None, "Yes": True, "No": False}


def ask(label: str, known: bool | None, key: str | None = None) -> bool | None:
    return _ANSWERS[st.selectbox(label, _ANSWERS, list(_ANSWERS.values()).index(known), key=key, width=170)]
