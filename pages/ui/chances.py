"""Chances and proofs as cells. A percentage is an estimate, and a word is proven."""

from engine import words
from engine.forecast.rewards import Aim, Verdict

from .markup import Content, badge, tag

AIMS: dict[Aim, str] = {"first": "First place", "prize": "A prize", "seat": "A seat"}


def chance(verdict: Verdict, share: float | None) -> Content:
    if verdict == "open":
        return "unconfirmed" if share is None else words.chance(share)
    return badge("clinched", "good") if verdict == "clinched" else tag("span.ct-muted", verdict)
