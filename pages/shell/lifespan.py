"""What runs beside the pages for as long as the server does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st

from engine.errors import InputError
from engine.sources.follower import Follower

from . import library, warm_up
from .access import public


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Warm up, and follow sources. A public server follows only Lichess and Chess.com."""
    warm_up.start()
    follower = None
    with suppress(InputError):  # the Open page reports a database that cannot be used
        follower = Follower(library.store(), services_only=public())
        follower.start()
        if public():
            here = f"http://{st.get_option('browser.serverAddress')}:{st.get_option('server.port')}"
            print(f"Your own events, for you alone: {here}/?host={library.store().host_key()}", flush=True)
    yield
    if follower:
        follower.stop()
