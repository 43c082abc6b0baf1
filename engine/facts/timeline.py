"""Putting games in the order of their times, when some times know no date."""

from collections.abc import Sequence
from itertools import pairwise

from ..results import DAY, Game


def unwrap(games: Sequence[Game]) -> list[Game]:
    """The games with times that can be compared: a session that crosses midnight keeps counting upwards.

    Times of day are taken to begin after the longest quiet spell on the 24-hour dial.
    """
    times = {time for game in games for time in (game.start_time, game.end_time) if time is not None}
    if not times or min(times) >= DAY:
        return list(games)
    dial = sorted({time % DAY for time in times})
    _, first = max((later - earlier, later % DAY) for earlier, later in pairwise([*dial, dial[0] + DAY]))
    if first == dial[0] and max(times) < DAY:
        return list(games)

    def shift(time: int | None) -> int | None:
        return None if time is None else first + (time - first) % DAY

    return [game._replace(start_time=shift(game.start_time), end_time=shift(game.end_time)) for game in games]


def playing_order(games: Sequence[Game]) -> list[int]:
    """Indexes of unwrapped games by end time, if every finished one has it, else as listed."""
    if any(game.end_time is None and game.result != "*" for game in games):
        return list(range(len(games)))
    return sorted(range(len(games)), key=lambda at: (games[at].end_time is None, games[at].end_time or 0))
