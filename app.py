"""Crosstable's pages and routes, on one port. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.overlay.routes import ROUTES
from pages.shell.access import MIDDLEWARE
from pages.shell.library import lifespan
from pages.shell.navigation import main

app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
