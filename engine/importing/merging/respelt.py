"""Games that are held twice, which shows only once it is known that two names or two stages are one."""

from dataclasses import replace

from ...facts.names import fold
from ...grouping import grouped
from ...results import Game, Results
from .counterparts import counterparts
from .evidence import agree
from .identity import Identity
from .versions import join


def without_doubles(results: Results, identity: Identity) -> tuple[Results, list[Game]]:
    """The results with each such game once, and the copies that were taken out. Only certain ones are."""
    games, copies = list(results.games), set[int]()

    def spelling(at: int) -> tuple[str, frozenset[str]]:
        return games[at].stage, frozenset(map(fold, games[at].players))

    for places in grouped(range(len(games)), lambda at: identity.of(games[at])).values():
        kept, *others = grouped(places, spelling).values() if len(places) > 1 else [places]
        for theirs in others:
            pairs = counterparts([games[at] for at in kept], [games[at] for at in theirs], identity).sure
            for their, our in ((theirs[their], kept[our]) for their, our in pairs.items()):
                if agree(games[our], games[their], identity):
                    games[our] = join(games[our], games[their], identity)[0]
                    copies.add(their)
            kept += [at for at in theirs if at not in copies]
    if not copies:
        return results, []
    distinct = tuple(game for at, game in enumerate(games) if at not in copies)
    return replace(results, games=distinct), [games[at] for at in sorted(copies)]
