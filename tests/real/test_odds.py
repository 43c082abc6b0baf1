"""Bounds and odds on the real Titled Tuesdays, wound back."""

from dataclasses import astuple

import numpy as np
import pytest

from engine.evaluation import evaluate
from engine.forecast.bounds.outlook import outlook
from engine.forecast.model import DEFAULT
from engine.forecast.odds import odds
from engine.results import Entry, Results
from engine.scenarios.changes import Rewind, set_result
from engine.scenarios.scenario import play
from tests.forecast import measure


@pytest.fixture(scope="module")
def reports(real):
    found = measure.real_events(real / "titled-tuesday-2023")
    assert len(found) == 19
    return found


def check(found, final):
    assert {row.player for row in final.rows[:5]} <= set(found.players)
    for player, bounds in found.players.items():
        place = final.row(player).place
        assert bounds.best <= place <= bounds.worst, player
        assert bounds.first in ("open", "clinched" if place == 1 else "gone"), player
        assert bounds.prize in ("open", "clinched" if place <= 5 else "gone"), player


def test_no_bound_is_broken_with_the_last_round_blanked(reports):
    for report in reports:
        found = odds(play(report, [Rewind("swiss")]).report, simulations=20)
        check(found.outlook, report.stage())
        assert sum(each.paid_place for each in found.players) == pytest.approx(5)
        assert float(sum(each.expected_prize for each in found.players)) == pytest.approx(2400, abs=0.5)


def test_no_bound_is_broken_as_the_last_games_finish(reports):
    for report in reports[::2]:
        last = [game for game in report.stage().games if game.round == 11 and game.black]
        leaders = {row.player for row in report.stage().rows[:4]}
        waiting = [game for at, game in enumerate(last) if at % 12 == 0 or leaders & set(game[:2])]
        scenario = play(report, [set_result(report, "swiss", game, "*") for game in waiting])
        check(outlook(scenario.report), report.stage())


def paired(report, number):
    """The results when that round had just been paired. Byes count where their assumed round is not after it."""
    stage = report.stage()
    games = [game._replace(result="*") if game.round == number and game.black else game for game in stage.games]
    entries = [
        Entry(
            player,
            byes=sum(at <= number and not line.game for at, line in card.items()),
            status=stage.row(player).status,
        )
        for player, card in stage.table.cards.items()
        if min(card, default=0) <= number
    ]
    return Results.of(*(game for game in games if game.round <= number), *entries)


def test_no_bound_is_broken_with_rounds_unpaired(reports):
    for report in reports[::4]:
        check(outlook(evaluate(report.rules, paired(report, 9))), report.stage())


def test_the_model_predicts_events_left_out_of_its_fit(reports):
    games = [measure.rated_games(report) for report in reports]
    losses = list(map(measure.log_loss, measure.held_out(games), games))
    assert np.average(losses, weights=list(map(len, games))) <= 0.85
    assert astuple(DEFAULT) == pytest.approx(astuple(measure.fit(np.concatenate(games))), rel=0.03)
