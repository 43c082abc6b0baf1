"""Every page opens on every sample, and shows what the engine says of it."""

import json

import pytest

from engine.evaluation import evaluate
from engine.rules.loader import load_rules
from sample_data.catalogue import SAMPLES, load
from tests.pages.driver import charts, markup, visit, words

MANAGE_TABS = {
    "Players": "Add players",
    "Files": "Add or update from files",
    "Decisions": "Settle a tie",
    "Checks": "Game checks",
    "History": "A sample has no history",
    "Settings": "No place, seat or prize",
    "Sharing": "Link for viewers",
    "Event": "Type of event",
}
RULES_TABS = ("Prizes", "Schedule", "Checklist", "Rulings")


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda sample: sample.id)
def sample(request):
    report = evaluate(load_rules(request.param.event), load(request.param))
    return request.param, report, report.stage(request.param.stage)


def test_home_offers_it(sample):
    assert f'?event={sample[0].id}"' in markup(visit("home"))


def test_standings_show_the_leaders_and_explain_two(sample):
    sample, report, stage = sample
    one, other = (row.player for row in stage.rows[:2])
    shown = words(visit("standings", sample.id))
    assert sample.name in shown
    assert stage.progress in shown
    assert one in shown
    assert "Select a second row" in words(visit("standings", sample.id, player=one))
    pair = visit("standings", sample.id, player=[one, other], chart="True")
    assert report.compare(one, other, stage.stage.id) in words(pair)
    assert other in charts(pair)


def test_a_player_has_a_page(sample):
    sample, _, stage = sample
    for one, other in ((stage.rows[0], stage.rows[1]), (stage.rows[-1], stage.rows[0])):
        shown = words(visit("player", sample.id, name=one.player, versus=other.player))
        assert f"Place {one.place_in_words}" in shown
        together = f" together, {one.player} finished ahead"
        assert (together if stage.season else f"{one.place_in_words} v {other.place_in_words}") in shown
        assert "Problem" not in shown


def test_bracket_draws_every_match_or_says_there_is_none(sample):
    sample, _, stage = sample
    if stage.stage.format == "bracket":
        last = stage.matches[-1]
        app = visit("bracket", sample.id, match=last.id)
        boxes, *_, names, _ = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
        assert len(set(zip(boxes["base"], boxes["y"], strict=True))) == len(stage.matches)
        assert {match.id for match in stage.matches} <= {word for text in names["text"] for word in text.split()}
        assert last.summary in words(app)
    else:
        expected = stage.matches[0].summary if stage.matches else "has no bracket to show"
        assert expected in words(visit("bracket", sample.id))


def test_prizes_give_each_reason(sample):
    sample, report, stage = sample
    shown = words(visit("prizes", sample.id))
    if stage.stage.format == "tour":
        assert "Won over all stages" in shown
    else:
        assert ("Awarded" in shown) == any(payout.amount is not None for payout in report.payouts.paid)
    assert all(payout.reason in shown for payout in report.prizes(stage.stage.id))


def test_what_if_offers_something_to_change(sample):
    sample, _, stage = sample
    shown = words(visit("what_if", sample.id))
    assert ("follows from the other stages" if stage.stage.format == "tour" else "Change one player") in shown
    assert stage.rows[0].player in words(visit("what_if", sample.id, tab="Table"))
    for tab in ("What a player needs", "Chart of places"):
        assert "Problem" not in words(visit("what_if", sample.id, tab=tab))


def test_results_opens_and_manage_has_every_tab(sample):
    assert "your first change makes your own copy" in words(visit("results", sample[0].id))
    for tab, expected in MANAGE_TABS.items():
        assert expected in words(visit("manage", sample[0].id, tab=tab))


def test_stream_gives_a_link_with_the_required_delay(sample):
    sample, report, _ = sample
    app = visit("stream", sample.id)
    link = app.code[-1].value
    assert "will not change" in words(app)
    assert f"/overlay/{sample.id}/" in link
    assert (f"delay={report.rules.stream_delay}" in link) == bool(report.rules.stream_delay)


def test_rules_has_every_tab(sample):
    sample, report, stage = sample
    assert stage.stage.title in words(visit("rules", sample.id))
    for tab in RULES_TABS:
        shown = words(visit("rules", sample.id, tab=tab))
        assert " ".join(report.rules.summary.split()) in shown
        assert "Problem" not in shown


@pytest.mark.parametrize("page", ["standings", "bracket", "prizes", "results", "stream", "manage", "player"])
def test_a_page_without_an_event_says_where_to_go(page):
    assert "No event is open" in words(visit(page))


def test_an_unknown_event_is_named_as_such():
    shown = words(visit("standings", "no-such-event"))
    assert "Problem" in shown
    assert "No event is open" in shown


def test_match_purses_are_summed_for_each_player():
    assert "KazooFork $30,383.43 estimate" in words(visit("prizes", "sample-speed-championship"))


def test_standings_say_which_prize_a_player_takes_instead():
    assert "takes Women 1st" in words(visit("standings", "sample-titled-cup"))


def test_what_if_opens_on_the_table_where_nothing_can_be_foreseen():
    assert [tab.label for tab in visit("what_if", "sample-cct-tour-midway").tabs] == ["Table", "Quick sums"]


def test_a_groups_playoff_is_under_its_table():
    assert "How it stands Playoff 1" in words(visit("standings", "sample-chesskid-championship"))


@pytest.mark.parametrize("stage", ["play-in", "placement-1"])
def test_a_stage_that_pays_nothing_shows_the_main_prizes(stage):
    assert "Division I 1st" in words(visit("prizes", "sample-cct-event", stage))


def test_a_swiss_has_a_crosstable():
    assert "12w½ is a draw" in words(visit("standings", SAMPLES[0].id, view="crosstable"))
