"""`crosstable odds`."""

import argparse
import sys

from .. import words
from ..errors import Notice
from ..exports.data import doubts_data
from ..exports.sheets import Sheet, doubts_sheet, heading
from ..exports.text import as_columns, as_csv
from ..forecast.bounds.outlook import Bounds
from ..forecast.odds import Odds, PlayerOdds, odds, odds_data
from .inputs import Inputs
from .output import tell, write_csv, write_json

_BOARDS = 10
_COLUMNS = ("player", "first", "paid_place", "expected_prize", "best_place", "worst_place")


def run(options: argparse.Namespace) -> int:
    inputs = Inputs(options)
    report = inputs.evaluate()
    chances = odds(report, inputs.stage, seed=options.seed, with_swings=False)
    data = odds_data(chances)
    if options.format == "json":
        write_json(data | {"doubts": doubts_data(report, inputs.stage)}, inputs.notices)
        return 0
    tell([*inputs.notices, *([Notice("info", chances.note)] if chances.note else [])])
    if options.format == "csv":
        write_csv(as_csv(Sheet("Chances", _COLUMNS, [[row[key] for key in _COLUMNS] for row in data["players"]])))
    else:
        sheets = (
            doubts_sheet(report, inputs.stage),
            _in_words(chances, len(report.stage(inputs.stage).rows)),
            _next_round(chances),
        )
        sys.stdout.write(as_columns(heading(report, inputs.stage), (sheet for sheet in sheets if sheet.rows)))
    return 0


def _in_words(chances: Odds, field: int) -> Sheet:
    """Without the columns that say nothing of this event."""
    shown = [each for each in chances.players if chances.has_hopes(each)]
    paid = shown if "prize" in chances.outlook.aims else []
    expected = "Expected prize (estimate)" if chances.estimated else "Expected prize"
    columns = {
        "Player": [each.player for each in shown],
        "Points": ["" if (own := chances.points[each.player]) is None else words.halves(own) for each in shown],
        "First": [chances.in_words(each.player, "first") for each in shown],
        "Paid place": [_paid_place(chances, each) for each in paid],
        expected: [words.money(each.expected_prize, chances.unit) for each in paid],
        "Can finish": [Bounds(each.best_place, each.worst_place, "", "", "").in_words(field) for each in shown],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    title = f"Chances, from {words.count(chances.simulations, 'simulation')}"
    if rest := len(chances.players) - len(shown):
        title += f", without {words.count(rest, 'player')} who won nothing in any"
    figures = frozenset(at for at, name in enumerate(columns) if name not in ("Player", "Can finish"))
    return Sheet(title, tuple(columns), [list(row) for row in zip(*columns.values(), strict=True)], figures)


def _next_round(chances: Odds) -> Sheet:
    coming = chances.next_round
    rows = [[each.white, each.black, words.chance(each.chance)] for each in coming.boards[:_BOARDS]] if coming else []
    title = f"Likely top boards of round {coming.number}. {coming.note}" if coming else ""
    return Sheet(title, ("White", "Black", "Chance"), rows, frozenset({2}))


def _paid_place(chances: Odds, player: PlayerOdds) -> str:
    """It reads 0% where no prize at all can be won, and never 100%: a prize that is clinched may not be for a place."""
    bounds = chances.outlook.players.get(player.player)
    return words.chance(player.paid_place, possible=bool(bounds and bounds.verdict("prize") != "gone"))
