"""Unknown amounts: entered, estimated, and set against the stated funds."""

from decimal import Decimal

import pytest

from engine.exports.data import report_data
from engine.results import Decision, Figure
from tests.brackets.seeded import favourites, seeds
from tests.stages.reports import paid, report

UNKNOWN = ["titled-cup", "puzzles-championship", "cct-event", "cct-tour", "chesskid-championship"]
UNKNOWN += ["speed-championship", "speed-championship-2025"]


def division(*facts):
    return report("cct-event", seeds(8), favourites("cct-event", "division-1", seeds(8)), *facts)


def sources(whole):
    return {row["player"]: (row["amount"], row["source"]) for row in report_data(whole)["prizes"]}


def test_each_amount_knows_where_it_comes_from():
    assert (sources(division())["3"], sources(division())["4"]) == (("15000.00", "reported"), (None, "unknown"))
    assert sources(division(Figure("division-1:4", Decimal(12500))))["4"] == ("12500.00", "entered")
    assert sources(division(Decision("estimate")))["4"][1] == "estimated"


def test_a_known_amount_cannot_be_typed_over():
    assert paid(division(Figure("division-1:1", Decimal(5))))["1"] == 30000


def test_the_running_total():
    balance = report("puzzles-championship", Figure("knockout:5-6", Decimal(2000))).balances()[0]
    assert (balance.known, balance.unknown, balance.left) == (9000, 5, 16000)


@pytest.mark.parametrize("event", UNKNOWN)
def test_an_estimate_meets_every_fund_and_never_pays_more_for_a_lower_place(event):
    whole = report(event, Decision("estimate"))
    assert {(balance.left, balance.unknown) for balance in whole.balances()} == {(0, 0)}
    for table in whole.rules.prizes:
        amounts = [amount.value for amount in whole.figures.by_place(table).values()]
        assert amounts == sorted(amounts, reverse=True), table.key
        assert all(amount >= max(1, table.at_least) for amount in amounts), table.key


def test_an_estimate_keeps_what_was_entered():
    whole = report("puzzles-championship", Figure("knockout:2", Decimal(4100)), Decision("estimate"))
    assert (whole.figures.by_place(whole.rules.prizes[0])[2], whole.balances()[0].left) == ((4100, "entered"), 0)


def test_a_fund_that_cannot_be_met_is_not_estimated():
    whole = report("puzzles-championship", Figure("knockout:2", Decimal(30000)), Decision("estimate"))
    assert whole.balances()[0].unknown == 6


def test_the_rulebook_s_own_differences_are_shown():
    assert [balance.left for balance in report("bullet-championship").balances()] == [1000, 1000, -2000, 0]


def test_amounts_above_the_fund_get_a_warning_and_no_negative_rest():
    whole = report("titled-cup", Figure("open:1", Decimal(500_000)))
    assert any("above the stated" in each.text for each in whole.notices() if each.level == "warning")
    verdicts = " ".join(each.verdict("USD") for each in whole.balances())
    assert "more than the stated fund" in verdicts and "−" not in verdicts
