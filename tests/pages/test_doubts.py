"""Doubts on the pages and on air, and settling them there."""

from decimal import Decimal

import pytest

from engine import Decision, Player, Results, evaluate
from engine.doubts import DoubtKind
from engine.formats.reading import skips
from engine.results import Standing
from engine.rules.loader import rules_data, rules_from
from pages.shell import library
from pages.shell.menu import PAGES
from pages.ui.doubts import REMEDIES
from tests.doubts.inputs import given
from tests.pages.broadcast import on_air
from tests.pages.driver import charts, checked, markup, press, visit, widget, words
from tests.scoresheet import games
from tests.stages.reports import doubted, order, places, report, varied
from tests.stages.standings import finish


def saved(whole):
    return (
        library.store().create("Club", rules_data(whole.rules), whole.results.in_stage(whole.default_stage), "Made").id
    )


def now(id):
    event = library.store().load(id)
    return evaluate(rules_from(event.rules), event.results)


def checks(id):
    return visit("manage", id, tab="Checks")


def skipped():
    return report(varied("titled-tuesday", rounds=1), games("A-B 1-0"), skips(["r1.csv, line 3: no result."]))


def test_every_kind_of_doubt_has_a_remedy():
    assert set(REMEDIES) == set(DoubtKind.__args__)


@pytest.mark.parametrize("page", [name for name in PAGES if name not in ("home", "new")])
def test_a_doubt_about_a_prize_is_on_every_page(page):
    app = visit(page, saved(skipped()))
    assert "In doubt 1 row was skipped on import" in words(app) and widget(app, "button", "See the rows")


def test_a_clean_event_looks_clean():
    shown = words(visit("standings", "sample-titled-tuesday"))
    assert not [word for word in ("doubt", "rovisional", "unconfirmed") if word in shown]


@pytest.mark.parametrize("scene", ["standings", "prizes", "player", "odds"])
def test_a_doubted_prize_is_provisional_on_air(scene):
    clean = report(varied("titled-tuesday", rounds=1), games("A-B 1-0"))
    assert ">provisional<" in on_air(skipped(), scene) and "rovisional" not in on_air(clean, scene)


def test_a_skipped_row_is_a_doubt_until_it_is_dismissed():
    id = saved(skipped())
    assert "In doubt" not in words(press(checks(id), "Dismiss"))
    assert now(id).stage().final and "r1.csv, line 3" in now(id).results.decisions[0].value


@pytest.mark.parametrize(
    ("event", "button", "first"),
    [
        (("swiss3.toml", "renamed.*"), "Merge old_name into new_name", "ben"),
        (("swiss3.toml", "renamed.*"), "They are different players", "old_name"),
    ],
)
def test_a_doubt_is_settled_with_one_click(event, button, first):
    press(checks(id := saved(given(*event))), button)
    assert now(id).stage().final and order(now(id).stage())[0] == first


def test_standings_of_another_event_are_removed():
    id = saved(report(varied("titled-tuesday", rounds=1), games("A-B 1-0"), finish("X Y")))
    press(checks(id), "Remove the standings")
    assert (now(id).results.standings, now(id).stage().final) == ((), True)


def test_a_missing_match_is_typed_in():
    app = checks(id := saved(given("se8.toml", "missing-first-round-match.csv")))
    widget(app, "text_input", "Whom did Dee beat in the quarterfinal?").set_value("Eve")
    press(app, "Add the match")
    assert places(now(id).stage())["Eve"] == 5


def test_a_short_field_is_confirmed():
    press(checks(id := saved(given("se8.toml", "missing-first-round-match.csv"))), "Only these 5 play")
    assert doubted(now(id)) == [] and len(now(id).stage().matches) == 4


def test_an_official_gives_a_match_that_both_forfeited():
    press(visit("results", id := saved(given("se4.toml", "double-forfeit-final.csv"))), "Give it to Ben")
    assert now(id).stage().final and order(now(id).stage())[0] == "Ben"


def test_a_guessed_pairing_is_marked_until_the_real_one_is_entered():
    id = saved(whole := given("se8.toml", "guessed-pairings.csv"))
    assert "Ada?" in charts(visit("bracket", id)) and "Ada?" in on_air(whole, "bracket")
    assert "Ada" not in on_air(whole, "match", match="R2-1")
    app = visit("results", id)
    widget(app, "selectbox", "Ada is paired with").set_value("Dee")
    press(app, "Enter the pairing")
    semifinals = [set(match.known_players) for match in now(id).stage().matches if match.key == "semifinal"]
    assert sorted(semifinals, key=min) == [{"Ada", "Dee"}, {"Ben", "Cai"}]
    assert "?" not in on_air(now(id), "bracket")


def test_a_board_asks_for_what_it_lacks_from_the_top_down():
    id = saved(report("titled-cup", finish("A B C D E F G H", event="2024-03-05 late"), Player("A", birth_year=1990)))
    app = visit("standings", id, "juniors")
    assert "each player's year of birth" in words(app)
    assert [box.label[0] for box in app.number_input] == list("BCDEFG")
    widget(app, "number_input", "C: year of birth").set_value(2008)
    press(app, "Save these")
    assert order(now(id).stages["juniors"]) == ["C"]
    assert [(each.player, each.birth_year) for each in library.store().remembered()] == [("C", 2008)]


def test_a_player_who_is_passed_over_says_why_in_the_table():
    assert "did not meet the streaming conditions" in words(visit("standings", "sample-arena-kings"))


def test_estimated_amounts_keep_their_label_in_the_chances():
    whole = given("cct-event", "cct/play-in.csv", "cct/preseeds.csv", "cct/placement.csv")
    whole = evaluate(whole.rules, whole.results + Results.of(Decision("estimate")))
    assert '<span class="ct-source"> estimate</span>' in markup(visit("what_if", saved(whole), "division-1"))
    assert "est." in on_air(whole, "odds")


def test_a_box_takes_one_amount():
    app = visit("prizes", id := saved(report("cct-event")), amounts="Division I")
    checked(widget(app, "text_input", "4th").set_value("1 000, 500").run())
    assert "4th: “1 000, 500” is not one amount" in words(app) and now(id).results.figures == ()
    checked(widget(app, "text_input", "4th").set_value("12,50").run())
    assert [figure.value for figure in now(id).results.figures] == [Decimal("12.50")]


def test_saying_that_an_event_was_the_late_one_keeps_its_date():
    app = visit("results", id := saved(given("titled-cup", "second-of-january/*")))
    widget(app, "selectbox", "As").set_value("late")
    press(app, "Set the date")
    assert [week.label for week in now(id).stage().weeks] == ["2 Jan 2024 late"] and "date" not in doubted(now(id))


def test_a_week_of_the_last_century_can_be_dated():
    app = visit("results", saved(report("titled-cup", [Standing(1, "Ada", 9, event="1999-03-02")])))
    assert str(widget(app, "date_input", "Played on").value) == "1999-03-02"
