"""Playing a double round robin."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from engine.results import HALVES, Game

from .event import Event


def play_group(
    event: Event, stage: str, field: Sequence[str], wish: Callable[[list[int]], bool], rounds: int | None = None
) -> None:
    """Play the group again until its scores, from the top down, are as wished. Keep only the first `rounds`."""
    while True:
        games = [Game(*pair, event.result(*pair, 0.2), number, stage) for number, pair in _schedule(field)]
        halves: Counter[str] = Counter()
        for game in games:
            halves.update(dict(zip(game.players, HALVES[game.result], strict=True)))
        if wish(sorted(halves.values(), reverse=True)):
            event.facts += games[: rounds and rounds * len(field) // 2]
            return


def _schedule(field: Sequence[str]) -> Iterator[tuple[int, tuple[str, str]]]:
    circle, cycle = list(field), len(field) - 1
    for number in range(2 * cycle):
        for board in range(len(field) // 2):
            one, other = circle[board], circle[-1 - board]
            swap = ((board or number % cycle) + number // cycle) % 2
            yield number + 1, (other, one) if swap else (one, other)
        circle.insert(1, circle.pop())
