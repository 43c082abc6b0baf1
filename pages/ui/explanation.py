"""Why a player is where they are, alone or against another."""

from __future__ import annotations

import streamlit as st

from engine import words
from engine.prizes.stakes import stakes
from engine.report import Report
from engine.stages.knockout import KnockoutReport
from engine.stages.report import Cell, StageReport
from engine.stages.round_robin import RoundRobinReport
from engine.stages.swiss import SwissReport

from . import tables, text
from .markup import Content, breakable, tag, titled
from .money import money
from .standings_table import has_left, points_text, prize_cell

_WORDY = {"Opponent": "name", "S-B": "n.whole", "Their rating": "n.spare"}
_WORDY |= dict.fromkeys(("Colour", "Result", "Event", "Round", "Game", "In the round"), "")
_WORDY |= {"Division": "whole", "Source": "why.whole.spare"}
_CARD = _WORDY | {"Points": "n.spare"}  # on a card they only repeat the result
_LONG = 16  # rows


def reason(report: Report, stage: StageReport, one: str, other: str) -> str:
    """Money is spoken of only for the stage as it now stands, not for an earlier round."""
    now = stage is report.stages[stage.stage.id]
    return report.compare(one, other, stage.stage.id) if now else f"{stage.verdict(one, other)}."


def player(report: Report, stage: StageReport, name: str) -> None:
    at = stage.index[name]
    row = stage.rows[at]
    text.subject(titled(name, report.roster[name].title))
    place = words.places(row.place, row.place + row.span - 1) if row.place else "–" if has_left(row) else "Still in"
    figures: list[tuple[str, Content]] = [("Place", place)]
    if isinstance(stage, KnockoutReport):
        if any(table.stage == stage.stage.id for table in report.rules.prizes):
            sums = stakes(stage, report.payouts, name)
            shown = zip(("Won", "Secured", "Playing for"), sums[:1] if stage.settled(name) else sums, strict=False)
            figures += [(label, money(report.rules, amount)) for label, amount in shown]
    else:
        figures.append(("Points", points_text(row)))
        values = [(step.words.column, step.text(stage.ranking.value(step, name))) for step in stage.tiebreaks]
        figures += [(label, value) for label, value in values if value[:1].isdigit() and "," not in value][:1]
        if prize := prize_cell(report, stage, name):
            figures.append(("Prize", prize))
    text.figures(figures)
    neighbours = [stage.rows[each].player for each in (at - 1, at + 1) if 0 <= each < len(stage.rows)]
    lines = [] if isinstance(stage, KnockoutReport) else [reason(report, stage, name, other) for other in neighbours]
    lines += [
        f"{name} {'goes' if q.settled else 'would go'} on to {q.to}." for q in stage.qualified if q.player == name
    ]
    if objection := stage.barred.get(name):
        lines.append(f"{name} {objection}, so takes no prize or seat.")
    if caution := stage.cautions.get(name):
        lines.append(f"To be checked: {name} {caution}.")
    text.bullets(lines)
    breakdown(stage, name)


def breakdown(stage: StageReport, name: str) -> None:
    terms = stage.breakdown(name)
    if terms.rows:
        kinds = _CARD if isinstance(stage, SwissReport | RoundRobinReport) else _WORDY
        columns = [(column, kinds.get(column, "n")) for column in terms.columns]
        rows = ([_cell(cell) for cell in cells] for cells in terms.rows)
        tables.show(columns, rows, terms.total, long=len(terms.rows) > _LONG)
    for note in terms.notes:
        text.hint(note)


def _cell(cell: str | Cell) -> Content:
    if isinstance(cell, str):
        return cell
    return tag("s", cell.text, title="Left out") if cell.struck else cell.text


def pair(report: Report, stage: StageReport, one: str, other: str) -> None:
    above, below = sorted((one, other), key=stage.index.__getitem__)
    text.answer(reason(report, stage, above, below))
    columns = [("Step", ""), (breakable(above), "n"), (breakable(below), "n"), ("", "why")]
    rows = []
    for trial in stage.trials(above, below):
        step, (ours, theirs) = trial.step, trial.values
        if trial.outcome != "decides" and not (step.tiebreak or step.id == "points"):
            continue
        values: list[Content] = [step.text(ours), step.text(theirs)]
        outcome = {"level": "Level", "decides": "Decides", "skipped": "Skipped", "unreached": "Never reached"}
        if trial.outcome == "decides" and ours is not None and theirs is not None:
            first, second = step.versus(ours, theirs)
            values = [tag("mark", first), second]
        label = tag("span", words.sentence(step.words.name), title=step.words.meaning)
        said = ": ".join(filter(None, [outcome[trial.outcome], trial.note]))
        tone = {"decides": "decides", "unreached": "faint"}.get(trial.outcome, "")
        rows.append(tables.row(columns, [label, *values, said], tone))
    if rows:
        st.html(tables.table(columns, rows, classes="dense.pair"))
    for name in (above, below):
        text.heading(name)
        breakdown(stage, name)
