"""Play matches again with picks and changed games, keeping a real result only where the same two still meet.

The engine follows whatever pairings it is given, so a stale result would bend the bracket instead of falling out of
it. Every fact that is kept is therefore tied to its round, and the rest are left out.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ..brackets.draw import Draw
from ..brackets.pairing import Pairing, arrange
from ..matches.match import Match
from ..matches.meetings import Cursor, Meetings, Pair, is_of_a_match, round_of
from ..results import Bid, Decision, Entry, Fact, Game, MatchScore, Results
from ..rules.shape import Feed, Round, Shape
from ..stages.report import StageReport
from ..stages.round_robin import RoundRobinReport
from ..stages.setting import Setting
from .altered_facts import locate, with_result
from .changes import Change, SetResult, SetWinner, meeting

Meeting = tuple[str, Pair]
_ENDS: tuple[Literal["winner"], Literal["loser"]] = ("winner", "loser")


def without_play(facts: Results) -> Results:
    """A stage's facts without its games and all that belongs to a match."""
    decisions = tuple(each for each in facts.decisions if not is_of_a_match(each))
    return replace(facts, games=(), matches=(), bids=(), decisions=decisions)


def _meeting(match: Match) -> Meeting:
    return round_of(match.id), Pair(match.names)


@dataclass
class Replay:
    """The matches of one stage, from `real`. It learns which changes were used and which real matches were."""

    real: StageReport
    changes: Sequence[Change]
    absent: Collection[str] = ()  # those who lose every match that is not yet decided
    used: set[Change] = field(default_factory=set)
    met: set[Meeting] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.picks = {meeting(change): change for change in self.changes if isinstance(change, SetWinner)}
        self.played = {_meeting(match): match for match in self.real.matches if match.facts}
        self.results = locate(self.real, [change for change in self.changes if isinstance(change, SetResult)])
        self._first_game: dict[Meeting, int] = {}
        at = len(self.real.games) - sum(len(match.games) for match in self.real.matches)
        for match in self.real.matches:
            self._first_game[_meeting(match)] = at
            at += len(match.games)

    @property
    def set_aside(self) -> list[Match]:
        """The real matches that no longer take place."""
        gone = (match for key, match in self.played.items() if key not in self.met)
        return [match for match in gone if match.winner or match.halves]

    def _settle(self, id: str, pair: Pair, number: int) -> tuple[list[Fact], str | None]:
        """The facts and the winner of the pair's match of that id, which is their meeting of that number."""
        key, stage = (round_of(id), pair), self.real.stage.id
        self.met.add(key)
        real, pick = self.played.get(key), self.picks.get(key)
        facts, winner = self._again(real, id, number) if real else ([], None)
        if pick:
            self.used.add(pick)
            if pick.winner != winner:
                return [
                    MatchScore(pick.winner, pick.loser, winner=pick.winner, stage=stage, match=f"@{id}")
                ], pick.winner
        if not winner and len(gone := list(pair.intersection(self.absent))) == 1:
            (winner,) = pair - {gone[0]}
            return [MatchScore(winner, gone[0], winner=winner, stage=stage, match=f"@{id}", walkover=True)], winner
        return facts, winner

    def _again(self, real: Match, id: str, number: int) -> tuple[list[Fact], str | None]:
        """A real match's facts, tied to their round, with its games as the scenario has them."""
        games, changed = [], False
        for at, played in enumerate(real.games, self._first_game[_meeting(real)]):
            if change := self.results.get(at):
                self.used.add(change)
                changed |= change.result != played.game.result
            games.append(with_result(played.game, change.result) if change else played.game)
        facts: list[Fact] = [game._replace(match=f"@{id}") for game in games]
        for fact in real.facts:
            if isinstance(fact, MatchScore) and (real.unseen or not changed):
                facts.append(fact._replace(match=f"@{id}"))
            elif isinstance(fact, Bid | Decision):
                facts.append(fact._replace(meeting=number))
        seen_to_be_over = real.rules.counts_every_game and real.winner and not changed
        if games and not real.running and (real.timed or seen_to_be_over):
            facts.append(Decision("final", self.real.stage.id, *real.names, meeting=number))
        if not changed and real.forfeited not in self.real.setting.absent:  # a walkover lasts as long as its cause
            return facts, real.winner
        match = Match(id, real.round, real.rules, real.players, higher=real.higher)
        Meetings(self.real.stage, Results.of(*facts)).play(match, Cursor(number - 1))
        over = len(match.games) if match.winner else len(games)
        return facts[:over] + facts[len(games) :], match.winner

    def bracket(self, facts: Results, shape: Shape, seats: Mapping[Feed, str]) -> Results:
        """The stage's facts for a bracket of this shape with these players in its seats."""
        assert self.real.draw
        draw, holders, id = self.real.draw, dict(seats), self.real.stage.id
        seeds = {player: feed.seed for feed, player in seats.items()}
        unseeded = any(player not in draw.seeds for player in draw.seated.values())
        met: Counter[Pair] = Counter()
        made: list[Fact] = []
        gaps = {node.feeds: node.match for node in draw.nodes if node.match.missing}
        for at, round_ in enumerate(shape.rounds):
            if round_.key == "reset":
                challenger = holders.get(shape.rounds[at - 1].slots[0].feeds[1])
                if not challenger or holders.get(Feed("winner", "GF")) != challenger:
                    break
            for pairing in arrange(round_, self._pairings(draw, round_, holders), holders, seeds, facts.picks):
                one, other = (holders.get(feed) for feed in pairing.feeds)
                if (gap := gaps.get(pairing.feeds)) and gap.players == (one, other):
                    ends = ((Feed(kind, pairing.id), draw.holders.get(Feed(kind, gap.id))) for kind in _ENDS)
                    holders.update({feed: player for feed, player in ends if player})
                    continue
                if not (one and other) or pairing.undrawn:
                    continue
                pair = Pair((one, other))
                met[pair] += 1
                own, winner = self._settle(pairing.id, pair, met[pair])
                if unseeded or (not own and _unexpected(round_, pairing)):
                    made.append(MatchScore(one, other, stage=id, match=f"@{pairing.id}"))
                made += own
                if winner:
                    holders[Feed("winner", pairing.id)] = winner
                    holders[Feed("loser", pairing.id)] = other if winner == one else one
        rest = replace(
            without_play(facts), picks=tuple(pick for pick in facts.picks if Pair((pick.player, pick.opponent)) in met)
        )
        return Results.of(*self._in_order(draw, shape, seats), *made) + rest

    @staticmethod
    def _pairings(draw: Draw, round_: Round, holders: Mapping[Feed, str]) -> list[tuple[Feed, Feed, str | None]]:
        """The seats that really faced each other. An opponent who was picked must still be the same player."""
        seats = {feed for slot in round_.slots for feed in slot.feeds}
        nodes = (node for node in draw.nodes if node.round.id == round_.id and (node.match.facts or node.match.missing))
        return [
            (*node.feeds, None)
            for node in nodes
            if seats >= set(node.feeds)
            and not (round_.picks and node.match.players != tuple(map(holders.get, node.feeds)))
        ]

    def _in_order(self, draw: Draw, shape: Shape, seats: Mapping[Feed, str]) -> tuple[Entry, ...]:
        """Entrants without a seed are seated as they are listed, so list them as they sit."""
        loose = {seat.player for seat in draw.seats if seat.player and not seat.seeded}
        first = [feed for round_ in shape.rounds[:1] for slot in round_.slots for feed in slot.feeds]
        players = dict.fromkeys(map(seats.get, [*first, *sorted(seats, key=lambda feed: feed.seed)]))
        return tuple(Entry(player, self.real.stage.id) for player in players if player and player in loose)

    def group(self, facts: Results, setting: Setting) -> Results:
        """A round robin's facts: its games as changed, then the playoffs that they lead to."""
        real = self.real
        assert real.table
        games, number = [], real.table.last_round
        for at, game in enumerate([*real.table.games, *real.to_begin]):
            if change := self.results.get(at):
                self.used.add(change)
                if at >= len(real.table.games):
                    number += 1
                    game = game._replace(round=number)
                games.append(with_result(game, change.result))
            elif at < len(real.table.games):
                games.append(game)
        facts = replace(
            without_play(facts), games=(*games, *real.annulled, *(real.playoff.games if real.playoff else ()))
        )
        if not (self.picks or self.played):
            return facts
        while True:
            matches = RoundRobinReport(replace(setting, facts=facts)).matches
            due = next((match for match in matches if all(match.players) and _meeting(match) not in self.met), None)
            if due is None:
                return facts
            made = self._settle(due.id, Pair(due.names), due.meeting)[0]
            facts += Results.of(*(fact._replace(round=None) if isinstance(fact, Game) else fact for fact in made))


def _unexpected(round_: Round, pairing: Pairing) -> bool:
    return pairing.played and all(set(slot.feeds) != set(pairing.feeds) for slot in round_.slots)
