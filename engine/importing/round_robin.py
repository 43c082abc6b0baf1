"""Results as a round robin: its field, its cycles and its playoff."""

import datetime

from ..results import Results
from ..rules.own import own_rules
from .assumptions import Assumptions
from .candidates import Candidate


def size_round_robin(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain round-robin rules for these results. Its failures say why they may be no round robin."""
    return Candidate(own_rules("round-robin", results, None, day), results)
