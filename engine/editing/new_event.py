"""An event from a list of players."""

from collections.abc import Sequence
from typing import Any

from .. import words
from ..evaluation import evaluate
from ..results import Decision, Player, Results
from ..rules.loader import rules_data
from ..rules.own import own_rules
from ..rules.schema import Rules
from ..rules.stages import rounds_in_a_cycle
from .field import enter_players

_ARENA_MINUTES = 60


def starting_rules(id: str) -> dict[str, Any]:
    """Those of a plain format, as data for a form to change."""
    data = rules_data(own_rules(id, Results()))
    if id == "arena":
        data["stages"][0]["minutes"] = _ARENA_MINUTES
    return data


def seeded(players: Sequence[Player], by_rating: bool) -> list[Player]:
    """Those with one rating, or with none, stay in the order of the list."""
    return sorted(players, key=lambda each: -(each.rating or 0)) if by_rating else list(players)


def started(rules: Rules, stage: str, players: Sequence[Player]) -> tuple[Rules, Results]:
    """The rules sized for the players, and the results with them entered. Raises InputError if there is no room."""
    results = Results()
    if players:
        change = enter_players(evaluate(rules, results), stage, players)
        rules, results = change.rules or rules, change.edit(results)
    if rules.stage(stage).format == "arena":  # games entered by hand have no times to show when it is over
        results += Results.of(Decision("running", stage))
    return rules, results


def cautions(rules: Rules, stage: str, players: Sequence[Player]) -> list[str]:
    """What is likely to go wrong later, and is easier to mend now."""
    found, own, count = [], rules.stage(stage), len(players)
    if own.format == "swiss" and 1 < count < 2 * own.rounds - 1:
        sure = rounds_in_a_cycle(count) < own.rounds
        outcome = "cannot all be paired" if sure else "may not all be possible to pair"
        rounds = words.count(own.rounds, "round")
        found.append(f"With {count} players, {rounds} {outcome} without a repeat. Play fewer, or a round robin.")
    for prize in (prize for prize in rules.prizes if prize.stage == stage and not prize.category.open and players):
        known = [prize.category.holds(each, each.rating) for each in players]
        if unknown := [each.player for each, holds in zip(players, known, strict=True) if holds is None]:
            who = "any player" if len(unknown) == count else words.listing(unknown, 3)
            found.append(f"“{prize.name}”: the list does not say if {who} can win it. That can be added later.")
        elif not any(known):
            found.append(f"“{prize.name}”: nobody on the list can win it.")
    return found
