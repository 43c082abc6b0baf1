"""Why a player is where they are, alone or against another."""

import streamlit as st

from engine.prizes.stakes import stakes
from engine.report import Report
from engine.stages.report import Cell, Heading, StageReport

from . import links, tables, text
from .markup import Content, classes, join, tag
from .meanings import Meanings
from .money import money
from .standings_table import points_text, prize_cell
from .steps_between import steps_between

_CLASSES = {"figure": "n", "word": "", "name": "name", "note": "why"}
_LONG = 16  # rows


def player(report: Report, stage: StageReport, name: str) -> None:
    text.subject(links.player(name, report.roster[name].title))
    figures(report, stage, name)
    reasons(report, stage, name)
    breakdown(stage, name)


def figures(report: Report, stage: StageReport, name: str) -> None:
    """The place, the points and the prize."""
    row, meanings = stage.rows[stage.index[name]], _meanings(stage, "figure")
    pairs: list[tuple[Content, Content]] = [("Place", row.place_in_words if stage.started else "–")]
    if stage.draw:
        if sums := stakes(stage, report.payouts, name):
            shown = zip(("Won", "Secured", "Playing for"), sums[:1] if stage.settled(name) else sums, strict=False)
            pairs += [(label, money(report.rules, amount)) for label, amount in shown]
    else:
        pairs.append(("Points", points_text(row)))
        values = ((step, stage.ranking.value(step, name)) for step in stage.tiebreaks if not step.listed)
        pairs += [
            (meanings.term(step.id, step.words.column), step.text(value)) for step, value in values if value is not None
        ][:1]
        if prize := prize_cell(report, stage, name):
            pairs.append(("Prize" if stage.over else "Prize as it stands", prize))
    text.figures(pairs, meanings.notes())


def reasons(report: Report, stage: StageReport, name: str) -> None:
    """What parts the player from their neighbours, and where their place leads."""
    at = stage.index[name]
    neighbours = [stage.rows[each].player for each in (at - 1, at + 1) if 0 <= each < len(stage.rows)]
    lines = (
        [] if stage.draw or not stage.started else [str(report.comparison(stage, name, other)) for other in neighbours]
    )
    lines += [
        f"{name} {'goes' if q.settled else 'would go'} on to {q.to}." for q in stage.qualified if q.player == name
    ]
    if objection := stage.barred.get(name):
        lines.append(f"{name} {objection}, so takes no prize or seat.")
    if caution := stage.cautions.get(name):
        lines.append(f"To be checked: {name} {caution}.")
    text.bullets(lines)


def _meanings(stage: StageReport, group: str) -> Meanings:
    return Meanings(group, {step.id: step.words for step in stage.tiebreaks})


def breakdown(stage: StageReport, name: str) -> None:
    terms = stage.breakdown(name)
    if terms.rows:
        columns = [
            (each.text, classes(_CLASSES[each.kind], whole=each.unbroken, spare=each.minor)) for each in terms.columns
        ]
        rows = ([_cell(stage, *each) for each in zip(terms.columns, cells, strict=True)] for cells in terms.rows)
        tables.show(columns, rows, terms.total, long=len(terms.rows) > _LONG)
    for note in terms.notes if stage.started else ():
        text.hint(note)


def _cell(stage: StageReport, column: Heading, cell: str | Cell) -> Content:
    if isinstance(cell, str):
        return links.player(cell) if column.kind == "name" and cell in stage.index else cell
    return tag("s", cell.text, title="Left out") if cell.struck else cell.text


def pair(report: Report, stage: StageReport, one: str, other: str) -> None:
    above, below = sorted((one, other), key=stage.index.__getitem__)
    text.answer(str(report.comparison(stage, above, below)))
    columns = [("Step", ""), (links.player(above), "n"), (links.player(below), "n")]
    rows, meanings = [], _meanings(stage, "step")
    for id, name, (first, second), said, tone in steps_between(stage, above, below):
        step = join([meanings.term(id, name), tag("span.ct-small", said)])
        cells = [step, tag("mark", first) if tone == "decides" else first, second]
        rows.append(tables.row(columns, cells, tone))
    if rows:
        st.html(tables.table(columns, rows, classes="dense.pair") + meanings.notes())
    for name in (above, below):
        text.subject(links.player(name, report.roster[name].title))
        breakdown(stage, name)
