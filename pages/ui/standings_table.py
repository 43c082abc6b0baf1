"""The standings as a table, with the deciding value marked and lines where prizes and seats end."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from engine import words
from engine.prizes.payout import caveat
from engine.report import Report
from engine.stages.report import Row, StageReport

from . import tables
from .markup import Content, badge, classes, join, tag, titled
from .money import money


def points_text(row: Row) -> str:
    return "?" if row.points is None else words.halves(row.points)


def prize_text(report: Report, stage: StageReport, player: str, mark: str = "(estimate)") -> str:
    """What the player is paid in this stage; empty if nothing, or if `stage` is an earlier round's."""
    id = stage.stage.id
    if not report.is_current(stage) or not report.prizes_of(player, id):
        return ""
    return report.winnings(player, id).text(report.rules.unit, mark)


def prize_cell(report: Report, stage: StageReport, player: str) -> Markup | None:
    """The player's prize, with a word if it is in doubt, or else why they are passed over."""
    id = stage.stage.id
    if prize_text(report, stage, player):
        mark = caveat(report.prizes_of(player, id))
        return join([money(report.rules, report.winnings(player, id)), tag("span.ct-source", mark) if mark else None])
    why = report.passed_over(id).get(player) if report.is_current(stage) else None
    return tag("span.ct-source.passed", why) if why else None


def standings_table(report: Report, stage: StageReport, shown: Sequence[int], selected: Collection[str]) -> Markup:
    steps, bracket = stage.tiebreaks, bool(stage.draw)
    paid = report.is_current(stage) and (report.prizes(stage.stage.id) or report.passed_over(stage.stage.id))
    columns: list[tables.Column] = [("#", "n.place"), ("Team" if report.roster.teams else "Player", "name")]
    columns += [] if bracket else [("Pts", "n.points")]
    deciding = {stage.rows[at].decided_by for at in shown[:10]}
    late = [at > 2 and step.id not in deciding for at, step in enumerate(steps)]
    columns += [(step.words.column, classes("n.tie.aside", late=hide)) for step, hide in zip(steps, late, strict=True)]
    columns += ([("Prize", "n")] if paid else []) + [("Last match" if bracket else "Why above the next", "why.aside")]
    lines = [(at, "", f"Above: on to {to}") for at, to in stage.seat_lines]
    if (last := report.prize_line(stage)) is not None and not bracket and last < len(stage.rows) - 1:
        lines.append((last, "money", "Prize line"))
    all_invited = all(row.status for row in stage.rows)
    rows = []
    for at in shown:
        row, why = stage.rows[at], stage.why(at)
        name = tag("button.plain", titled(row.player, report.roster[row.player].title), data_pick=row.player)
        marks = _marks(report, stage, row._replace(status="") if all_invited and row.status == "invited" else row)
        cells: list[Content] = [
            row.place_text,
            join([name, *marks, _about(report, stage, row), tag("span.ct-small.under", why)]),
        ]
        cells += [] if bracket else [points_text(row)]
        for step in steps:
            value = step.text(stage.ranking.value(step, row.player))
            cells.append(tag("mark", value) if row.decided_by == step.id else value)
        cells += ([prize_cell(report, stage, row.player)] if paid else []) + [why]
        rows.append(tables.row(columns, cells, "selected" if row.player in selected else "", row.player))
        rows += [
            tag(f"tr.line.{kind}", tag("td", name, colspan=len(columns))) for end, kind, name in lines if end == at
        ]
    return tables.table(columns, rows)


def _about(report: Report, stage: StageReport, row: Row) -> Markup | None:
    """The real name, the federation and the rating, unless that has a column."""
    person = report.roster[row.player]
    rating = None if any(step.id == "rating" for step in stage.tiebreaks) else stage.rating(row.player)
    parts = [person.name if person.name != row.player else "", person.federation, str(rating or "")]
    return tag("span.ct-about", " · ".join(filter(None, parts))) if any(parts) else None


def _gained(places: int | None) -> Markup:
    if places is None:
        return tag("span.ct-gained", "new", title="Not in the table before")
    way, sign = ("up", "▲") if places > 0 else ("down", "▼")
    meaning = f"{words.sentence(way)} {words.count(abs(places), 'place')} since the table before"
    return tag(f"span.ct-gained.{way}", f"{sign}{abs(places)}", title=meaning, aria_label=meaning, role="img")


def _marks(report: Report, stage: StageReport, row: Row) -> list[Markup]:
    marks = [_gained(places)] if (places := stage.gained.get(row.player, 0)) != 0 else []
    marks += [badge(row.status, "bad" if row.status != "invited" else "")] if row.status else []
    if row.player in stage.barred and not row.status:
        marks.append(badge("ineligible", "bad"))
    if report.is_current(stage):
        special = (p for p in report.prizes_of(row.player, stage.stage.id) if not p.table.category.open)
        marks += [badge(payout.prize + ("?" if payout.unconfirmed else ""), "open") for payout in special]
    return marks
