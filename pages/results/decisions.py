"""What officials settle, and results that could not be used."""

import datetime

import streamlit as st

from engine import words
from engine.editing import edits
from engine.facts.describe import describe
from engine.facts.names import tidy
from engine.results import Decision

from ..shell.view import View
from ..ui import text


def show(view: View) -> None:
    left, right = st.container(key="split-decisions").columns(2, gap="large")
    with left:
        _tie(view)
        _state(view)
        if view.stage.stage.format == "bracket":
            _replace(view)
        if view.stage.stage.format == "arena":
            _start(view)
    with right:
        _misfits(view)
        text.heading("Decisions so far")
        said = view.stage.setting.facts.decisions
        if not said:
            text.hint("None in this stage. Withdrawals and disqualifications are on the Players tab.")
        elif (chosen := st.selectbox("Decision", said[::-1], format_func=describe)) and st.button("Take it back"):
            view.change("Took back a decision", edits.swap(view.report.original(chosen), None))


def _tie(view: View) -> None:
    text.heading("Settle a tie")
    level = {row.player: row.place for row in view.stage.rows if row.place and row.span > 1 and view.stage.started}
    if not level:
        return text.hint("No players share a place, so there is nothing to settle.")
    with st.form("tie", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Who goes ahead?", level, format_func=lambda p: f"{p} ({words.ordinal(level[p] or 0)})")
        if st.form_submit_button("Put ahead"):
            view.change(f"Put {name} ahead in a tie", edits.add(Decision("tie", view.stage_id, name)))
    return None


def _state(view: View) -> None:
    stage = view.stage
    if stage.stage.format != "bracket" and stage.started:
        text.heading("Is the stage over?")
        text.hint(f"It reads as {'final' if stage.final else 'still under way'}. Say otherwise if that is wrong.")
        if st.button("Mark as still under way" if stage.final else "Mark as final"):
            said = Decision("running" if stage.final else "final", view.stage_id)
            view.change(f"Marked {stage.stage.title} as {said.kind}", edits.add(said))


def _replace(view: View) -> None:
    text.heading("Replace a player")
    with st.form("replace", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        out = st.selectbox("Who leaves?", view.stage.setting.entrants, None)
        new = tidy(st.text_input("Who takes the seat?"))
        if st.form_submit_button("Replace") and out and new:
            view.change(f"{new} replaced {out}", edits.add(Decision("replace", view.stage_id, out, new)))


def _start(view: View) -> None:
    text.heading("When the arena began")
    text.hint("Without this, the arena is taken to begin with its first game. Games that end too late do not count.")
    with st.form("start", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        time = st.time_input("Start, on the same clock as the games' times", datetime.time(12), step=60)
        if st.form_submit_button("Set the start"):
            seconds = str(3600 * time.hour + 60 * time.minute)
            view.change("Set the arena's start", edits.add(Decision("start", view.stage_id, value=seconds)))


def _misfits(view: View) -> None:
    stuck = [notice for notice in view.report.notices(view.stage_id) if notice.fact and notice.level != "info"]
    if stuck:
        text.heading("Results that do not fit")
    for at, notice in enumerate(stuck[:10]):
        text.note(notice.level, notice.text)
        if st.button("Remove it", key=f"misfit-{at}") and notice.fact:
            view.change("Removed a result that did not fit", edits.swap(notice.fact, None))
