"""The standings as a table, with the deciding value marked and lines where prizes and seats end."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from engine import words
from engine.report import Report
from engine.stages.report import Row, StageReport

from . import tables
from .markup import Content, Html, badge, join, tag, titled
from .money import money


def place_text(row: Row) -> str:
    return "–" if row.place is None else f"{row.place}{'=' * (row.span > 1)}"


def has_left(row: Row) -> bool:
    """Whether a player without a place has left the stage. One who is invited or ineligible plays on."""
    return row.status in ("withdrawn", "disqualified")


def points_text(row: Row) -> str:
    return "?" if row.points is None else words.halves(row.points)


def prize_text(report: Report, stage: StageReport, player: str) -> str:
    """What the player is paid in this stage; empty if nothing, or if `stage` is an earlier round's."""
    id = stage.stage.id
    if stage is not report.stages[id] or not report.prizes_of(player, id):
        return ""
    return report.money(report.winnings(player, id))


def prize_cell(report: Report, stage: StageReport, player: str) -> Html | None:
    """The player's prize, or which prize they take instead under a one-prize rule."""
    id = stage.stage.id
    if prize_text(report, stage, player):
        return money(report.rules, report.winnings(player, id))
    moves = report.payouts.moves if stage is report.stages[id] else ()
    took = next((move.took for move in moves if move.player == player and move.table.stage == id), None)
    return tag("span.ct-source", f"takes {took}") if took else None


def prize_line(report: Report, stage: StageReport) -> int | None:
    """The last row that takes a prize for its place."""
    own = [p for p in report.prizes(stage.stage.id) if p.table.basis == "place" and p.table.category.open]
    return max((stage.index[p.player] for p in own), default=None) if stage is report.stages[stage.stage.id] else None


def standings_table(report: Report, stage: StageReport, shown: Sequence[int], selected: Collection[str]) -> Html:
    steps, bracket = stage.tiebreaks, stage.stage.format == "bracket" and not stage.ranking.steps
    paid = any(prize_text(report, stage, p.player) for p in report.prizes(stage.stage.id))
    columns: list[tables.Column] = [("#", "n.place"), ("Team" if report.roster.teams else "Player", "name")]
    columns += [] if bracket else [("Pts", "n.points")]
    deciding = {stage.rows[at].decided_by for at in shown[:10]}
    late = [at > 2 and step.id not in deciding for at, step in enumerate(steps)]
    columns += [(step.words.column, "n.tie.aside" + ".late" * hide) for step, hide in zip(steps, late, strict=True)]
    columns += [("Prize", "n")] * paid + [("Last match" if bracket else "Why above the next", "why.aside")]
    lines = [(at, "", f"Above: on to {to}") for at, to in stage.seat_lines]
    if (last := prize_line(report, stage)) is not None and not bracket and last < len(stage.rows) - 1:
        lines.append((last, "money", "Prize line"))
    all_invited = all(row.status for row in stage.rows)
    rows = []
    for at in shown:
        row, why = stage.rows[at], stage.why(at)
        name = tag("button.plain", titled(row.player, report.roster[row.player].title), data_pick=row.player)
        marks = _marks(report, stage, row._replace(status="") if all_invited and row.status == "invited" else row)
        cells: list[Content] = [place_text(row), join([name, *marks, tag("span.ct-small.under", why)])]
        cells += [] if bracket else [points_text(row)]
        for step in steps:
            value = step.text(stage.ranking.value(step, row.player))
            cells.append(tag("mark", value) if row.decided_by == step.id else value)
        cells += [prize_cell(report, stage, row.player)] * paid + [why]
        rows.append(tables.row(columns, cells, "selected" * (row.player in selected), row.player))
        rows += [
            tag(f"tr.line.{kind}", tag("td", name, colspan=len(columns))) for end, kind, name in lines if end == at
        ]
    return tables.table(columns, rows)


def _marks(report: Report, stage: StageReport, row: Row) -> list[Html]:
    marks = [badge(row.status, "bad" * (row.status != "invited"))] if row.status else []
    if row.player in stage.barred and not row.status:
        marks.append(badge("ineligible", "bad"))
    if stage is report.stages[stage.stage.id]:
        special = (p for p in report.prizes_of(row.player, stage.stage.id) if not p.table.category.open)
        marks += [badge(payout.prize + "?" * bool(payout.unconfirmed), "open") for payout in special]
    return marks
