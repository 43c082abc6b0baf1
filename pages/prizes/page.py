"""Who gets what and why, against the stated fund."""

from __future__ import annotations

import streamlit as st

from engine import words
from engine.prizes.funds import Balance, tables_of
from engine.prizes.payout import Payout, Unawarded
from engine.prizes.stakes import stakes
from engine.rules.figures import total
from engine.rules.schema import Prize
from engine.stages.knockout import KnockoutReport

from ..shell.view import View
from ..ui import streaming, tables, text
from ..ui.downloads import downloads
from ..ui.markup import Content, badge, join, literal, tag, titled
from ..ui.money import money
from . import amounts, awards


def show(view: View) -> None:
    report, section = view.report, view.stage.stage.section
    own = [table for table in view.rules.prizes if view.rules.stage(table.stage).section == section]
    shown = sorted(own or view.rules.prizes, key=lambda table: table.stage != view.stage_id)
    with st.container():
        text.notes([notice for notice in report.notices(view.stage_id) if notice.level == "error"][:3])
    if not shown:
        text.empty("These rules have no prizes", "The Rules page can add some.")
        return
    with st.container(key="split"):
        left, right = st.columns([2.1, 1], gap="medium")
    lead = _lead(view, shown)
    here = [table for table in shown if table.stage == lead or report.pays_in(table, view.stage_id)]
    with left:
        _stakes(view)
        _totals(view, lead, here)
        if here:
            if len(view.rules.stages) > 1:
                text.heading(view.rules.stage(lead).title)
            _payouts(view, here)
        _moves(view, shown)
        _elsewhere(view, [table for table in shown if table not in here])
        downloads(view, "payouts", "Download the payout sheet")
    with right:
        _balances(view, here, shown)
        if view.editable:
            awards.confirm(view, here)
            awards.panels(view, here)
            if view.rules.conditions:
                streaming.choose(view)
            amounts.show(view, shown)


def _lead(view: View, shown: list[Prize]) -> str | None:
    """The stage whose prizes are in the open: this one, or if it pays nothing the main one. A tour has none."""
    paying = [table.stage for table in shown]
    if view.stage.stage.format == "tour" and view.stage_id not in paying:
        return None
    return next(id for id in (view.stage_id, view.report.default_stage, paying[0]) if id in paying)


def _totals(view: View, lead: str | None, here: list[Prize]) -> None:
    """Each player's sum, where it is made of several payouts: match by match, or over other stages."""
    if here and all(table.basis != "match" for table in here):
        return
    if sums := view.report.earnings(lead):
        text.heading("Won in all" if here else "Won over all stages")
        roster, key = view.report.roster, view.key("earnings")
        rows = (
            [titled(name, roster[name].title), money(view.rules, amount)]
            for name, amount in tables.page_of(sums, key, 8)
        )
        tables.show([("Player", "name"), ("Amount", "n")], rows)
        tables.pager(sums, key, 8)


def _elsewhere(view: View, others: list[Prize]) -> None:
    """The prizes of the other stages, each on a click."""
    if others:
        text.heading("Other prizes of this event")
    for stage in dict.fromkeys(table.stage for table in others):
        folded = st.expander(literal(view.rules.stage(stage).title), key=view.key(f"paid-{stage}"), on_change="rerun")
        if folded.open:
            with folded:
                _payouts(view, [table for table in others if table.stage == stage])


def _payouts(view: View, shown: list[Prize]) -> None:
    report, columns = view.report, [("Prize", "prize"), ("Player", "name"), ("Amount", "n"), ("Why", "why.aside")]
    lines: list[Payout | Unawarded] = []
    for table in shown:
        lines += [each for each in report.payouts.paid if each.table is table]
        lines += [each for each in report.payouts.unawarded if each.table is table]
    doubts = [line.unconfirmed for line in lines if isinstance(line, Payout)]
    shared = doubts[0] if len(doubts) > 2 and len(set(doubts)) == 1 else ""
    if shared:
        text.note("warning", f"These are unconfirmed. {shared}")
    rows = []
    for line in lines:
        doubt = line.unconfirmed if isinstance(line, Payout) and not shared else ""
        why = " ".join(filter(None, [line.reason, doubt]))
        who: list[Content] = [tag("span.ct-muted", "Not awarded" + " yet" * ("yet" in why or "entered" in why))]
        if isinstance(line, Payout):
            who = [titled(line.player, report.roster[line.player].title)]
            who += [badge("unconfirmed", "open")] * bool(doubt) + [badge("so far")] * (not line.settled)
        amount = money(view.rules, line.worth, sourced=True)
        rows.append(tables.row(columns, [line.prize, join([*who, tag("span.ct-small.under", why)]), amount, why]))
    paid = [line.worth for line in lines if isinstance(line, Payout)]
    known = total(each for each in paid if each.value is not None)
    unknown = sum(each.value is None for each in paid)
    rest = f"not counting {words.count(unknown, 'unknown amount')}" if unknown else ""
    st.html(tables.table(columns, rows, ("Awarded", rest, money(view.rules, known), "")))


def _stakes(view: View) -> None:
    stage, report = view.stage, view.report
    if not isinstance(stage, KnockoutReport) or not any(table.stage == view.stage_id for table in view.rules.prizes):
        return
    if alive := [row.player for row in stage.rows if row.place is None and row.status != "disqualified"]:
        text.heading("Still in")
        columns = [("Player", "name"), ("Won", "n"), ("Secured", "n"), ("Playing for", "n")]
        rows = ([name, *(money(view.rules, each) for each in stakes(stage, report.payouts, name))] for name in alive)
        tables.show(columns, rows)


def _moves(view: View, shown: list[Prize]) -> None:
    if moves := [move for move in view.report.payouts.moves if move.table in shown]:
        text.heading("One prize each")
        columns = [("Player", "name"), ("Takes", "prize"), ("Passes on", "prize"), ("Who moves up", "why")]
        moves.sort(key=lambda move: move.table.stage != view.stage_id)
        rows = ([m.player, m.took, m.passed, words.listing(m.gained, 4) or "Nobody"] for m in moves)
        tables.show(columns, rows, long=len(moves) > 10)


def _balances(view: View, here: list[Prize], shown: list[Prize]) -> None:
    """The fund nearest to this stage in the open, and the others folded away."""
    covers = [(each, tables_of(view.rules, each.fund)) for each in view.report.balances()]
    covers = [(each, paid) for each, paid in covers if any(table in shown for table in paid)]
    covers.sort(key=lambda c: (not any(table in here for table in c[1]), len(c[1]) if here else -len(c[1])))
    for balance, _ in covers[:1]:
        _balance(view, balance)
    if covers[1:]:
        with st.expander(words.count(len(covers) - 1, "other fund")):
            for balance, _ in covers[1:]:
                _balance(view, balance)


def _balance(view: View, balance: Balance) -> None:
    said = view.report.money
    text.heading(balance.fund.name)
    figures = [("Stated", balance.fund.total), ("Known prizes", balance.known)]
    figures += [("Estimated", balance.estimated)] * bool(balance.estimated)
    text.figures((name, money(view.rules, value)) for name, value in figures)
    if balance.unknown:
        verdict = f"{said(balance.left)} is left for {words.count(balance.unknown, 'prize')} of unknown amount."
    elif balance.left:
        more = "less" if balance.left > 0 else "more"
        verdict = f"The rows come to {said(abs(balance.left))} {more} than the stated fund."
        verdict += " The rows are what is paid." * (not balance.fund.note)
    else:
        verdict = "The rows add up to the stated fund."
    text.hint(f"{verdict} {balance.fund.note}")
