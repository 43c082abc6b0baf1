"""What is on screen lives in the URL, so that it can be reloaded, gone back to and shared.

The URL is the one record, and a widget only shows it. Streamlit's own `bind` would not do: it takes a parameter out of
the URL when its page is left.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

T = TypeVar("T")
Value = str | int | Sequence[str] | None

#: These go along to another page of the same stage. Any other parameter belongs to its page.
SHARED = ("event", "stage", "round", "find", "player", "view", "sort", "side")


def text(name: str) -> str:
    return st.query_params.get(name, "")


def get(name: str, among: Iterable[T], default: T) -> T:
    """The option that the parameter spells, else the default."""
    given = st.query_params.get(name)
    return next((each for each in among if str(each) == given), default)


def get_all(name: str) -> list[str]:
    return list(dict.fromkeys(st.query_params.get_all(name)))


def now() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def spelt(values: dict[str, Value]) -> dict[str, list[str]]:
    """As a URL has them, without those that are empty."""
    listed = {name: [str(value)] if isinstance(value, str | int) else value for name, value in values.items()}
    return {name: list(value) for name, value in listed.items() if value and any(value)}


def put(**values: Value) -> None:
    """One step in the browser's history. An empty value takes the parameter out."""
    if (wanted := spelt({**now(), **values})) != now():
        st.query_params.from_dict(wanted)


def of_this_page() -> dict[str, Any]:
    """What a page remembers from one run to the next, to tell what has moved. It is emptied when the page is left."""
    memory: dict[str, Any] = st.session_state.setdefault("of-this-page", {})
    return memory


def bound(name: str, among: Iterable[T] | None, default: T, clears: Sequence[str] = ()) -> dict[str, Any]:
    """The arguments that tie a widget to a parameter. Give the widget no default of its own.

    With no options it is free text. A change takes the parameters in `clears` out.
    """
    key, state = f"address-{name}", st.session_state
    if among is not None:
        state[key] = get(name, among, default)
    elif state.get(key) != (given := text(name) or default):  # setting it anew would overwrite what is being typed
        state[key] = given

    def changed() -> None:
        put(**dict.fromkeys(clears), **{name: None if state[key] in (default, None) else str(state[key])})

    return {"key": key, "on_change": changed}


def tabs(titles: Sequence[str], clears: Sequence[str] = ()) -> Iterator[tuple[str, DeltaGenerator]]:
    """The tab that is open, with its title. The others are not drawn."""
    for title, tab in zip(titles, st.tabs(titles, **bound("tab", titles, titles[0], clears)), strict=True):
        if tab.open:
            yield title, tab
