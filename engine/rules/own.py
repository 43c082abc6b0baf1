"""An organiser's own event: a plain format with no prizes, sized by its results."""

from collections import Counter
from collections.abc import Callable
from math import ceil
from statistics import median_low

from pydantic import ValidationError

from ..errors import InputError
from ..facts.dates import date_in
from ..facts.names import fold
from ..ranking.tiebreaks.arena import ARENA_TIEBREAKS
from ..ranking.tiebreaks.games import GAME_TIEBREAKS
from ..results import Results
from .schema import Rules, Rulings
from .stages import Arena, RoundRobin, Scoring, Stage, Swiss, rounds_in_a_cycle

#: Each plain format's id and name.
OWN_EVENTS = {"swiss": "Swiss", "round-robin": "Round robin", "arena": "Arena"}
_USUAL_ROUNDS = 5
_LONGEST_ARENA = 1440  # minutes


def own_rules(id: str, results: Results, rounds: int | None = None) -> Rules:
    """`rounds` are those of a Swiss, where the results do not say how many are planned."""
    makers: dict[str, Callable[[], Stage]] = {
        "swiss": lambda: _swiss(results, rounds),
        "round-robin": lambda: _round_robin(results),
        "arena": lambda: _arena(results),
    }
    name = OWN_EVENTS[id]
    try:
        stage = makers[id]()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        cause = (
            f"{' '.join(map(str, error['loc']))} {error['msg'].removeprefix('Input ').removeprefix('Value error, ')}"
        )
        raise InputError(
            f"These results do not make {name.lower()} rules: {cause.strip()}. Choose another type."
        ) from None
    return Rules(
        id=id,
        name=name,
        summary="An event of your own, with no prizes.",
        first_day=date_in(results.plan.first_day),
        stages=(stage,),
        rulings=Rulings(direct_encounter_two_only=id != "round-robin"),
    )


def _swiss(results: Results, rounds: int | None) -> Swiss:
    planned = rounds or results.plan.rounds or _rounds_played(results) or _USUAL_ROUNDS
    every = tuple(each.id for each in GAME_TIEBREAKS)
    scoring = Scoring(**results.plan.scoring)
    return Swiss(format="swiss", id="swiss", rounds=min(99, planned), scoring=scoring, tiebreaks=every)


def _rounds_played(results: Results) -> int:
    """The fewest rounds that hold these games and these scores."""
    games = [game for game in results.games if game.black]
    busiest = Counter(fold(name) for game in games if not game.round for name in game.players).values()
    win = float(results.plan.win_points or 1)
    tables = (row.after_round or ceil(row.score / win) for row in results.standings)
    return max([0, *(game.round or 0 for game in games), *busiest, *tables])


def _round_robin(results: Results) -> RoundRobin:
    pairs = Counter(frozenset(map(fold, game.players)) for game in results.games if game.black)
    listed = [fold(each.player) for each in results.standings or results.players]
    size = len(frozenset().union(*pairs, listed if results.standings or not pairs else ()))
    rounds = results.plan.rounds or 0
    size = max(size, results.plan.players or 0) or (rounds if rounds % 2 else rounds // 2) + 1
    planned = rounds // max(1, rounds_in_a_cycle(size))
    return RoundRobin(
        format="round_robin",
        id="round-robin",
        size=max(2, size),
        cycles=max(1, planned, median_low(pairs.values() or [1])),  # a playoff adds games for only a few pairs
        scoring=Scoring(**results.plan.scoring),
        tiebreaks=("direct_encounter", "sonneborn_berger", "wins", "black_wins"),
    )


def _arena(results: Results) -> Arena:
    """Without a stated length, it lasts as long as its games do."""
    times = [time for game in results.games for time in (game.start_time, game.end_time) if time is not None]
    lasted = ceil((max(times) - min(times)) / 60) if times else _LONGEST_ARENA
    minutes = min(max(1, results.plan.minutes or lasted), _LONGEST_ARENA)
    return Arena(format="arena", id="arena", minutes=minutes, tiebreaks=tuple(each.id for each in ARENA_TIEBREAKS))
