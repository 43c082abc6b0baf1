"""What a service has taken back: a pairing that was wrong, a result that came too soon, or a bye that was none."""

from collections.abc import Container, Hashable

from ...results import Entry, Game, Results
from ...rules.schema import Rules
from .identity import Identity


def retract(
    current: Results, earlier: Results, incoming: Results, rules: Rules, whole_rounds: Container[int | None]
) -> tuple[Results, Results]:
    """The event and the source's earlier word, both without what the source no longer says.

    It lists every game of the `whole_rounds`. A game whose result was entered here since stays as it is.
    """
    if not whole_rounds:
        return current, earlier
    identity = Identity(current.players + incoming.players, rules)

    def board(game: Game) -> Hashable:
        return identity.of(game), game.round, game.game_id

    def byes(entry: Entry) -> Hashable:
        return identity.of(entry), entry.byes

    def is_taken_back(game: Game) -> bool:
        result = now.get(board(game))
        return game.round in whole_rounds if result is None else result == "*" != game.result

    now, still = {board(game): game.result for game in incoming.games}, set(map(byes, incoming.entries))
    gone = list(filter(is_taken_back, earlier.games))
    unearned = [entry for entry in earlier.entries if entry.byes and byes(entry) not in still]
    if not (gone or unearned):
        return current, earlier
    as_said, counts = {(board(game), game.result) for game in gone}, set(map(byes, unearned))
    games = (game for game in current.games if (board(game), game.result) in as_said)
    entries = (entry for entry in current.entries if byes(entry) in counts)
    return current.without({*games, *entries}), earlier.without({*gone, *unearned})
