"""The clock of a timed match that is in the preview or on air. It only shows the time: running out ends nothing."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from engine import words
from engine.editing.next_steps import segments_left
from engine.errors import InputError
from engine.matches.match import Match
from engine.rules.matches import Timed

from ..overlay.desk import Clock, Desk
from ..overlay.scene import chosen_match, clock_name
from ..results.matches import offer_time_up
from ..shell import library
from ..shell.view import View, view_of
from ..ui import text
from ..ui.markup import ASSETS, tag
from .control import Control

_SCRIPT = "".join((ASSETS / name).read_text("utf-8") for name in ("countdown.js", "desk_clock.js"))


def show(control: Control, view: View) -> None:
    for own, match in dict(_timed(control, view)).values():
        assert match.timed
        with st.container(border=True):
            _MatchClock(control, own, match, match.timed).show()


def _timed(control: Control, view: View) -> Iterator[tuple[str, tuple[View, Match]]]:
    """A channel's owner may end regulation in their own events, from any browser that controls it."""
    desk = control.desk
    for shot in (each for each in (*desk.on_air, desk.preview) if each and each.scene == "match"):
        with suppress(InputError):
            own = view_of(shot.event, shot.options.stage, view.revision if shot.event == view.id else None)
            if not own.editable and library.head(own.id).owner == control.channel.owner:
                own = replace(own, editable=True)
            if (match := chosen_match(own.stage, shot.options.match)) and (name := clock_name(own.stage, match)):
                yield own.id + name, (own, match)


class _MatchClock:
    def __init__(self, control: Control, view: View, match: Match, timed: Timed) -> None:
        self.control, self.view, self.match, self.segments = control, view, match, timed.segments
        self.name, self.key = clock_name(view.stage, match), f"clock-{view.id}-{view.stage_id}-{match.id}"

    def _full(self, segment: int) -> Clock:
        label = self.segments[segment].time_control if self.segments[1:] else ""
        return Clock(0, 60 * self.segments[segment].minutes, False, segment, label)

    def _now(self, desk: Desk) -> Clock:
        now = time.time()
        clock = desk.clock(self.view.id, self.name, float("inf"))
        if clock is None or clock.segment >= len(self.segments):
            clock = self._full(len(self.segments) - len(segments_left(self.match)))
        return clock._replace(at=now, left=clock.left_at(now))

    def _set(self, desk: Desk, change: Callable[[Clock], Clock]) -> Desk:
        return desk.with_clock(self.view.id, self.name, change(self._now(desk))._replace(at=time.time()))

    def _button(self, label: str, change: Callable[[Clock], Clock], primary: bool = False) -> None:
        if st.button(label, f"{self.key}-{label}", type="primary" if primary else "secondary"):
            self.control.change(lambda desk: self._set(desk, change))

    def show(self) -> None:
        clock, key = self._now(self.control.desk), self.key
        text.line(tag("b", self.match.pairing), f" · {self.match.round}")
        with st.container(horizontal=True, vertical_alignment="center"):
            face = st.components.v2.component("desk_clock", js=_SCRIPT, isolate_styles=False)
            face(data={"left": clock.left, "running": clock.running}, key=f"{key}-face", width=110)
            wanted = not clock.running
            self._button("Start" if wanted else "Pause", lambda own: own._replace(running=wanted), primary=True)
            self._button("−10 s", lambda own: own._replace(left=max(0, own.left - 10)))
            self._button("+10 s", lambda own: own._replace(left=own.left + 10))
        if self.segments[1:]:
            labels = [
                f"{each.time_control} for {words.count(each.minutes, 'minute')}".removeprefix(" for ")
                for each in self.segments
            ]
            bound = self.control.bound(
                f"{key}-segment", clock.segment, lambda desk, at: self._set(desk, lambda own: self._full(at))
            )
            st.radio(
                "Segment",
                range(len(labels)),
                format_func=lambda at: f"{at + 1}: {labels[at]}",
                horizontal=True,
                **bound,
            )
        with st.form(f"{key}-form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            minutes = st.number_input("Minutes left", 0, 600, None, width=110)
            seconds = st.number_input("Seconds", 0, 59, None, width=110)
            if st.form_submit_button("Set the clock") and (minutes, seconds) != (None, None):
                left = 60 * (minutes or 0) + (seconds or 0)
                self.control.change(lambda desk: self._set(desk, lambda own: own._replace(left=left)))
        if self.view.editable and self.view.saved:
            offer_time_up(self.view, self.match, clock.segment == len(self.segments) - 1)
            text.hint("At 0:00, enter any game that is still being played, and then end regulation here.")
        elif self.view.saved:
            text.hint("Only one of the event's editors can say that time is up.")
