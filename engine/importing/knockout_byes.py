"""When the byes of a knockout were, if its results have no round numbers. The lower places depend on it."""

from dataclasses import replace

from .. import words
from ..brackets.draw import Draw
from ..brackets.round_order import has_byes_first, has_usual_byes, is_listed_by_round
from .assumptions import Assumptions, Option

QUESTION = "late_byes"


def are_byes_late(early: Draw, late: Draw, assumptions: Assumptions) -> bool:
    """Choose between two readings of the same matches: with the byes as early as they can be, and as late."""
    moved = [player for player, span in early.places.items() if late.places.get(player, span)[0] != span[0]]
    if not moved or early.unsure:
        return False
    for_early, for_late = _signs_for(early), _signs_for(late)
    if not (for_early or for_late):
        return False  # the bracket has a doubt about its order
    moved.sort(key=early.places.__getitem__)
    options = [
        Option("no", "No, the byes came first", False, _places_of(moved, early)),
        Option("yes", "Yes, everyone played as early as they could", True, _places_of(moved, late)),
    ]
    # The standard bracket is never ruled out by the order alone, since some of its matches can be played early.
    if for_early < for_late and not has_byes_first(early):
        options[0] = replace(options[0], failures=["The results do not look like that."])
    if for_late < for_early:
        options[1] = replace(options[1], failures=["The results do not look like that."])
    cause = "The results have no round numbers, so they do not show when the byes were."
    return assumptions.choose(QUESTION, "Were there byes after the first round?", options, scope="rules", cause=cause)


def _signs_for(draw: Draw) -> set[str]:
    signs = {"usual byes": has_usual_byes(draw), "listed round by round": is_listed_by_round(draw)}
    return {sign for sign, is_there in signs.items() if is_there}


def _places_of(players: list[str], draw: Draw) -> str:
    return words.listing((f"{player} is {words.places(*draw.places[player])}" for player in players), 3)
