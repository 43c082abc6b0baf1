"""The visitor's time zone."""

from zoneinfo import ZoneInfo

import streamlit as st


def zone() -> ZoneInfo:
    try:
        return ZoneInfo(st.context.timezone or "UTC")
    except (KeyError, ValueError, OSError):
        return ZoneInfo("UTC")
