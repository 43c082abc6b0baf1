"""The control desk: the preview beside what is on air, and all that goes into them."""

from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from engine import words
from engine.errors import InputError

from ..manage import sharing
from ..overlay.desk import Desk, Shot, change_desk
from ..overlay.options import CARDS, LIMITS, SCENES
from ..shell.access import own_channels
from ..shell.view import View, origin
from ..shell.view import show as put_in_view
from ..shell.watch import watch_too
from ..ui import links, tables, text
from ..ui.downloads import file_name
from ..ui.markup import classes, tag
from . import channel, match_clock, presets, shots
from .control import Control

_SAMPLE = "This is a sample, so it will not change. A change on Results makes your own copy, which is another event."


def show(view: View | None) -> None:
    if view is None:
        if own_channels():
            desk = channel.chosen().desk
            _follow(desk.preview, *desk.on_air)
        return links.no_event()
    control = channel.chosen()
    shot = shots.respelt(_previewed(control, view), view)
    watch_too(control.channel)
    with st.container():
        channel.chooser(control)
    _take_and_hide(control)
    _monitors(control, view, shot)
    left, right = st.container(key="split").columns([1.15, 1], gap="large")
    with left:
        shots.show(control, view, shot)
    with right:
        with st.container():
            match_clock.show(control, view)
        presets.show(control, view, shot)
    setup, more = st.container(key="split-setup").columns([1.15, 1], gap="large")
    with setup:
        channel.link(control)
        _delay(control, view)
        with st.expander("Title, logo and colours"):
            channel.look(control)
        with st.expander("Channels, and control from a phone"):
            channel.manage(control)
    with more:
        _cards(control, view, shot)
        _fixed_link(control.desk, view, shot)
    return None


def _follow(*wanted: Shot | None) -> None:
    """Put in view the first of their events that still opens, if any does."""
    st.session_state.pop("on-the-desk", None)
    for view in shots.views_for(filter(None, wanted)):
        if isinstance(view, View):
            put_in_view(view.id, view.stage_id)
            st.rerun()


def _previewed(control: Control, view: View) -> Shot:
    """The preview is of the event in view. Whichever of the two was changed last moves the other."""
    preview, here = control.desk.preview, (control.channel.id, view.id, view.stage_id)
    if preview and (preview.event, preview.options.stage) == here[1:]:
        st.session_state["on-the-desk"] = here
        return preview
    if (before := st.session_state.get("on-the-desk")) and (before == here or before[0] != here[0]):
        _follow(preview)
    change_desk(control.channel.id, lambda desk: desk.but(preview=shots.moved_to(desk.preview, view)))
    return st.rerun()


def _take_and_hide(control: Control) -> None:
    """They are above the monitors, where no caption can move them."""
    with st.container(horizontal=True, vertical_alignment="center", key="take"):
        if st.button("Take", type="primary", icon=":material/arrow_forward:", help="Put the preview on air"):
            control.change(lambda own: own.but(on_air=(own.preview,)))
        if st.button("Hide", icon=":material/visibility_off:", disabled=not control.desk.on_air):
            control.change(lambda own: own.but(on_air=()))
        st.toggle("Over light video", key="over-light")


def _monitors(control: Control, view: View, shot: Shot) -> None:
    desk, path = control.desk, f"/air/{control.channel.id}"
    light = st.session_state.get("over-light", False)

    def monitor(address: str, title: str) -> Markup:
        return tag(classes("div.ct-preview", light=light), tag("iframe", src=address, title=title, tabindex=-1))

    in_turn, showing = len(desk.on_air) > 1, zip(desk.on_air, shots.views_for(desk.on_air), strict=True)
    captions = "; ".join(_caption(each, own, brief=in_turn) for each, own in showing)
    on_air = f"In turn: {captions}" if in_turn else captions or "Nothing"
    labels = (
        tag("p", tag("b", "Preview"), _caption(shot, view)),
        tag(classes("p", live=desk.on_air), tag("b", "On air"), on_air),
    )
    with st.container(gap="xsmall"):
        tables.clickable(
            tag("div.ct-monitors", monitor(f"{path}?preview", "Preview"), monitor(path, "On air")), "monitors"
        )
        st.html(tag("div.ct-monitors", *labels, role="status"))


def _caption(shot: Shot, view: View | InputError, brief: bool = False) -> str:
    if isinstance(view, InputError):
        return f"{shots.in_words(shot)} · not shown, since its event {shots.trouble(view)}"
    shot = shots.respelt(shot, view)
    event = "" if brief else view.name if view.saved else f"{view.name} (a sample, which will not change)"
    return " · ".join(filter(None, [shots.in_words(shot), event, shots.absence(shot, view)]))


def _delay(control: Control, view: View) -> None:
    text.heading("Delay")
    required = view.rules.stream_delay
    st.number_input(
        "Delay in seconds",
        *LIMITS["delay"],
        None,
        placeholder=f"As the event requires: {required}",
        width=280,
        **control.setting("delay"),
    )
    said = ["Results and the match clock reach the preview and the air this much later. Take and Hide act at once."]
    if required:
        said.append(f"This event's broadcasts must run {words.count(required, 'second')} behind.")
        said.append("If OBS delays your whole stream already, set 0 here.")
    if view.hold:
        said.append(f"The event holds results back for {words.count(view.hold, 'second')}, so no overlay is sooner.")
    text.hint(" ".join(said))
    with st.container():
        sharing.hold(view)


def _cards(control: Control, view: View, shot: Shot) -> None:
    text.heading("Pictures to post")
    options = shot.options._replace(place="", right=0, size=100, seconds=10, ticker=0, pages=1)

    def download(scene: str, shape: str) -> Markup:
        query = f"{options.query()}&{urlencode({'shape': shape, 'channel': control.channel.id})}"
        name = f"{file_name(view.name)}-{scene}-{shape}.png"
        label = f"{SCENES[scene]}, {shape}"
        return tag("a", shape.title(), href=f"/card/{view.id}/{scene}.png?{query}", download=name, aria_label=label)

    scenes = [scene for scene in CARDS if scene in shots.scenes_for(view.stage) and view.stage.rows[1:]]
    absences = {scene: shots.absence(shot.model_copy(update={"scene": scene}), view) for scene in scenes}
    lines = (
        tag(
            "div.ct-game",
            tag("span", SCENES[each]),
            tag("span.ct-small", absences[each])
            if absences[each]
            else tag("span.ct-downloads", download(each, "wide"), download(each, "square")),
        )
        for each in scenes
    )
    tables.clickable(tag("div", *lines), "cards")
    text.hint(
        "They have the channel's look, and the preview's players and rows." if scenes else "They need two players."
    )


def _fixed_link(desk: Desk, view: View, shot: Shot) -> None:
    text.heading("A link to this scene alone")
    options = desk.options_for(shot)._replace(delay=view.rules.stream_delay if desk.delay is None else desk.delay)
    text.copyable(f"{origin()}/overlay/{view.id}/{shot.scene}?{options.query()}", "overlay")
    text.hint(
        "It needs no desk: it follows this event's results, and always shows this scene." if view.saved else _SAMPLE
    )
