"""Recovering byes, which Chess.com's games do not show, from the points that it lists."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate

from ..names import fold
from ..results import HALVES, Entry, Game
from ..words import listing
from .collector import Collector
from .outcomes import DRAW

#: Half points by player, for each round in order.
Listed = list[Mapping[str, int]]


def add_byes(games: Iterable[Game], listed: Listed, out: Collector) -> None:
    """Points that a player's games do not explain are byes, if there are rounds without a game to hold them.

    The API does not say whether a round lists its own points, the total so far or the final total. The games tell.
    """
    rounds = range(1, len(listed) + 1)
    scored: dict[str, dict[int, int]] = {fold(name): {} for points in listed for name in points}
    spelling = {fold(name): name for points in listed for name in points}
    running: set[str] = set()
    for game in games:
        for name, halves in zip(game[:2], HALVES.get(game.result, (0, 0)), strict=True):
            spelling[fold(name)] = name
            card = scored.setdefault(fold(name), {})
            card[game.round or 0] = card.get(game.round or 0, 0) + halves
            if game.result == "*":
                running.add(fold(name))
    given: dict[str, dict[int, int]] = {}
    for turn, figures in enumerate(listed, 1):
        for name, halves in figures.items():
            given.setdefault(fold(name), {})[turn] = halves
    fits: Counter[str] = Counter({"so far": 0, "final": 0, "own": 0})
    for player, points in given.items():
        totals = list(accumulate(scored[player].get(turn, 0) for turn in rounds))
        for turn, halves in points.items():
            fits["so far"] += halves == totals[turn - 1]
            fits["final"] += halves == totals[-1]
            fits["own"] += halves == scored[player].get(turn, 0)
    meaning = fits.most_common(1)[0][0]
    unexplained = []
    for player, points in given.items():
        if meaning == "final":
            points = {len(listed): points[max(points)]}
        if player not in running and not _explain(spelling[player], scored[player], points, meaning == "own", out):
            unexplained.append(spelling[player])
    if unexplained:
        out.notice(
            "warning",
            f"the points listed for {listing(unexplained)} do not fit their games. Games may be missing or annulled.",
        )


def _explain(name: str, card: Mapping[int, int], points: Mapping[int, int], own: bool, out: Collector) -> bool:
    """Add the player's byes, going from each listed figure to the next. Says whether they explain all of them."""
    byes: list[Game] = []
    unplaced = last = before = 0
    for turn, halves in points.items():
        span = range(turn if own else last + 1, turn + 1)
        free = [each for each in span if each not in card]
        extra = halves - before - sum(card.get(each, 0) for each in span)
        last, before = turn, 0 if own else halves
        if extra == 2 * len(free) or (extra == 1 and len(free) == 1):
            byes += [Game(name, "", DRAW if extra == 1 else "1-0", each, event=out.event) for each in free]
        elif 0 <= extra < 2 * len(free) and not extra % 2:
            unplaced += extra // 2
        else:
            return False
    for bye in byes:
        out.add(0, bye)
    if unplaced:
        out.add(0, Entry(name, byes=unplaced, event=out.event))
    if byes or unplaced:
        out.notice("info", "byes are worked out from the points that Chess.com lists.")
    return True
