"""Estimate the rest of an arena: everyone who is still playing keeps their pace, and scores much as they have."""

from collections.abc import Mapping

import numpy as np

from ... import words
from ...errors import InputError
from ...matches.play import longest_game
from ...rules.stages import Arena
from ...stages.arena import score
from ...stages.report import StageReport
from ..ranker import Array, places_by
from ..rewards import Rewards
from .simulator import Finish, Simulator

_LEAST_PLAYED = 0.1  # of the time, before which a pace says little
_PRIOR_GAMES = 6  # a record is taken with so many of the field's average games added
_PACE_SPREAD = 0.1  # the standard deviation of a player's pace to come, as a share of their pace so far
_BREAK = 3  # someone has stopped if no game of theirs has ended for so many of the longest games


class ArenaSimulator(Simulator):
    steady, batch, most = False, 1000, 4000

    def __init__(self, stage: StageReport, rules: Arena, stakes: Rewards) -> None:
        if not stage.clock:
            raise InputError(f"{rules.title} cannot be simulated: a player's pace needs the time when each game ended.")
        (start, now), length = stage.clock, 60 * rules.minutes
        if now - start < _LEAST_PLAYED * length:
            raise InputError(f"{rules.title} cannot be simulated yet: a tenth of its time must be played first.")
        left, longest = max(0, start + length - now), longest_game(rules.time_control)
        rows = [row for row in stage.rows if row.status != "disqualified"]
        games = [stage.games_of(row.player) for row in rows]
        real = stage.setting.real or stage  # a scenario's games take the place of some to come, and set no pace
        ends = [
            [game.end_time or 0 for game in real.games_of(row.player)] if row.player in real.index else []
            for row in rows
        ]
        results = [[game.halves_of(row.player) for game in own] for row, own in zip(rows, games, strict=True)]
        gaps = [(own[-1] - own[0]) / (len(own) - 1) for own in ends if own[1:]]
        usual = max(1.0, float(np.median(gaps)) if gaps else longest or now - start)
        playing = [bool(own) and now - own[-1] <= _BREAK * max(longest, usual) for own in ends]
        seconds = np.array([(own[-1] - own[0] + 2 * usual) / (len(own) + 1) if own else usual for own in ends])
        due = left / seconds * playing * [not row.has_left for row in rows]
        due = np.maximum(0, due - [len(own) - len(played) for own, played in zip(games, ends, strict=True)])
        last = stage.setting.rules.rulings.withdrawn_rank_last
        points = np.array([int(row.points or 0) - (last and row.status == "withdrawn") * (1 << 20) for row in rows])
        most = points + np.ceil(1.5 * due) * max(rules.wins)
        near = stakes.can_catch([row.player for row in rows], points.tolist(), most.tolist())
        self.players = [rows[at].player for at in near]
        self._points, self._due = points[near], due[near]
        records = np.array([np.bincount(np.array(own, int), minlength=3) for own in results])
        self._records = records[near] + _PRIOR_GAMES * (records.sum(axis=0) + 1) / (records.sum() + 3)
        ends_streak, top = stage.setting.rules.rulings.draw_ends_streak, len(rules.wins)
        self._streak = np.array([min(top, score([0, *results[at]], rules, ends_streak)[-1].streak) for at in near])
        steps = [score([2] * run + [halves], rules, ends_streak)[-1] for run in range(top + 1) for halves in range(3)]
        self._gain, self._next = np.array([(each.points, min(top, each.streak)) for each in steps], np.int16).T
        self.note = (
            f"With {words.count(round(left / 60), 'minute')} left after the last result, everyone who is still playing "
            "is taken to keep their pace and their form, and ties are drawn by lot."
        )

    def finish(self, samples: Array, earlier: Mapping[str, Finish]) -> Finish:
        random, shape = np.random.default_rng(samples[-1].tolist()), (len(self.players), samples.shape[1])
        form = random.standard_gamma(self._records.T[:, :, None], (3, *shape)).astype(np.float32).cumsum(axis=0)
        loss, no_win = form[:2] / form[2]
        games = (self._due[:, None] * random.normal(1, _PACE_SPREAD, shape) + random.random(shape)).astype(int)
        points, streak = np.zeros(shape, np.int32), np.broadcast_to(self._streak[:, None].astype(np.int16), shape)
        for number in range(games.max()):
            luck = random.random(shape, np.float32)
            step = 3 * streak + (luck >= loss) + (luck >= no_win)
            points += self._gain.take(step) * (number < games)
            streak = self._next.take(step)
        return Finish(*places_by(random.random(shape) - points - self._points[:, None]))
