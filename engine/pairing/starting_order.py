"""The order of the starting numbers."""

from collections.abc import Callable, Iterable, Mapping

from ..facts.names import fold

#: In the order of FIDE's general handling rules for a Swiss, Handbook C.04.2.
_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


def starting_order(
    players: Iterable[str], seeds: Mapping[str, int], rating: Callable[[str], int | None], title: Callable[[str], str]
) -> list[str]:
    """Those with seeds, then the rest by rating, title and name."""

    def rank(player: str) -> tuple[bool, int, int, int, str]:
        titled = _TITLES.index(title(player)) if title(player) in _TITLES else len(_TITLES)
        return player not in seeds, seeds.get(player, 0), -(rating(player) or 0), titled, fold(player)

    return sorted(players, key=rank)
