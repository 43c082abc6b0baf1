"""Who gets what and why, against the stated fund."""

from __future__ import annotations

import streamlit as st

from engine import words
from engine.prizes.figures import Amount, total
from engine.prizes.funds import Balance, tables_of
from engine.prizes.payout import Payout, Unawarded
from engine.prizes.stakes import stakes
from engine.rules.schema import Prize
from engine.stages.knockout import KnockoutReport

from .entry import amounts, awards
from .markup import Content, Html, badge, join, tag, titled
from .session.view import View
from .widgets import tables, text
from .widgets.downloads import downloads

_SOURCES = {"reported": "reported", "entered": "entered", "estimated": "estimate"}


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
    with left:
        _stakes(view)
        for stage in dict.fromkeys(table.stage for table in shown):
            if len(view.rules.stages) > 1:
                text.heading(view.rules.stage(stage).title)
            _payouts(view, [table for table in shown if table.stage == stage])
        _moves(view, shown)
        downloads(view, "payouts", "Download the payout sheet")
    with right:
        for balance in report.balances():
            if any(table in shown for table in tables_of(view.rules, balance.fund)):
                _balance(view, balance)
        if view.editable:
            amounts.show(view, shown)
            awards.confirm(view, shown)
            awards.panels(view, shown)


def _money(view: View, amount: Amount, own_rules: bool = False) -> Html:
    if amount.value is None:
        return tag("span.ct-muted", "unknown")
    source = _SOURCES.get(amount.source) if not (own_rules and amount.source == "entered") else None
    return join(
        [tag("span.ct-money", view.report.money(amount.value)), tag("span.ct-source", source) if source else None]
    )


def _payouts(view: View, shown: list[Prize]) -> None:
    report, columns = view.report, [("Prize", ""), ("Player", "name"), ("Amount", "n"), ("Why", "why.aside")]
    lines: list[Payout | Unawarded] = []
    for table in shown:
        lines += [each for each in report.payouts.paid if each.table is table]
        lines += [each for each in report.payouts.unawarded if each.table is table]
    rows = []
    for line in lines:
        why = " ".join(filter(None, [line.reason, line.unconfirmed if isinstance(line, Payout) else ""]))
        who: list[Content] = [tag("span.ct-muted", "Not awarded" + " yet" * ("yet" in why or "entered" in why))]
        if isinstance(line, Payout):
            who = [titled(line.player, report.roster[line.player].title)]
            who += [badge("unconfirmed", "open")] * bool(line.unconfirmed) + [badge("so far")] * (not line.settled)
        money = _money(view, Amount(line.amount, line.source), view.rules.source == "entered")
        rows.append(tables.row(columns, [line.prize, join([*who, tag("span.ct-small.under", why)]), money, why]))
    paid = [Amount(line.amount, line.source) for line in lines if isinstance(line, Payout)]
    known = total(each for each in paid if each.value is not None)
    unknown = sum(each.value is None for each in paid)
    rest = f"and {words.count(unknown, 'unknown amount')}" if unknown else ""
    st.html(tables.table(columns, rows, ("Awarded", rest, tag("span.ct-money", report.money(known)), "")))


def _stakes(view: View) -> None:
    stage, report = view.stage, view.report
    if not isinstance(stage, KnockoutReport) or not any(table.stage == view.stage_id for table in view.rules.prizes):
        return
    if alive := [row.player for row in stage.rows if row.place is None and row.status != "disqualified"]:
        text.heading("Still in")
        columns = [("Player", "name"), ("Won", "n"), ("Secured", "n"), ("Playing for", "n")]
        rows = ([name, *(_money(view, each) for each in stakes(stage, report.payouts, name))] for name in alive)
        tables.show(columns, rows)


def _moves(view: View, shown: list[Prize]) -> None:
    if moves := [move for move in view.report.payouts.moves if move.table in shown]:
        text.heading("One prize each")
        columns = [("Player", "name"), ("Takes", ""), ("Passes on", ""), ("Who moves up", "why")]
        tables.show(columns, ([m.player, m.took, m.passed, words.listing(m.gained, 4) or "Nobody"] for m in moves))


def _balance(view: View, balance: Balance) -> None:
    money = view.report.money
    text.heading(balance.fund.name)
    figures = [("Stated", money(balance.fund.total)), ("In the prize rows", money(balance.known))]
    figures += [("Estimated", money(balance.estimated))] * bool(balance.estimated)
    text.figures((name, tag("span.ct-money", value)) for name, value in figures)
    if balance.unknown:
        verdict = f"{money(balance.left)} is left for {words.count(balance.unknown, 'prize')} of unknown amount."
    elif balance.left:
        more = "less" if balance.left > 0 else "more"
        verdict = f"The rows come to {money(abs(balance.left))} {more} than the stated fund. The rows are what is paid."
    else:
        verdict = "The rows add up to the stated fund."
    text.hint(f"{verdict} {balance.fund.note}")
