"""The chances of a match, by following every score through the phases of its rules."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..matches.match import Match
from ..matches.turns import Turn, turns
from ..rules.base import pgn_time_control
from ..rules.matches import Armageddon, Countback, MatchRules, Timed
from .model import GameModel

_MOST_GAMES = 2000
#: A game is taken to last this share of both clocks, with the increment for so many moves.
_CLOCK_USED, _MOVES = 0.8, 40


class MatchChances(NamedTuple):
    first: float  # that the first player wins
    shares: tuple[float, float]  # the loser's mean share of the points if the first player wins, and if the second does


class Start(NamedTuple):
    """Where a match stands."""

    white: int | None = None  # who has White in the first game, if that is known
    played: int = 0
    lead: int = 0  # the first player's, in points
    regulation: int | None = None  # the length of a timed phase that is over
    armageddon_white: int | None = None


def start_of(match: Match) -> Start:
    ours, theirs = match.halves or (0, 0)
    played = (ours + theirs) // 2
    white = (
        match.names.index(match.games[0].game.white)
        if match.games and match.games[0].number == 1
        else None
        if match.rules.colour_choice
        else match.higher
    )
    regulation = None
    if played and not match.running and match.timed:
        regulation = min(played, sum(each.regulation for each in match.every_game) or played)
    live = match.games[-1] if match.games and match.games[-1].armageddon else None
    chosen = live.game.white if live else match.auction.white if match.auction else None
    return Start(white, played, (ours - theirs) // 2, regulation, match.names.index(chosen) if chosen else None)


def timed_games(phase: Timed, time_control: str) -> int:
    """About how many games fit in."""
    games = 0
    for segment in phase.segments:
        base, _, increment = (pgn_time_control(segment.time_control or time_control) or "180").partition("+")
        seconds = 2 * _CLOCK_USED * (int(base) + _MOVES * int(increment or 0))
        games += max(1, round(60 * segment.minutes / max(seconds, 30)))
    return min(games, 200)


def _turns(rules: MatchRules, time_control: str, start: Start) -> Iterator[Turn]:
    """The match's turns, with a timed phase spelt out as games of which only the last can end it."""
    for turn in turns(rules):
        if isinstance(turn.phase, Timed):
            games = start.regulation or max(timed_games(turn.phase, time_control), start.played + 1)
            yield from [turn._replace(lead=_MOST_GAMES)] * (games - 1)
        yield turn


@lru_cache(maxsize=8192)
def match_chances(
    rules: MatchRules, time_control: str, model: GameModel, one: float | None, other: float | None, start: Start
) -> MatchChances:
    """The chances between players of these ratings. Colours that are not known are taken as a toss-up."""
    if start.white is None:
        both = [match_chances(rules, time_control, model, one, other, start._replace(white=side)) for side in (0, 1)]
        shares = [(both[0].shares[side] + both[1].shares[side]) / 2 for side in (0, 1)]
        return MatchChances((both[0].first + both[1].first) / 2, (shares[0], shares[1]))
    by_white = model.chances(one, other), model.chances(other, one)[::-1]  # the first player's win, draw and loss
    leads, games = {start.lead: 1.0}, 0
    won, share = [0.0, 0.0], [0.0, 0.0]

    def end(side: int, lead: int, chance: float) -> None:
        won[side] += chance
        share[side] += chance * (max(0, games - abs(lead)) / (2 * games) if games else 0)

    for turn in islice(_turns(rules, time_control, start), _MOST_GAMES):
        countback = isinstance(turn.phase, Countback)
        games += not countback
        if games < start.played or (games == start.played and not countback):
            continue
        if not (countback or isinstance(turn.phase, Armageddon)):
            white = start.white ^ (games % 2 == 0 if turn.swapped is None else turn.swapped)
            after: dict[int, float] = {}
            for lead, chance in leads.items():
                for change, each in zip((1, 0, -1), by_white[white], strict=True):
                    if (side := turn.winner(lead + change, change)) is None:
                        after[lead + change] = after.get(lead + change, 0) + chance * each
                    else:
                        end(side, lead + change, chance * each)
            leads = after
        else:
            if countback:
                first = sum(win / (win + loss) for win, _, loss in by_white) / 2
            else:
                wins = by_white[0][0], by_white[1][0] + by_white[1][1]
                first = sum(wins) / 2 if start.armageddon_white is None else wins[start.armageddon_white]
            level, leads = sum(leads.values()), {}
            end(0, 0, level * first)
            end(1, 0, level * (1 - first))
        if sum(leads.values()) < 1e-9:
            break
    means = [part / chance if chance else 0.0 for part, chance in zip(share, won, strict=True)]
    return MatchChances(won[0] / sum(won) if any(won) else 0.5, (means[0], means[1]))
