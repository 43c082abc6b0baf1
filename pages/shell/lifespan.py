"""What runs beside the pages for as long as the server does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from streamlit import config

from engine.errors import InputError
from engine.formats import limits
from engine.memory import MEGABYTE
from engine.sources.follower import Follower

from . import library, warm_up
from .access import public


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Warm up, and follow sources. A public server follows only Lichess and Chess.com, and takes smaller files."""
    warm_up.start()
    if public():
        limits.restrict_to_public()
        config.set_option("server.maxUploadSize", limits.PUBLIC_BYTES // MEGABYTE)  # `st.set_option` may not set it
    follower = None
    with suppress(InputError):  # Home reports a database that cannot be used
        follower = Follower(library.store(), services_only=public())
        follower.start()
        if public():
            here = f"http://{st.get_option('browser.serverAddress')}:{st.get_option('server.port')}"
            print(f"Your own events, for you alone: {here}/?host={library.store().host_key()}", flush=True)
    yield
    if follower:
        follower.stop()
