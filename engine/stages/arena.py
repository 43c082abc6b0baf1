"""An arena: as many games as time allows, with more points for wins in a row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .. import words
from ..errors import Notice
from ..facts.timeline import playing_order, unwrap
from ..ranking.rank import Step
from ..results import DAY, HALVES, Game
from ..rules.stages import Arena
from .report import Breakdown, Race, StageReport
from .setting import Setting


class Scored(NamedTuple):
    halves: int
    points: int
    streak: int  # wins in a row after this game


def score(results: Sequence[int], stage: Arena, draw_ends_streak: bool = True) -> list[Scored]:
    """The points for one player's results in order, each given in half points."""
    scored, streak = [], 0
    for halves in results:
        streak = streak + 1 if halves == 2 else streak if halves == 1 and not draw_ends_streak else 0
        points = stage.wins[min(streak, len(stage.wins)) - 1] if halves == 2 else stage.draw * halves
        scored.append(Scored(halves, points, streak))
    return scored


class ArenaReport(StageReport):
    stage: Arena

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        given = setting.facts.games
        timed = unwrap(given)
        self.start = self._start(timed)
        self.games: dict[str, list[Game]] = {player: [] for player in setting.entrants}
        self.open: list[Game] = []
        late = 0
        for at in playing_order(timed):
            game = timed[at]
            if game.white == game.black or not game.black:
                self.notices.append(Notice("error", f"{game.white} has no opponent in an arena game.", given[at]))
                continue
            counts = game.result != "*" and not self._late(game)
            late += game.result != "*" and not counts
            self.open += [given[at]] * (game.result == "*")
            for player in game[:2]:
                self.games.setdefault(player, []).extend([game] * counts)
        ends = setting.rules.rulings.draw_ends_streak
        self.scored = scored = {
            player: score([HALVES[game.result][game.black == player] for game in games], self.stage, ends)
            for player, games in self.games.items()
        }
        steps = {
            "longest_streak": Step("longest_streak", lambda name: max((s.streak for s in scored[name]), default=0)),
            "wins": Step("wins", lambda name: sum(each.halves == 2 for each in scored[name])),
            "losses": Step("losses", lambda name: sum(each.halves == 0 for each in scored[name]), lowest_first=True),
        }
        totals = {player: sum(each.points for each in games) for player, games in scored.items()}
        self.started = bool(given)
        self._rank(scored, Step("points", totals.get, tiebreak=False), [steps[id] for id in self.stage.tiebreaks])
        declared = setting.declared_over()
        self.final = self.started and (not self.open or bool(late) if declared is None else declared)
        if self.started:
            done = words.count(sum(map(len, self.games.values())) // 2, "game")
            self.progress = "Final" if self.final else f"Under way, {done} played"
        if late:
            text = f"Not counted: {words.count(late, 'game')} that ended after the {self.stage.minutes} minutes."
            self.notices.append(Notice("info", text))

    def _start(self, games: Sequence[Game]) -> int | None:
        """When the arena began: as entered, else when its first game began, else no later than that game's end."""
        first = min((t for game in games for t in (game.start_time, game.end_time) if t is not None), default=None)
        said = [d.value for d in self.setting.facts.decisions if d.kind == "start" and d.value.isdecimal()]
        if first is None or not said:
            return first
        return first + (int(said[-1]) - first + DAY // 2) % DAY - DAY // 2

    def _late(self, game: Game) -> bool:
        return self.start is not None and (game.end_time or 0) > self.start + 60 * self.stage.minutes

    def took_part(self, player: str) -> bool:
        return bool(self.games[player])

    def rating(self, player: str) -> int | None:
        tags = (game.white_elo if game.white == player else game.black_elo for game in reversed(self.games[player]))
        return super().rating(player) or next(filter(None, tags), None)

    def breakdown(self, player: str) -> Breakdown:
        rows, total = [], 0
        for number, (game, each) in enumerate(zip(self.games[player], self.scored[player], strict=True), 1):
            total += each.points
            opponent = game.black if game.white == player else game.white
            result = ("Loss", "Draw", "Win")[each.halves]
            rows.append([str(number), opponent, result, str(each.streak or "–"), f"+{each.points}", str(total)])
        wins = ", ".join(map(str, self.stage.wins))
        note = f"Wins in a row score {wins} and then {self.stage.wins[-1]} each. A draw scores {self.stage.draw}."
        columns = ("Game", "Opponent", "Result", "Streak", "Points", "Total")
        return Breakdown(columns, rows, ("", "Total", "", "", "", str(total)), [note])

    def race(self, players: Sequence[str]) -> Race:
        timed = self.start is not None and all(game.end_time is not None for p in players for game in self.games[p])
        lines = {}
        for player in players:
            line = [(0.0, 0.0)]
            for number, (game, each) in enumerate(zip(self.games[player], self.scored[player], strict=True), 1):
                when = ((game.end_time or 0) - (self.start or 0)) / 60 if timed else number
                line.append((round(when, 1), line[-1][1] + each.points))
            lines[player] = line
        return Race("Minute" if timed else "Game", "Points", lines)
