"""Signs, in a Swiss's own games, that some are missing."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from .. import words
from ..ranking.crosstable import Crosstable

_FEW = 4  # games, below which a round's size says nothing


class Lost(NamedTuple):
    players: Sequence[str]
    sign: str  # in a sentence


def games_by_round(table: Crosstable) -> Counter[int]:
    """Without byes."""
    return Counter(map(attrgetter("round"), chain(table.open, *table.cards.finished.values())))


def thin_rounds(table: Crosstable) -> list[int]:
    """Rounds with no game, or with under half the games of a later one."""
    boards, found, most = games_by_round(table), [], 0
    for number in range(table.last_round, 0, -1):
        if most and (not boards[number] or (most >= _FEW and 2 * boards[number] < most)):
            found.append(number)
        most = max(most, boards[number])
    return found[::-1]


def only_top_boards(table: Crosstable) -> bool:
    """Whether far more players come and go than ever sit down together, as where a broadcast shows the top boards."""
    fewest_absent = min((len(table.cards.absent([number])) for number in range(1, table.last_round + 1)), default=0)
    return table.last_round > 1 and fewest_absent > max(_FEW, 0.25 * len(table.cards))


def lost_games(table: Crosstable, order: Sequence[str], paid: int, absent: Collection[str]) -> Lost | None:
    """Contenders for the first `paid` places who seem to lack a game.

    Players do sit a round out, or stop. But contenders do not leave just before the end.
    """
    cards, scores, last, win = table.cards, table.scores, table.last_round, table.worth[2]
    line, short = scores[order[:paid][-1]], cards.absent(range(1, last + 1)).difference(absent)
    near = [player for player in order if player in short and scores[player] + 2 * win >= line]
    gone = [p for p in near if scores[p] + win >= line and max(cards[p], default=None) == last - 1]
    if len(gone) > 1:
        return Lost(gone, f"{words.listing(gone, 4)} were in contention and have no game in round {last}.")
    for player in (p for p in near if scores[p] + win * (last - len(cards[p])) > line):
        for number in (each + 1 for each in cards[player] if 0 < each < last - 1 and each + 1 not in cards[player]):
            if other := _likely_opponent(table, player, number, absent):
                sign = f"{player}, who was in contention, and {other} both have no game in round {number}."
                return Lost([player, other], sign)
    return None


def _likely_opponent(table: Crosstable, player: str, number: int, absent: Collection[str]) -> str | None:
    """Someone on about the same score who lacks the same round, and played in those before and after it."""
    resting = table.cards.absent([number]) - table.cards.absent([number - 1, number + 1]) - {player, *absent}
    ours = table.score_before(player, number)
    return min((p for p in resting if abs(table.score_before(p, number) - ours) <= table.worth[1]), default=None)
