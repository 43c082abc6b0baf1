"""Crosstable's pages and routes, on one port. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.overlay.routes import ROUTES
from pages.shell.lifespan import lifespan
from pages.shell.navigation import main
from pages.shell.visitors import MIDDLEWARE
from pages.shell.watch import WATCH
from pages.wall.routes import WALL

app = st.App(main, routes=[*ROUTES, *WALL, *WATCH], middleware=MIDDLEWARE, lifespan=lifespan)
