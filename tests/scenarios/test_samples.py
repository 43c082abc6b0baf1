"""Scenarios, bounds and odds in every kind of event."""

from functools import cache

import pytest

from engine.errors import InputError
from engine.evaluation import evaluate
from engine.forecast.bounds.outlook import outlook
from engine.forecast.needs import needs
from engine.forecast.odds import odds
from engine.rules.loader import load_rules
from engine.scenarios.changes import Rewind, SetStatus, SetWinner, set_result
from engine.scenarios.effects import effects
from engine.scenarios.scenario import play
from sample_data.catalogue import SAMPLES, load

pytestmark = pytest.mark.parametrize(
    "sample", [each for each in SAMPLES if each.event != "cct-tour" or each.midway], ids=lambda sample: sample.id
)


@cache
def report_of(sample):
    return evaluate(load_rules(sample.event), load(sample), sample.stage)


def errors(report):
    return [notice.text for notice in report.notices() if notice.level == "error"]


def state(report):
    stages = report.stages.values()
    matches = [
        (m.id, set(m.players), m.winner, m.score_for(m.winner or m.names[0]), m.how) for s in stages for m in s.matches
    ]
    return [stage.rows for stage in stages], matches, [payout[:4] for payout in report.payouts.paid]


def test_changes_that_agree_with_the_results_change_nothing(sample):
    report, changes = report_of(sample), []
    for id, stage in report.stages.items():
        changes += [SetWinner(id, match.id, match.winner, match.loser) for match in stage.matches if match.winner]
        changes += [set_result(report, id, game, game.result) for game in stage.games[:1]]
    scenario = play(report, changes)
    assert not scenario.dropped and not scenario.set_aside
    assert state(scenario.report) == state(report)


@pytest.mark.slow
def test_an_upset_carries_through_without_errors(sample):
    report = report_of(sample)
    started = [stage for stage in report.stages.values() if stage.started]
    for stage in dict.fromkeys([*started[:2], report.stage()]):
        id, match = stage.stage.id, next((match for match in stage.matches if match.winner), None)
        upset = (
            SetWinner(id, match.id, match.loser, match.winner)
            if match
            else SetStatus(id, stage.rows[0].player, "disqualified")
        )
        scenario = play(report, [upset])
        assert scenario.kept and not errors(scenario.report)
        assert all(effect.reason for effect in effects(scenario, id))


@pytest.mark.slow
def test_odds_keep_within_the_bounds_or_are_refused(sample):
    report = report_of(sample)
    if report.stage().stage.format == "swiss":
        report = play(report, [Rewind(sample.stage)]).report
    if sample.midway and not report.stage().stage.countable:
        assert not outlook(report).players
    if sample.midway and report.stage().stage.format in ("rush", "tour"):
        with pytest.raises(InputError, match="cannot be simulated"):
            odds(report)
        return
    found = odds(report, simulations=300)
    for each in found.players:
        bounds = found.outlook.players[each.player]
        assert not any(each.places[: bounds.best - 1]) and not any(each.places[bounds.worst :])
        for verdict, chance in zip(bounds[2:], (each.first, found.any_prize[each.player], each.seat), strict=True):
            assert verdict == "open" or chance == (verdict == "clinched")
    assert needs(report, None, found.players[0].player, "first")
