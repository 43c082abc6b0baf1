"""Who faces whom in one round: the matches that were played, then picks, then the bracket's own order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..results import Pick
from ..rules.shape import Feed, Round


class Pairing(NamedTuple):
    id: str
    feeds: tuple[Feed, Feed]
    winner: str | None = None
    played: bool = False
    assumed: bool = False  # it rests on a pick that has not been entered
    undrawn: bool = False  # the second seat is a pick among players who are not all known yet
    guessed: bool = False  # nothing shows that these seats face each other
    bridged: Feed | None = None  # in a match whose result is missing, the seat that must have won it


def arrange(
    round_: Round,
    played: Sequence[tuple[Feed, Feed, str | None]],
    holders: Mapping[Feed, str],
    seeds: Mapping[str, int],
    picks: Sequence[Pick],
) -> list[Pairing]:
    """One pairing for each of the round's slots."""
    slot_of = {feed: at for at, slot in enumerate(round_.slots) for feed in slot.feeds}
    side_of = {feed: side for slot in round_.slots for side, feed in enumerate(slot.feeds)}  # 0 picks, 1 is picked
    slots: dict[int, Pairing] = {}

    def put(one: Feed, other: Feed, pairing: Pairing) -> None:
        feeds = sorted((one, other), key=lambda feed: (side_of[feed], slot_of[feed]))
        wanted = [slot_of[feed] for feed in feeds] + list(range(len(round_.slots)))
        at = next(at for at in wanted if at not in slots)
        slots[at] = pairing._replace(id=round_.slots[at].id, feeds=(feeds[0], feeds[1]))
        for feed in feeds:
            waiting.remove(feed)

    waiting = [feed for slot in round_.slots for feed in slot.feeds]
    blank = Pairing("", round_.slots[0].feeds)
    for one, other, winner in sorted(
        played, key=lambda pair: slot_of[pair[0]] != slot_of[pair[1]]
    ):  # expected pairs keep their slots
        put(one, other, blank._replace(winner=winner, played=True))
    if round_.picks:
        seat_of = {holders[feed]: feed for feed in waiting if feed in holders}
        for picker in [feed for feed in waiting if not side_of[feed]]:  # in the order of picking
            wanted = (seat_of.get(pick.opponent) for pick in reversed(picks) if seat_of.get(pick.player) == picker)
            if picked := next((feed for feed in wanted if feed and feed in waiting and side_of[feed]), None):
                put(picker, picked, blank)
        pool = [feed for feed in waiting if side_of[feed]]
        known = all(feed in holders for feed in pool)
        if known:
            pool.sort(key=lambda feed: -seeds.get(holders[feed], feed.seed))
        for picker, picked in zip([feed for feed in waiting if not side_of[feed]], pool, strict=False):
            choice = len(pool) > 1
            put(picker, picked, blank._replace(assumed=known and choice, undrawn=not known and choice))
    for slot in round_.slots:
        if all(feed in waiting for feed in slot.feeds):
            put(*slot.feeds, blank)
    choice = len(waiting) > 2 or round_.picks
    while waiting:
        put(waiting[0], waiting[1], blank._replace(guessed=choice))
    return [slots[at] for at in range(len(round_.slots))]


def is_expected(round_: Round, feeds: tuple[Feed, Feed]) -> bool:
    """Whether the bracket pairs these seats, or in a round of picks allows one to pick the other."""
    if round_.picks:
        return sum(slot.feeds[0] in feeds for slot in round_.slots) == 1
    return any(set(slot.feeds) == set(feeds) for slot in round_.slots)
