"""The search for players, which goes along from page to page."""

import streamlit as st

from engine.facts.names import fold
from engine.results import Player

from ..shell import address


def box(label: str, width: int = 260) -> str:
    """What has been typed, ready for `finds`."""
    typed = st.text_input(
        label, icon=":material/search:", live=True, width=width, **address.bound("find", None, "", ["page"])
    )
    return fold(typed or "").strip(", ")


def finds(wanted: str, person: Player) -> bool:
    """Whether it has a part of any of the player's names. Commas part several searches."""
    names = fold(" ".join([person.player, person.name, *person.aliases]))
    return not wanted or any(part.strip() in names for part in wanted.split(",") if part.strip())
