"""Playing a Swiss, as games or as the standings that a site would publish."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from engine.results import HALVES, Game, Standing

from .event import Event


def play_swiss(
    event: Event, field: Sequence[str], rounds: int, stage: str = "", present: Mapping[str, range] | None = None
) -> list[Game]:
    """`present` gives the rounds of those who join late or leave early."""
    halves: Counter[str] = Counter()
    whites: Counter[str] = Counter()
    met: dict[str, set[str]] = {player: set() for player in field}
    games = []
    for number in range(1, rounds + 1):
        here = [player for player in field if not present or number in present.get(player, (number,))]
        here.sort(key=lambda player: (-halves[player], -event.strength[player]))
        if len(here) % 2:
            here.remove(resting := next(player for player in reversed(here) if "" not in met[player]))
            games.append(Game(resting, "", "1-0", number, stage))
            met[resting].add("")
            halves[resting] += 2
        for pair in list(_pairs(here, halves, met)):
            white, black = sorted(pair, key=lambda player: (whites[player], event.dice.random()))
            result = event.result(white, black)
            games.append(Game(white, black, result, number, stage))
            halves.update(dict(zip((white, black), HALVES[result], strict=True)))
            whites.update({white: 1, black: -1})
            met[white].add(black)
            met[black].add(white)
    return games


def _pairs(ranked: Sequence[str], halves: Mapping[str, int], met: Mapping[str, set[str]]) -> Iterator[tuple[str, str]]:
    """The top half of each score group against its bottom half. Two who are left over and have met sit out."""
    waiting: list[str] = []
    for _, level in groupby(ranked, halves.__getitem__):
        group, waiting = [*waiting, *level], []
        while group:
            player = group.pop(0)
            middle = len(group) // 2
            other = next((each for each in group[middle:] + group[:middle] if each not in met[player]), None)
            if other is None:
                waiting.append(player)
            else:
                group.remove(other)
                yield player, other


def published(event: Event, field: Sequence[str], rounds: int, stage: str = "", name: str = "") -> list[Standing]:
    return standings_of(event, play_swiss(event, field, rounds), field, stage, name)


def standings_of(
    event: Event, games: Sequence[Game], field: Sequence[str], stage: str = "", name: str = ""
) -> list[Standing]:
    scored: dict[str, list[tuple[str, int]]] = {player: [] for player in field}
    for game in games:
        for player, other, halves in zip(game.players, game.players[::-1], HALVES[game.result], strict=True):
            if player:
                scored[player].append((other, halves))
    score = {player: sum(halves for _, halves in own) / 2 for player, own in scored.items()}
    cut = {player: sum(sorted(score[other] for other, _ in own if other)[1:]) for player, own in scored.items()}
    rows = []
    for rank, player in enumerate(sorted(field, key=lambda player: (-score[player], -cut[player])), 1):
        counts = Counter(halves for _, halves in scored[player])
        byes = sum(not other for other, _ in scored[player])
        row = Standing(rank, player, score[player], cut[player], wins=counts[2], draws=counts[1], byes=byes)
        rows.append(row._replace(stage=stage, event=name))
    return rows
