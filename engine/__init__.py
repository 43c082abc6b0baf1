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
    from .intake.sources import read_results
    from .report import Report
    from .rules.loader import event_ids, load_rules
    from .rules.schema import Rules

__all__ = [
    "Award",
    "Bid",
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
    "Rules",
    "Rush",
    "Standing",
    "evaluate",
    "event_ids",
    "load_rules",
    "read_results",
    "report_data",
]

_HOMES = {
    "Report": ".report",
    "Rules": ".rules.schema",
    "evaluate": ".evaluation",
    "event_ids": ".rules.loader",
    "load_rules": ".rules.loader",
    "read_results": ".intake.sources",
    "report_data": ".exports.data",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
