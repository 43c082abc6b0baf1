"""Putting games that follow a pair's saved results into the match that is due.

Left loose, they would go to the pair's first match that has room, such as one whose score was typed.
"""

from collections.abc import Sequence
from typing import NamedTuple, cast

from ...evaluation import evaluate
from ...matches.match import Match
from ...matches.meetings import pin
from ...results import Game
from .index import FactSlot, Index
from .placing import is_due


class PairRun(NamedTuple):
    """Games of one pair that begin in one match, and may go on into the next."""

    slots: list[FactSlot]
    not_in: frozenset[str]  # ids of matches


def pin_in_turn(index: Index, runs: Sequence[PairRun]) -> int:
    """Pin the games match by match, since each result may make another match due. Says how many have no match."""
    waiting = [run for run in runs if run.slots]
    for run in waiting:
        _set_gone(run.slots, True)
    while waiting and _pin_next(index, waiting):
        waiting = [run for run in waiting if run.slots]
    for run in waiting:
        _set_gone(run.slots, False)
    return sum(len(run.slots) for run in waiting)


def _pin_next(index: Index, waiting: list[PairRun]) -> bool:
    """Give each pair's due match what it takes of their first run, and leave the rest waiting. False if none does."""
    identity = index.identity
    due = {
        (stage, identity.pair(*match.names)): match
        for stage, matches in _matches(index)[0].items()
        for match in reversed(matches)
        if is_due(match)
    }
    tried: dict[tuple[str, tuple[str, str]], tuple[PairRun, Match, list[Game]]] = {}
    for at, run in enumerate(waiting):
        games = [cast(Game, slot.fact) for slot in run.slots]
        pair = identity.scope(games[0])[0], identity.pair(*games[0].players)
        match = due.get(pair)
        if match is None:
            continue
        if pair in tried:
            waiting[at] = run._replace(not_in=run.not_in | {match.id})
        elif match.id not in run.not_in:
            tried[pair] = run, match, games
            for slot, game in zip(run.slots, games, strict=True):
                slot.fact, slot.gone = (
                    game._replace(match=pin(match), after_score=game.after_score or bool(match.unseen)),
                    False,
                )
    if not tried:
        return False
    stages, slot_of = _matches(index)
    counted = {slot_of[played.game.ref] for matches in stages.values() for match in matches for played in match.games}
    any_taken = False
    for run, _, games in tried.values():
        left = [(slot, game) for slot, game in zip(run.slots, games, strict=True) if slot not in counted]
        for slot, game in left:
            slot.fact, slot.gone = game, True
        any_taken = any_taken or len(left) < len(games)
        run.slots[:] = [slot for slot, _ in left]
    return any_taken


def _matches(index: Index) -> tuple[dict[str, Sequence[Match]], dict[str, FactSlot]]:
    assert index.identity.rules
    results, slot_of = index.numbered()
    stages = evaluate(index.identity.rules, results).stages
    return {id: stage.matches for id, stage in stages.items() if stage.draw}, slot_of


def _set_gone(slots: Sequence[FactSlot], gone: bool) -> None:
    for slot in slots:
        slot.gone = gone
