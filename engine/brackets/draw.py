"""A bracket with its players and results in it: every match, and the place of everyone who is out."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from ..errors import Notice
from ..matches.match import MISSING, Match
from ..matches.meetings import Cursor, Meetings, Pair, pinned
from ..results import Results
from ..rules.matches import MatchRules
from ..rules.schema import Rules
from ..rules.shape import Feed, Round, Shape, match_kind, shape_of
from ..rules.stages import Bracket
from .fit import Fit, Fitting, Mode, Order
from .pairing import Pairing


class Seat(NamedTuple):
    """A place in a stage's field. A stage's seats are listed in seeding order."""

    player: str | None
    origin: str = ""  # "Play-In 3rd"
    seeded: bool = True  # false where the player is known but their seed is not
    empty: bool = False  # nobody will take it
    pre_seed: bool = False  # it is carried over from the event before
    vacated_by: str = ""  # who earned it and will not take it
    due_to: tuple[str, int] | None = None  # the stage and the place there that earn it


class Node(NamedTuple):
    """A match in its place in the bracket."""

    match: Match
    round: Round
    feeds: tuple[Feed, Feed]


def match_rules(rules: Rules, stage: Bracket, round_: Round) -> MatchRules:
    return rules.matches[match_kind(stage, round_)]


class Draw:
    def __init__(
        self,
        rules: Rules,
        stage: Bracket,
        facts: Results,
        seats: Sequence[Seat],
        rating: Callable[[str], int | Fraction | None],
        absent: Collection[str] = (),
    ) -> None:
        """`rating` tells the higher of two teams, or of two players who came with the same place."""
        self.rules, self.stage, self.facts, self._rating = rules, stage, facts, rating
        self.seats = [*seats, *[Seat(None)] * (stage.size - len(seats))]
        self.meetings = Meetings(stage, facts, absent)
        self.notices = list(self.meetings.notices)
        self.seeds = {seat.player: at for at, seat in enumerate(self.seats, 1) if seat.player and seat.seeded}
        self.shrunk = False  # seats are taken to be empty only because the results fit no other way
        self.shape, state = self._fit()
        self.holders = state.holders
        self.seated = {feed: player for feed, player in self.holders.items() if feed.kind == "seed"}
        self.nodes: list[Node] = []
        cursors = {pair: Cursor(order=cursor.order) for pair, cursor in state.cursors.items()}
        for fitted in state.rounds:
            self.nodes += [self._node(fitted.round, pairing, cursors) for pairing in fitted.pairings]
        self.matches = [node.match for node in self.nodes]
        self.notices += [notice for match in self.matches for notice in match.notices]
        self.exits = self._exits()
        self.places = {self.holders[feed]: span for feed, span in self.exits.items() if feed in self.holders}
        if self.matches and self.matches[-1].drawn:
            self.places = dict.fromkeys(self.matches[-1].names, (1, 2))
            self.exits = dict.fromkeys(self.exits, (1, 2))
        self.cursors = state.cursors  # how much of each pair's results found a match

    def _fit(self) -> tuple[Shape, Fitting]:
        empty = {at for at, seat in enumerate(self.seats, 1) if seat.empty}
        fixed = {Feed("seed", seed=seed): player for player, seed in self.seeds.items()}
        loose = [seat.player for seat in self.seats if seat.player and not seat.seeded]
        named = [name for pair in self.meetings.queues for name in sorted(pair)]
        floating = list(dict.fromkeys(name for name in [*loose, *named] if name not in self.seeds))
        free = [at for at, seat in enumerate(self.seats, 1) if at not in empty and not (seat.player and seat.seeded)]
        whole = shape_of(self.stage, empty)
        tries: Iterable[tuple[Shape, Meetings, Mode, Order]] = ((whole, *each) for each in self._tries())
        if named and 0 < len(floating) <= len(free):
            tries = chain(tries, [(whole, self.meetings, "bridging", "player")])
        if named and len(floating) < len(free):
            small = shape_of(self.stage, {*empty, *free[len(floating) :]})
            tries = chain(tries, ((small, *each) for each in self._tries()))
        tries = chain(tries, [(whole, self.meetings, "greedy", "pair")])
        for shape, meetings, mode, order in tries:
            fit = Fit(shape, meetings, self._match, self.seeds, mode, order)
            if state := fit.solve(fixed, floating):
                if meetings is not self.meetings or order == "none":
                    how = "in an order that fits" if order == "none" else "from the last to the first"
                    self.notices.append(Notice("info", f"The results are not in playing order, and are read {how}."))
                self.meetings, self.shrunk = meetings, shape is not whole
                return shape, self._seat_the_rest(fit, state, [name for name in state.floating if name in loose])
        raise AssertionError("a greedy fit always ends")

    def _tries(self) -> Iterator[tuple[Meetings, Mode, Order]]:
        """Ways to read the results, the plainest first. Games are turned round only if they fit no other way."""
        facts, given = self.facts, self.meetings
        yield given, "exact", "player"
        yield given, "trailing", "player"
        games = facts.games if any(map(pinned, facts.games)) else facts.games[::-1]  # pinned ones are in playing order
        backwards = Meetings(self.stage, replace(facts, games=games, matches=facts.matches[::-1]), given.absent)
        both: list[tuple[Meetings, Mode, Order]] = [(given, "exact", "pair"), (backwards, "exact", "player")]
        yield from both if facts.games else reversed(both)
        if any(len(queue.scores) > 1 for queue in given.queues.values()):
            yield given, "exact", "none"
        yield given, "trailing", "pair"

    def _seat_the_rest(self, fit: Fit, state: Fitting, waiting: Sequence[str]) -> Fitting:
        """Unseeded entrants who have not played take the open seats in the order they were listed."""
        if not waiting:
            return state
        holders = {feed: player for feed, player in state.holders.items() if feed.kind == "seed"}
        free = [feed for feed in [*fit.shape.onward, *fit.shape.places] if feed.kind == "seed" and feed not in holders]
        if self.stage.seeding != "none":
            free.sort(key=lambda feed: feed.seed)
        holders.update(zip(free, waiting, strict=False))
        again = Fit(fit.shape, self.meetings, self._match, self.seeds, fit.mode, fit.order)
        return again.solve(holders, [name for name in state.floating if name not in holders.values()]) or state

    def _match(self, round_: Round, id: str, players: tuple[str | None, str | None]) -> Match:
        match = Match(id, round_.name, match_rules(self.rules, self.stage, round_), players, round_.key)
        one, other = players[0] or "", players[1] or ""
        if self.stage.seeding != "none":
            match.seeds = self.seeds.get(one), self.seeds.get(other)
        if self.stage.teams:
            ours, theirs = map(self._rating, (one, other))
            match.higher = int(theirs > ours) if ours and theirs and ours != theirs else None
        elif match.seeds[0] and match.seeds[1]:
            first, second = (self._standing(seed) for seed in (match.seeds[0], match.seeds[1]))
            known = first[0] != second[0] or (first[1] and second[1] and first != second)
            match.higher = int(second < first) if known else None
        return match

    def _standing(self, seed: int) -> tuple[int, int | Fraction]:
        """What makes one seed higher than another, the least first: the seed, or else the place and then the rating."""
        if self.stage.seeding != "place" or seed > len(feeders := self.stage.seat_feeders):
            return seed, 0
        _, place = feeders[seed - 1]
        return place, -(self._rating(self.seats[seed - 1].player or "") or 0)

    def _node(self, round_: Round, pairing: Pairing, cursors: dict[Pair, Cursor]) -> Node:
        one, other = (self.holders.get(feed) for feed in pairing.feeds)
        match = self._match(round_, pairing.id, (one, None if pairing.undrawn else other))
        match.origins = (
            self._origin(pairing.feeds[0]),
            "Their pick" if pairing.undrawn else self._origin(pairing.feeds[1]),
        )
        match.assumed, match.guessed = pairing.assumed, pairing.guessed
        if all(match.players):
            pair = Pair(match.names)
            cursor = cursors.get(pair, Cursor())
            if pairing.played and not pairing.bridged:
                cursors[pair] = self.meetings.play(match, cursor)
            else:
                self.meetings.play(match, cursor._replace(games=len(self.facts.games), scores=10**9))
        walkover = pairing.winner and set(match.players) & set(self.meetings.absent) - {pairing.winner}
        if pairing.bridged and not walkover:  # it keeps its next game, so that its result can still be entered
            match.missing, match.manner = True, MISSING
            match.winner = self.holders.get(pairing.bridged)
            match.origins = ("an unknown opponent",) * 2
        return Node(match, round_, pairing.feeds)

    def _origin(self, feed: Feed) -> str:
        if feed.kind == "seed":
            return self.seats[feed.seed - 1].origin or f"Seed {feed.seed}"
        return f"{feed.kind.capitalize()} of {feed.match}"

    def _exits(self) -> dict[Feed, tuple[int, int]]:
        """The shape's places, which the grand final gives out itself unless it is reset."""
        exits = dict(self.shape.places)
        if Feed("winner", "Reset") in exits and self.matches[-1].key != "reset":
            exits.update({Feed(kind, "GF"): exits.pop(Feed(kind, "Reset")) for kind in ("winner", "loser")})
        return exits

    def awaited(self) -> dict[Feed, tuple[str, int]]:
        """The seats that an earlier stage has still to fill, each with that stage and the place there."""
        seats = {Feed("seed", seed=seed): seat for seed, seat in enumerate(self.seats, 1)}
        free = ((feed, seat) for feed, seat in seats.items() if feed not in self.holders and not seat.vacated_by)
        return {feed: seat.due_to for feed, seat in free if seat.due_to and feed in (*self.shape.onward, *self.exits)}

    def path(self, player: str) -> list[Match]:
        return [match for match in self.matches if player in match.players]

    def outlook(self, player: str) -> tuple[int, int]:
        """The best and the worst shared place that the player can still take, each by its first place."""
        if player in self.places:
            return self.places[player][0], self.places[player][0]
        seat = next((feed for feed, holder in reversed(self.holders.items()) if holder == player), None)
        ends = [span[0] for span in (self._ends(seat) if seat else self.shape.places.values())]
        return min(ends), max(ends)

    def _ends(self, feed: Feed) -> Iterator[tuple[int, int]]:
        seen, waiting = set(), [feed]
        while waiting:
            if (feed := waiting.pop()) in self.shape.places:
                yield self.shape.places[feed]
            elif (round_ := self.shape.onward[feed]).id not in seen:
                seen.add(round_.id)
                waiting += [Feed("winner", round_.slots[0].id), Feed("loser", round_.slots[0].id)]
