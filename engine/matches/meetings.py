"""A stage's games and scores sorted by pair, and dealt out to each pair's matches in turn."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import Notice
from ..facts.timeline import playing_order, unwrap
from ..grouping import grouped
from ..results import Decision, Game, MatchFact, MatchScore, Position, Results
from ..rules.stages import Bracket, Stage
from .match import Match
from .outcome import decide, trial
from .play import MatchRecord

Pair = frozenset[str]


def round_of(match_id: str) -> str:
    return match_id.partition("-")[0]


def pin(match: Match) -> str:
    """The label that ties a fact to this match."""
    return f"@{match.id}"


def pinned(fact: MatchFact) -> str:
    """The round that a fact's label ties it to, if any."""
    return round_of(fact.match[1:]) if fact.match.startswith("@") else ""


def is_of_a_match(decision: Decision) -> bool:
    return decision.kind in ("forfeit", "running", "final") and all(decision.players)


class Cursor(NamedTuple):
    """How much of a pair's facts their matches so far have taken."""

    meetings: int = 0
    games: int = 0
    scores: int = 0
    rounds: frozenset[str] = frozenset()
    bids: int = 0


@dataclass
class Queue:
    games: list[Game] = field(default_factory=list)  # those that are not pinned, like the scores
    breaks: set[int] = field(default_factory=set)
    moved_on: bool = False
    scores: list[MatchScore] = field(default_factory=list)
    pinned: dict[str, list[Game | MatchScore | Decision]] = field(default_factory=dict)
    behind: dict[str, list[int]] = field(default_factory=dict)  # for each pinned game, how many others come before it
    decisions: list[Decision] = field(default_factory=list)
    game_turns: list[int] = field(default_factory=list)  # where each game stands among the stage's results
    score_turns: list[int] = field(default_factory=list)

    def turn(self, cursor: Cursor) -> int | None:
        """Where the pair's next game or score stands among the stage's results."""
        waiting = self.game_turns[cursor.games : cursor.games + 1] or self.score_turns[cursor.scores :]
        return waiting[0] if waiting else None

    def _forfeits(self) -> list[Decision]:
        return [each for each in self.decisions if each.kind == "forfeit" and not pinned(each)]

    def left(self, cursor: Cursor) -> list[Game | MatchScore | Decision]:
        tied = [fact for round_, facts in self.pinned.items() if round_ not in cursor.rounds for fact in facts]
        forfeits = [each for each in self._forfeits() if each.meeting > cursor.meetings]
        return [*self.games[cursor.games :], *self.scores[cursor.scores :], *tied, *forfeits]

    def due(self, cursor: Cursor, round_: str) -> bool:
        """Whether there is anything for a match in this round."""
        forfeit = any(each.meeting == cursor.meetings + 1 for each in self._forfeits())
        return cursor.games < len(self.games) or cursor.scores < len(self.scores) or round_ in self.pinned or forfeit


class Meetings:
    def __init__(self, stage: Stage, facts: Results, absent: Collection[str] = ()) -> None:
        """Those who are `absent` lose their open matches."""
        self.stage, self.facts, self.absent = stage, facts, absent
        self.queues: dict[Pair, Queue] = {}
        self.notices: list[Notice] = []
        #: In a single elimination that is rebuilt from its results, who went on from each match that is over.
        self.went_on: dict[Pair, str] | None = None
        self._last: dict[str, tuple[Pair, str]] = {}  # each player's last game: its pair, and its round if pinned
        for turn, fact in enumerate(self._in_order()):
            pair = Pair(fact.players)
            if not all(pair):
                continue  # a bye, which the bracket's own shape gives
            if len(pair) == 1:
                self.notices.append(Notice("error", f"{fact.players[0]} is on both sides of a result.", fact))
            elif isinstance(fact, Game):
                self._add_game(pair, fact, turn)
            elif round_ := pinned(fact):
                self._queue(pair).pinned.setdefault(round_, []).append(fact)
            else:
                self._queue(pair).scores.append(fact)
                self._queue(pair).score_turns.append(turn)
        for pair, queue in self.queues.items():
            queue.moved_on = bool(queue.games) and self._apart(pair)
        for decision in facts.decisions:
            if is_of_a_match(decision) and len(pair := Pair(decision.players)) == 2:
                if decision.kind == "forfeit" and (round_ := pinned(decision)):
                    self._queue(pair).pinned.setdefault(round_, []).append(decision)
                self._queue(pair).decisions.append(decision)

    def _add_game(self, pair: Pair, game: Game, turn: int) -> None:
        queue = self._queue(pair)
        if round_ := pinned(game):
            queue.pinned.setdefault(round_, []).append(game)
            queue.behind.setdefault(round_, []).append(len(queue.games))
        else:
            if (queue.games or queue.behind) and self._apart(pair):
                queue.breaks.add(len(queue.games))
            queue.games.append(game)
            queue.game_turns.append(turn)
        self._last.update(dict.fromkeys(pair, (pair, round_)))

    def _apart(self, pair: Pair) -> bool:
        """Whether one of the two has played someone else since their last game together."""
        return any(self._last[player][0] != pair for player in pair)

    def _in_order(self) -> Iterator[Game | MatchScore]:
        """Games by their times. One that was entered by hand has none, and then pinned games keep their places."""
        games = self.facts.games
        untimed = any(game.end_time is None and game.result != "*" for game in games)
        moving = [not (untimed and pinned(game)) for game in games]
        timed = [game for game, moves in zip(games, moving, strict=True) if moves]
        order = iter(playing_order(unwrap(timed)))
        yield from (timed[next(order)] if moves else game for game, moves in zip(games, moving, strict=True))
        yield from self.facts.matches

    def _queue(self, pair: Pair) -> Queue:
        return self.queues.setdefault(pair, Queue())

    def play(self, match: Match, cursor: Cursor) -> Cursor:
        """Fill in the pair's next match from what their earlier ones left."""
        pair, round_ = Pair(match.names), round_of(match.id)
        queue = self.queues.get(pair, Queue())
        match.meeting = cursor.meetings + 1
        bids = [bid for bid in self.facts.bids if Pair(bid.players) == pair]
        match.bids = [bid for bid in bids if _is_for(match, bid, bid.meeting)]
        spare = [bid for bid in bids if bid.meeting is None and not pinned(bid)][cursor.bids :]
        match.positions = self._positions(match)
        decisions = [each for each in queue.decisions if _is_for(match, each, each.meeting)]
        record = self._record(match, queue, cursor)._replace(bids=match.bids or spare, decisions=decisions)

        scores = queue.scores[cursor.scores : cursor.scores + 1]
        if scores and record.games and (winner := trial(match, self.stage, record)[0].winner):
            scores = [each for each in scores if each.ahead in (winner, None)]  # else it is their next match's
        tied = [fact for fact in queue.pinned.get(round_, ()) if isinstance(fact, MatchScore)]
        used = decide(match, self.stage, record, [*scores, *tied], self.absent)
        if extra := [game for game in record.games[used:] if pinned(game)]:
            match.facts += extra
            match.notices.append(after_the_end(extra))
        games = cursor.games + sum(not pinned(game) for game in record.games[:used])
        bid = 0 if match.bids else sum(any(fact is each for each in spare) for fact in match.facts)
        rounds = cursor.rounds | {round_}
        return Cursor(match.meeting, games, cursor.scores + len(scores), rounds, cursor.bids + bid)

    def _positions(self, match: Match) -> list[Position]:
        """Of positions that name no match, a pair's second for the same games is for their second match."""
        own = [each for each in self.facts.positions if set(each.players) == set(match.names)]
        loose = grouped((each for each in own if not pinned(each)), lambda each: each.pair)
        found = {pair: each[match.meeting - 1] for pair, each in loose.items() if len(each) >= match.meeting}
        return list((found | {each.pair: each for each in own if pinned(each) == round_of(match.id)}).values())

    def _record(self, match: Match, queue: Queue, cursor: Cursor) -> MatchRecord:
        """The match's pinned games, among the pair's others as they are listed."""
        pair, round_, start = Pair(match.names), round_of(match.id), cursor.games
        loose = self._sitting(match, queue, start)
        games, tied = list(loose), [fact for fact in queue.pinned.get(round_, ()) if isinstance(fact, Game)]
        for at, (game, behind) in enumerate(zip(tied, queue.behind.get(round_, ()), strict=True)):
            games.insert(at + max(0, min(behind - start, len(loose))), game)
        places = [at for at, game in enumerate(games) if not pinned(game)]
        breaks = {at for number, at in enumerate(places, start) if at and number in queue.breaks}
        if games and pinned(games[-1]):
            moved_on = any(self._last[player] != (pair, round_) for player in pair)
        else:
            moved_on = bool(loose) and (queue.moved_on or start + len(loose) < len(queue.games))
        record = MatchRecord(games, breaks, moved_on)
        if match.rules.counts_every_game:
            return self._with_what_followed(match, record)
        # Games that the pair played in one go, after playing others, are not parted to finish an earlier match.
        used = trial(match, self.stage, record)[1] if breaks else len(games)
        if used < len(games) and used not in breaks and (crossed := [at for at in breaks if at < used]):
            games = [game for at, game in enumerate(games) if at < max(crossed) or pinned(game)]
        return record._replace(games=games)

    def _with_what_followed(self, match: Match, record: MatchRecord) -> MatchRecord:
        """A match of no fixed length is known to be over only by what came after it."""
        pair = Pair(match.names)
        if self.went_on is not None:
            return record._replace(moved_on=False, went_on=self.went_on.get(pair))
        playing_on = [player for player in pair if record.games and self._last[player][0] != pair]
        record = record._replace(went_on=playing_on[0] if len(playing_on) == 1 else None)
        has_reset = isinstance(self.stage, Bracket) and self.stage.grand_final == "reset"
        if match.key == "grand-final" and has_reset and not record.moved_on and not any(map(pinned, record.games)):
            return record._replace(until_won_by=match.players[1])
        return record

    def _sitting(self, match: Match, queue: Queue, start: int) -> list[Game]:
        """The pair's games from `start`, up to one that is seen to begin another match."""
        games = queue.games[start:]
        can_meet_again = not isinstance(self.stage, Bracket) or self.stage.shape in ("double", "split")
        if match.rules.counts_every_game and not can_meet_again:
            return games
        for at in range(1, len(games)):
            before, game = games[at - 1], games[at]
            if game.match != before.match or (match.timed and before.phase and not game.phase):
                return games[:at]
            if match.rules.counts_every_game and (start + at in queue.breaks or _begins_a_match(before, game)):
                return games[:at]
        return games


def _begins_a_match(before: Game, game: Game) -> bool:
    """Whether the game follows an Armageddon, or is numbered as 5.1 is after 4.3."""
    if before.phase == "armageddon":
        return True
    return game.round != before.round and game.subround == 1 and (before.subround or 0) > 1


def _is_for(match: Match, fact: MatchFact, meeting: int | None) -> bool:
    return pinned(fact) == round_of(match.id) if pinned(fact) else meeting == match.meeting


def after_the_end(games: Sequence[Game]) -> Notice:
    many = "A game" if len(games) == 1 else f"{len(games)} games"
    text = f"{many} between {games[0].white} and {games[0].black} came after their match had ended, and did not count."
    return Notice("warning", text, games[0])
