"""When a match's timer started, where its games give only the times at which they ended."""

from dataclasses import replace
from statistics import median_low

from ..facts.timeline import unwrap
from ..results import DAY
from ..rules.stages import Stage
from .match import Match
from .play import MatchRecord, Opening, Play


def likeliest_opening(match: Match, stage: Stage, record: MatchRecord) -> Opening:
    """The first game was as long as one of the others. Take the length with which the match ends most cleanly."""
    in_doubt = any(game.start_time is None and game.end_time is not None for game in record.games)
    if not (in_doubt and match.timed):
        return median_low
    games = unwrap(record.games)

    def tidiness(opening: Opening) -> tuple[bool, int]:
        trial = replace(match, games=[], facts=[], notices=[])
        used = Play(trial, stage, record, opening).run()
        if not trial.winner:
            return False, 0
        return True, DAY if used == len(games) else (games[used].end_time or 0) - (games[used - 1].end_time or 0)

    openings: tuple[Opening, ...] = (median_low, min, max)
    return max(openings, key=tidiness)
