"""A table's question, its second page and those below it; and a year of weekly files at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import choose, drop, go_to, manage, press, row, sees, spills
from tests.browser.test_sources import NOVEMBER, paste, paste_first, progress
from tests.real.test_pasted import published


def as_text(rows):
    return "".join("\t".join(map(str, each)) + "\n" for each in rows)


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_final_standings_in_two_pages(window, real, size):
    rows = published(real / f"{NOVEMBER}.games.csv")
    page = window(size=size)
    choose(page, "Event type", "2024 · Titled Tuesday")
    paste_first(page, as_text(rows[:25]))
    sees(page, f"{rows[0][1]} wins with 10")
    assert spills(page) == []
    press(page, "Final, after round 11")
    expect(progress(page)).to_have_text("Final, as published")
    page.get_by_text("Add a page").click()
    paste(page, as_text(rows[25:50]))
    sees(page, "Update the standings")
    press(page, "Update the standings")
    sees(page, "Top 50")
    expect(progress(page)).to_have_text("Final, as published")
    event = page.url
    page.goto(f"{event}&find={rows[60][1]}")
    sees(page, "Not in the top 50")
    page.goto(event.replace("/standings", "/player") + f"&name={rows[60][1]}")
    sees(page, "is not in the top 50")
    page.goto(event.replace("/standings", "/prizes"))
    expect(row(page, "Top woman")).to_contain_text("Not known yet")
    assert spills(page) == []


def test_a_year_of_weekly_files_goes_to_the_leaderboard_on_home_and_on_files(window, real):
    weeks = sorted(real.glob("titled-tuesday-2024/*.json"))
    page = window()
    choose(page, "Event type", "2024 · Speed Chess Championship")
    drop(page, *(week for week in weeks if week.name.startswith("early")))
    expect(page.get_by_role("button", name="Open as Speed Chess")).to_be_visible(timeout=90_000)
    sees(page, "27 of 53 events")
    press(page, "Open as Speed Chess", exact=False)
    manage(page, "Files")
    drop(page, *(week for week in weeks if week.name.startswith("late")))
    expect(page.get_by_role("button", name="Apply")).to_be_visible(timeout=90_000)
    sees(page, "27 of 53 events")
    press(page, "Apply")
    go_to(page, "Standings")
    expect(progress(page)).to_have_text("Final, from 51 events")
