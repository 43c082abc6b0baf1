"""A thousand games as a file each, beside the same games as one file, through the whole `report` command."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine.formats.write import write_tables
from engine.results import Game, Results
from tests.benchmarks.events import EVENT, pgn, swiss
from tests.benchmarks.figures import Figure, duration
from tests.benchmarks.timing import medians

GAMES, AIM = 1000, 5
COMMAND = str(Path(sys.executable).with_name("crosstable"))


def run():
    rounds = swiss(200).games[:GAMES]
    yield _compared("a Swiss as PGN", EVENT, rounds, pgn)
    yield _compared("a Swiss as CSV", EVENT, rounds, _csv)
    yield _compared("an arena of 10 as CSV", "bullet-brawl", _arena(), _csv)


def _csv(results):
    return write_tables(results)["games"]


def _arena():
    """So few players that each pair meets again and again."""
    dice, names = Random(0), [f"Player{number}" for number in range(10)]
    ends = range(43_201, 43_201 + 7 * GAMES, 7)
    return [Game(*dice.sample(names, 2), dice.choice(["1-0", "0-1"]), end_time=end, event="Arena") for end in ends]


def _compared(what, event, games, write):
    with TemporaryDirectory() as folder:
        files = {"whole": games} | {f"game-{at}": [game] for at, game in enumerate(games)}
        for name, own in files.items():
            Path(folder, name).write_text(write(Results.of(*own)))
        whole, *parts = files

        def report(*names):
            command = [COMMAND, "report", event, *names, "--format", "csv"]
            return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout

        assert report(whole) == report(*parts)
        one, many = medians({"one": partial(report, whole), "many": partial(report, *parts)}, 5).values()
    ours = f"{many / one:.1f}× ({duration(one)} to {duration(many)})"
    return Figure(f"{GAMES:,} files of one game against one file: {what}", ours, f"aim {AIM}×", many <= AIM * one)
