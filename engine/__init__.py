"""Crosstable as a library: read results, evaluate them by an event's rules, and look at the report.

    rules = load_rules("titled-tuesday")
    report = evaluate(rules, read_results("games.pgn", "players.csv"))
    winner = report.stage().rows[0].player

The names here are the whole public interface; docs/library.md describes them. Each is imported when it is first used.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import InputError, Notice
from .results import (
    Award,
    Bid,
    Decision,
    Entry,
    Figure,
    Game,
    MatchScore,
    Pick,
    Player,
    Position,
    Results,
    Rush,
    Standing,
)

if TYPE_CHECKING:
    from .evaluation import evaluate
    from .exports.data import report_data
    from .forecast.bounds.outlook import outlook
    from .forecast.needs import needs
    from .forecast.odds import odds
    from .formats.read import read, read_path
    from .formats.reading import AmbiguousColumns, ColumnChoice
    from .intake.inputs import read_results
    from .report import Report
    from .rules.loader import event_ids, load_rules
    from .rules.schema import Rules
    from .scenarios.changes import AddGames, AddScore, Rewind, SetResult, SetStatus, SetWinner
    from .scenarios.effects import effects
    from .scenarios.scenario import play

__all__ = [
    "AddGames",
    "AddScore",
    "AmbiguousColumns",
    "Award",
    "Bid",
    "ColumnChoice",
    "Decision",
    "Entry",
    "Figure",
    "Game",
    "InputError",
    "MatchScore",
    "Notice",
    "Pick",
    "Player",
    "Position",
    "Report",
    "Results",
    "Rewind",
    "Rules",
    "Rush",
    "SetResult",
    "SetStatus",
    "SetWinner",
    "Standing",
    "effects",
    "evaluate",
    "event_ids",
    "load_rules",
    "needs",
    "odds",
    "outlook",
    "play",
    "read",
    "read_path",
    "read_results",
    "report_data",
]

_HOMES = {
    ".evaluation": ("evaluate",),
    ".exports.data": ("report_data",),
    ".forecast.bounds.outlook": ("outlook",),
    ".forecast.needs": ("needs",),
    ".forecast.odds": ("odds",),
    ".formats.read": ("read", "read_path"),
    ".formats.reading": ("AmbiguousColumns", "ColumnChoice"),
    ".intake.inputs": ("read_results",),
    ".report": ("Report",),
    ".rules.loader": ("event_ids", "load_rules"),
    ".rules.schema": ("Rules",),
    ".scenarios.changes": ("AddGames", "AddScore", "Rewind", "SetResult", "SetStatus", "SetWinner"),
    ".scenarios.effects": ("effects",),
    ".scenarios.scenario": ("play",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
