"""Pairing a Swiss of 200, in the app and from the command line."""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from engine.editing.pairings import next_round
from engine.evaluation import evaluate
from engine.exports.trf import as_trf
from engine.results import Player, Results
from engine.rules.own import own_rules
from tests.benchmarks.figures import against, within
from tests.benchmarks.timing import medians, seconds

SIZE, ROUNDS = 200, 9


def run():
    dice = Random(1)
    ratings = {f"Player{number}": round(dice.gauss(1900, 250)) for number in range(SIZE)}
    results = Results.of(*(Player(name, rating=rating) for name, rating in ratings.items()))
    rules, times, files = own_rules("swiss", results, ROUNDS), [], []
    for _ in range(ROUNDS):
        report = evaluate(rules, results)
        times.append(seconds(lambda: next_round(evaluate(rules, results).stage()), 3))  # noqa: B023
        files.append(as_trf(report, "swiss", "Open"))
        for game in next_round(report.stage()).games:
            lead = ratings[game.white] - ratings[game.black] + dice.gauss(0, 300)
            results += Results.of(game._replace(result="1-0" if lead > 80 else "0-1" if lead < -80 else "1/2-1/2"))
    yield within(f"Pair {SIZE} players, the slowest of {ROUNDS} rounds", max(times), 1)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "open.trf").write_text(files[times.index(max(times[1:]))])
        commands = {
            "ours": ["-m", "crosstable.engine.cli", "pair", "swiss", file],
            "theirs": ["-m", "gacrux.pairingchecker", "-i", file, "-p", "-m", "dutch", "-dT"],
        }
        works = {
            name: lambda line=line: subprocess.run([sys.executable, *line], check=True, capture_output=True).stdout
            for name, line in commands.items()
        }
        assert int(works["theirs"]().split()[0]) == SIZE // 2
        found = medians(works, 3)
    yield against("`crosstable pair` on that round, whole process", found["ours"], "gacrux alone", found["theirs"])
