"""A starting point for an organiser's own event."""

from ..ranking.tiebreaks.games import GAME_TIEBREAKS
from .schema import Rules
from .stages import Swiss


def own_swiss(rounds: int) -> Rules:
    """A Swiss with every tiebreak and no prizes."""
    every = tuple(each.id for each in GAME_TIEBREAKS)
    stage = Swiss(format="swiss", id="swiss", rounds=max(1, min(99, rounds)), tiebreaks=every)
    return Rules(id="my-swiss", name="My Swiss", summary="A Swiss of your own.", stages=(stage,))
