"""`crosstable odds`."""

import argparse
import sys
from decimal import Decimal
from typing import Any

from .. import words
from ..errors import Notice
from ..exports.data import doubts_data
from ..exports.sheets import Sheet, doubts_sheet, heading
from ..exports.text import as_columns, as_csv
from ..forecast.odds import odds, odds_data
from .inputs import Inputs
from .output import tell, write_csv, write_json

_COLUMNS = ("player", "first", "paid_place", "expected_prize", "best_place", "worst_place")


def run(options: argparse.Namespace) -> int:
    inputs = Inputs(options)
    report = inputs.evaluate()
    chances = odds(report, inputs.stage, seed=options.seed)
    data = odds_data(chances)
    if options.format == "json":
        write_json(data | {"doubts": doubts_data(report, inputs.stage)}, inputs.notices)
        return 0
    tell([*inputs.notices, *([Notice("info", chances.note)] if chances.note else [])])
    if options.format == "csv":
        write_csv(as_csv(Sheet("Chances", _COLUMNS, [[row[key] for key in _COLUMNS] for row in data["players"]])))
    else:
        sheets = doubts_sheet(report, inputs.stage), _in_words(data, report.rules.unit)
        sys.stdout.write(as_columns(heading(report, inputs.stage), (sheet for sheet in sheets if sheet.rows)))
    return 0


def _in_words(data: dict[str, Any], unit: str) -> Sheet:
    rows = [
        [
            row["player"],
            _percent(row["first"]),
            _percent(row["paid_place"]),
            words.money(None if row["expected_prize"] is None else Decimal(row["expected_prize"]), unit),
            words.places(row["best_place"], row["worst_place"]),
        ]
        for row in data["players"]
    ]
    title = f"Chances, from {words.count(data['simulations'], 'simulation')}" if data["simulations"] else "Chances"
    expected = "Expected prize (estimate)" if data["estimated"] else "Expected prize"
    return Sheet(title, ("Player", "First", "Paid place", expected, "Can finish"), rows, frozenset({1, 2, 3}))


def _percent(chance: float) -> str:
    """Rounding never makes a chance look like a certainty."""
    return "<0.1%" if 0 < chance < 0.001 else ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"
