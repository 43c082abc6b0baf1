"""Build an overlay's link, with a preview."""

from typing import Any

import streamlit as st

from engine import words

from .overlay.options import LIMITS, SCENES, Options
from .shell.view import View, origin
from .ui import tables, text
from .ui.markup import classes, tag

_STEPS = (
    "In OBS, press + under Sources and choose Browser.",
    "Paste the link as its URL, and set the width to 1920 and the height to 1080.",
    "Leave the custom CSS as it is: the background is already transparent.",
    "Drag the source into place. Hold Alt while dragging an edge to crop it.",
)


def show(view: View) -> None:
    left, right = st.container(key="split").columns([1, 2], gap="large")
    with left:
        unfit = {"bracket"} if not view.stage.draw else set()
        unfit |= set() if view.stage.matches else {"match"}
        scenes = [scene for scene in SCENES if scene not in unfit]
        scene = st.selectbox("Scene", scenes, scenes.index("bracket") if "bracket" in scenes else 0, SCENES.__getitem__)
        options = Options(view.stage_id, **_content(view, scene), **_look(view))
    path = f"/overlay/{view.id}/{scene}"
    with right:
        text.heading("Link for a browser source")
        text.copyable(f"{origin()}{path}?{options.query()}", "overlay")
        backdrop = st.segmented_control(
            "Preview over", ("Dark video", "Light video"), default="Dark video", required=True
        )
        frame = tag("iframe", src=f"{path}?{options._replace(delay=0).query()}", title="Preview of the overlay")
        tables.clickable(tag(classes("div.ct-preview", light=backdrop == "Light video"), frame), "preview")
        text.hint("The preview is live, without the delay. The link only shows the event, and cannot change it.")
        text.heading("In OBS")
        st.html(tag("ol.ct-list", *(tag("li", step) for step in _STEPS)))


def _number(label: str, name: str, value: int | None = None) -> int:
    return st.number_input(label, *LIMITS[name], Options._field_defaults[name] if value is None else value, width=140)


def _content(view: View, scene: str) -> dict[str, Any]:
    stage, chosen = view.stage, dict[str, Any]()
    if scene in ("standings", "prizes", "odds"):
        with st.container(horizontal=True):
            chosen["rows"], chosen["pages"] = _number("Rows", "rows"), _number("Pages", "pages")
            if chosen["pages"] > 1:
                chosen["seconds"] = _number("Seconds a page", "seconds")
    if scene == "standings":
        chosen["pin"] = tuple(st.multiselect("Always show", stage.index, max_selections=10, placeholder="Pin players"))
        chosen["ticker"] = int(st.toggle("As a ticker along the bottom"))
    if scene == "bracket" and stage.draw and stage.draw.stage.shape in ("double", "split"):
        sides = {"": "The whole bracket", "winners": "Winners and final", "losers": "Losers"}
        chosen["side"] = st.selectbox("Side", sides, format_func=sides.__getitem__)
    if scene == "bracket":
        chosen["seconds"] = _number("Seconds a page", "seconds")
        text.hint("A bracket that is too large for one picture shows its parts in turn.")
    if scene == "match":
        labels = {"": "Whichever is being played"} | {m.id: f"{m.label} · {m.round}" for m in stage.matches}
        chosen["match"] = st.selectbox("Match", labels, format_func=labels.__getitem__)
    if scene == "player":
        chosen["player"] = st.selectbox("Player", stage.index, None, placeholder="Whoever leads") or ""
    return chosen


def _look(view: View) -> dict[str, Any]:
    size = st.slider("Size, in per cent", *LIMITS["size"], 100, 10)
    with st.container(horizontal=True, gap="medium"):
        colours = {
            name: st.color_picker(label, f"#{Options._field_defaults[name]}")[1:]
            for name, label in (("accent", "Accent"), ("panel", "Panel"))
        }
    required = view.rules.stream_delay
    delay = _number("Delay in seconds", "delay", required)
    if required:
        text.hint(
            f"This event's broadcasts must run {words.count(required, 'second')} behind. "
            "If OBS delays your whole stream already, set 0 here."
        )
    return {"size": size, "delay": delay, **colours}
