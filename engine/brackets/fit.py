"""Fit what was played to a bracket's shape, following the real pairings where they differ from the expected ones.

Round by round, each player who has results left must meet someone else in that round. Expected pairs are tried
first, then pairs in the order they were listed, going back wherever someone who is out would have to play again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..matches.match import Match
from ..matches.meetings import Cursor, Meetings, Pair, players_of
from ..results import Game
from .pairing import Pairing, arrange
from .shape import Feed, Round, Shape

#: `exact` leaves nothing over; `trailing` allows games after a match has ended; `greedy` takes what it can.
Mode = Literal["exact", "trailing", "greedy"]
_BUDGET = 20_000
NewMatch = Callable[[Round, str, tuple[str | None, str | None]], Match]


class Fitted(NamedTuple):
    round: Round
    pairings: list[Pairing]


@dataclass
class State:
    holders: dict[Feed, str]  # who fills each seat so far
    floating: tuple[str, ...]  # entrants who have no seat yet
    cursors: dict[Pair, Cursor] = field(default_factory=dict)
    rounds: tuple[Fitted, ...] = ()


class _Partial(NamedTuple):
    """A round in the making."""

    holders: dict[Feed, str]
    floating: tuple[str, ...]
    cursors: dict[Pair, Cursor]
    made: tuple[tuple[Feed, Feed, str | None], ...] = ()  # two seats and the winner


class Fit:
    def __init__(
        self,
        shape: Shape,
        meetings: Meetings,
        new_match: NewMatch,
        seeds: Mapping[str, int],
        mode: Mode,
        backwards: bool,
    ) -> None:
        self.shape, self.meetings, self.new_match, self.seeds, self.mode = shape, meetings, new_match, seeds, mode
        self.pairs = sorted(meetings.queues, key=lambda pair: meetings.queues[pair].order, reverse=backwards)
        self.pairs_of: dict[str, list[Pair]] = {}
        for pair in self.pairs:
            for player in sorted(pair):
                self.pairs_of.setdefault(player, []).append(pair)
        self._outcomes: dict[tuple[Pair, Cursor, str], tuple[Cursor, str | None]] = {}
        self._steps = 0

    def solve(self, holders: dict[Feed, str], floating: Sequence[str]) -> State | None:
        return next(self._from(0, State(holders, tuple(floating))), None)

    def _owes(self, player: str, cursors: Mapping[Pair, Cursor]) -> bool:
        """Whether the player has results that must still find a match."""
        for pair in self.pairs_of.get(player, ()):
            left = self.meetings.queues[pair].left(cursors.get(pair, Cursor()))
            if left and (self.mode == "exact" or pair not in cursors or not all(isinstance(f, Game) for f in left)):
                return True
        return False

    def _due(self, pair: Pair, cursors: Mapping[Pair, Cursor], round_: Round) -> bool:
        return pair in self.meetings.queues and self.meetings.queues[pair].due(cursors.get(pair, Cursor()), round_.id)

    def _from(self, at: int, state: State) -> Iterator[State]:
        if at == len(self.shape.rounds):
            if self.mode == "greedy" or not any(self._owes(player, state.cursors) for player in self.pairs_of):
                yield state
            return
        round_ = self.shape.rounds[at]
        if round_.key == "reset" and not needs_reset(state.rounds[-1], state.holders):
            yield from self._from(at + 1, state)
            return
        seats = [feed for slot in round_.slots for feed in slot.feeds]
        later = (feed for each in self.shape.rounds[at + 1 :] for slot in each.slots for feed in slot.feeds)
        last_chance = not any(feed.kind == "seed" and feed not in state.holders for feed in later)
        for made in self._pair(round_, seats, _Partial(state.holders, state.floating, state.cursors), last_chance, 0):
            holders = dict(made.holders)
            pairings = arrange(round_, made.made, holders, self.seeds, self.meetings.facts.picks)
            for pairing in pairings:
                if pairing.winner:
                    one, other = (holders[feed] for feed in pairing.feeds)
                    holders[Feed("winner", pairing.id)] = pairing.winner
                    holders[Feed("loser", pairing.id)] = other if pairing.winner == one else one
            rounds = (*state.rounds, Fitted(round_, pairings))
            onward = replace(state, holders=holders, floating=made.floating, cursors=made.cursors, rounds=rounds)
            yield from self._from(at + 1, onward)

    def _pair(
        self, round_: Round, seats: list[Feed], so: _Partial, last_chance: bool, start: int
    ) -> Iterator[_Partial]:
        """Every way to give the round's remaining seats their matches, likeliest first."""
        self._steps += 1
        if self._steps > _BUDGET and self.mode != "greedy":
            return
        seat_of = {so.holders[feed]: feed for feed in seats if feed in so.holders}
        free = [feed for feed in seats if feed.kind == "seed" and feed not in so.holders]
        able = {*seat_of, *(so.floating if free else ())}
        options = {
            player: [
                pair for pair in self.pairs_of.get(player, ()) if pair <= able and self._due(pair, so.cursors, round_)
            ]
            for player in [*seat_of, *(so.floating if free and last_chance else ())]
        }
        owing = [player for player in options if self._owes(player, so.cursors)]
        if self.mode != "greedy" and any(not options[player] for player in owing):
            return
        expected = [Pair(so.holders.get(feed, "") for feed in slot.feeds) for slot in round_.slots]
        if choosing := [player for player in options if options[player]]:
            ready = next((pair for pair in expected if any(pair in options.get(player, ()) for player in pair)), None)
            first = min((pair for player in choosing for pair in options[player]), key=self.pairs.index)
            forced = next((player for player in owing if len(options[player]) == 1), None)
            player = forced if forced and self.mode != "greedy" else min(p for p in ready or first if p in choosing)
            for pair in sorted(options[player], key=lambda pair: pair not in expected):
                yield from self._with(round_, seats, so, pair, last_chance, start)
            if self.mode == "greedy" or player not in owing:
                rest = [feed for feed in seats if feed != seat_of.get(player)]
                if player in seat_of:
                    yield from self._pair(round_, rest, so, last_chance, start)
                else:
                    yield so
            return
        if len(free) > 1 and not last_chance:
            for at in range(start, len(self.pairs)):
                if self.pairs[at] <= set(so.floating) and self._due(self.pairs[at], so.cursors, round_):
                    yield from self._with(round_, seats, so, self.pairs[at], last_chance, at + 1)
        yield so

    def _with(
        self, round_: Round, seats: list[Feed], so: _Partial, pair: Pair, last_chance: bool, start: int
    ) -> Iterator[_Partial]:
        """The round with these two playing each other."""
        holders = dict(so.holders)
        queue = self.meetings.queues[pair]
        listed = [name for fact in queue.left(Cursor())[:1] for name in players_of(fact)]
        taken = [feed for feed in seats if holders.get(feed) in pair]
        for player in (name for name in listed if name in so.floating):
            if (feed := _free_seat(round_, seats, holders, taken)) is None:
                return
            holders[feed] = player
            taken.append(feed)
        key = (pair, so.cursors.get(pair, Cursor()), round_.id)
        if key not in self._outcomes:
            match = self.new_match(round_, round_.slots[0].id, (holders[taken[0]], holders[taken[1]]))
            self._outcomes[key] = self.meetings.play(match, key[1]), match.winner
        cursor, winner = self._outcomes[key]
        cursors = so.cursors | {pair: cursor}
        if self.mode != "greedy":
            for player in pair:
                feed = Feed("winner" if player == winner else "loser", round_.slots[0].id)
                if (winner is None or feed not in self.shape.onward) and self._owes(player, cursors):
                    return
        floating = tuple(player for player in so.floating if player not in pair)
        made = _Partial(holders, floating, cursors, (*so.made, (taken[0], taken[1], winner)))
        yield from self._pair(round_, [feed for feed in seats if feed not in taken], made, last_chance, start)


def _free_seat(round_: Round, seats: Sequence[Feed], holders: Mapping[Feed, str], taken: Sequence[Feed]) -> Feed | None:
    """An open seat: opposite the opponent if there is one, else in a match with both seats open, else any."""
    free = [feed for feed in seats if feed.kind == "seed" and feed not in holders]
    facing = {one: other for slot in round_.slots for one, other in (slot.feeds, slot.feeds[::-1])}
    return min(free, key=lambda feed: (facing[feed] not in taken, facing[feed] not in free), default=None)


def needs_reset(final: Fitted, holders: Mapping[Feed, str]) -> bool:
    """Whether the grand final was won by the player from the losers side."""
    winner = final.pairings[0].winner
    return winner is not None and winner == holders.get(final.round.slots[0].feeds[1])
