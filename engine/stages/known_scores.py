"""What the earlier tables and the games of a stage say of its scores, to hold a published table against."""

from collections.abc import Mapping, Sequence

from ..facts.snapshots import Snapshot
from ..grouping import grouped
from ..results import HALVES, Game, Standing
from ..rules.stages import RoundRobin, Scoring, Swiss


def scores_after(number: int, tables: Sequence[Snapshot], games: Sequence[Game], scoring: Scoring) -> dict[str, float]:
    """The scores after a round that are known for certain: a table's, with a result for every round since."""
    earlier = [table for table in tables if table.after_round and table.after_round <= number]
    if earlier:
        start = earlier[-1].after_round or 0
        scores = {row.player: row.score for row in earlier[-1].rows}
    else:
        start = 0
        scores = {name: 0.0 for game in games for name in game.players if name}
    by_round = grouped(games, lambda game: game.round)
    for later in range(start + 1, number + 1):
        gained = _points_from(by_round.get(later, ()), scoring)
        scores = {name: score + gained[name] for name, score in scores.items() if name in gained}
    return scores


def _points_from(games: Sequence[Game], scoring: Scoring) -> dict[str, float]:
    """For each player of one round whose games are all finished. Byes are left out, as what they score varies."""
    worth = (scoring.loss, scoring.draw, scoring.win)
    points: dict[str, float] = {}
    for game in games:
        if game.black and game.result != "*":
            for name, halves in zip(game.players, HALVES[game.result], strict=True):
                points[name] = points.get(name, 0) + float(worth[halves])
    playing = {name for game in games if game.result == "*" for name in game.players}
    return {name: total for name, total in points.items() if name not in playing}


def games_missing_from(
    rows: Sequence[Standing], before: Mapping[str, float], pairings: Sequence[Game], stage: Swiss | RoundRobin
) -> list[Game]:
    """The games of a round whose points a table does not hold, given the scores before that round."""
    listed = {row.player: row.score for row in rows}
    lowest = min(listed.values())
    starts_at_the_top = min(row.rank for row in rows) == 1

    def most_gained(name: str) -> float:
        if name not in before:
            return stage.most_in_a_round
        if name in listed:
            return listed[name] - before[name]
        if starts_at_the_top and before[name] <= lowest:  # with more, they would be in the table
            return lowest - before[name]
        return stage.most_in_a_round

    def is_missing(game: Game) -> bool:
        gains = [most_gained(name) for name in game.players]
        return min(gains) >= 0 and sum(gains) < min(points_of_a_game(stage.scoring)) * stage.games_per_round

    gives_full_points = (game for game in pairings if game.result == "*" or sum(HALVES[game.result]) == 2)
    return [game for game in gives_full_points if game.black and is_missing(game)]


def points_of_a_game(scoring: Scoring) -> tuple[float, float]:
    """What two players score between them: if one wins, and if they draw."""
    return float(scoring.win + scoring.loss), float(2 * scoring.draw)
