"""What a bye scores, where the file does not say."""

from collections import Counter
from collections.abc import Collection, Sequence

from .. import words
from ..ranking.playoff_games import plain_scores
from ..results import Game, Result
from .assumptions import Assumptions, Option

_SCORES: dict[str, tuple[str, Result]] = {
    "0": ("No points", "0-1"),
    "0.5": ("Half a point", "1/2-1/2"),
    "1": ("A full point", "1-0"),
}


def score_byes(games: Sequence[Game], unscored: Collection[int], assumptions: Assumptions) -> list[Game]:
    """The games, with a result in each bye that had none. `unscored` gives the positions of those byes."""
    if not unscored:
        return list(games)
    why_not_allocated = _why_not_allocated(_scored(games, unscored, "1-0"))
    options = []
    for answer, (label, result) in _SCORES.items():
        scored = _scored(games, unscored, result)
        failures = []
        if result == "1-0" and why_not_allocated:
            failures.append(why_not_allocated)
        if result != "1-0" and not why_not_allocated:
            failures.append("The one player who is left over in a round gets a full point.")
        options.append(Option(answer, label, scored, _leaders(scored), failures))
    cause = f"The file gives no score for {words.count(len(unscored), 'bye')}. {why_not_allocated}".strip()
    return assumptions.choose("byes", "What does a bye score?", options, scope="files", cause=cause)


def _scored(games: Sequence[Game], unscored: Collection[int], result: Result) -> list[Game]:
    return [game._replace(result=result) if at in unscored else game for at, game in enumerate(games)]


def _why_not_allocated(games: Sequence[Game]) -> str:
    """A pairing gives one full-point bye in a round at most, and never a second to one player."""
    byes = [game for game in games if not game.black and game.result == "1-0"]
    for (_, number), count in Counter((bye.event, bye.round) for bye in byes).items():
        if number and count > 1:
            return f"Round {number} has {count} byes."
    for (_, player), count in Counter((bye.event, bye.white) for bye in byes).items():
        if count > 1:
            return f"{player} has {count} byes."
    return ""


def _leaders(games: Sequence[Game]) -> str:
    halves = plain_scores(games)
    most = max(halves.values())
    leaders = [player for player in halves if halves[player] == most]
    verb = "leads" if len(leaders) == 1 else "lead"
    return f"{words.listing(leaders, 3)} {verb} with {words.halves(most / 2)}"
