"""The shape of a bracket before anyone has played: its rounds, and where each seat is filled from."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from .stages import LARGEST_BRACKET, Bracket

Side = Literal["main", "winners", "losers", "final"]
_LATE_ROUNDS = ("final", "semifinal", "quarterfinal")


class Feed(NamedTuple):
    """Where a seat's player comes from."""

    kind: Literal["seed", "winner", "loser"]
    match: str = ""
    seed: int = 0


class Slot(NamedTuple):
    id: str
    feeds: tuple[Feed, Feed]


class Round(NamedTuple):
    id: str  # "W2"
    key: str  # as the rules name it: "winners-semifinal"
    side: Side
    slots: tuple[Slot, ...]
    picks: bool = False

    @property
    def name(self) -> str:
        return "Grand final reset" if self.key == "reset" else self.key.replace("-", " ").capitalize()


class Shape(NamedTuple):
    """Rounds in an order in which they can be played."""

    rounds: tuple[Round, ...]
    onward: dict[Feed, Round]  # the round that a seed, a winner or a loser plays in
    places: dict[Feed, tuple[int, int]]  # the first and last place shared by those who play no more


def seed_order(size: int) -> list[int]:
    """Seeds down the first round: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def round_keys(stage: Bracket, sides: bool = True) -> list[str]:
    """The names by which rules can speak of this bracket's rounds."""
    keys = [round_.key for round_ in _rounds(stage, stage.size)]
    double = stage.shape in ("double", "split")
    spare = (
        ["winners", "losers", "grand-final", "reset"]
        if double
        else (["third-place"] if stage.shape == "single" else [])
    )
    return list(dict.fromkeys(keys + spare * sides))


def match_kind(stage: Bracket, round_: Round) -> str:
    """The id of a round's match rules: the round's own, else its side's, else the stage's."""
    names = [round_.key, *(["grand-final"] if round_.key == "reset" else []), round_.side]
    return next((stage.matches[name] for name in names if name in stage.matches), stage.match)


def shape_of(stage: Bracket, empty: Collection[int] = ()) -> Shape:
    """The stage's bracket. Whoever would meet an empty seed goes straight on."""
    present = {seed for seed in range(1, stage.size + 1) if seed not in empty}
    passed: dict[Feed, Feed | None] = {}

    def follow(feed: Feed) -> Feed | None:
        return None if feed.kind == "seed" and feed.seed not in present else passed.get(feed, feed)

    rounds = []
    for round_ in _rounds(stage, max(present, default=2)):
        slots = []
        for slot in round_.slots:
            one, other = follow(slot.feeds[0]), follow(slot.feeds[1])
            if one and other:
                slots.append(Slot(slot.id, (one, other)))
            else:
                passed[Feed("winner", slot.id)], passed[Feed("loser", slot.id)] = one or other, None
        if slots:
            rounds.append(round_._replace(slots=tuple(slots)))
    return shape_from(rounds, present)


def shape_from(rounds: Sequence[Round], present: Collection[int]) -> Shape:
    """The bracket in which these seeds play these rounds."""
    onward = {feed: round_ for round_ in rounds for slot in round_.slots for feed in slot.feeds}
    places: dict[Feed, tuple[int, int]] = {}
    left = len(present)
    for round_ in rounds:
        out = [feed for slot in round_.slots if (feed := Feed("loser", slot.id)) not in onward]
        levels = [out, [Feed("winner", round_.slots[0].id)]] if round_.key == "third-place" else [out]
        for level in levels:
            places.update(dict.fromkeys(level, (left - len(level) + 1, left)))
            left -= len(level)
    everyone = [Feed("winner", s.id) for r in rounds for s in r.slots] + [Feed("seed", seed=seed) for seed in present]
    places.update({feed: (1, left) for feed in everyone if feed not in onward and feed not in places})
    return Shape(tuple(rounds), onward, places)


def _rounds(stage: Bracket, players: int) -> list[Round]:
    if stage.shape == "placement":
        return _placement(stage)
    if stage.shape == "match":
        return [_round("M", "match", "main", _seeds([1, 2]))]
    size = stage.size if stage.shape == "split" else max(2, 1 << (players - 1).bit_length())
    return _single(size, stage.third_place) if stage.shape == "single" else _double(stage, size)


def _round(id: str, key: str, side: Side, seats: Sequence[Feed], picks: bool = False) -> Round:
    pairs = list(zip(seats[::2], seats[1::2], strict=True))
    numbered = id[-1].isdigit()
    slots = (Slot(f"{id}-{number}" if numbered else id, pair) for number, pair in enumerate(pairs, 1))
    return Round(id, key, side, tuple(slots), picks)


def _seeds(numbers: Sequence[int]) -> list[Feed]:
    return [Feed("seed", seed=number) for number in numbers]


def _winners(round_: Round) -> list[Feed]:
    return [Feed("winner", slot.id) for slot in round_.slots]


def _losers(round_: Round) -> list[Feed]:
    return [Feed("loser", slot.id) for slot in round_.slots]


def _facing(ones: Sequence[Feed], others: Sequence[Feed]) -> list[Feed]:
    return [feed for pair in zip(ones, others, strict=True) for feed in pair]


def knockout_round(number: int, to_go: int, seats: Sequence[Feed]) -> Round:
    """A round of a single elimination, with `to_go` rounds after it. Its seats are listed two by two."""
    if to_go < len(_LATE_ROUNDS):
        key = _LATE_ROUNDS[to_go]
    else:
        players = 2 ** (to_go + 1)
        key = f"round-of-{players}" if players <= LARGEST_BRACKET else f"round-{number}"
    return _round(f"R{number}" if to_go else "F", key, "main", seats)


def third_place_round(semifinal: Round) -> Round:
    return _round("3rd", "third-place", "main", _losers(semifinal))


def _single(size: int, third_place: bool) -> list[Round]:
    rounds: list[Round] = []
    seats = _seeds(seed_order(size))
    while len(seats) > 1:
        to_go = len(seats).bit_length() - 2
        if not to_go and third_place and rounds:
            rounds.append(third_place_round(rounds[-1]))
        rounds.append(knockout_round(len(rounds) + 1, to_go, seats))
        seats = _winners(rounds[-1])
    return rounds


def _double(stage: Bracket, size: int) -> list[Round]:
    rounds: list[Round] = []
    split = stage.shape == "split"
    totals = {"winners": size.bit_length() - 1 - split, "losers": 2 * (size.bit_length() - 2)}

    def add(side: Literal["winners", "losers"], seats: Sequence[Feed]) -> Round:
        number = 1 + sum(round_.side == side for round_ in rounds)
        to_go = totals[side] - number
        named = to_go < len(_LATE_ROUNDS) and (side == "winners" or number > 2 or to_go < 2)
        key = f"{side}-{_LATE_ROUNDS[to_go]}" if named else f"{side}-round-{number}"
        rounds.append(_round(f"{side[0].upper()}{number}", key, side, seats))
        return rounds[-1]

    if split:
        upper = _seeds(seed_order(size // 2))
        lower = _seeds([seed + size // 2 for seed in seed_order(size // 2)])
    else:
        first = add("winners", _seeds(seed_order(size)))
        upper, lower = _winners(first), _losers(first)
    drops = 0
    while len(upper) > 1:
        survivors = _winners(add("losers", lower))
        winners_round = add("winners", upper)
        upper = _winners(winners_round)
        lower = _winners(add("losers", _facing(_drop_order(_losers(winners_round), drops, size), survivors)))
        drops += 1
    if stage.grand_final != "unplayed":
        rounds.append(_round("GF", "grand-final", "final", upper + lower))
    if stage.grand_final == "reset":
        rounds.append(_round("Reset", "reset", "final", _losers(rounds[-1]) + _winners(rounds[-1])))
    return rounds


def _drop_order(losers: list[Feed], drops: int, size: int) -> list[Feed]:
    """The order in which a winners round's losers join the losers side, which puts off rematches."""
    if drops == 1 and size >= 32:
        half = len(losers) // 2
        return losers[:half][::-1] + losers[half:][::-1]
    return losers[::-1] if drops % 2 == 0 else losers


def _placement(stage: Bracket) -> list[Round]:
    playing = _seeds(range(stage.byes + 1, stage.size + 1))
    half = len(playing) // 2
    first = _round("R1", "round-1", "main", _facing(playing[:half], playing[half:][::-1]), 1 in stage.picks)
    if not stage.byes:
        return [first]
    waiting = _seeds(range(1, stage.byes + 1))
    return [first, _round("R2", "round-2", "main", _facing(waiting, _winners(first)[::-1]), 2 in stage.picks)]
