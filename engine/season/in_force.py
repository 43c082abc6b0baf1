"""Whether an event's rules are known to be those of a date. Prizes change from season to season."""

import datetime
from collections.abc import Sequence

from ..rules.schema import Rules


def days_outside(rules: Rules, date: datetime.date | None) -> int:
    """How far the date is from the days that the rules are known for. Without a first day, their schedule gives it."""
    if date is None:
        return 0
    first = rules.first_day or min((each.date for each in rules.schedule), default=date)
    return max(0, (first - date).days, (date - (rules.last_day or date)).days)


def in_force(rules: Rules, date: datetime.date | None) -> bool:
    return not days_outside(rules, date)


def nearest(candidates: Sequence[Rules], date: datetime.date | None) -> Rules:
    return min(candidates, key=lambda rules: days_outside(rules, date))
