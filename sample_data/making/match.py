"""Playing one match, game by game, to whatever end its rules give."""

from engine.matches.match import Match, NextGame
from engine.matches.play import MatchRecord, Play
from engine.results import Bid, Game, PhaseLabel, battle_result
from engine.rules.base import pgn_time_control
from engine.rules.matches import Timed
from engine.rules.stages import Stage

from .event import Event


class Sitting:
    """One try at a match. Nothing is added to the event."""

    def __init__(self, event: Event, stage: Stage, due: Match) -> None:
        self.event, self.stage, self.due = event, stage, due
        self.clock = event.clock
        self.games: list[Game] = []
        self.bids: list[Bid] = []
        first = due.rules.phases[0]
        for segment in first.segments if isinstance(first, Timed) else ():
            deadline = self.clock + 60 * segment.minutes
            while self.clock < deadline:
                white = self.games[-1].black if self.games else due.names[due.higher or 0]
                self._play(white, segment.time_control or stage.time_control, "")
        self.match = self._so_far()
        while upcoming := self.match.next:
            self._play_next(upcoming, isinstance(first, Timed))
            self.match = self._so_far()

    def _so_far(self) -> Match:
        due = self.due
        match = Match(due.id, due.round, due.rules, due.players, higher=due.higher)
        Play(match, self.stage, MatchRecord(self.games, moved_on=True, bids=self.bids)).run()
        return match

    def _play_next(self, upcoming: NextGame, timed: bool) -> None:
        if not upcoming.armageddon:
            self._play(upcoming.white or self.due.names[0], upcoming.time_control, "overtime" if timed else "")
            return
        assert self.match.auction
        base, names = self.match.auction.base, self.due.names
        for at, player in enumerate(names):
            seconds = base - self.event.dice.randrange(base // 20, base // 3, 5)
            self.bids.append(Bid(player, names[1 - at], seconds, "black", self._cell, self.due.meeting))
        if (auction := self._so_far().auction) and auction.white:
            self._play(auction.white, upcoming.time_control, "armageddon")

    @property
    def _cell(self) -> str:
        return self.event.cell(self.stage.id)

    def _play(self, white: str, time_control: str, phase: PhaseLabel) -> None:
        event, names = self.event, self.due.names
        black, ended = names[white == names[0]], self.clock + event.duration(time_control)
        game = Game(white, black, "*", stage=self._cell, start_time=self.clock, end_time=ended, phase=phase)
        if self.stage.variant == "puzzles":
            ours, theirs = (round(event.dice.gauss(event.strength[player] / 55, 3)) for player in (white, black))
            strikes = event.dice.randint(1, 3), event.dice.randint(1, 3)
            game = game._replace(result=battle_result((ours, theirs), strikes), white_score=ours, black_score=theirs)
            game = game._replace(white_strikes=strikes[0], black_strikes=strikes[1])
        else:
            result = event.result(white, black, 0.35 if time_control.startswith("10+") else 0.15)
            game = game._replace(result=result, time_control=pgn_time_control(time_control))
        self.games.append(game._replace(match=self.due.id))
        self.clock = ended + event.dice.randrange(3, 10)
