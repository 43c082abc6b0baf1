"""Accounts that the games and the published standings know by different names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .. import words
from ..facts.likeness import look_alike
from ..grouping import grouped
from ..results import Standing
from .tally import Tally, exact

_MOST_PAIRS = 5000  # of names to compare; beyond this, each is compared with a few rows that have its figures
_FEW = 8


class Rename(NamedTuple):
    played: str
    published: str
    reason: str


def find_renames(ours: Mapping[str, Tally], theirs: Mapping[str, Standing]) -> dict[str, str]:
    """Names found only in the games, each with the published name that is clearly its best match."""
    played = [name for name, tally in ours.items() if tally.games and name not in theirs]
    listed = [row for name, row in theirs.items() if name not in ours or not ours[name].games]
    alike = grouped(listed, lambda row: (exact(row.score), exact(row.tie_break)))

    def candidates(tally: Tally) -> Sequence[Standing]:
        if len(played) * len(listed) <= _MOST_PAIRS:
            return listed
        return (alike.get((tally.score, tally.tiebreak)) or alike.get((tally.score, None), []))[:_FEW]

    offers = [
        (strength, name, row.player)
        for name in played
        for row in candidates(ours[name])
        if (strength := _strength(name, ours[name], row))
    ]
    found: dict[str, str] = {}
    for level in sorted({offer[0] for offer in offers}, reverse=True):
        taken = set(found.values())
        pairs = [(one, other) for at, one, other in offers if at == level and one not in found and other not in taken]
        claims = Counter(name for pair in pairs for name in pair)
        found.update((one, other) for one, other in pairs if claims[one] == claims[other] == 1)
    return found


def explain(played: str, tally: Tally, row: Standing, tiebreak: str) -> Rename:
    """`tally` is the player's once the two names are one."""
    shared = []
    if tally.score == exact(row.score):
        shared.append(f"a score of {words.halves(exact(row.score) or 0)}")
    if row.tie_break and tally.same_tiebreak(row):
        shared.append(f"{tiebreak} of {words.halves(row.tie_break)}")
    elif row.score and (tally.wins, tally.draws) == (row.wins, row.draws):
        shared.append(f"{words.count(tally.wins, 'win')} with {words.count(tally.draws, 'draw')}")
    reasons = [f"Both have {words.listing(shared)}."] if shared else []
    if look_alike(played, row.player):
        reasons.append("The names are alike.")
    return Rename(played, row.player, " ".join(reasons))


def _strength(name: str, tally: Tally, row: Standing) -> int:
    """How much speaks for the two being one; 0 if too little. The published byes are not yet the player's."""
    missing = max((row.byes or 0) - tally.byes, 0)
    score = tally.score is not None and tally.score + missing * tally.bye_worth == exact(row.score)
    tiebreak = score and bool(row.tie_break) and tally.same_tiebreak(row)
    record = score and row.score > (row.byes or 0) and (tally.wins + missing, tally.draws) == (row.wins, row.draws)
    idle = row.score == (row.byes or 0) and not row.tie_break
    near = (score or not idle) and look_alike(name, row.player)
    bare = score and not idle and row.tie_break is None and row.wins is None  # the score is all that the row gives
    return 8 * tiebreak + 4 * near + 2 * record + (bare or (score and near))
