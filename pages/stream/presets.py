"""Shots that are saved under a name, and a rotation of them."""

import time

import streamlit as st

from engine import words
from engine.errors import InputError
from engine.store.events import Head

from ..overlay.desk import MOST_PRESETS, Desk, Shot
from ..shell import library
from ..shell.view import View
from ..ui import text
from ..ui.markup import tag
from .control import Control
from .shots import absence, in_words, moved_to, respelt, trouble, views_for


def show(control: Control, view: View, shot: Shot) -> None:
    text.heading("Presets")
    presets = control.desk.presets
    events = library.heads({each.event for each in presets.values() if each.event})
    for name, preset in presets.items():
        _preset(control, view, name, preset, events.get(preset.event))
    with st.form("new-preset", clear_on_submit=True, border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            typed = st.text_input("Name for the preview", max_chars=40, placeholder="Or leave it to the scene")
            saving = st.form_submit_button("Save as a preset")
        fixed = st.checkbox("Always with this event")
    if saving:
        kept = shot if fixed else shot.model_copy(update={"event": ""}).given(stage="")
        control.change(lambda desk: _with(desk, " ".join(typed.split()), kept))
    if len(presets) > 1 or len(control.desk.on_air) > 1:
        _rotation(control, view)


def _preset(control: Control, view: View, name: str, preset: Shot, head: Head | None) -> None:
    event = head.name if head else "An event that is gone" if preset.event else "Whichever event is on the desk"
    gone, key = bool(preset.event and not head), f"preset-{name.encode().hex()}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key=key):
        st.html(tag("div.ct-preset", tag("b", name), tag("span.ct-small", event)))
        if st.button("Preview", f"{key}-preview", disabled=gone):
            control.change(lambda desk: desk.but(preview=moved_to(preset, _event_of(name, preset, view))))
        if st.button("On air", f"{key}-air", disabled=gone):
            control.change(lambda desk: desk.but(on_air=(_fit_to_air(name, preset, view),)))
        if st.button("Remove", f"{key}-remove", type="tertiary"):
            control.change(lambda desk: _without(desk, name))


def _event_of(name: str, preset: Shot, on_the_desk: View) -> View:
    view = next(views_for([preset])) if preset.event else on_the_desk
    if isinstance(view, InputError):
        raise InputError(f"The event of the preset “{name}” {trouble(view)}. Choose another preset.")
    return view


def _fit_to_air(name: str, preset: Shot, on_the_desk: View) -> Shot:
    shot = moved_to(preset, view := _event_of(name, preset, on_the_desk))
    if absent := absence(respelt(shot, view), view):
        raise InputError(f"The preset “{name}” did not go on air: {absent}. Preview it, and choose someone else.")
    return shot


def _with(desk: Desk, name: str, shot: Shot) -> Desk:
    """A name that was typed replaces the preset that has it."""
    names = (in_words(shot)[:60] + (f" {number}" if number > 1 else "") for number in range(1, MOST_PRESETS + 2))
    presets = desk.presets | {name or next(each for each in names if each not in desk.presets): shot}
    if len(presets) > MOST_PRESETS:
        raise InputError(f"A channel keeps {MOST_PRESETS} presets at most. Remove one first.")
    return desk.but(presets=presets)


def _without(desk: Desk, name: str) -> Desk:
    presets = {other: shot for other, shot in desk.presets.items() if other != name}
    return desk.but(presets=presets, rotation=tuple(each for each in desk.rotation if each != name))


def _rotation(control: Control, view: View) -> None:
    desk = control.desk
    text.heading("Rotation")
    bound = control.bound(
        f"rotation-{hash(tuple(desk.presets))}", list(desk.rotation), lambda own, names: own.but(rotation=tuple(names))
    )
    st.multiselect("Presets, in order", list(desk.presets), placeholder="Choose two or more", **bound)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Seconds for each", 3, 600, width=150, **control.setting("turn"))
        if st.button("Start the rotation", disabled=len(desk.rotation) < 2):
            control.change(lambda own: _rotating(own, view))
        if len(desk.on_air) > 1 and st.button("Stop on this scene"):
            control.change(_stopped)
    if len(desk.on_air) > 1:
        text.hint(f"{words.count(len(desk.on_air), 'scene')} are taking turns. Take or Hide ends that too.")


def _stopped(desk: Desk) -> Desk:
    shot = desk.showing(time.time(), library.heads({each.event for each in desk.on_air}))
    return desk.but(on_air=(shot,) if shot else ())


def _rotating(desk: Desk, view: View) -> Desk:
    shots = tuple(_fit_to_air(name, desk.presets[name], view) for name in desk.rotation if name in desk.presets)
    return desk.but(on_air=shots, since=time.time())
