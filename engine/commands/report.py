"""`crosstable report`."""

import argparse
import sys

from ..exports.data import report_data
from ..exports.sheets import heading, reading_sheets, standings_sheet
from ..exports.text import as_columns, as_csv
from .inputs import Inputs
from .output import tell, write_csv, write_json


def run(options: argparse.Namespace) -> int:
    inputs = Inputs(options)
    report = inputs.evaluate()
    if options.format == "json":
        write_json(report_data(report, inputs.stage), inputs.notices)
        return 0
    tell(inputs.notices)
    if options.format == "csv":
        write_csv(as_csv(standings_sheet(report, inputs.stage)))
    else:
        sys.stdout.write(as_columns(heading(report, inputs.stage), reading_sheets(report, inputs.stage)))
    return 0
