"""Whether an event's rules are known to be those of a date. Prizes change from season to season."""

import datetime
from collections.abc import Iterator, Sequence

from .. import words
from ..errors import Notice
from ..facts.dates import date_in
from ..results import Results
from .schema import Rules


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


def out_of_date(rules: Rules, facts: Results) -> Iterator[Notice]:
    """A warning if a stage's facts are of a day on which its published prizes are not known to hold."""
    if rules.source == "entered" or not rules.prizes:
        return
    names = facts.plan.first_day, *(each[0].event for each in (facts.games, facts.standings) if each)
    if (date := next(filter(None, map(date_in, names)), None)) and not in_force(rules, date):
        yield Notice(
            "warning",
            f"These results are of {words.day(date)}, and that day's prizes are not known. The amounts are those of "
            f"{rules.season}, so check them before you pay.",
        )
