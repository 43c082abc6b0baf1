"""Results as a knockout or as one match: how long the matches are, and how they end."""

import datetime

from ..results import Results
from ..rules.own import own_rules
from .assumptions import Assumptions
from .candidates import Candidate
from .match_length import fitted


def size_knockout(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain knockout rules for these results. Its failures say why they may be no knockout."""
    return Candidate(fitted(own_rules("knockout", results, None, day), results), results)


def size_double_elimination(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    return Candidate(fitted(own_rules("double-elimination", results, None, day), results), results)


def size_match(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    return size_knockout(results, assumptions, day)
