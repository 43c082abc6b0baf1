"""Dropping files that do not agree or do not all read, and following a doubt to its remedy."""

from playwright.sync_api import expect

from engine import Decision, Results
from engine.formats.event_file import write_event
from engine.rules.loader import rules_data
from tests.browser.conftest import PHONE
from tests.browser.steps import choose, drop, go_to, press, row, sees, settle, spills, tab, type_in
from tests.doubts.inputs import given
from tests.scoresheet import sheet
from tests.stages.reports import varied

RULES = rules_data(varied("titled-tuesday", rounds=2))
ROUND_1 = sheet("Ada-Ben 1-0, Cai-Dee 1-0")
ROUND_2 = "round,white,black,result\n2,Ada,Cai,1-0\n2,Ben,Dee,1-0\n"


def file(name, content):
    return {
        "name": name,
        "mimeType": "text/plain",
        "buffer": content if isinstance(content, bytes) else content.encode(),
    }


def tick(page, label):
    page.get_by_text(label).click()
    settle(page)


def test_a_skipped_row_follows_the_event_until_it_is_dismissed(window, store):
    page = window(f"/manage?event={store.create('Skips', RULES, ROUND_1, 'Made').id}", PHONE)
    tab(page, "Files")
    drop(page, file("round2.csv", ROUND_2 + "2,Eve,Fay,banana\n"))
    tick(page, "Skip these rows and import the rest")
    press(page, "Apply")
    go_to(page, "Prizes")
    page.reload()
    sees(page, "1 row was skipped on import: round2.csv, line 4")
    expect(row(page, "Ada")).to_contain_text("$1,000")
    sees(page, "All of these are provisional")
    assert not spills(page)
    press(page, "See the rows")
    expect(page.get_by_role("button", name="Dismiss")).to_be_in_viewport()
    press(page, "Dismiss")
    expect(page.locator(".ct-facts")).to_contain_text("Final")


def test_files_dropped_with_an_exported_event_are_merged_into_it(window):
    page = window()
    drop(page, file("club.crosstable.json", write_event("Exported", RULES, ROUND_1)), file("round2.csv", ROUND_2))
    press(page, "Open it, and merge the other files")
    sees(page, "Read round2.csv")
    press(page, "Apply")
    expect(page.locator(".ct-facts")).to_contain_text("Final")


def test_two_exported_events_are_both_saved(window, store):
    page = window()
    drop(page, *(file(f"{name}.crosstable.json", write_event(name, RULES, Results())) for name in ("One", "Two")))
    choose(page, "Which one do you want to see first?", "2. Two")
    press(page, "Save them all")
    expect(page.locator(".ct-title")).to_have_text("Two")
    assert {"One", "Two"} <= {each.name for each in store.events()}


def test_standings_of_another_week_are_asked_about(window, store):
    page = window(f"/manage?event={store.create('Weeks', RULES, ROUND_1, 'Made').id}")
    tab(page, "Files")
    drop(page, file("other.csv", "rank,username,score\n1,Xia,2\n2,Yan,1\n"))
    sees(page, "Are the published standings from another event?")
    expect(page.get_by_role("button", name="Apply")).to_be_disabled()
    tick(page, "Add them all the same")
    press(page, "Apply")
    expect(page.locator(".st-key-doubt-0")).to_contain_text("from another event")


def test_the_rules_take_one_amount_to_a_box(window, store):
    id = store.create("Amounts", RULES, ROUND_1, "Made").id
    page = window(f"/manage?event={id}")
    tab(page, "Settings")
    first = page.get_by_label("1st", exact=True).first
    expect(first).to_have_value("1000")  # the top woman's box of that name can be drawn sooner
    first.fill("1 000, 500")
    first.press("Tab")
    sees(page, "The settings are not saved. Prizes by place, 1st: write one amount")
    first.fill("1 200")
    first.press("Tab")
    settle(page)
    type_in(page, "6th", "12,50")
    places = store.load(id).rules["prizes"][0]["places"]
    assert (places["1"], places["6"]) == ("1200", "12.50")


def test_an_estimate_s_label_is_not_cut_off_on_air(window, store):
    whole = given("cct-event", "cct/play-in.csv", "cct/preseeds.csv", "cct/placement.csv")
    id = store.create("Estimates", rules_data(whole.rules), whole.results + Results.of(Decision("estimate")), "Made").id
    cell = window(f"/overlay/{id}/odds?stage=division-1", (1280, 720)).locator(".page .money").first
    expect(cell).to_contain_text("est.")
    assert cell.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
