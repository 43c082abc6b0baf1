"""Before and after: the places, seats and money that a change gives and takes."""

from collections.abc import Sequence
from decimal import Decimal

from engine import words
from engine.report import Report
from engine.scenarios.effects import Effect

from . import links, tables, text
from .chances import AIMS, chance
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
    return join([_gain(report, after.value - before.value), moved])


def _gain(report: Report, gain: Decimal) -> Content:
    return tag("span.ct-money", f"+{report.money(gain)}") if gain > 0 else tag("span.ct-down", report.money(gain))


def _who(effect: Effect) -> Content:
    seat = ""
    if effect.seat_before != effect.seat_after:
        seat = f"Goes on to {effect.seat_after}. " if effect.seat_after else f"Loses the seat in {effect.seat_before}. "
    return join([links.player(effect.player), tag("span.ct-small", seat + effect.sentence)])


def _rest(shown: Sequence[Effect], of: int) -> str:
    return f"And {words.count(of - len(shown), 'smaller change')}. " if of > len(shown) else ""


def effects_table(report: Report, shown: Sequence[Effect], of: int) -> None:
    rows = ([_who(effect), _place(effect), _money(report, effect)] for effect in shown)
    tables.show([("Player", "name"), ("Place", "n"), ("Prize", "n")], rows)
    if rest := _rest(shown, of):
        text.hint(rest)


def _chances(effect: Effect) -> Content:
    before, after = effect.before, effect.after
    assert before and after
    lines = []
    if after.place:
        lines.append(_place(effect) if before.place else f"Finishes {words.ordinal(after.place)}")
    placed = before.place and after.place  # the places and the seats then speak for themselves
    for aim in (each for each in after.verdicts if each in before.verdicts and (each == "prize" or not placed)):
        was, now = (chance(each.verdicts[aim], each.chances[aim]) for each in (before, after))
        if was != now and (aim in effect.moved or before.verdicts[aim] != after.verdicts[aim]):
            lines.append(join([tag("span.ct-muted", AIMS[aim]), " ", tag("span.ct-pair", was, " → ", now)]))
    return join(tag("div", line) for line in lines)


def _prospects(report: Report, effect: Effect, standing: bool) -> Content:
    before, after = effect.before, effect.after
    assert before and after
    if before.exact and after.exact:
        return _money(report, effect)
    was, now = (words.money(each.expected.value, report.rules.unit) for each in (before, after))
    kind, notes = "as it stands" if standing else "expected", []
    if effect.gain:
        notes.append(f"{kind} {was} → exactly {now}" if after.exact else f"{kind} {was} → {now}")
    elif after.expected.value != 0:
        notes.append(f"{kind} {now}")
    if after.secured.value and not after.exact:
        secured = dict.fromkeys(report.money(each.secured) for each in (before, after))
        notes.append(f"secured {' → '.join(secured)}")
    gain = _gain(report, round(effect.gain, 0)) if effect.gain else None
    return join([gain, *(tag("span.ct-small", each) for each in notes)])


def prospects_table(report: Report, shown: Sequence[Effect], of: int, standing: bool) -> None:
    """While results are still to come. `standing` says that the stage in view could not be simulated."""
    if not shown:
        return text.hint("No chance, seat or prize moves clearly.")
    tables.show_filled(
        {
            ("Player", "name"): list(map(_who, shown)),
            ("Place as it stands" if standing else "Chances", "n.moves"): list(map(_chances, shown)),
            ("Money", "n.moves"): [_prospects(report, effect, standing) for effect in shown],
        }
    )
    estimates = "Results are still to come, so percentages and expected money are estimates."
    return text.hint(_rest(shown, of) + ("The stage is not over, so none of this is final." if standing else estimates))
