import datetime

import pytest

from engine.facts.dates import date_in, occasion_in


@pytest.mark.parametrize(
    "name",
    [
        "late-titled-tuesday-blitz-march-05-2024-4611",
        "5th March 2024, late",
        "2024.03.05 Late",
        "tt 05.03.2024 late",
        "5-Mar-24 late",
    ],
)
def test_dates_in_names(name):
    assert occasion_in(name) == (datetime.date(2024, 3, 5), "late")


@pytest.mark.parametrize("name", ["Junior 1 2024", "Week 3 March 12", "tt 05/03/2024", "2024-02-30", "Translate"])
def test_what_is_no_date_or_could_be_two(name):
    assert occasion_in(name) == (None, "")


def test_every_month_and_either_order_of_day_and_month():
    assert [date_in(f"{datetime.date(2024, month, 3):%B %d %Y}").month for month in range(1, 13)] == [*range(1, 13)]
    assert [date_in("05/03/2024", day_first).month for day_first in (True, False)] == [3, 5]
    assert date_in("03/25/2024") == date_in("25/03/2024") == datetime.date(2024, 3, 25)
