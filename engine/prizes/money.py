"""Exact shares of an amount."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ..words import is_currency


def smallest(unit: str) -> Decimal:
    return Decimal("0.01") if is_currency(unit) else Decimal(1)


def split(amount: Decimal, weights: Sequence[int | Fraction], unit: str) -> list[Decimal]:
    """Shares that add up to the amount. Odd cents go to the largest remainders, then to the first listed."""
    step = smallest(unit) if amount % smallest(unit) == 0 else Decimal("0.01")
    pieces, whole = int(amount / step), sum(weights)
    exact = [Fraction(pieces * weight, whole) for weight in weights]
    shares = [int(share) for share in exact]
    for at in sorted(range(len(exact)), key=lambda at: shares[at] - exact[at])[: pieces - sum(shares)]:
        shares[at] += 1
    return [share * step for share in shares]


def plain(amount: Decimal | None, unit: str) -> str | None:
    """An amount for JSON and tables: "200.00", or "75" of something that is paid whole."""
    if amount is None:
        return None
    return f"{amount:.2f}" if is_currency(unit) or amount % 1 else f"{amount:.0f}"
