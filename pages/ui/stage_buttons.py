"""Buttons that lead to other stages of the event in view."""

from collections.abc import Iterable

import streamlit as st

from engine.rules.stages import Stage

from ..shell.view import View, show
from .markup import literal


def stage_buttons(view: View, stages: Iterable[Stage]) -> None:
    with st.container(horizontal=True):
        for stage in stages:
            st.button(literal(stage.title), key=f"to-stage-{stage.id}", on_click=show, args=(view.id, stage.id))
