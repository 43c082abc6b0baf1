"""The samples that Home shows first, each with a few lines of what it opens.

The lines are kept in a file, which `make samples` writes, so that Home need not work out four events.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from engine import words
from engine.exports.boards import in_play, rounds_of
from engine.report import Report
from engine.stages.report import StageReport

FILE = Path(__file__).with_suffix(".json")
Lines = list[list[str]]  # each has a label, names and a figure


def _leaders(report: Report, stage: StageReport) -> Lines:
    return [[row.place_text, row.player, words.halves(row.points or 0)] for row in stage.rows[:3]]


def _paid(report: Report, stage: StageReport) -> Lines:
    rows = stage.rows[:3]
    return [[row.place_text, row.player, report.money(report.winnings(row.player, stage.stage.id))] for row in rows]


def _boards(report: Report, stage: StageReport) -> Lines:
    rounds = rounds_of(stage)
    boards = rounds[in_play(stage, rounds)].boards()[:3]
    return [[str(each.board), " v ".join(each.game.players), each.result or "playing"] for each in boards]


def _last_matches(report: Report, stage: StageReport) -> Lines:
    return [["", " v ".join(match.names), match.score_for(match.names[0])] for match in stage.matches[-3:]]


class Featured(NamedTuple):
    page: str
    title: str
    lines: Callable[[Report, StageReport], Lines]


FEATURED = {
    "sample-titled-tuesday": Featured("standings", "A finished Swiss", _paid),
    "sample-titled-tuesday-midway": Featured("what_if", "A last round to try out", _boards),
    "sample-cct-event": Featured("bracket", "A bracket", _last_matches),
    "sample-titled-cup": Featured("standings", "A season", _leaders),
}


def stored() -> dict[str, Lines]:
    found: dict[str, Lines] = json.loads(FILE.read_bytes())
    return found
