"""Pair a round of a Swiss in many samples at once, as Chess.com is seen to. docs/chances.md has the evidence.

Players stand in line by score and then by rating. The first in line meets the middle one of those left on that score,
or the last of three. If those two cannot meet, the next nearest to the middle does, the lower first, and then the top
of the next group. With no clash, a group's top half thus meets its bottom half, and its last but one floats down.

Arrays have a row for each sample. A player is named by their position in such an array when it is flattened.
"""

from collections.abc import Callable

import numpy as np

from ..ranker import Array

#: For two arrays of players, which of them should not meet.
Clash = Callable[[Array, Array], Array]
_ROUND_THE_MIDDLE = np.array([0, 1, -1, 2, -2])
_BELOW = np.arange(4)
_USUAL_GROUP = 32
_NEARBY = (1, -1, 2, -2, 3)


def pair(
    line: Array, group: Array, playing: Array, clash: Clash, met: Clash, in_turn: int
) -> tuple[Array, Array, Array]:
    """The higher and the lower player of each board, and those with a bye.

    `line` holds an even number of players in order, of whom the first so many are `playing`, and `group` their score
    groups. Both are changed. The top boards are paired `in_turn`. That is slow, so the rest are paired all at once,
    and their clashes are mended by exchanges. A clash that nothing nearby can mend stands, though a second try is made
    for those who have `met`.
    """
    boards = line.shape[1] // 2
    in_turn = min(in_turn, boards - 1)
    for board in range(in_turn):
        _next_board(line[:, 2 * board :], group[:, 2 * board :], playing - 2 * board, clash)
    starts = np.flatnonzero(_runs(line, group, playing, in_turn))
    lengths = np.diff(starts, append=line.size // 2)
    full = 2 * (starts % boards) + 1 < playing.take(starts // boards)
    starts, lengths = starts[full], lengths[full]
    at = np.repeat(2 * starts + lengths - lengths.cumsum(), lengths)
    at += np.arange(len(at))
    one = line.take(at)
    at += np.repeat(lengths, lengths)
    other = line.take(at)
    stuck = _exchange(one, other, np.flatnonzero(clash(one, other)), line.shape[1], clash)
    _exchange(one, other, stuck[met(one[stuck], other[stuck])], line.shape[1], met)
    odd = np.flatnonzero(playing % 2)
    return one, other, line[odd, playing[odd] - 1]


def _next_board(line: Array, group: Array, playing: Array, clash: Clash) -> None:
    """Bring the first player's opponent up to second in line."""
    rows, wide = np.arange(len(line))[:, None], _USUAL_GROUP
    while wide < group.shape[1] and (group[:, wide - 1] == group[:, 0]).any():
        wide *= 2
    level = group[:, :wide] == group[:, :1]
    size = np.where(level[:, -1], line.shape[1], level.argmin(axis=1))[:, None]
    within = size // 2 + (size == 3) + _ROUND_THE_MIDDLE
    tried = np.hstack([np.where(within < size, within, 0), size + _BELOW])
    tried[(tried < 0) | (tried >= playing[:, None])] = 0
    merit = (tried > 0) * (2 - clash(line[:, :1], line[rows, tried]))
    chosen = np.maximum(1, tried[rows, merit.argmax(axis=1)[:, None]])
    end = int(chosen.max()) + 1
    moves = np.arange(2, end) <= chosen
    for each in (line, group):
        found = each[rows, chosen]
        each[:, 2:end] = np.where(moves, each[:, 1 : end - 1], each[:, 2:end])
        each[:, 1:2] = found


def _runs(line: Array, group: Array, playing: Array, paired: int) -> Array:
    """Taking the line two at a time, where each run within one score group begins. Two across groups are a run."""
    first, second = group[:, 0::2].copy(), group[:, 1::2].copy()
    across = first != second
    begins: Array = across.copy()
    begins[:, 1:] |= first[:, :-1] != second[:, 1:]
    begins[:, : paired + 1] = True
    floats = across[:, paired + 1 :] & (first[:, paired + 1 :] == first[:, paired:-1])
    rows, boards = np.divmod(np.flatnonzero(floats), max(1, floats.shape[1]))
    last = 2 * (boards + paired + 1)
    rows, last = rows[last + 1 < playing[rows]], last[last + 1 < playing[rows]]
    line[rows, last], line[rows, last - 1] = line[rows, last - 1], line[rows, last]
    return begins


def _exchange(one: Array, other: Array, stuck: Array, size: int, clash: Clash) -> Array:
    """Exchange each stuck board's lower player with that of a board nearby, or else the higher. Gives those left."""
    waiting, moving = np.zeros((2, len(one) + max(_NEARBY)), bool)
    waiting[stuck] = True
    for given, staying in ((other, one), (one, other)):
        for step in _NEARBY:
            if not stuck.size:
                return stuck
            there = (stuck + step).clip(0, len(one) - 1)
            ours, theirs = one.take(stuck), given.take(there)
            fits = (ours // size == theirs // size) & (there == stuck + step) & ~clash(ours, theirs)
            here = stuck[fits & ~clash(staying.take(there), other.take(stuck))]
            moving[here] = True
            alone = ~moving[here - step]  # a board takes part in one exchange at a time
            moving[here] = False
            here = here[alone]
            other[here], given[here + step] = given[here + step], other[here]
            waiting[here] = waiting[here + step] = False
            stuck = stuck[waiting[stuck]]
    return stuck
