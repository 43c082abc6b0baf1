"""One person in an event and across events. The expected values are counted from the scoresheets by hand."""

from pathlib import Path

import pytest

from engine.career import known_as, rivalry, stages_played
from engine.evaluation import evaluate
from engine.exports.next_game import Fixture, next_fixture
from engine.results import Entry, Game, MatchScore, Player, Results
from engine.rules.loader import read_rules, rules_from
from tests.scoresheet import sheet

ASH, BIRCH = Player("Ash"), Player("Birch")
KNOCKOUT = read_rules("se4.toml", (Path(__file__).parent / "doubts/events/se4.toml").read_bytes())
MONDAY = "Ash-Birch 1-0, Cedar-Damson =; Cedar-Ash 0-1, Birch-Damson 1-0"
TUESDAY = "birch-ASH =, Cedar-Damson 1-0; ASH-Cedar 0-1, Damson-birch 0-1"


def report_of(results, **stage):
    stage = stage or {"format": "swiss", "rounds": 2}
    return evaluate(rules_from({"id": "night", "name": "Night", "stages": [{"id": "main", **stage}]}), results)


def against(*reports):
    return rivalry(each for report in reports for each in stages_played(report, ASH, BIRCH))


def test_games_and_places_add_up_over_events_whatever_the_case():
    record = against(report_of(sheet(MONDAY)), report_of(sheet(TUESDAY)))
    assert (record.games, record.ahead) == ((1, 1, 0), (1, 1))


def test_a_copy_counts_once():
    assert against(report_of(sheet(MONDAY)), report_of(sheet(MONDAY))).games == (1, 0, 0)


def test_nobody_has_finished_ahead_in_an_unfinished_event():
    record = against(report_of(sheet("Ash-Birch 1-0, Cedar-Damson =; Cedar-Ash *, Birch-Damson 1-0")))
    assert (record.games, record.ahead) == ((1, 0, 0), (0, 0))


@pytest.mark.parametrize(("result", "said"), [("+/-", ["Won by forfeit"]), ("*", [])])
def test_a_forfeit_and_a_game_in_progress_are_not_games_won(result, said):
    report = report_of(sheet(f"Ash-Birch {result}"))
    assert against(report).games == (0, 0, 0)
    assert [each.result for each in stages_played(report, ASH, BIRCH)[0].encounters] == said


@pytest.mark.parametrize(
    ("there", "person", "found"),
    [
        (Player("Ash", aliases=("Rowan",)), Player("rowan"), "Ash"),
        (Player("Ash"), Player("Rowan", aliases=("ash",)), "Ash"),
        (Player("Ash", fide_id="11"), Player("Rowan", fide_id="11"), "Ash"),
        (Player("Ash", fide_id="11"), Player("Ash", fide_id="22"), None),
        (Player("Ash", fide_id="11"), Player("Ash"), "Ash"),
        (Player("Ash"), Player("Rowan"), None),
    ],
)
def test_who_is_the_same_person(there, person, found):
    assert known_as(report_of(sheet(MONDAY, there)), person) == found


def test_a_performance_needs_only_the_players_own_opponents_and_leaves_out_forfeits():
    """They average 2100, and FIDE's table gives 125 for two from three."""
    people = [Player(name, rating=rating) for name, rating in (("B", 2000), ("C", 2100), ("D", 2200), ("E", 2900))]
    stage = report_of(sheet("A-B 1-0; C-A =; A-D =; E-A +/-", *people), format="swiss", rounds=4).stage()
    assert (stage.performance("A"), stage.performance("B")) == (2225, None)


@pytest.mark.parametrize(
    ("games", "player", "fixture"),
    [
        (
            "Ash-Birch 1-0, Cedar-Damson =; Cedar-Ash *, Birch-Damson 1-0",
            "Ash",
            Fixture("Round 2", "Cedar", "Black", 1),
        ),
        ("Ash-Birch 1-0, Cedar-Damson =; Cedar-Ash *, Birch-Damson 1-0", "Birch", None),
        ("Ash-Birch *, Cedar bye", "Cedar", Fixture("Round 1", note="Bye")),
        ("Ash-Birch 1-0, Cedar-Damson =", "Ash", None),
        (MONDAY, "Ash", None),
    ],
)
def test_the_next_game_in_a_swiss(games, player, fixture):
    assert next_fixture(report_of(sheet(games)).stage(), player) == fixture


def test_a_round_robin_gives_no_colour_to_a_game_that_has_no_round():
    results = Results.of(Game("Ash", "Birch", "1-0"), *map(Entry, ("Ash", "Birch", "Cedar")))
    stage = report_of(results, format="round_robin", size=4).stage()
    assert next_fixture(stage, "Ash") == Fixture("", "Cedar")
    assert next_fixture(stage, "Cedar") == Fixture("", note="Ash and Birch, in an order that is not known")


def test_a_bracket_names_an_opponent_only_once_that_is_known():
    seeds = [Entry(name, seed=at) for at, name in enumerate(("Ash", "Birch", "Cedar", "Damson"), 1)]
    report = evaluate(KNOCKOUT, Results.of(*seeds, MatchScore("Ash", "Damson", winner="Ash")))
    waiting, paired = (next_fixture(report.stage(), name) for name in ("Ash", "Birch"))
    assert (waiting.when, waiting.opponent, paired.opponent) == ("Final", "", "Cedar")
    assert next_fixture(report.stage(), "Damson").when == "Third place"
    assert rivalry(stages_played(report, ASH, Player("Damson"))).matches == (1, 0)
