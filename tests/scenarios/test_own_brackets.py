"""What if, in knockouts and matches that are read from their results alone."""

import pytest

from engine.importing.knockout import size_knockout, size_match
from engine.scenarios.changes import SetResult, SetWinner
from engine.scenarios.scenario import play
from tests.brackets.generated import games_of, imported, knockout, match
from tests.stages.reports import places, said


@pytest.mark.parametrize("byes_first", [True, False])
@pytest.mark.parametrize("players", [6, 11, 13, 21])
def test_every_open_match_can_be_picked_to_the_end(players, byes_first):
    matches, _ = knockout(players, players, byes_first=byes_first)
    real = imported(size_knockout, games_of([each for each in matches if each[0] <= 2]))[0].report
    changes, stage = [], real.stage()
    for _ in range(players):
        if due := next((each for each in stage.matches if each.ready), None):
            changes.append(SetWinner("knockout", due.id, *due.names))
            stage = play(real, changes).report.stage()
    assert (stage.over, said(stage, "error")) == (True, "")
    assert {player: place for player, place in places(real.stage()).items() if place}.items() <= places(stage).items()


@pytest.mark.parametrize("byes_first", [True, False])
def test_another_winner_in_the_first_round_leaves_the_rest_in_place(byes_first):
    matches, expected = knockout(2, 11, byes_first=byes_first)
    real = imported(size_knockout, games_of(matches))[0].report
    first = real.stage().matches[0]
    stage = play(real, [SetWinner("knockout", first.id, first.loser, first.winner)]).report.stage()
    assert (said(stage, "error"), places(stage)[first.winner]) == ("", expected[first.loser])


def test_another_result_turns_a_match():
    real = imported(size_match, match("Ada", "Ben", "W==="), match_length="4")[0].report
    stage = play(real, [SetResult("match", "Ada", "Ben", None, "0-1")]).report.stage()
    assert places(stage) == {"Ben": 1, "Ada": 2}
