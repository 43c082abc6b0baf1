"""Amounts and currencies as people type them, turned into what a rules file says."""

import re

_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}
_CODES = {*_CURRENCIES.values(), "CHF", "CAD", "AUD", "NOK", "SEK", "DKK", "PLN", "CZK", "BRL", "MXN", "JPY", "CNY"}
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+(\.[0-9]+)?")


def unit(typed: str) -> str:
    return _CURRENCIES.get(typed) or (typed.upper() if typed.upper() in _CODES else typed)


def amount(typed: str) -> str:
    bare = typed.strip("".join(_CURRENCIES) + " ")
    return bare.replace(",", "") if _THOUSANDS.fullmatch(bare) else bare


def amounts(typed: str) -> list[str]:
    """A list such as "$1,000, $500". With no spaces in it, as in "300,200,100", commas part the amounts."""
    parts = [part.strip(",") for part in re.split(r"[;\s]+", typed) if part.strip(",")]
    listed = len(parts) == 1 and not re.fullmatch(r"\D?[0-9],[0-9]{3}", parts[0])
    found: list[str] = []
    for part in parts:
        whole = re.search(r",0[0-9]{2}", part) or (not listed and "," not in amount(part))
        found += [part] if whole else part.split(",")
    return list(filter(None, map(amount, found)))
