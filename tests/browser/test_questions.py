"""Files dropped on Home with no type, their questions, and the buttons to a better type."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import choose, drop, manage, press, row, sees, settle, spills


def progress(page):
    return page.locator(".ct-facts")


def as_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_match_asks_one_question_with_its_outcomes(window, real, size):
    page = window(size=size)
    drop(page, *real.glob("tours/*wch-women-2025*"))
    sees(page, "Ju, Wenjun wins 6½–2½")
    assert spills(page) == []
    press(page, "It is over after 9 games")
    expect(progress(page)).to_contain_text("Final")
    expect(row(page, "Ju, Wenjun").locator(".place")).to_have_text("1")


def test_a_question_can_wait_and_its_answer_be_changed(window, real):
    page = window()
    drop(page, *real.glob("tours/*world-rapid-2024*"))
    press(page, "Open it now and answer later")
    expect(progress(page)).to_contain_text("Provisional")
    press(page, "Answer")
    press(page, "13 rounds")
    expect(progress(page)).to_contain_text("Final")
    page.get_by_text("assumptions about these results").click()
    settle(page)
    choose(page, "How many rounds are planned?", "15 rounds")
    expect(progress(page)).to_contain_text("After round 13 of 15")


def test_an_unknown_result_is_asked_about_once_for_the_event(window):
    header = "round,white,black,result\n"
    page = window()
    choose(page, "Event type", "2024 · Titled Tuesday")
    drop(page, as_file("one.csv", header + "1,Ada,Cai,1-0\n1,Ben,Dee,gave up\n1,Eli,Fay,gave up\n"))
    press(page, "White won", exact=False)
    expect(row(page, "Eli").locator(".points")).to_have_text("1")
    manage(page, "Files")
    drop(page, as_file("two.csv", header + "2,Eli,Ada,gave up\n2,Ben,Cai,1-0\n2,Dee,Fay,1-0\n"))
    press(page, "Apply")
    expect(progress(page)).to_contain_text("After round 2 of 11")


def test_weeks_and_seasons_get_a_button_to_the_right_type(window, real):
    weeks = sorted(real.glob("titled-tuesday-2024/*.json"))[:3]
    page = window()
    choose(page, "Event type", "2024 · Titled Tuesday")
    drop(page, *weeks)
    sees(page, "These files are of 3 tournaments")
    press(page, "Open as Titled Cup")
    expect(progress(page)).to_contain_text("After 3 events")

    page = window()
    choose(page, "Event type", "Titled Cup")
    drop(page, *real.glob("titled-tuesday-2023/early*august-08*.games.csv"))
    press(page, "Open as Titled Tuesday")
    expect(progress(page)).to_contain_text("Final")
