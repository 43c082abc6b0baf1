"""Showing the standings that were read, and asking which round they follow or which some pairings are for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import streamlit as st

from engine import words
from engine.formats.reading import Reading
from engine.intake.opening import stage_in
from engine.intake.rounds import after_round, in_round, lack_rounds, likely_round, possible_rounds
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
    answered, asked = list(readings), False
    for id in dict.fromkeys(stages.values()):
        own = [at for at, each in enumerate(readings) if stages[each.name] == id]
        undated = [
            at for at in own if any(not row.after_round and not row.stage for row in readings[at].results.standings)
        ]
        pairings = [at for at in own if lack_rounds(readings[at].results)]
        if not (undated or pairings) or rules.stage(id).format not in ("swiss", "round_robin", "arena"):
            continue
        stage = stage_in(rules, id, [readings[at] for at in own], saved)
        played = (stage.over and not stage.as_published) or any(
            game.round == 1 or not game.round for at in own if at not in pairings for game in readings[at].results.games
        )
        latest = stage.next_round if stage.as_published else None
        for at in () if played else undated:
            answered[at] = replace(readings[at], results=_date(readings[at], stage, len(undated) > 1))
            asked |= answered[at].results is not readings[at].results
            latest = max(latest or 0, (answered[at].results.standings[0].after_round or -1) + 1) or None
        for at in pairings if latest and stage.setting.rounds else ():
            label, last = literal(f"Which round are the games of {readings[at].name} in?"), stage.setting.rounds
            number = st.number_input(label, 1, last, min(latest or 1, last), width=320)
            answered[at], asked = replace(answered[at], results=in_round(answered[at].results, number)), True
    return answered, asked


def _date(reading: Reading, stage: StageReport, named: bool) -> Results:
    results, rows = reading.results, reading.results.standings
    key = f"round-of-{hash(rows)}-{stage.stage.id}"
    if results.plan.state:
        return results
    _preview(rows)
    if stage.stage.format == "arena":
        over = st.radio("Is the arena over?", (False, True), 0, _arena_state, key, horizontal=True)
        return results + Results.of(Plan(state="finished" if over else "running"))
    if not (rounds := possible_rounds(rows, stage)):
        text.note("warning", f"These scores are too high for {words.count(stage.setting.rounds, 'round')}.")
        return replace(results)

    def name(number: int) -> str:
        return f"After round {number}" + (", the last: they are final" if number == rounds[-1] else "")

    label = literal(f"Which round does {reading.name} follow?") if named else "Which round do these standings follow?"
    number = st.selectbox(label, rounds, rounds.index(likely_round(rows, stage)), name, key, width=320)
    text.hint("The round is a guess from the scores. Change it if it is wrong.")
    return after_round(results, number)


def _arena_state(over: bool) -> str:
    return "Yes, these are final" if over else "No, play goes on"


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
        ("Tiebreak", "n"): [None if row.tie_break is None else f"{row.tie_break:g}" for row in shown],
    }
    filled = {column: values for column, values in cells.items() if any(values)}
    tables.show(list(filled), zip(*filled.values(), strict=True))
