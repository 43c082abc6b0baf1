"""Simulate the rest of a bracket under its match rules. A sample holds a number from 0 to 1 for each match."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

import numpy as np

from ...brackets.draw import Node, match_rules
from ...matches.match import Match
from ...prizes.purses import purse
from ...report import Report
from ...rules.shape import Feed, Round
from ...stages.report import StageReport
from ..match_chances import MatchChances, Start, match_chances, start_of
from ..model import GameModel
from ..ranker import Array
from ..rewards import Rewards
from .simulator import Contest, Finish, Simulator


class BracketSimulator(Simulator):
    def __init__(
        self, report: Report, stage: StageReport, stakes: Rewards, model: GameModel, ratings: Mapping[str, float]
    ) -> None:
        assert stage.draw
        self.report, self.stage, self.stakes, self.ratings = report, stage, stakes, ratings
        self.draw = draw = stage.draw
        self.model = replace(model, white_advantage=0) if stage.stage.variant == "puzzles" else model
        self.seats = [feed for feed in (*draw.shape.onward, *draw.shape.places) if feed.kind == "seed"]
        self.players = [draw.holders.get(feed, "") for feed in self.seats]
        self.contests = [
            Contest(*node.match.names, None, node.match.id, 0, row)
            for row, node in enumerate(draw.nodes)
            if node.match.ready
        ]
        statuses = stage.setting.statuses
        self.unpaid = frozenset(player for player, status in statuses.items() if status == "disqualified")
        self.absent = stage.setting.absent
        last = draw.shape.rounds[-1]
        self.reset = last if last.key == "reset" and draw.nodes[-1].round.key != "reset" else None
        notes = (
            ["Seats that are still open are filled by players equal to their opponents."] if "" in self.players else []
        )
        if any(match.timed and not match.winner for match in stage.matches):
            notes.append("The number of games in a timed match is estimated from its time controls.")
        if any(match.caveat for match in stage.matches):
            notes.append("Some pairings are not known, and the chances take them as the bracket has guessed.")
        self.note = " ".join(notes)
        self._chances = cache(self._pair_chances)

    def sample(self, random: np.random.Generator, count: int) -> Array:
        return random.random((len(self.draw.nodes) + 1, count))

    def force(self, samples: Array, row: int, halves: int) -> None:
        samples[row] = -1 if halves else 2

    def finish(self, samples: Array) -> Finish:
        draw, width = self.draw, samples.shape[1]
        holders = {feed: np.full(width, at) for at, feed in enumerate(self.seats)}
        purses = self._paid_so_far(width)
        for _, group in groupby(enumerate(draw.nodes), lambda each: each[1].round.id):
            rows, nodes = zip(*group, strict=True)
            self._pick(nodes, holders)
            for row, (match, round_, feeds) in zip(rows, nodes, strict=True):
                one, other = holders[feeds[0]], holders[feeds[1]]
                if match.winner:
                    first = np.full(width, match.winner == match.players[0])
                else:
                    first = self._play(round_, match if match.ready else None, one, other, samples[row], purses)
                holders[Feed("winner", match.id)] = np.where(first, one, other)
                holders[Feed("loser", match.id)] = np.where(first, other, one)
        if self.reset:
            winner, loser = holders[Feed("winner", "GF")], holders[Feed("loser", "GF")]
            due = winner == holders[draw.shape.rounds[-2].slots[0].feeds[1]]
            back = due & self._play(self.reset, None, loser, winner, samples[-1], purses, due)
            winner[back], loser[back] = loser[back], winner[back]
        place, span = np.empty((2, len(self.players), width), np.int32)
        for feed, (best, last) in draw.exits.items():
            place[holders[feed], np.arange(width)], span[holders[feed], np.arange(width)] = best, last - best + 1
        if purses is not None:
            purses[[player in self.unpaid or player in self.stage.barred for player in self.players]] = 0
        return Finish(place, span, purses)

    def _pick(self, nodes: Sequence[Node], holders: dict[Feed, Array]) -> None:
        """Where the higher seeds have still to pick, each takes the lowest seed left."""
        waiting = [node for node in nodes if node.round.picks and node.match.players[1] is None]
        if len(waiting) > 1:
            pool = np.array([holders[node.feeds[1]] for node in waiting])
            seeds = np.array([feed.seed for feed in self.seats])
            pool = np.take_along_axis(pool, (-seeds[pool]).argsort(axis=0), axis=0)
            holders.update({node.feeds[1]: picked for node, picked in zip(waiting, pool, strict=True)})

    def _paid_so_far(self, width: int) -> Array | None:
        if not self.stakes.purses:
            return None
        paid = np.zeros((len(self.players), width))
        for at, player in enumerate(self.players):
            own = (each.amount for each in self.report.prizes_of(player) if each.table in self.stakes.purses)
            paid[at] = sum(np.nan if amount is None else float(amount) for amount in own)
        return paid

    def _play(
        self,
        round_: Round,
        begun: Match | None,
        one: Array,
        other: Array,
        luck: Array,
        purses: Array | None,
        due: Array | None = None,
    ) -> Array:
        """Whether the first player wins in each sample. The match's purse is added to `purses`."""
        size = len(self.players)
        pairs, which = np.unique(one * size + other, return_inverse=True)
        start = start_of(begun) if begun else None
        chances = [self._chances(round_, *divmod(pair, size), start) for pair in pairs.tolist()]
        first: Array = luck < np.array([each.first for each in chances])[which]
        for table in self.stakes.purses:
            if purses is not None and (amounts := purse(self.report.figures, table, round_.key)):
                to_winner, to_split = (np.nan if each.value is None else float(each.value) for each in amounts)
                share = np.array([each.shares for each in chances])[which, 1 - first]
                columns = np.arange(len(luck)) if due is None else np.flatnonzero(due)
                purses[np.where(first, one, other)[columns], columns] += to_winner + to_split * (1 - share[columns])
                purses[np.where(first, other, one)[columns], columns] += to_split * share[columns]
        return first

    def _pair_chances(self, round_: Round, one: int, other: int, start: Start | None) -> MatchChances:
        stage, names = self.draw.stage, (self.players[one], self.players[other])
        if (names[0] in self.absent) != (names[1] in self.absent):
            return MatchChances(float(names[1] in self.absent), (0, 0))
        rules = match_rules(self.report.rules, stage, round_)
        if start is None:
            ours, theirs = map(self.draw.seeds.get, names)
            by_seed = stage.seeding != "none" and not rules.colour_choice
            start = Start(int(theirs < ours) if ours and theirs and by_seed else None)
        return match_chances(
            rules, stage.time_control, self.model, self.ratings.get(names[0]), self.ratings.get(names[1]), start
        )
