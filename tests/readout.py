"""Everything that a page or an export may ask of a report."""

import json

from engine.exports.data import report_data
from engine.prizes.stakes import stakes


def read_out(whole):
    whole.balances()
    for id, stage in whole.stages.items():
        json.dumps(report_data(whole, id), allow_nan=False)
        players = [row.player for row in stage.rows]
        assert len(players) == len(set(players))
        players = list(dict.fromkeys(players[:4] + players[-2:]))
        stage.race(players)
        for player in players:
            shown = stage.breakdown(player)
            assert all(len(row) == len(shown.columns) for row in shown.rows)
            whole.money(whole.winnings(player, id))
            for other in {players[0], players[-1]} - {player}:
                assert whole.compare(player, other, id) == whole.compare(other, player, id)
                stage.trials(player, other)
            stakes(stage, whole.payouts, player)
