from playwright.sync_api import expect

from engine.results import Results
from engine.rules.loader import load_rules, rules_data
from tests.browser.conftest import PHONE
from tests.browser.steps import choose, sees, settle, spills, tab
from tests.season.weeks import TWO, table


def test_what_is_in_view_survives_a_reload_back_and_sharing(window, store):
    weeks = Results.of(*table("Ada 9, Ben 9, Cy 8"), *table("Ben 10, Cy 9, Ada 8", TWO))
    page = window(f"/season?event={store.create('Cup', rules_data(load_rules('titled-cup')), weeks, 'Made').id}")
    first = page.locator("table.season tbody tr").first
    expect(first).to_contain_text("Ben")
    page.get_by_role("link", name="On tiebreaks").click()
    expect(first).to_contain_text("Ada")
    page.reload()
    expect(first).to_contain_text("+$125")

    tab(page, "Head-to-head")
    choose(page, "Against", "Cy")
    sees(page, "Ben finished ahead 2 times and Cy 0 times")
    phone = window(page.url, PHONE)
    sees(phone, "Ben finished ahead 2 times and Cy 0 times")
    assert spills(phone) == []

    page.get_by_role("link", name="12 Mar 2024 late").click()
    expect(page.locator("table.standings tbody tr").first).to_contain_text("$1,000")
    settle(page)
    expect(window(page.url).get_by_role("heading", name="12 Mar 2024 late")).to_be_visible()
    page.go_back()
    sees(page, "Ben finished ahead 2 times and Cy 0 times")
