"""`crosstable report`."""

from __future__ import annotations

import argparse
import sys

from ..exports.data import report_data
from ..exports.sheets import heading, reading_sheets, standings_sheet
from ..exports.text import as_columns, as_csv
from ..rules.loader import load_rules
from .given import Given
from .output import tell, write_csv, write_json


def run(options: argparse.Namespace) -> int:
    given = Given(options, load_rules(options.event))
    report = given.evaluate()
    if options.format == "json":
        write_json(report_data(report, given.stage), given.notices)
        return 0
    tell(given.notices)
    if options.format == "csv":
        write_csv(as_csv(standings_sheet(report, given.stage)))
    else:
        sys.stdout.write(as_columns(heading(report, given.stage), reading_sheets(report, given.stage)))
    return 0
