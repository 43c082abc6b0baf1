"""Recovering byes, which Chess.com's games do not show, from the points that it lists."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..facts.names import fold
from ..formats.collector import Collector
from ..formats.values.outcomes import DRAW
from ..results import HALVES, Entry, Game, Result
from ..words import listing

#: Half points by player, for each round in order.
Listed = list[Mapping[str, int]]


class _Byes(NamedTuple):
    placed: dict[int, Result]  # by round
    unplaced: int  # full points whose rounds are not known


def add_byes(games: Iterable[Game], listed: Listed, out: Collector) -> None:
    """Points that a player's games do not explain are byes, if there are rounds without a game to hold them.

    In a large field, byes go to the lowest scores. One for a player with over half the points shows a missing game.

    The API does not say whether a round lists its own points, the total so far or the final total. The games tell.
    """
    scored: dict[str, dict[int, int]] = {fold(name): {} for points in listed for name in points}
    spelling = {fold(name): name for points in listed for name in points}
    running: set[str] = set()
    for game in games:
        for name, halves in zip(game.players, HALVES.get(game.result, (0, 0)), strict=True):
            spelling[fold(name)] = name
            card = scored.setdefault(fold(name), {})
            card[game.round or 0] = card.get(game.round or 0, 0) + halves
            if game.result == "*":
                running.add(fold(name))
    given: dict[str, dict[int, int]] = {}
    for turn, figures in enumerate(listed, 1):
        for name, halves in figures.items():
            given.setdefault(fold(name), {})[turn] = halves
    for player in running:
        given.pop(player, None)
    options = [
        {player: _byes(scored[player], points, len(listed), meaning) for player, points in given.items()}
        for meaning in ("so far", "final", "own")
    ]
    best = min(options, key=lambda option: sum(byes is None for byes in option.values()))
    for player, byes in best.items():
        if byes and (byes.placed or byes.unplaced):
            out.notice("info", "byes are worked out from the points that Chess.com lists.")
            for turn, result in byes.placed.items():
                out.add(0, Game(spelling[player], "", result, turn, event=out.event))
            if byes.unplaced:
                out.add(0, Entry(spelling[player], byes=byes.unplaced, event=out.event))
            if len(scored) > 4 * len(listed) and sum(scored[player].values()) > max(len(listed), 4):
                cause = f"{spelling[player]} has points that no listed game gives, and scores too well for a bye"
                out.problem(0, f"{cause}. A game seems to be missing")
    if unexplained := listing(spelling[player] for player, byes in best.items() if byes is None):
        out.notice("warning", f"the points listed for {unexplained} do not fit their games. Games may be missing.")


def _byes(card: Mapping[int, int], points: Mapping[int, int], rounds: int, meaning: str) -> _Byes | None:
    """The byes that lead from each listed figure to the next, or None if no byes can."""
    if meaning == "final":
        if len(set(points.values())) > 1:
            return None
        points = {rounds: points[max(points)]}
    placed: dict[int, Result] = {}
    unplaced = last = before = 0
    for turn, halves in points.items():
        span = range(turn if meaning == "own" else last + 1, turn + 1)
        free = [each for each in span if each not in card]
        extra = halves - before - sum(card.get(each, 0) for each in span)
        last, before = turn, 0 if meaning == "own" else halves
        if extra == 2 * len(free) or (extra == 1 and len(free) == 1):
            placed.update(dict.fromkeys(free, DRAW if extra == 1 else "1-0"))
        elif 0 <= extra < 2 * len(free) and not extra % 2:
            unplaced += extra // 2
        else:
            return None
    return _Byes(placed, unplaced)
