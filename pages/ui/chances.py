"""Chances and proofs as cells. A percentage is an estimate, and a word is proven."""

from engine import words
from engine.forecast.bounds.outlook import Bounds
from engine.forecast.rewards import Aim, Verdict
from engine.stages.report import StageReport

from .markup import Content, badge, tag

AIMS: dict[Aim, str] = {"first": "First place", "prize": "A prize", "seat": "A seat"}


def chance(verdict: Verdict, share: float | None) -> Content:
    if verdict == "open":
        return "unconfirmed" if share is None else words.chance(share)
    return badge("clinched", "good") if verdict == "clinched" else tag("span.ct-muted", verdict)


def reach(bounds: Bounds, stage: StageReport) -> str:
    """The places that a player can finish in, as far as that says anything."""
    if not bounds.says_little(len(stage.rows)):
        return words.places(bounds.best, bounds.worst)
    return f"{words.ordinal(bounds.best)} at best" if bounds.best > 1 else ""
