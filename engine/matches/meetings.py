"""A stage's games and scores sorted by pair, and dealt out to each pair's matches in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from ..errors import Notice
from ..facts.timeline import playing_order, unwrap
from ..results import Bid, Decision, Game, MatchScore, Results
from ..rules.stages import Stage
from .match import Match
from .opening import likeliest_opening
from .play import MatchRecord, Play
from .scores import apply_score

Pair = frozenset[str]


def round_of(match_id: str) -> str:
    return match_id.partition("-")[0]


def pinned(fact: Game | MatchScore) -> str:
    """The round that a fact's label ties it to, if any."""
    return round_of(fact.match[1:]) if fact.match.startswith("@") else ""


class Cursor(NamedTuple):
    """How much of a pair's facts their matches so far have taken."""

    meetings: int = 0
    games: int = 0
    scores: int = 0
    rounds: frozenset[str] = frozenset()
    bids: int = 0
    order: tuple[int, ...] = ()  # in which their scores are taken, if not as listed


@dataclass
class Queue:
    games: list[Game] = field(default_factory=list)
    breaks: set[int] = field(default_factory=set)
    moved_on: bool = False
    scores: list[MatchScore] = field(default_factory=list)
    pinned: dict[str, list[Game | MatchScore]] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    game_turns: list[int] = field(default_factory=list)  # where each game stands among the stage's results
    score_turns: list[int] = field(default_factory=list)

    def turn(self, cursor: Cursor) -> int | None:
        """Where the pair's next game or score stands among the stage's results."""
        waiting = self.game_turns[cursor.games : cursor.games + 1] or self.score_turns[cursor.scores :]
        return waiting[0] if waiting else None

    def left(self, cursor: Cursor) -> list[Game | MatchScore | Decision]:
        tied = [fact for round_, facts in self.pinned.items() if round_ not in cursor.rounds for fact in facts]
        forfeits = [each for each in self.decisions if each.kind == "forfeit" and each.meeting > cursor.meetings]
        return [*self.games[cursor.games :], *self.scores[cursor.scores :], *tied, *forfeits]

    def due(self, cursor: Cursor, round_: str) -> bool:
        """Whether there is anything for a match in this round."""
        forfeit = any(each.kind == "forfeit" and each.meeting == cursor.meetings + 1 for each in self.decisions)
        return cursor.games < len(self.games) or cursor.scores < len(self.scores) or round_ in self.pinned or forfeit


class Meetings:
    def __init__(self, stage: Stage, facts: Results) -> None:
        self.stage, self.facts = stage, facts
        self.queues: dict[Pair, Queue] = {}
        self.notices: list[Notice] = []
        last: dict[str, Pair] = {}
        for turn, fact in enumerate(self._in_order()):
            pair = Pair(fact.players)
            if not all(pair):
                continue  # a bye, which the bracket's own shape gives
            if len(pair) == 1:
                self.notices.append(Notice("error", f"{fact.players[0]} is on both sides of a result.", fact))
                continue
            queue = self._queue(pair)
            if round_ := pinned(fact):
                queue.pinned.setdefault(round_, []).append(fact)
            elif isinstance(fact, MatchScore):
                queue.scores.append(fact)
                queue.score_turns.append(turn)
            else:
                if queue.games and any(last[player] != pair for player in pair):
                    queue.breaks.add(len(queue.games))
                queue.games.append(fact)
                queue.game_turns.append(turn)
                last.update(dict.fromkeys(pair, pair))
        for pair, queue in self.queues.items():
            queue.moved_on = bool(queue.games) and any(last[player] != pair for player in pair)
        for decision in facts.decisions:
            pair = Pair((decision.player, decision.other))
            if decision.kind in ("forfeit", "running", "final") and all(pair) and len(pair) == 2:
                self._queue(pair).decisions.append(decision)

    def _in_order(self) -> Iterator[Game | MatchScore]:
        games = [game for game in self.facts.games if not pinned(game)]
        yield from (games[at] for at in playing_order(unwrap(games)))
        yield from self.facts.matches
        yield from filter(pinned, self.facts.games)

    def _queue(self, pair: Pair) -> Queue:
        return self.queues.setdefault(pair, Queue())

    def play(self, match: Match, cursor: Cursor) -> Cursor:
        """Fill in the pair's next match from what their earlier ones left."""
        pair, round_ = Pair(match.names), round_of(match.id)
        queue = self.queues.get(pair, Queue())
        match.meeting = cursor.meetings + 1
        loose = self._sitting(queue, cursor.games, bool(match.timed))
        tied = queue.pinned.get(round_, [])
        games = [*loose, *(fact for fact in tied if isinstance(fact, Game))]
        decisions = [each for each in queue.decisions if each.meeting == match.meeting]
        bids = [bid for bid in self.facts.bids if {bid.player, bid.opponent} == pair]
        own: list[Bid] = [bid for bid in bids if bid.meeting == match.meeting]
        spare = [bid for bid in bids if bid.meeting is None][cursor.bids :]
        breaks = {at - cursor.games for at in queue.breaks if at < cursor.games + len(loose)}
        moved_on = bool(loose) and (queue.moved_on or cursor.games + len(loose) < len(queue.games))
        record = MatchRecord(games, breaks, moved_on, own or spare, decisions)
        used = Play(match, self.stage, record, likeliest_opening(match, self.stage, record)).run()
        if extra := games[max(used, len(loose)) :]:
            match.facts += extra
            match.notices.append(after_the_end(extra))
        scores = self._scores(match, queue, cursor, decisions, [fact for fact in tied if isinstance(fact, MatchScore)])
        self._forfeit(match, decisions)
        match.facts += decisions
        match.positions = [each for each in self.facts.positions if {each.player_a, each.player_b} == pair]
        bid = 0 if own else sum(isinstance(fact, Bid) for fact in match.facts)
        taken = cursor.games + min(used, len(loose))
        rounds = cursor.rounds | {round_}
        return Cursor(match.meeting, taken, cursor.scores + scores, rounds, cursor.bids + bid, cursor.order)

    @staticmethod
    def _sitting(queue: Queue, start: int, timed: bool) -> list[Game]:
        """The pair's games up to a change of label, or in a timed match to where regulation begins again."""
        games = queue.games[start:]
        for at in range(1, len(games)):
            before, game = games[at - 1], games[at]
            if game.match != before.match or (timed and before.phase and not game.phase):
                return games[:at]
        return games

    @staticmethod
    def _scores(
        match: Match, queue: Queue, cursor: Cursor, said: Sequence[Decision], tied: Sequence[MatchScore]
    ) -> int:
        """Apply a stated score, and say how many of the queue's it took. Games that decide the match come first."""
        loose = ([queue.scores[at] for at in cursor.order] or queue.scores)[cursor.scores : cursor.scores + 1]
        if match.winner:
            match.facts += tied
            agrees = loose and _winner(loose[0]) in (match.winner, None)
            match.facts += loose if agrees else []
            return int(bool(agrees))
        clock = [each.kind for each in said if each.kind != "forfeit"]
        if stated := [*loose, *tied]:
            match.facts += stated[:-1]
            apply_score(match, stated[-1], clock[-1:] == ["running"], any(each.kind == "forfeit" for each in said))
        return len(loose)

    @staticmethod
    def _forfeit(match: Match, decisions: Sequence[Decision]) -> None:
        given = next((each for each in decisions if each.kind == "forfeit"), None)
        if given is None:
            return
        try:
            cause = match.forfeit_refusal(Decimal(given.value) if given.value else None)
        except InvalidOperation:
            cause = ""
        if cause:
            text = f"{given.player} cannot forfeit at minute {given.value}: {cause}."
            match.notices.append(Notice("error", text, given))
            return
        match.winner, match.forfeited, match.running, match.next = given.other, given.player, False, None
        match.how, match.armageddon = "by forfeit" if match.halves else "by walkover", False


def _winner(score: MatchScore) -> str | None:
    if score.winner or score.score_a is None or score.score_b is None or score.score_a == score.score_b:
        return score.winner or None
    return score.player_a if score.score_a > score.score_b else score.player_b


def after_the_end(games: Sequence[Game]) -> Notice:
    many = "A game" if len(games) == 1 else f"{len(games)} games"
    text = f"{many} between {games[0].white} and {games[0].black} came after their match had ended, and did not count."
    return Notice("warning", text, games[0])
