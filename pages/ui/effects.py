"""Before and after: the places, seats and money that a change gives and takes."""

from collections.abc import Sequence

from engine import words
from engine.report import Report
from engine.scenarios.effects import Effect

from . import tables, text
from .markup import Content, join, tag


def _place(effect: Effect) -> Content:
    before, after = (words.ordinal(p) if p else "–" for p in (effect.place_before, effect.place_after))
    if before == after:
        return after
    if not (effect.place_before and effect.place_after):
        return f"{before} → {after}"
    up = effect.place_after < effect.place_before
    return join([f"{before} → ", tag("span.ct-up" if up else "span.ct-down", f"{after} {'▲' if up else '▼'}")])


def _money(report: Report, effect: Effect) -> Content:
    before, after = effect.money_before, effect.money_after
    if before.value == after.value:
        return tag("span.ct-muted", report.money(after)) if after.value != 0 else ""
    first = words.money(before.value, report.rules.unit) if before.source == after.source else report.money(before)
    moved = tag("span.ct-small", f"{first} → {report.money(after)}")
    if before.value is None or after.value is None:
        return moved
    gain = after.value - before.value
    return join(
        [tag("span.ct-money" if gain > 0 else "span.ct-down", ("+" if gain > 0 else "") + report.money(gain)), moved]
    )


def effects_table(report: Report, shown: Sequence[Effect], of: int) -> None:
    rows = []
    for effect in shown:
        seat = ""
        if effect.seat_before != effect.seat_after:
            seat = (
                f"Goes on to {effect.seat_after}. "
                if effect.seat_after
                else f"Loses the seat in {effect.seat_before}. "
            )
        why = tag("span.ct-small", seat + effect.sentence)
        rows.append([join([effect.player, why]), _place(effect), _money(report, effect)])
    tables.show([("Player", "name"), ("Place", "n"), ("Prize", "n")], rows)
    if of > len(shown):
        text.hint(f"And {words.count(of - len(shown), 'smaller change')}.")
