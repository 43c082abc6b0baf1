"""Reading real files in place."""

import csv

from engine.formats.read import read_path
from engine.results import Results


def read_all(*paths):
    return sum((reading.results for path in paths for reading in read_path(path)), Results())


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))
