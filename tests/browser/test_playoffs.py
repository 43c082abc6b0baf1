"""Standings of a Swiss with a playoff, and of one with two games a round."""

from playwright.sync_api import expect

from engine.rules.loader import rules_data
from tests.browser.steps import sees, select
from tests.importing.test_playoffs import SWISS, playoff
from tests.importing.test_swiss_and_round_robin import TWO_A_ROUND
from tests.importing.tournaments import as_swiss
from tests.scoresheet import games


def saved(store, report):
    return store.create("Village Cup", rules_data(report.rules), report.results, "Made").id


def test_a_playoff_is_shown_under_the_table(window, store):
    report = as_swiss([*games(SWISS), *playoff("A-B =; B-A 1-0", 3)])
    page = window(f"/standings?event={saved(store, report)}")
    sees(page, "B won 1½–½.")
    expect(page.locator("table.standings tbody tr").first).to_contain_text("The playoff")


def test_two_games_a_round_have_a_column_each(window, store):
    report = as_swiss(games(TWO_A_ROUND), rounds="2")
    page = window(f"/standings?event={saved(store, report)}&view=crosstable")
    expect(page.locator("table.grid th")).to_contain_text(["1.1", "1.2", "2.1", "2.2"])
    select(page, "A")
    sees(page, "Each opponent counts once")
