"""Games that a file gives twice. Two real games can look alike, so any but certain repeats are asked about."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...facts.names import fold
from ...results import Game
from ...words import count
from ..assumptions import Assumptions, Option
from .answers import short_digest
from .evidence import differing, fingerprint, marks, to_the_second
from .identity import Identity
from .ways import MORE, SAME


class Repeats(NamedTuple):
    """Indexes into the games."""

    copies: set[int]
    clashes: list[list[int]]  # each list is one game, given with different results


def find_repeats(games: Sequence[Game], labels: Mapping[int, str], assumptions: Assumptions) -> Repeats:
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
    look_alike = [group for group in rounds if len(group) > 1 and _one_sitting(games, group, labels, identity)]
    if look_alike and _are_copies(games, rounds, look_alike, assumptions):
        for group in look_alike:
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


def _are_copies(
    games: Sequence[Game], rounds: list[list[int]], look_alike: list[list[int]], assumptions: Assumptions
) -> bool:
    """Whether rows of one pair, round and colours are one game. They are if a round is one game, and not a match.

    `rounds` has the rows of each pair in each round, and `look_alike` those of them that nothing tells apart.
    """
    lone_games = sum(len(group) == 1 for group in rounds)
    has_return_games = any(_differ(fold(games[at].white) for at in group) for group in rounds if len(group) > 1)
    agree = not any(_differ(games[at].result for at in group if games[at].result != "*") for group in look_alike)
    stand_apart = all(later - earlier > 1 for group in look_alike for earlier, later in pairwise(group))
    are_two_files_joined = agree and stand_apart and not has_return_games
    if are_two_files_joined or not lone_games:
        return are_two_files_joined
    is_one_slip = len(look_alike) == 1 and len(look_alike[0]) == 2
    if is_one_slip and not has_return_games:
        return True
    extra = sum(len(group) - 1 for group in look_alike)
    same = Option(SAME, "The same games", True, f"{count(len(games) - extra, 'game')} in all")
    more = Option(MORE, "More games", False, f"{count(len(games), 'game')} in all")
    mostly_lone_games = lone_games > len(rounds) - lone_games
    first = games[look_alike[0][0]]
    return assumptions.choose(
        f"repeated-rows-{short_digest([games[group[0]][:4] for group in look_alike])}",
        "Are the repeated rows the same games, or more games?",
        [same, more] if agree and mostly_lone_games else [more, same],
        scope="files",
        cause=f"{first.white} v {first.black or 'a bye'} is in round {first.round} more than once.",
    )


def _one_sitting(games: Sequence[Game], group: list[int], labels: Mapping[int, str], identity: Identity) -> bool:
    """Whether nothing tells these rows of one round apart, but for their moves or a start that was corrected."""
    marked = [marks(games[at], identity) for at in group]
    apart = any(differing(one, other) - {"moves", "start", "start day"} for one, other in pairwise(marked))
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
