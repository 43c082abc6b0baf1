"""Fit what was played to a bracket's shape, following the real pairings where they differ from the expected ones.

Round by round, each player who has results left must meet someone else in that round. Expected pairs are tried
first, then pairs in the order they were listed, going back wherever someone who is out would have to play again.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Literal, NamedTuple

from ..matches.match import Match
from ..matches.meetings import Cursor, Meetings, Pair
from ..results import Game, MatchScore
from ..rules.shape import Feed, Round, Shape
from .pairing import Pairing, arrange, is_expected

#: `exact` leaves nothing over; `trailing` allows games after a match has ended, and a refused score that nothing
#: depends on; `bridging` leaves nothing over, but lets a player through a round whose result is missing; `greedy`
#: takes what it can.
Mode = Literal["exact", "trailing", "bridging", "greedy"]
#: Whose results are taken to be listed in playing order: each player's, each pair's, or nobody's.
Order = Literal["player", "pair", "none"]
_MOST_MEETINGS = 3
_BUDGET = 20_000
NewMatch = Callable[[Round, str, tuple[str | None, str | None]], Match]


class Fitted(NamedTuple):
    round: Round
    pairings: list[Pairing]


@dataclass
class Fitting:
    holders: dict[Feed, str]  # who fills each seat so far
    floating: tuple[str, ...]  # entrants who have no seat yet
    cursors: dict[Pair, Cursor] = field(default_factory=dict)
    rounds: tuple[Fitted, ...] = ()
    adrift: frozenset[Feed] = frozenset()  # winners and losers of matches whose place in their round is a guess


class _Partial(NamedTuple):
    """A round in the making."""

    holders: dict[Feed, str]
    floating: tuple[str, ...]
    cursors: dict[Pair, Cursor]
    made: tuple[tuple[Feed, Feed, str | None], ...] = ()  # two seats and the winner
    bridged: tuple[Feed, ...] = ()  # the seats that won those of them whose results are missing


class Fit:
    def __init__(
        self,
        shape: Shape,
        meetings: Meetings,
        new_match: NewMatch,
        seeds: Mapping[str, int],
        mode: Mode,
        order: Order,
    ) -> None:
        self.shape, self.meetings, self.new_match, self.seeds, self.mode = shape, meetings, new_match, seeds, mode
        self.order, self.pairs = order, list(meetings.queues)
        self.pairs_of: dict[str, list[Pair]] = {}
        for pair in self.pairs:
            for player in sorted(pair):
                self.pairs_of.setdefault(player, []).append(pair)
        self._outcomes: dict[tuple[Pair, Cursor, str], tuple[Cursor, Match]] = {}
        self._steps = 0
        seats = [feed for feed in shape.onward if feed.kind == "seed" and feed.seed not in seeds.values()]
        self._unseeded = set(seats if len(seats) > 1 else ())  # the seats in which anyone without a seed could be

    def solve(self, holders: dict[Feed, str], floating: Sequence[str]) -> Fitting | None:
        return next(self._from(0, Fitting(holders, tuple(floating))), None)

    def _owes(self, player: str, cursors: Mapping[Pair, Cursor]) -> bool:
        return any(self._open(pair, cursors) for pair in self.pairs_of.get(player, ()))

    def _due(self, pair: Pair, cursors: Mapping[Pair, Cursor], round_: Round) -> bool:
        queues, start = self.meetings.queues, Cursor()
        if not queues[pair].due(cursors.get(pair, start), round_.id):
            return False
        if self.order != "player" or (turn := queues[pair].turn(cursors.get(pair, start))) is None:
            return True
        rivals = (other for player in pair for other in self.pairs_of[player] if other != pair)
        others = (queues[other].turn(cursors.get(other, start)) for other in rivals if self._open(other, cursors))
        return all(other is None or other > turn for other in others)

    def _open(self, pair: Pair, cursors: Mapping[Pair, Cursor]) -> bool:
        """Whether the pair has results that must still find a match."""
        left = self.meetings.queues[pair].left(cursors.get(pair, Cursor()))
        return bool(left) and (
            self.mode in ("exact", "bridging") or pair not in cursors or not all(isinstance(f, Game) for f in left)
        )

    def _from(self, at: int, state: Fitting) -> Iterator[Fitting]:
        if at == len(self.shape.rounds):
            if self.mode == "greedy" or not any(self._owes(player, state.cursors) for player in self.pairs_of):
                yield state
            return
        round_ = self.shape.rounds[at]
        if round_.key == "reset" and not needs_reset(state.rounds[-1], state.holders):
            yield from self._from(at + 1, state)
            return
        later = [feed for each in self.shape.rounds[at + 1 :] for slot in each.slots for feed in slot.feeds]
        last_chance = not any(feed.kind == "seed" and feed not in state.holders for feed in later)
        start = _Partial(state.holders, state.floating, state.cursors)
        planned = self._arranged(round_, start, state) if self.meetings.absent else ()
        walkovers = tuple((*each.feeds, each.winner) for each in planned if each.winner and not self._owed(each, state))
        for so in (start._replace(made=walkovers), start) if walkovers else (start,):
            for paired in self._pair(round_, _unpaired(round_, so), so, last_chance, 0):
                for made in self._bridge(round_, paired, last_chance) if self.mode == "bridging" else (paired,):
                    yield from self._from(at + 1, self._after(round_, made, state))

    def _owed(self, walkover: Pairing, state: Fitting) -> bool:
        """Whether the player who has left has results from before that."""
        return any(
            self._owes(name, state.cursors)
            for feed in walkover.feeds
            if (name := state.holders[feed]) != walkover.winner
        )

    def _arranged(self, round_: Round, so: _Partial, state: Fitting) -> list[Pairing]:
        """The round's pairings, with the guesses among them marked and the walkovers won."""
        pairings = arrange(round_, so.made, so.holders, self.seeds, self.meetings.facts.picks)
        unplayed = sum(not pairing.played for pairing in pairings)
        byes = any(self.shape.onward[feed] is not round_ for feed in self._unseeded)
        for at, pairing in enumerate(pairings):
            names = [so.holders.get(feed) for feed in pairing.feeds]
            if pairing.played:
                pairings[at] = pairing._replace(bridged=next((f for f in pairing.feeds if f in so.bridged), None))
                continue
            entering = any(feed in self._unseeded and feed in so.holders for feed in pairing.feeds)
            unsure = (entering and (unplayed > 1 or byes)) or (unplayed > 1 and state.adrift & set(pairing.feeds))
            if pairing.guessed or (unsure and not round_.picks):
                pairings[at] = pairing._replace(guessed=any(names))
            elif all(names) and not (pairing.assumed or pairing.undrawn):
                present = [name for name in names if name not in self.meetings.absent]
                pairings[at] = pairing._replace(winner=present[0] if len(present) == 1 else None)
        return pairings

    def _after(self, round_: Round, so: _Partial, state: Fitting) -> Fitting:
        holders, adrift = dict(so.holders), set(state.adrift)
        pairings = self._arranged(round_, so, state)
        for pairing in pairings:
            ends, feeds = (Feed("winner", pairing.id), Feed("loser", pairing.id)), pairing.feeds
            if won := pairing.bridged or next(
                (f for f in feeds if pairing.winner and holders[f] == pairing.winner), None
            ):
                seats = zip(ends, feeds if won == feeds[0] else feeds[::-1], strict=True)
                holders.update({end: holders[feed] for end, feed in seats if feed in holders})
            loose = [feed in adrift or (feed in self._unseeded and feed in holders) for feed in feeds]
            if (all if pairing.played else any)(loose) or not is_expected(round_, feeds):
                adrift.update(ends)
        return Fitting(holders, so.floating, so.cursors, (*state.rounds, Fitted(round_, pairings)), frozenset(adrift))

    def _bridge(self, round_: Round, so: _Partial, last_chance: bool) -> Iterator[_Partial]:
        """Every way to give a match without a result to each player who has none in this round, and later ones."""
        self._steps += 1
        seats = _unpaired(round_, so)
        if last_chance and (late := next((name for name in so.floating if self._owes(name, so.cursors)), None)):
            if seat := _free_seat(round_, seats, so.holders, ()):
                floating = tuple(name for name in so.floating if name != late)
                yield from self._bridge(round_, so._replace(holders=so.holders | {seat: late}, floating=floating), True)
            return
        owing = [feed for feed in seats if feed in so.holders and self._owes(so.holders[feed], so.cursors)]
        if not owing:
            yield so
            return
        one, facing = owing[0], _facing(round_)
        others = [feed for feed in seats if feed not in owing]
        others.sort(key=lambda f: (so.holders.get(f) not in self.meetings.absent, f in so.holders, f != facing[one]))
        survives = Feed("loser", round_.slots[0].id) in self.shape.onward
        for other in [*others[:1], *(owing[1:] if survives else ())] if self._steps <= _BUDGET else ():
            for won in (one, other) if survives else (one,):
                made, bridged = (*so.made, (one, other, so.holders.get(won))), (*so.bridged, won)
                yield from self._bridge(round_, so._replace(made=made, bridged=bridged), last_chance)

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
        if self.mode in ("exact", "trailing") and any(not options[player] for player in owing):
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
        listed = [name for fact in queue.left(Cursor())[:1] for name in fact.players]
        taken = [feed for feed in seats if holders.get(feed) in pair]
        for player in (name for name in listed if name in so.floating):
            if (feed := _free_seat(round_, seats, holders, taken)) is None:
                return
            holders[feed] = player
            taken.append(feed)
        floating = tuple(player for player in so.floating if player not in pair)
        for before in self._readings(pair, so.cursors):
            if (key := (pair, before, round_.id)) not in self._outcomes:
                match = self.new_match(round_, round_.slots[0].id, (holders[taken[0]], holders[taken[1]]))
                self._outcomes[key] = self.meetings.play(match, before), match
            cursor, match = self._outcomes[key]
            cursors = so.cursors | {pair: cursor}
            if self.mode == "greedy" or self._stands(match, round_, cursors):
                made = _Partial(holders, floating, cursors, (*so.made, (taken[0], taken[1], match.winner)))
                yield from self._pair(round_, [feed for feed in seats if feed not in taken], made, last_chance, start)

    def _readings(self, pair: Pair, cursors: Mapping[Pair, Cursor]) -> list[Cursor]:
        """Where the pair's next match may start. Their first match settles the order of their scores."""
        scores = len(self.meetings.queues[pair].scores)
        if pair in cursors or self.order != "none" or not 1 < scores <= _MOST_MEETINGS:
            return [cursors.get(pair, Cursor())]
        return [Cursor(order=order) for order in permutations(range(scores))]

    def _stands(self, match: Match, round_: Round, cursors: Mapping[Pair, Cursor]) -> bool:
        """Whether the match leaves both players able to play what they still have to."""
        if self.mode == "exact" and any(n.level == "error" and isinstance(n.fact, MatchScore) for n in match.notices):
            return False
        for player in match.names:
            feed = Feed("winner" if player == match.winner else "loser", round_.slots[0].id)
            if (match.winner is None or feed not in self.shape.onward) and self._owes(player, cursors):
                return False
        return True


def _unpaired(round_: Round, so: _Partial) -> list[Feed]:
    paired = {feed for made in so.made for feed in made[:2]}
    return [feed for slot in round_.slots for feed in slot.feeds if feed not in paired]


def _facing(round_: Round) -> dict[Feed, Feed]:
    return {one: other for slot in round_.slots for one, other in (slot.feeds, slot.feeds[::-1])}


def _free_seat(round_: Round, seats: Sequence[Feed], holders: Mapping[Feed, str], taken: Sequence[Feed]) -> Feed | None:
    """An open seat: opposite the opponent if there is one, else in a match with both seats open, else any."""
    free = [feed for feed in seats if feed.kind == "seed" and feed not in holders]
    facing = _facing(round_)
    return min(free, key=lambda feed: (facing[feed] not in taken, facing[feed] not in free), default=None)


def needs_reset(final: Fitted, holders: Mapping[Feed, str]) -> bool:
    """Whether the grand final was won by the player from the losers side."""
    winner = final.pairings[0].winner
    return winner is not None and winner == holders.get(final.round.slots[0].feeds[1])
