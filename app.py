"""Crosstable's pages and routes, on one port. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.navigation import main
from pages.overlay.routes import ROUTES
from pages.session.access import MIDDLEWARE
from pages.session.library import lifespan

app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
