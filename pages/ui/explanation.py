"""Why a player is where they are, alone or against another."""

import streamlit as st

from engine import words
from engine.prizes.stakes import stakes
from engine.report import Report
from engine.stages.report import Cell, StageReport

from . import tables, text
from .markup import Content, breakable, classes, tag, titled
from .money import money
from .standings_table import points_text, prize_cell
from .steps_between import steps_between

_CLASSES = {"figure": "n", "word": "", "name": "name", "note": "why"}
_LONG = 16  # rows


def player(report: Report, stage: StageReport, name: str) -> None:
    at = stage.index[name]
    row = stage.rows[at]
    text.subject(titled(name, report.roster[name].title))
    place = words.places(row.place, row.place + row.span - 1) if row.place else "–" if row.has_left else "Still in"
    figures: list[tuple[str, Content]] = [("Place", place)]
    if stage.draw:
        if sums := stakes(stage, report.payouts, name):
            shown = zip(("Won", "Secured", "Playing for"), sums[:1] if stage.settled(name) else sums, strict=False)
            figures += [(label, money(report.rules, amount)) for label, amount in shown]
    else:
        figures.append(("Points", points_text(row)))
        values = ((step, stage.ranking.value(step, name)) for step in stage.tiebreaks if not step.listed)
        figures += [(step.words.column, step.text(value)) for step, value in values if value is not None][:1]
        if prize := prize_cell(report, stage, name):
            figures.append(("Prize", prize))
    text.figures(figures)
    neighbours = [stage.rows[each].player for each in (at - 1, at + 1) if 0 <= each < len(stage.rows)]
    lines = [] if stage.draw else [str(report.comparison(stage, name, other)) for other in neighbours]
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
        columns = [
            (each.text, classes(_CLASSES[each.kind], whole=each.unbroken, spare=each.minor)) for each in terms.columns
        ]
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
    text.answer(str(report.comparison(stage, above, below)))
    columns = [("Step", ""), (breakable(above), "n"), (breakable(below), "n"), ("", "why")]
    rows = []
    for name, meaning, (first, second), said, tone in steps_between(stage, above, below):
        cells = [tag("span", name, title=meaning), tag("mark", first) if tone == "decides" else first, second, said]
        rows.append(tables.row(columns, cells, tone))
    if rows:
        st.html(tables.table(columns, rows, classes="dense.pair"))
    for name in (above, below):
        text.heading(name)
        breakdown(stage, name)
