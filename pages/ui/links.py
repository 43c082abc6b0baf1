"""Going from one page to another, with what is in view. `links.js` follows these links without loading the app anew."""

from collections.abc import Mapping
from typing import Any, NoReturn
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from ..shell import address
from ..shell.address import Value
from . import text
from .markup import Content, join, tag, titled


def register(pages: Mapping[str, Any]) -> None:
    st.session_state["pages"] = pages


def path_of(page: str) -> str:
    return "" if page == "home" else page.replace("_", "-")


def href(page: str, **params: Value) -> str:
    """The address of a page, for the event and stage in view unless another event is named."""
    ours = {} if "event" in params else {name: address.text(name) for name in ("event", "stage")}
    query = urlencode(address.spelt({**ours, **params}), doseq=True)
    return f"/{path_of(page)}?{query}".rstrip("?")


def anchor(page: str, *content: Content, element: str = "a", **params: Value) -> Markup:
    return tag(element, *content, href=href(page, **params), data_link="")


def here(*content: Content, element: str = "a", **params: Value) -> Markup:
    """A link that changes some parameters of this page, which stays where it is. An empty one is taken out.

    The browser adds the selection as the link is followed, so that selecting a row need not draw its table again.
    """
    query = urlencode(address.spelt({**address.now(), "player": "", **params}), doseq=True)
    return tag(element, *content, href=f"?{query}", data_link=" ".join(params))


def player(name: str, title: str = "") -> Markup:
    """A name that leads to the player's page."""
    return anchor("player", titled(name, title), element="a.ct-name", name=name)


def pair(one: str, other: str) -> Markup:
    return join([player(one), " v ", player(other)])


def link(page: str, label: str, **params: Value) -> None:
    st.html(anchor(page, label, tag("span", " →", aria_hidden="true"), element="a.ct-link", **params))


def no_event() -> None:
    text.empty("No event is open", "Drop in your results, or try a sample with one click.")
    link("home", "Open an event")


def go(page: str, **params: Value) -> NoReturn:
    shared = {name: value for name, value in address.now().items() if name in address.SHARED}
    st.switch_page(st.session_state["pages"][page], query_params=address.spelt({**shared, **params}))
