"""Fit what was played to a bracket's shape, following the real pairings where they differ from the expected ones.

One pass goes through the rounds. In each, it plays the matches that are due between the players who have reached it.
It never goes back: what has found no match by the end is left over, and `attempts.py` then tries another reading.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..matches.match import Match
from ..matches.meetings import Cursor, Meetings, Pair
from ..results import Game, MatchScore
from ..rules.shape import Feed, Round, Shape
from .listed import listed_matches
from .pairing import Pairing, arrange, is_expected

NewMatch = Callable[[Round, str, tuple[str | None, str | None]], Match]


class Attempt(NamedTuple):
    """One way to read a bracket's results."""

    shape: Shape
    meetings: Meetings
    holders: Mapping[Feed, str]  # the seats whose players are known beforehand
    floating: Sequence[str]  # entrants who take an open seat when they first play
    in_order: bool = True  # each player's results are in playing order; otherwise only each pair's are
    rounds: Mapping[Pair, Sequence[str]] | None = None  # the ids of each pair's rounds, if they are worked out
    lenient: bool = False  # games after a match's end may be left over, and a score may be refused
    bridging: bool = False  # a player with later results gets through a round whose result is missing
    walkovers_first: bool = True  # whoever is due to meet a player who has left plays nobody else in that round
    note: str = ""  # what the user should know of this reading
    shrunk: bool = False  # seats are taken to be empty
    by_stated_rounds: bool = False  # the file's round numbers are the bracket's
    unsure: Sequence[str] = ()  # players whose places only the order of play could tell


class Fitted(NamedTuple):
    round: Round
    pairings: list[Pairing]


@dataclass
class _Filling:
    """A round in the making."""

    round: Round
    facing: dict[Feed, Feed]  # each seat that has no match yet, with the one that the bracket puts opposite
    made: list[tuple[Feed, Feed, str | None]] = field(default_factory=list)  # two seats and the winner
    bridged: list[Feed] = field(default_factory=list)  # the seats that won those of them whose results are missing

    def pair(self, one: Feed, other: Feed, winner: str | None) -> None:
        self.made.append((one, other, winner))
        del self.facing[one], self.facing[other]


class Fit:
    """The outcome of one attempt."""

    def __init__(self, attempt: Attempt, new_match: NewMatch, seeds: Mapping[str, int]) -> None:
        self.attempt, self._new_match, self._seeds = attempt, new_match, seeds
        self._shape, self._meetings = attempt.shape, attempt.meetings
        self.holders = dict(attempt.holders)  # who fills each seat
        self.floating = dict.fromkeys(attempt.floating)  # entrants who have no seat yet
        self.cursors: dict[Pair, Cursor] = {}  # how much of each pair's results has found a match
        self.rounds: list[Fitted] = []
        self._refused_a_score = False
        self._adrift: set[Feed] = set()  # winners and losers of matches whose place in their round is a guess
        self._pairs_of: dict[str, list[Pair]] = {}
        for pair in self._meetings.queues:
            for player in pair:
                self._pairs_of.setdefault(player, []).append(pair)
        seeded = set(seeds.values())
        seats = [feed for feed in self._shape.onward if feed.kind == "seed" and feed.seed not in seeded]
        self._unseeded = set(seats if len(seats) > 1 else ())  # the seats in which anyone without a seed could be
        for round_ in self._shape.rounds:
            if round_.key != "reset" or needs_reset(self.rounds[-1], self.holders):
                self._fill(round_)

    @property
    def fits(self) -> bool:
        """Whether every result has found a match."""
        if self._refused_a_score and not self.attempt.lenient:
            return False
        return not any(self._is_open(pair) for pair in self._meetings.queues)

    def _is_open(self, pair: Pair) -> bool:
        """Whether the pair has results that must still find a match."""
        left = self._meetings.queues[pair].left(self.cursors.get(pair, Cursor()))
        if self.attempt.lenient and pair in self.cursors:
            return not all(isinstance(fact, Game) for fact in left)
        return bool(left)

    def _open_pairs(self, player: str) -> list[Pair]:
        """In the order of their next results."""
        planned = self.attempt.rounds
        pairs = (pair for pair in self._pairs_of.get(player, ()) if planned is None or pair in planned)
        return sorted(filter(self._is_open, pairs), key=self._turn)

    def _turn(self, pair: Pair) -> float:
        turn = self._meetings.queues[pair].turn(self.cursors.get(pair, Cursor()))
        return float("inf") if turn is None else turn

    def _is_due(self, pair: Pair, round_: Round) -> bool:
        queue = self._meetings.queues[pair]
        if not queue.due(self.cursors.get(pair, Cursor()), round_.id):
            return False
        if self.attempt.rounds is not None:
            return round_.key == "reset" or round_.id in self.attempt.rounds.get(pair, ())
        turn = self._turn(pair)
        if not self.attempt.in_order or turn == float("inf"):
            return True
        return all(self._turn(other) >= turn for player in pair for other in self._open_pairs(player)[:1])

    def _fill(self, round_: Round) -> None:
        facing = {one: other for slot in round_.slots for one, other in (slot.feeds, slot.feeds[::-1])}
        filling = _Filling(round_, facing)
        if self._meetings.absent and self.attempt.walkovers_first:
            self._give_walkovers(filling)
        seat_of = {self.holders[feed]: feed for feed in filling.facing if feed in self.holders}
        for pair in self._due_pairs(filling, seat_of):
            self._play(pair, filling, seat_of)
        if self.attempt.bridging:
            self._bridge(filling)
        self._send_on(filling)

    def _give_walkovers(self, filling: _Filling) -> None:
        """Unless the player who has left has results from before that."""
        for pairing in self._arranged(filling):
            if pairing.winner:
                players = [self.holders[feed] for feed in pairing.feeds]
                if not any(self._open_pairs(player) for player in players if player != pairing.winner):
                    filling.pair(*pairing.feeds, pairing.winner)

    def _due_pairs(self, filling: _Filling, seat_of: Mapping[str, Feed]) -> list[Pair]:
        """The pairs who could play in this round. Where a player is in two, the first is the likelier."""
        round_, queues = filling.round, self._meetings.queues
        able = {*seat_of, *(self.floating if self._open_seats(filling) else ())}
        expected = {Pair(self.holders.get(feed, "") for feed in slot.feeds) for slot in round_.slots}

        def unlikeliness(pair: Pair) -> tuple[bool, bool, bool, bool, float]:
            entered_for_it = round_.id in queues[pair].pinned
            both_floating = pair.isdisjoint(seat_of)
            return not entered_for_it, not self._is_open(pair), pair not in expected, both_floating, self._turn(pair)

        return sorted((pair for pair in queues if pair <= able and self._is_due(pair, round_)), key=unlikeliness)

    def _open_seats(self, filling: _Filling) -> list[Feed]:
        return [feed for feed in filling.facing if feed.kind == "seed" and feed not in self.holders]

    def _seat(self, player: str, filling: _Filling, opponent: Feed | None) -> Feed:
        """Give the player an open seat: opposite the opponent, else in a match with both seats open, else any."""
        seats, facing = dict.fromkeys(self._open_seats(filling)), filling.facing
        seat = min(seats, key=lambda feed: (facing[feed] != opponent, facing[feed] not in seats))
        self.holders[seat] = player
        del self.floating[player]
        return seat

    def _play(self, pair: Pair, filling: _Filling, seat_of: Mapping[str, Feed]) -> None:
        """Play the pair's match in this round, if both are still free and there are seats for them."""
        taken = {seat_of[player] for player in pair if player in seat_of}
        seats = [feed for feed in filling.facing if feed in taken]
        first_result = self._meetings.queues[pair].left(Cursor())[0]
        newcomers = [player for player in first_result.players if player in self.floating]
        if len(seats) + len(newcomers) < 2 or (newcomers and len(newcomers) > len(self._open_seats(filling))):
            return
        for player in newcomers:
            seats.append(self._seat(player, filling, seats[0] if seats else None))
        round_ = filling.round
        if round_.side == "final":  # the player from the winners side comes first
            seats.sort(key=round_.slots[0].feeds.index)
        match = self._new_match(round_, round_.slots[0].id, (self.holders[seats[0]], self.holders[seats[1]]))
        self.cursors[pair] = self._meetings.play(match, self.cursors.get(pair, Cursor()))
        refusals = (each for each in match.notices if each.level == "error" and isinstance(each.fact, MatchScore))
        self._refused_a_score |= any(refusals)
        filling.pair(seats[0], seats[1], match.winner)

    def _bridge(self, filling: _Filling) -> None:
        """Give a match without a result to each player who has none in this round, and has later ones."""
        later_rounds = self._shape.rounds[self._shape.rounds.index(filling.round) + 1 :]
        later_seats = (feed for round_ in later_rounds for slot in round_.slots for feed in slot.feeds)
        if not any(feed.kind == "seed" and feed not in self.holders for feed in later_seats):
            for player in list(self.floating):
                if self._open_pairs(player) and self._open_seats(filling):
                    self._seat(player, filling, None)
        owing = [feed for feed in filling.facing if self._open_pairs(self.holders.get(feed, ""))]
        losers_play_on = Feed("loser", filling.round.slots[0].id) in self._shape.onward
        lost = {feed for feed in owing if losers_play_on and self._next_meets_a_loser(self.holders[feed])}
        for seat in owing:
            if seat not in filling.facing:
                continue
            with_the_other_result = [feed for feed in owing if (feed in lost) != (seat in lost)]
            others = [feed for feed in filling.facing if feed not in owing or feed in with_the_other_result]
            if others:
                other = self._likeliest_opponent(seat, others, filling)
                won = other if seat in lost else seat
                filling.bridged.append(won)
                filling.pair(seat, other, self.holders.get(won))

    def _likeliest_opponent(self, seat: Feed, others: Sequence[Feed], filling: _Filling) -> Feed:
        """In a match whose result is missing: a player who has left, else the seat opposite, else an open seat."""

        def unlikeliness(feed: Feed) -> tuple[bool, bool, bool]:
            has_left = self.holders.get(feed) in self._meetings.absent
            is_opposite = feed == filling.facing[seat]
            if seat in self._unseeded and self.attempt.rounds is None:  # what is opposite is then mere chance
                return not has_left, feed in self.holders, not is_opposite
            return not has_left, not is_opposite, feed in self.holders

        return min(others, key=unlikeliness)

    def _next_meets_a_loser(self, player: str) -> bool:
        """Whether the player's next opponent has lost a match by then. If so, the player has lost one too."""
        pair = self._open_pairs(player)[0]
        (opponent,) = pair - {player}
        seats = (feed for feed, holder in self.holders.items() if holder == opponent)
        rounds = [self._shape.onward[feed] for feed in seats if feed in self._shape.onward]
        if any(round_.side == "losers" or round_.key == "third-place" for round_ in rounds):
            return True
        earlier = (each for each in listed_matches(self._meetings, True, opponent) if each.turn < self._turn(pair))
        return any(each.leader not in (opponent, None) for each in earlier)

    def _arranged(self, filling: _Filling) -> list[Pairing]:
        """The round's pairings, with the guesses among them marked and the walkovers won."""
        round_, holders = filling.round, self.holders
        pairings = arrange(round_, filling.made, holders, self._seeds, self._meetings.facts.picks)
        several_unplayed = sum(not pairing.played for pairing in pairings) > 1
        has_byes = any(self._shape.onward[feed] is not round_ for feed in self._unseeded)
        for at, pairing in enumerate(pairings):
            players = [holders.get(feed) for feed in pairing.feeds]
            if pairing.played:
                bridged = next((feed for feed in pairing.feeds if feed in filling.bridged), None)
                pairings[at] = pairing._replace(bridged=bridged)
                continue
            enters_unseeded = any(feed in self._unseeded and feed in holders for feed in pairing.feeds)
            follows_a_guess = not self._adrift.isdisjoint(pairing.feeds)
            unsure = (enters_unseeded and (several_unplayed or has_byes)) or (follows_a_guess and several_unplayed)
            if pairing.guessed or (unsure and not round_.picks):
                pairings[at] = pairing._replace(guessed=any(players))
            elif all(players) and not (pairing.assumed or pairing.undrawn):
                present = [player for player in players if player not in self._meetings.absent]
                pairings[at] = pairing._replace(winner=present[0] if len(present) == 1 else None)
        return pairings

    def _send_on(self, filling: _Filling) -> None:
        """Put the round's winners and losers in the seats that wait for them."""
        round_, holders = filling.round, self.holders
        pairings = self._in_suitable_slots(round_, self._arranged(filling))
        for pairing in pairings:
            ends, feeds = (Feed("winner", pairing.id), Feed("loser", pairing.id)), pairing.feeds
            winners_seats = (feed for feed in feeds if pairing.winner and holders.get(feed) == pairing.winner)
            won = pairing.bridged or next(winners_seats, None)
            if won:
                for end, feed in zip(ends, feeds if won == feeds[0] else feeds[::-1], strict=True):
                    if feed in holders:
                        holders[end] = holders[feed]
            loose = [feed in self._adrift or (feed in self._unseeded and feed in holders) for feed in feeds]
            is_placed_by_chance = all(loose) if pairing.played else any(loose)
            if is_placed_by_chance or not is_expected(round_, feeds):
                self._adrift.update(ends)
        self.rounds.append(Fitted(round_, pairings))

    def _in_suitable_slots(self, round_: Round, pairings: list[Pairing]) -> list[Pairing]:
        """Byes send the losers of one round to different rounds. Move each match to a slot that leads where its did."""
        planned, onward = self.attempt.rounds, self._shape.onward
        leads_to = [onward.get(Feed("loser", slot.id), round_).id for slot in round_.slots]
        if planned is None or len(set(leads_to)) == 1:
            return pairings
        wanted = [self._losers_next_round(pairing, planned, set(leads_to)) for pairing in pairings]
        for at in range(len(pairings)):
            if wanted[at] not in (None, leads_to[at]):
                suitable = (to for to, leads in enumerate(leads_to) if leads == wanted[at] and wanted[to] != leads)
                to = next(suitable, at)
                pairings[at], pairings[to] = pairings[to], pairings[at]
                wanted[at], wanted[to] = wanted[to], wanted[at]
        return [pairing._replace(id=slot.id) for pairing, slot in zip(pairings, round_.slots, strict=True)]

    def _losers_next_round(
        self, pairing: Pairing, planned: Mapping[Pair, Sequence[str]], among: set[str]
    ) -> str | None:
        losers = [self.holders.get(feed, "") for feed in pairing.feeds if self.holders.get(feed) != pairing.winner]
        if not pairing.winner or not losers:
            return None
        played = {id for pair in self._open_pairs(losers[0]) for id in planned[pair]}
        return next((round_.id for round_ in self._shape.rounds if round_.id in played & among), None)


def needs_reset(final: Fitted, holders: Mapping[Feed, str]) -> bool:
    """Whether the grand final was won by the player from the losers side."""
    winner = final.pairings[0].winner
    return winner is not None and winner == holders.get(final.round.slots[0].feeds[1])
