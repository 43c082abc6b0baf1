"""What kind of event some results look like, going by who played whom."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..facts.dates import occasion_in
from ..facts.names import fold
from ..results import Game, Results
from ..rules.stages import rounds_in_a_cycle

_MOST_ROUNDS = 15  # of a Swiss that is told only by its scores or its pairs
_FORMATS = {"swiss": "swiss", "round_robin": "round_robin", "arena": "arena", "knockout": "bracket"}


class Profile(NamedTuple):
    format: str  # a stage's format, or empty where nothing tells
    players: int = 0
    rounds: int = 0
    time_control: str = ""  # of most games
    puzzles: bool = False
    teams: bool = False
    chess960: bool = False
    tournaments: int = 0  # how many different dates and sessions the names give
    planned_rounds: int = 0
    own: bool = False  # it comes from an arbiter or a site that any organiser can use


def profile_of(results: Results) -> Profile:
    games = [game for game in results.games if game.black]
    matches, rows, rushes = results.matches, results.standings, results.rushes
    names = {game.white for game in games} | {game.black for game in games}
    names = names or {name for match in matches for name in match.players} or {row.player for row in rows}
    players = len(set(map(fold, names)))
    events = {game.event for game in games} or {row.event for row in rows}
    tournaments = len({when for when in map(occasion_in, events) if when.date})
    controls = Counter(game.time_control.removesuffix("+0") for game in games).most_common(1)
    plan = results.plan
    if rushes:
        format = "rush"
    elif plan.system in _FORMATS and tournaments < 2:
        format = _FORMATS[plan.system]
    elif players > 3 and plan.rounds == rounds_in_a_cycle(players):
        format = "round_robin"
    elif matches:
        format = "bracket"
    elif games:
        format = _of_games(games, players, len(events) if tournaments > 1 else 1)
    elif rows:
        format = "swiss" if max(row.score for row in rows) <= _MOST_ROUNDS else "arena"
    else:
        format = "swiss" if plan.rounds else ""
    return Profile(
        "leaderboard" if tournaments > 1 and format == "swiss" else format,
        players,
        max((game.round or 0 for game in games), default=0),
        controls[0][0] if controls and 2 * controls[0][1] > len(games) else "",
        bool(rushes) or any(game.white_score is not None for game in games),
        any(player.team for player in results.players),
        2 * sum(bool(game.fen) for game in games) > len(games),
        tournaments,
        plan.rounds or 0,
        bool(results.plans) or any(each.fide_id for each in results.players) or _on_lichess(games),
    )


def _on_lichess(games: Sequence[Game]) -> bool:
    return bool(games) and games[0].game_id.startswith("lichess")


def _of_games(games: Sequence[Game], players: int, events: int) -> str:
    apart = events > 1
    pairs = Counter((min(game.players), max(game.players), apart and game.event) for game in games)
    repeated = sum(times > 1 for times in pairs.values())
    if not apart and players > 3 and len(pairs) == players * (players - 1) // 2:
        return "round_robin"
    if 2 * repeated > len(pairs) and len(pairs) <= 2 * players:
        return "bracket"
    if all(game.round for game in games):
        seats = {(name, game.round, apart and game.event) for game in games for name in game.players}
        if len(seats) >= 1.5 * len(games) and len({game.round for game in games}) < players:  # bar a few clashes
            return "swiss"
    busiest = max(Counter((name, apart and game.event) for game in games for name in game.players).values())
    return "swiss" if busiest <= _MOST_ROUNDS and not repeated else "arena"
