"""Playing an arena: whoever is free meets someone else who is."""

from collections.abc import Sequence

from engine.results import Game
from engine.rules.stages import Arena

from .event import Event


def play_arena(event: Event, stage: str, field: Sequence[str], until: int | None = None) -> None:
    """With `until`, the games that are on at that minute are left in progress."""
    rules, dice = event.rules.stage(stage), event.dice
    assert isinstance(rules, Arena)
    start, end = event.clock, event.clock + 60 * (until or rules.minutes)
    free = {player: start + (dice.random() < 0.25) * dice.randrange(20 * rules.minutes) for player in field}
    leaves = {player: start + round(60 * rules.minutes * dice.uniform(0.45, 2)) for player in field}
    last: dict[str, str] = {}
    games = []
    while len(waiting := sorted((p for p in field if free[p] < min(end, leaves[p])), key=free.__getitem__)) > 2:
        pair = [waiting[0], next(player for player in waiting[1:] if player != last.get(waiting[0]))]
        dice.shuffle(pair)
        white, black = pair
        began = max(free[white], free[black])
        ended = began + event.duration(rules.time_control)
        game = Game(white, black, event.result(white, black, 0.06), stage=event.cell(stage), start_time=began)
        if ended <= end:
            games.append(game._replace(end_time=ended))
        elif until:
            games.append(game._replace(result="*"))
        free[white], free[black] = ended + dice.randrange(2, 12), ended + dice.randrange(2, 12)
        last[white], last[black] = black, white
    event.facts += sorted(games, key=lambda game: game.end_time or end + 1)
    event.clock = end + 600
