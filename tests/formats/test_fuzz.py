"""Damaged files end in results or in our own error, and what was read can be written."""

import json
import random

import pytest

from engine.errors import InputError
from engine.formats.event_file import read_event, write_event
from engine.formats.read import read
from engine.formats.write import template, write_pgn, write_tables
from engine.importing.tables.definitions import TABLES
from tests.formats.test_cards import BYES, PAIR
from tests.formats.test_containers import ROWS, workbook, zipped
from tests.formats.test_write import EVERYTHING, GAMES
from tests.sources.test_chesscom import game

TEXTS = {
    **{f"template of {table}": template(table) for table in TABLES},
    **write_tables(EVERYTHING),
    "pgn": write_pgn(GAMES),
    "trf": PAIR,
    "trf byes": BYES,
    "json": json.dumps({"rows": ROWS}),
    "api": json.dumps({"games": [game("Ada", "Ben", 1) | {"pgn": write_pgn(GAMES[:1])}]}),
    "crosstable": "No,Name,Rtg,R1,R2,Pts\n1,Ada,2500,2w1,D2,1.5\n2,Ben,2400,1b0,=1,0.5\n",
    "all play all": "#|Name|1|2\n1|Ada|*|1 ½\n2|Ben|0 ½|*\n",
    "lines": "Round 1\nAda - Ben 1-0\nCleo (2100) ½-½ Dev\nEve bye\n",
    "page": "<table><tr><th>white<th colspan=2>black<th>result<tr><td>Ada<td>Ben<td><td>1-0</table>",
}
SAMPLES = {name: text.encode() for name, text in TEXTS.items()} | {
    "zip": zipped({"a.csv": template("games")}),
    "workbook": workbook({"Games": [["white", "black", "result"], ["Ada", "Ben", "1-0"]]}),
}
PIECES = [
    *(char.encode() for char in ',;\t|"\n\r[]{}()<>:-+=*/\\.0 \0½²٣é'),
    *(b"\xff", b"9" * 30, b"9" * 5000, b"1e999", b"NaN", b"null", b"\\ud800", b"BYE", b"<![", b"99:99", b"31/02/2024"),
]


def damaged(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 0, 1, 1, 3, 20, len(data)))
        copied = data[chance.randrange(len(data) + 1) :][:30]
        data = data[:start] + chance.choice((b"", copied, *chance.sample(PIECES, 4))) + data[end:]
    return data


@pytest.mark.parametrize("sample", SAMPLES)
def test_damage(sample, seed=0, times=60):
    chance = random.Random(f"{sample}{seed}")
    for _ in range(times):
        try:
            readings = read("damaged", damaged(SAMPLES[sample], chance))
        except InputError as error:
            assert str(error).startswith("damaged")
            continue
        for found in readings:
            assert read_event("saved", write_event("", {}, found.results)).results == found.results
            write_tables(found.results)
            write_pgn(found.results.games)
