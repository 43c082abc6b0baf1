"""Crosstable's pages and routes, on one port. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.overlay.routes import ROUTES
from pages.overlay.unchanged import UnchangedPolls
from pages.shell.lifespan import lifespan
from pages.shell.navigation import main
from pages.shell.visitors import MIDDLEWARE
from pages.shell.watch import WATCH
from pages.wall.routes import WALL

middleware = [*MIDDLEWARE, Middleware(UnchangedPolls)]  # the check of the host comes first
app = st.App(main, routes=[*ROUTES, *WALL, *WATCH], middleware=middleware, lifespan=lifespan)
