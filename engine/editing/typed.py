"""Amounts and currencies as people type them, turned into what a rules file says."""

from decimal import Decimal

from ..errors import InputError
from ..formats.values import cells

_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
_CODES = {*_CURRENCIES.values(), "CHF", "CAD", "AUD", "NOK", "SEK", "DKK", "PLN", "CZK", "BRL", "MXN", "JPY", "CNY"}
_MOST = 10**12


def unit(typed: str) -> str:
    return _CURRENCIES.get(typed) or (typed.upper() if typed.upper() in _CODES else typed)


def other_currency(typed: str, unit: str) -> str:
    """The currency of an amount's sign, where that cannot be the event's. Many currencies are dollars."""
    sign = next((sign for sign in _CURRENCIES if sign in typed), "")
    return (
        _CURRENCIES[sign]
        if sign and _CURRENCIES[sign] != unit and (sign != "$" or unit in _CURRENCIES.values())
        else ""
    )


def amount(typed: str, label: str) -> Decimal | None:
    """The one amount in a box with this label; None if it is empty or "?". Raises InputError for anything else."""
    if typed.strip() in ("", "?"):
        return None
    try:
        value = cells.amount(typed)
    except cells.BadCell:
        value = None
    if value is None or not 0 <= value < _MOST or round(value, 2) != value:
        raise InputError(f"{label}: “{typed}” is not one amount. Write it as 1000, 1 000 or 12.50, one to a box.")
    return value
