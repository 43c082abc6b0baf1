"""Whether two names are one player."""

from collections.abc import Sequence

from ..results import Player, Results
from .assumptions import Assumptions


def same_players(parts: Sequence[Results], assumptions: Assumptions) -> tuple[Player, ...]:
    """Rows with aliases that join the spellings of one player. `parts` are a saved event, if any, and each file."""
    return ()


def without_assumed_aliases(results: Results) -> Results:
    """A saved event as it was before `same_players` joined anyone, so that an answer can be changed."""
    return results
