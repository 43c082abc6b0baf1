"""Bids for an Armageddon: who chooses colour, and with how much time."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from .. import words
from ..errors import InputError, Notice
from ..results import Bid
from ..rules.matches import Armageddon
from .match import Auction


def seconds_in(bid: str) -> int:
    """A bid as it is typed: "7:30", or whole minutes."""
    if found := re.fullmatch(r"\s*([0-9]{1,3})(?::([0-5][0-9]))?\s*", bid):
        return 60 * int(found[1]) + int(found[2] or 0)
    raise InputError(f"“{bid}” is not a time in minutes and seconds, such as 7:30.")


def refusal(seconds: int, phase: Armageddon) -> str:
    """Why a bid cannot stand; empty if it can."""
    if seconds <= 0:
        return "a bid must be above zero"
    return f"a bid cannot be above the base time of {phase.minutes}:00" if seconds > 60 * phase.minutes else ""


def auction(phase: Armageddon, players: tuple[str, str], bids: Sequence[Bid]) -> tuple[Auction, list[Notice]]:
    """Read the pair's bids in order, up to the first two that differ."""
    notices = [
        Notice("error", f"{bid.player}'s Armageddon bid is refused: {cause}.", bid)
        for bid in bids
        if (cause := refusal(bid.seconds, phase))
    ]
    valid = [bid for bid in bids if not refusal(bid.seconds, phase)]
    base = 60 * phase.minutes
    tries: list[tuple[Bid | None, Bid | None]] = []
    text = f"Each player bids a time of at most {words.clock(base)}."
    for one, other in zip_longest(*([bid for bid in valid if bid.player == player] for player in players)):
        tries.append((one, other))
        if one is None or other is None:
            text = f"Waiting for {players[one is not None]}'s bid."
        elif one.seconds == other.seconds:
            text = f"Both bid {words.clock(one.seconds)}, so they bid again."
        else:
            low, high = sorted((one, other), key=lambda bid: bid.seconds)
            white = {"white": low.player, "black": high.player}.get(low.colour)
            takes = f"takes {low.colour.capitalize()}" if low.colour else "chooses colour"
            text = (
                f"{low.player} bid {words.clock(low.seconds)} against {words.clock(high.seconds)}, so {takes} and "
                f"plays with {words.clock(low.seconds)} against {words.clock(base)}. Black wins the match with a draw."
            )
            clocks = (low.seconds, base) if low is one else (base, low.seconds)
            return Auction(base, phase.increment, tuple(tries), low.player, white, clocks, text), notices
    return Auction(base, phase.increment, tuple(tries), text=text), notices
