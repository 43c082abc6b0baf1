"""Whose prize turns on an amount that is unknown or estimated, where each player takes one prize at most.

Such an amount lies between the stated ones above and below it. A board is ruled out for a player who is sure of more on
another, which narrows the places that others can take, and so on until nothing more follows.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache

from .pools import Ladder, Member

_ANY = Decimal("Infinity")
#: For each player, the boards that they may end on, with the places that they may take there.
Choices = dict[Member, dict[Ladder, range]]


def in_doubt(ladders: Sequence[Ladder]) -> set[Member]:
    if len(ladders) < 2 or all(amount.is_stated for ladder in ladders for amount in ladder.amounts.values()):
        return set()
    tiers = {ladder: _top(ladder, sum(each.last for each in ladders)) for ladder in ladders}
    choices = _choices(tiers)

    def is_open(ladder: Ladder, places: range) -> bool:
        return any(at in places and not amount.is_stated for at, amount in ladder.amounts.items())

    torn = {member for member, own in choices.items() if len(own) > 1}
    doubted = {member for member in torn if any(is_open(*each) for each in choices[member].items())}
    known = 0
    while len(doubted) > known:  # a choice that is in doubt moves everyone below on each of its boards
        known = len(doubted)
        for ladder, own in tiers.items():
            moved = False
            for tier in own:
                here = [member for member in tier if ladder in choices[member]]
                moved = moved or any(member in torn and member in doubted for member in here)
                doubted.update(here if moved else ())
    return doubted


def most(ladder: Ladder, place: int) -> Decimal:
    """The most that a place can pay."""
    if place not in ladder.amounts:
        return Decimal(0)
    stated = (amount.value for at, amount in reversed(ladder.amounts.items()) if at <= place and amount.is_stated)
    return next((value for value in stated if value is not None), _ANY)


def _top(ladder: Ladder, players: int) -> list[list[Member]]:
    tiers: list[list[Member]] = []
    while players > 0 and (tier := ladder.tier(len(tiers))) is not None:
        tiers.append(tier)
        players -= len(tier)
    return tiers


def _choices(tiers: Mapping[Ladder, Sequence[Sequence[Member]]]) -> Choices:
    order = {ladder: -at for at, ladder in enumerate(tiers)}  # of equal amounts, the earlier board's is taken

    @cache
    def bounds(ladder: Ladder, places: range) -> tuple[tuple[Decimal, int], tuple[Decimal, int]]:
        paid = range(places.start, min(places.stop, ladder.last + 1))
        least = min(map(ladder.least.__getitem__, paid)) if paid == places else Decimal(-1)
        return (least, order[ladder]), (max(most(ladder, place) for place in paid), order[ladder])

    boards: dict[Member, list[Ladder]] = {}
    for ladder, own in tiers.items():
        for member in (member for tier in own for member in tier):
            boards.setdefault(member, []).append(ladder)
    while True:
        choices: Choices = {member: {} for member in boards}
        for ladder, own in tiers.items():
            sure = possible = 0
            for tier in own:
                here = [member for member in tier if ladder in boards[member]]
                possible += len(here)
                for member in here if sure < ladder.last else ():
                    choices[member][ladder] = range(sure + 1, possible + 1)
                sure += sum(len(boards[member]) == 1 for member in here)
        left = {}
        for member, open_ in choices.items():
            floor = max((bounds(*each)[0] for each in open_.items()), default=None)
            left[member] = [ladder for ladder, places in open_.items() if floor and bounds(ladder, places)[1] >= floor]
        if left == boards:
            return choices
        boards = left
