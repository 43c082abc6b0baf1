"""Signs, in a Swiss's own games, that some are missing."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from operator import attrgetter

from ..ranking.crosstable import Crosstable

_FEW = 4  # games, below which a round's size says nothing


def thin_rounds(table: Crosstable) -> list[int]:
    """Rounds with no game, or with under half the games of a later one."""
    boards = Counter(map(attrgetter("round"), chain(table.open, *table.cards.finished.values())))
    found, most = [], 0
    for number in range(table.last_round, 0, -1):
        if most and (not boards[number] or (most >= _FEW and 2 * boards[number] < most)):
            found.append(number)
        most = max(most, boards[number])
    return found[::-1]


def lost_games(table: Crosstable, contenders: Iterable[str], absent: Collection[str]) -> Iterator[tuple[int, str, str]]:
    """A round, a contender and another player, who seem to have met in a game that is missing.

    Players do sit a round out, or stop. But these two were on one score, had just played, and both lack that round,
    after which the other played on.
    """
    cards = table.cards

    def before(player: str, number: int) -> int:
        return sum(table.points(line) for at, line in cards[player].items() if at < number)

    for player in contenders:
        for number in (each + 1 for each in cards[player] if 0 < each < table.last_round - 1):
            if number not in cards[player]:
                resting = cards.absent([number]) - cards.absent([number - 1, number + 1]) - {player, *absent}
                near = (
                    other for other in resting if abs(before(other, number) - before(player, number)) <= table.worth[1]
                )
                if other := min(near, default=None):
                    yield number, player, other
