"""Facts that two files both give, such as a PGN and a table of the same games, or a file and a later save of it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import cast

from ..facts.names import fold
from ..results import DAY, Fact, Game, MatchScore, Standing

_ZONE_STEP = 900  # seconds; time zones differ by multiples of this


def overlap(ours: Sequence[Fact], theirs: Sequence[Fact]) -> dict[int, int]:
    """For each place in `theirs` that repeats a fact, its place in `ours`. Both hold one kind of fact.

    Two games can look alike, so without rounds or times, only a file that retells the other from its start counts.
    """

    def subject(fact: Fact) -> Hashable:
        if isinstance(fact, Game | MatchScore):
            return fact.stage, *map(fold, fact.players), fact.match
        return (fact.stage, fold(fact.player)) if isinstance(fact, Standing) else fact

    def mostly_agree(pairs: dict[int, int]) -> bool:
        return 4 * sum(agree(ours[our], theirs[their]) for their, our in pairs.items()) >= 3 * len(pairs) > 0

    if isinstance(ours[0], Game):
        games, others = cast(Sequence[Game], ours), cast(Sequence[Game], theirs)
        pairs = _paired(games, others, lambda game: game.round and (subject(game), game.round))
        pairs = {their: our for their, our in pairs.items() if _same_clock(games[our], others[their])}
        pairs = pairs if mostly_agree(pairs) and 4 * len(pairs) > len(_seats(games) & _seats(others)) else {}
        timed = _paired(games, others, lambda game: game.end_time and (subject(game), game.end_time % DAY))
        if pairs or timed:
            return pairs | {their: our for their, our in timed.items() if _same_day(games[our], others[their])}
    pairs = _paired(ours, theirs, subject)
    whole = len(pairs) == len(ours) == len(theirs)
    start = len(pairs) == min(len(ours), len(theirs)) and all(their == our for their, our in pairs.items())
    if isinstance(ours[0], Game) and any(_apart(games[our], others[their]) for their, our in pairs.items()):
        return {}
    same = all(agree(ours[our], theirs[their]) for their, our in pairs.items())
    return pairs if (whole and mostly_agree(pairs)) or (start and same) else {}


def agree(one: Fact, other: Fact) -> bool:
    """Whether two tellings of a fact can both be true. A game in progress agrees with any result."""
    if isinstance(one, Game) and isinstance(other, Game):
        return one.result == other.result or "*" in (one.result, other.result)
    if isinstance(one, MatchScore) and isinstance(other, MatchScore):
        return (one.score_a, one.score_b, fold(one.winner)) == (other.score_a, other.score_b, fold(other.winner))
    if isinstance(one, Standing) and isinstance(other, Standing):
        return (one.rank, one.score) == (other.rank, other.score)
    return one == other


def fuller(one: Fact, other: Fact) -> Fact:
    """One fact with all that two tellings of it say."""
    if isinstance(one, Game) and isinstance(other, Game) and one.result == "*":
        one, other = other, one
    values = one._asdict()
    gaps = {field: value for field, value in other._asdict().items() if value and not values[field]}
    return type(one)(**values | gaps) if gaps else one


def _paired(ours: Sequence[Fact], theirs: Sequence[Fact], key: Callable[..., Hashable]) -> dict[int, int]:
    """Places paired by key, in turn where several share one. A fact without a key is not paired."""

    def numbered(facts: Sequence[Fact]) -> dict[Hashable, int]:
        seen: Counter[Hashable] = Counter()
        places: dict[Hashable, int] = {}
        for at, fact in enumerate(facts):
            if own := key(fact):
                seen[own] += 1
                places[own, seen[own]] = at
        return places

    held = numbered(ours)
    return {at: held[own] for own, at in numbered(theirs).items() if own in held}


def _seats(games: Sequence[Game]) -> set[tuple[str, int | None, str]]:
    """Who played in each round. In two tellings of one tournament, they had the same opponents there."""
    return {(game.stage, game.round, name) for game in games for name in game.players if name}


def _same_clock(one: Game, other: Game) -> bool:
    """Whether the two could have ended together, in any time zone and with or without the seconds."""
    if one.end_time is None or other.end_time is None:
        return True
    gap = (one.end_time - other.end_time) % _ZONE_STEP
    return min(gap, _ZONE_STEP - gap) < (1 if one.end_time % 60 and other.end_time % 60 else 60)


def _same_day(one: Game, other: Game) -> bool:
    return one.end_time == other.end_time or min(one.end_time or 0, other.end_time or 0) < DAY


def _apart(one: Game, other: Game) -> bool:
    return bool(one.round and other.round and one.round != other.round) or not _same_clock(one, other)
