"""A starting point for an organiser's own event."""

from __future__ import annotations

from typing import get_args

from ..ranking.tiebreaks import GameTiebreak
from .schema import Rules
from .stages import Swiss


def own_swiss(rounds: int) -> Rules:
    """A Swiss with every tiebreak and no prizes."""
    stage = Swiss(format="swiss", id="swiss", rounds=max(1, min(99, rounds)), tiebreaks=get_args(GameTiebreak))
    return Rules(id="my-swiss", name="My Swiss", summary="A Swiss of your own.", stages=(stage,))
