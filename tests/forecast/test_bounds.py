import subprocess
import sys
from pathlib import Path

import pytest

from engine.evaluation import evaluate
from engine.forecast.bounds import outlook as bounds
from engine.forecast.bounds.outlook import Bounds, outlook
from engine.results import Entry, Game, Results
from engine.rules.loader import load_rules
from tests.forecast import events
from tests.scoresheet import sheet


def check(found, reports, exact=False):
    """No ending breaks a bound, and with `exact` each bound is reached."""
    assert reports
    for row in reports[0].stage().rows:
        if row.status == "disqualified":
            assert row.player not in found.players
            continue
        got = [events.achieved(report, row.player) for report in reports]
        places = [report.stage().row(row.player).place for report in reports]
        own = found.players.get(row.player)
        if own is None:
            assert not any(any(each.values()) for each in got), row.player
            continue
        assert own.best <= min(places) and max(places) <= own.worst, row.player
        assert not exact or (own.best, own.worst) == (min(places), max(places)), row.player
        for aim in ("first", "prize", "seat"):
            allowed = {"clinched": {True}, "open": {True, False}}.get(getattr(own, aim), {False})
            assert {each[aim] for each in got} <= allowed, (row.player, aim)


def check_every_method(rules, results, monkeypatch):
    report, reports = evaluate(rules, results), events.endings(rules, results)
    for budget in (bounds._BUDGET, 400, 0):  # all enumerated, some, and none
        monkeypatch.setattr(bounds, "_BUDGET", budget)
        found = outlook(report)
        check(found, reports, found.exact)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_no_outcome_of_a_swiss_breaks_a_bound(seed, monkeypatch):
    check_every_method(*events.swiss(seed), monkeypatch)


@pytest.mark.parametrize("seed", [*range(25), 1129])
def test_no_outcome_of_a_round_robin_or_its_playoffs_breaks_a_bound(seed, monkeypatch):
    check_every_method(*events.round_robin(seed, 3), monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_a_brackets_bounds_are_exact(seed):
    rules, results = events.bracket(seed)
    check(outlook(evaluate(rules, results)), list(events.match_endings(rules, results)), exact=True)


@pytest.mark.parametrize("seed", range(10))
def test_unpaired_rounds_are_bounded_by_points(seed):
    rules, results = events.swiss(seed, most_open=1, size=6, unpaired=1)
    found = outlook(evaluate(rules, results))
    assert "Still unpaired: 1 round" in found.note and not found.exact
    last = [Game(f"P{at}", f"P{(at + 3) % 6}", "*", rules.stages[0].rounds) for at in range(3)]
    check(found, events.endings(rules, results + Results.of(*last)))


def test_a_round_that_is_still_coming_in_counts_as_unpaired():
    rules = events.club({"format": "swiss", "rounds": 2})
    found = outlook(evaluate(rules, sheet("A-B 1-0, C-D 1-0, E-F 1-0; B-D *")))
    assert "the rest of round 2" in found.note
    assert found.players["A"].first == "open"


def test_games_of_a_round_robin_that_have_not_begun_are_open():
    rules = events.club({"format": "round_robin", "size": 3}, [100])
    found = outlook(evaluate(rules, sheet("A-B 1-0; A-C =")))
    assert found.exact
    assert found.players == {"A": Bounds(1, 1, "clinched", "clinched", ""), "C": Bounds(1, 3, "open", "open", "")}


def test_safe_bounds_use_the_tiebreaks(monkeypatch):
    """B can catch A on points, but A's opponents have scored too much."""
    monkeypatch.setattr(bounds, "_BUDGET", 0)
    rules = events.club({"format": "swiss", "rounds": 2, "tiebreaks": ["buchholz"]}, [100])
    found = outlook(evaluate(rules, sheet("A-C 1-0, B-D 1-0, E-G 1-0, F-H 0-1; A-E 1-0, C-G 1-0, D-H -/-, B-F *")))
    assert found.players == {"A": Bounds(1, 1, "clinched", "clinched", "")}


def test_a_prize_passes_down_past_an_ineligible_player():
    rules = events.club({"format": "swiss", "rounds": 2}, [100])
    found = outlook(evaluate(rules, sheet("A-B 1-0, C-D 1-0; A-C 1-0, B-D *", Entry("A", status="ineligible"))))
    assert found.players["A"][2:4] == ("clinched", "gone")
    assert found.players["C"][2:4] == ("gone", "clinched")


def test_an_arena_has_no_bounds_until_it_is_over():
    rules = load_rules("bullet-brawl")
    assert not outlook(evaluate(rules, sheet("A-B 1-0; A-B *"))).players
    assert outlook(evaluate(rules, sheet("A-B 1-0"))).players["A"].first == "clinched"


def test_scenarios_and_bounds_load_without_numpy():
    code = "import sys, engine.scenarios.effects, engine.forecast.bounds.outlook; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
