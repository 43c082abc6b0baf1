"""Results as a Swiss: its rounds, its playoff, and whether games are missing."""

import datetime

from ..results import Results
from ..rules.own import own_rules
from ..rules.schema import Rules
from .assumptions import Assumptions
from .candidates import Candidate


def size_swiss(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain Swiss rules for these results. Its failures say why they may be no Swiss."""
    rounds = assumptions.answers.get("rounds", "")
    return Candidate(own_rules("swiss", results, int(rounds) if rounds.isdecimal() else None, day), results)


def check_swiss(rules: Rules, stage: str, results: Results, assumptions: Assumptions) -> Candidate:
    """Settle what the results of a Swiss leave unsaid, under any rules."""
    return Candidate(rules, results, stage=stage)
