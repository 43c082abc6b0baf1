"""What if from an earlier round, where the simulations take long enough to be seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import choose, go_to, row, sees, settle, spills, tab


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_swiss_is_wound_back_changed_and_reloaded(window, size):
    page = window("/standings?event=sample-titled-tuesday", size)
    player = page.locator("tr[data-pick]").nth(2)
    name = player.get_attribute("data-pick")
    player.locator(".points").click()
    settle(page)
    go_to(page, "What if")
    choose(page, "Start from", "Round 10, just paired")
    sees(page, "estimates from 10,000 simulations")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    tab(page, "What a player needs")
    expect(page.get_by_role("combobox", name="Player", exact=True)).to_have_value(name)
    expect(page.locator(".ct-tiles > div")).to_have_count(3)
    assert spills(page) == []

    page.locator(".ct-choices").first.locator("button").first.click()
    sees(page, "percentages and expected money are estimates")
    settle(page)
    changes = page.locator(".st-key-detail table").first.inner_text()
    assert "expected $" in changes and spills(page) == []
    page.reload()
    expect(page.locator(".st-key-detail table").first).to_have_text(changes, use_inner_text=True)
    settle(page)
    choose(page, "Start from", "After round 9")
    sees(page, "Dropped, since it no longer applies")
    tab(page, "Next round")
    expect(row(page, "%")).to_be_visible()
    tab(page, "Brief")
    expect(page.locator(".st-key-copyable-brief")).to_contain_text("After round 9 of 11")
    settle(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy", exact=True).click()
    page.wait_for_function("navigator.clipboard.readText().then((text) => (window.copied = text)) && window.copied")
    assert page.evaluate("window.copied").startswith("After round 9 of 11")
    assert spills(page) == []
