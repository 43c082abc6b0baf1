"""An amount in gold, with its unit and its source in small print."""

from decimal import Decimal

from markupsafe import Markup

from engine import words
from engine.rules.figures import Amount
from engine.rules.schema import Rules

from .markup import join, tag

_SOURCES = {"reported": "reported", "entered": "entered", "estimated": "estimate"}


def money(rules: Rules, amount: Amount | Decimal, sourced: bool = False) -> Markup:
    """An estimate is always marked. Other sources are named only if `sourced`, and not when the rules are one's own."""
    value, source = (amount, "") if isinstance(amount, Decimal) else amount
    if value is None:
        return tag("span.ct-muted", words.UNKNOWN)
    figure, notes = words.money(value, rules.unit), []
    if not words.is_currency(rules.unit):
        figure, notes = figure.removesuffix(rules.unit).strip(), [rules.unit]
    if source == "estimated" or (sourced and source in _SOURCES and not source == rules.source == "entered"):
        notes.append(_SOURCES[source])
    return join([tag("span.ct-money", figure), tag("span.ct-source", " ", ", ".join(notes)) if any(notes) else None])
