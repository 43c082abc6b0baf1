"""Games that a file gives twice. Two real games can look alike, so only certain repeats are dropped."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...facts.names import fold
from ...results import Game
from .evidence import differing, fingerprint, marks, to_the_second
from .identity import Identity


class Repeats(NamedTuple):
    """Indexes into the games."""

    copies: set[int]
    clashes: list[list[int]]  # each list is one game, given with different results


def find_repeats(games: Sequence[Game], labels: Mapping[int, str]) -> Repeats:
    """`labels` holds the rounds that say more than a number, such as "3.2", by the game's index."""
    repeats, identity = Repeats(set(), []), Identity()
    meetings: dict[Hashable, list[int]] = {}
    for at, game in enumerate(games):
        pair = identity.pair(game.white, game.black)
        meetings.setdefault((pair, game.round, game.stage, game.event, game.match, game.phase), []).append(at)
    several = [group for group in meetings.values() if len(group) > 1]
    timed = bool(several) and _timed_to_the_second(games, several)
    for group in several:
        alike: dict[Hashable, list[int]] = {}
        for at in group:
            if mark := fingerprint(games[at], labels.get(at, ""), timed):
                alike.setdefault((fold(games[at].white), mark), []).append(at)
        for same in alike.values():
            _settle(games, same, repeats)
    settled = repeats.copies.union(*repeats.clashes)
    rounds = [
        [at for at in group if at not in settled]
        for group in meetings.values()
        if games[group[0]].round is not None and games[group[0]].white_score is None
    ]
    if _one_game_a_round(games, rounds):
        for group in rounds:
            if len(group) > 1 and _one_sitting(games, group, labels, identity):
                _settle(games, group, repeats)
    return repeats


def _timed_to_the_second(games: Sequence[Game], several: list[list[int]]) -> bool:
    """Times that are rounded, or that a game shares with the return game, do not tell one game from another."""
    for group in several:
        whites: dict[int | None, str] = {}
        for at in group:
            game = games[at]
            if game.end_time is not None and whites.setdefault(game.end_time, fold(game.white)) != fold(game.white):
                return False
    return any(map(to_the_second, games))


def _one_game_a_round(games: Sequence[Game], rounds: list[list[int]]) -> bool:
    """Whether the file is of an event where a pair plays once a round, so that a second row is no second game."""
    several = [group for group in rounds if len(group) > 1]
    matches = sum(_differ(fold(games[at].white) for at in group) for group in several)
    if not several or matches * 10 > len(rounds):
        return False
    if len(several) * 2 <= len(rounds):
        return True
    # Most rows are repeated. That is two copies joined only if the copies agree, and stand apart.
    agree = not any(_differ(games[at].result for at in group if games[at].result != "*") for group in several)
    return agree and all(later - earlier > 1 for group in several for earlier, later in pairwise(group))


def _one_sitting(games: Sequence[Game], group: list[int], labels: Mapping[int, str], identity: Identity) -> bool:
    """Whether nothing tells these rows of one round apart, but for their moves or a start that was corrected."""
    told = [marks(games[at], identity) for at in group]
    apart = any(differing(one, other) - {"moves", "start", "start day", "control"} for one, other in pairwise(told))
    return not (apart or _differ(labels[at] for at in group if at in labels))


def _settle(games: Sequence[Game], same: list[int], repeats: Repeats) -> None:
    """Keep the first finished copy of one game, unless the copies disagree."""
    finished = [at for at in same if games[at].result != "*"]
    if _differ(games[at].result for at in finished):
        repeats.clashes.append(same)
    else:
        repeats.copies.update(set(same) - {(finished or same)[0]})


def _differ(values: Iterable[Hashable]) -> bool:
    return len(set(values)) > 1
