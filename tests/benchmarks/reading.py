"""Reading a PGN into checked results, beside python-chess reading only its tags."""

import io

import chess.pgn

from engine.formats.read import read
from tests.benchmarks.events import pgn, swiss
from tests.benchmarks.figures import against
from tests.benchmarks.real import REAL_PGN
from tests.benchmarks.timing import medians


def run():
    yield _compared("generated", pgn(swiss()).encode())
    if REAL_PGN.exists():
        yield _compared("real", REAL_PGN.read_bytes())


def _compared(origin, data):
    def tags():
        file = io.StringIO(data.decode())
        return list(iter(lambda: chess.pgn.read_headers(file), None))

    games = len(read("games.pgn", data)[0].results.games)
    assert games == len(tags())
    times = medians({"ours": lambda: read("games.pgn", data), "tags": tags}, 9)
    measure = f"Read a {origin} PGN of {len(data) / 1e6:.1f} MB and {games:,} games"
    return against(measure, times["ours"], "python-chess, tags only", times["tags"], aim=1)
