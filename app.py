"""Crosstable's pages and routes, on one port. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.shell.start import MIDDLEWARE, lifespan, main

app = st.App(main, middleware=MIDDLEWARE, lifespan=lifespan)
