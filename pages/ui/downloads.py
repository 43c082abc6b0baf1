"""Buttons for the files that can be made of a report. Each file is made only when it is asked for."""

import re
from functools import partial

import streamlit as st

from engine.exports.downloads import DOWNLOADS

from ..shell.view import View


def file_name(*parts: str) -> str:
    return re.sub(r"[\W_]+", "-", " ".join(parts).lower()).strip("-")[:100] or "event"


def printer(view: View, part: str, **more: str) -> None:
    st.link_button("Print", view.wall(part, **more), icon=":material/print:")


def downloads(view: View, topic: str, label: str = "Download") -> None:
    with st.popover(label, icon=":material/download:"):
        for each in DOWNLOADS:
            if each.topic == topic and each.fits(view.report, view.stage_id):
                st.download_button(
                    each.label,
                    partial(each.make, view.report, view.stage_id, view.name),
                    f"{file_name(view.name, topic)}.{each.suffix.lstrip('.')}",
                    each.mime,
                    key=f"download-{each.id}",
                    on_click="ignore",
                    width="stretch",
                )
