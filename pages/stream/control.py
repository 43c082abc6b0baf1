"""A channel in the hands of its owner. Every choice is saved as it is made, and every widget shows what is saved."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import streamlit as st

from engine.errors import InputError
from engine.store.channels import Channel

from ..overlay.desk import Desk, Shot, change_desk, read_desk
from ..shell.access import own_channels


@dataclass(frozen=True)
class Control:
    channel: Channel

    @property
    def desk(self) -> Desk:
        return read_desk(self.channel.desk)

    def save(self, edit: Callable[[Desk], Desk], logo: bytes | None = None) -> None:
        try:
            if self.channel.id not in (each.id for each in own_channels()):
                raise InputError("This channel has been deleted, or its control link revoked. Nothing was changed.")
            change_desk(self.channel.id, edit, logo)
        except InputError as error:
            st.session_state["refusal"] = str(error)

    def change(self, edit: Callable[[Desk], Desk], logo: bytes | None = None) -> NoReturn:
        self.save(edit, logo)
        st.rerun()

    def bound(self, name: str, value: object, edit: Callable[[Desk, Any], Desk]) -> dict[str, Any]:
        """The arguments that make a widget show this value, and save the next."""
        key = f"desk-{self.channel.id}-{name}"
        if key not in st.session_state or st.session_state[key] != value:  # setting it would wipe what is being typed
            st.session_state[key] = value
        return {"key": key, "on_change": lambda: self.save(lambda desk: edit(desk, st.session_state[key]))}

    def setting(self, name: str) -> dict[str, Any]:
        return self.bound(name, getattr(self.desk, name), lambda desk, value: desk.but(**{name: value}))


def in_preview(desk: Desk, edit: Callable[[Shot], Shot]) -> Desk:
    return desk.but(preview=edit(desk.preview)) if desk.preview else desk
