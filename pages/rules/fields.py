"""Widgets that each edit one key of a table in the draft."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import streamlit as st

from engine.editing import typed
from engine.errors import InputError

from ..ui.markup import literal
from ..ui.text import note


class Fields:
    def __init__(self, data: Any, key: str) -> None:
        self.data, self.key = data, key

    def within(self, *path: str | int) -> Fields:
        data = self.data
        for step in path:
            data = data[step]
        return Fields(data, "-".join([self.key, *map(str, path)]))

    def _key(self, name: str) -> str:
        return f"{self.key}-{name}"

    def text(self, name: str, label: str, width: int = 170, hint: str = "") -> None:
        self.data[name] = st.text_input(
            label, self.data[name], key=self._key(name), width=width, placeholder=hint
        ).strip()

    def whole(self, name: str, label: str, hint: str = "") -> None:
        """A whole number. Its limits are the schema's, which names any that is broken."""
        value: int | None = self.data[name]
        self.data[name] = st.number_input(label, 0, None, value, 1, key=self._key(name), width=170, placeholder=hint)

    def decimal(self, name: str, label: str) -> None:
        given = st.number_input(literal(label), 0.0, None, float(self.data[name]), 0.5, key=self._key(name), width=170)
        if given != float(self.data[name]):
            self.data[name] = f"{Decimal(str(given)):.2f}"

    def amount(self, name: str, label: str, width: int = 170, hint: str = "") -> None:
        """One amount, "?" or nothing. Text that is none of these stays in the draft, so that it cannot be saved."""
        given = st.text_input(
            literal(label), self.data.get(name, ""), key=self._key(name), width=width, placeholder=hint
        )
        self.data[name] = given.strip()
        try:
            if (value := typed.amount(given, label)) is not None:
                self.data[name] = f"{value:f}"
        except InputError as error:
            note("error", str(error))

    def flag(self, name: str, label: str) -> None:
        self.data[name] = st.checkbox(literal(label), bool(self.data[name]), key=self._key(name))

    def one_of(self, name: str, label: str, options: Mapping[Any, str], width: int = 260) -> None:
        at = list(options).index(self.data[name]) if self.data[name] in options else 0
        self.data[name] = st.selectbox(label, options, at, options.__getitem__, key=self._key(name), width=width)

    def ordered(self, name: str, label: str, options: Mapping[str, str]) -> None:
        self.data[name] = st.multiselect(
            label, options, self.data[name], options.__getitem__, key=self._key(name), wrap=True, select_all=False
        )

    def category(self) -> None:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            self.whole("born_from", "Born in or after", "Any year")
            self.whole("born_until", "Born in or before", "Any year")
            self.whole("rating_below", "Rated below", "Any rating")
        with st.container(horizontal=True, gap="medium"):
            self.flag("woman", "Women only")
            self.flag("streamer", "Streamers only")


def start_again() -> None:
    """Make every widget start from the draft again, after the draft's shape has changed."""
    st.session_state["draft"]["turn"] += 1
    st.rerun()
