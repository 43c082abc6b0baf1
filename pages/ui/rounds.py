"""Showing the standings that were read, and asking which round they follow or which some pairings are for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import streamlit as st

from engine import words
from engine.formats.reading import Reading
from engine.importing.opening import stage_in
from engine.importing.rounds import after_round, in_round, lack_rounds, likely_round, possible_rounds, seems_in_play
from engine.report import Report
from engine.results import Plan, Results, Standing
from engine.rules.schema import Rules
from engine.stages.report import StageReport

from . import tables, text
from .markup import Content, literal, titled

_SHOWN = 3  # rows from the top, before the last


def placed(
    rules: Rules, readings: Sequence[Reading], stages: Mapping[str, str], saved: Report | None = None
) -> tuple[list[Reading], bool]:
    """The readings with the answers in them, and whether anything was asked. A stage's own games need no question."""
    answered = list(readings)
    for id in dict.fromkeys(stages.values()):
        if rules.stage(id).format in ("swiss", "round_robin", "arena"):
            own = {at: each for at, each in enumerate(readings) if stages[each.name] == id}
            for at, reading in _in_stage(rules, id, own, saved).items():
                answered[at] = reading
    return answered, any(new is not old for new, old in zip(answered, readings, strict=True))


def _in_stage(rules: Rules, id: str, own: dict[int, Reading], saved: Report | None) -> dict[int, Reading]:
    undated = [at for at, each in own.items() if any(not (r.after_round or r.stage) for r in each.results.standings)]
    pairings = [at for at, each in own.items() if lack_rounds(each.results)]
    if not (undated or pairings):
        return own
    stage = stage_in(rules, id, list(own.values()), saved)
    games = (game for at, each in own.items() if at not in pairings for game in each.results.games)
    if not ((stage.over and not stage.as_published) or any(game.round in (None, 1) for game in games)):
        own = own | {at: _date(own[at], stage, named=len(undated) > 1) for at in undated}
    after = [row.after_round + 1 for each in own.values() for row in each.results.standings[:1] if row.after_round]
    if (last := stage.setting.rounds) and (likely := max([*after, stage.as_published * (stage.next_round or 0)])):
        for at in pairings:
            label = literal(f"Which round are the games of {own[at].name} in?")
            own = own | {at: in_round(own[at], st.number_input(label, 1, last, min(likely, last), width=320))}
    return own


def _date(reading: Reading, stage: StageReport, named: bool) -> Reading:
    results, rows = reading.results, reading.results.standings
    key = f"round-of-{reading.name}-{hash(rows)}-{stage.stage.id}"
    if results.plan.state:
        return reading
    _preview(rows)
    if stage.stage.format == "arena":
        over = st.radio("Is the arena over?", (False, True), 0, _arena_state, key, horizontal=True)
        return replace(reading, results=results + Results.of(Plan(state="finished" if over else "running")))
    if not (rounds := possible_rounds(rows, stage)):
        text.note("warning", f"These scores are too high for {words.count(stage.setting.rounds, 'round')}.")
        return replace(reading)

    def name(number: int) -> str:
        return f"After round {number}" + (", the last: they are final" if number == rounds[-1] else "")

    label = literal(f"Which round does {reading.name} follow?") if named else "Which round do these standings follow?"
    number = st.selectbox(label, rounds, rounds.index(likely_round(rows, stage)), name, key, width=320)
    text.hint("The round is a guess from the scores. Change it if it is wrong.")
    midway = seems_in_play(rows, stage, number)
    playing = st.checkbox("Some games of that round are still being played", midway, f"{key}-{number}-playing")
    dated = after_round(reading, number)
    if playing or stage.setting.facts.plan.state:
        return replace(dated, results=dated.results + Results.of(Plan(state="running" if playing else "")))
    return dated


def _arena_state(over: bool) -> str:
    return "Yes, these are final" if over else "No, play goes on"


def preview(readings: Sequence[Reading]) -> None:
    """Show how a table was read, where the files are one table of standings and nothing more was played."""
    with_standings = [reading for reading in readings if reading.results.standings]
    if len(with_standings) == 1 and not with_standings[0].results.games:
        _preview(with_standings[0].results.standings)


def _preview(rows: Sequence[Standing]) -> None:
    """The first rows and the last, with every column that was understood."""
    shown = [*rows[:_SHOWN], *rows[_SHOWN:][-1:]]
    cells: dict[tables.Column, list[Content]] = {
        ("#", "n"): [row.rank for row in shown],
        ("Player", "name"): [titled(row.player, row.title) for row in shown],
        ("Name", "spare"): [row.name for row in shown],
        ("Federation", "spare"): [row.federation for row in shown],
        ("Rating", "n"): [row.rating for row in shown],
        ("Points", "n"): [words.halves(Fraction(row.score)) for row in shown],
        ("Tiebreak", "n"): [None if row.tie_break is None else words.halves(row.tie_break) for row in shown],
    }
    tables.show_filled(cells)
