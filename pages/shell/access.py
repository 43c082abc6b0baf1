"""Who is asking: the host, who is the person at this machine, or one visitor among many."""

import hashlib
import os
import secrets
from operator import attrgetter

import streamlit as st

from engine.store.events import Listing

from . import library

LOOPBACK = ("localhost", "127.0.0.1", "::1")
VISITOR, HOST = "crosstable_visitor", "crosstable_host"


def public() -> bool:
    """Whether anyone but the person at this machine may be asking."""
    return os.environ.get("CROSSTABLE_PUBLIC", "") not in ("", "0") or st.get_option("server.address") not in LOOPBACK


def key_cookie(event: str) -> str:
    return f"crosstable_key_{event}"


def _held(cookie: str) -> list[str]:
    """What the browser sent under this name when it connected, and what it has been given since."""
    return [each for each in (st.context.cookies.get(cookie), st.session_state.get(cookie)) if isinstance(each, str)]


def hold(cookie: str, secret: str) -> None:
    """For as long as this page stays open."""
    st.session_state[cookie] = secret


def is_host() -> bool:
    return not public() or any(map(library.store().is_host, _held(HOST)))


def owner() -> str:
    """The name under which this visitor's events are stored; empty for the host."""
    return "" if is_host() else _visitor()


def _visitor() -> str:
    cookie = st.context.cookies.get(VISITOR)
    secret = cookie if isinstance(cookie, str) and len(cookie) >= 32 else None
    secret = secret or st.session_state.setdefault("visitor", secrets.token_urlsafe(32))
    return hashlib.sha256(secret.encode()).hexdigest()


def own_events(deleted: bool = False) -> list[Listing]:
    """The most recently changed first. The host's include any that their browser made as a visitor."""
    owners = {owner(), *([_visitor()] if public() else [])}
    found = (event for each in owners for event in library.store().events(each, deleted))
    return sorted(found, key=attrgetter("changed"), reverse=True)


def may_edit(id: str) -> bool:
    if not public() or any(library.store().may_edit(id, key) for key in _held(key_cookie(id))):
        return True
    return any(event.id == id for event in own_events())
