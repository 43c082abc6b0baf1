"""Which of the plain formats some results can be, going by their shape."""

from collections import Counter

from ..facts.roster import Roster
from ..ranking.playoff_games import pair_of, plain_scores
from ..results import Results
from ..rules.stages import rounds_in_a_cycle
from .profile import profile_of
from .shapes import games_in, is_team_event
from .sizing import Sizing
from .unranked import is_league_of_matches


def fitting_formats(sizing: Sizing) -> list[str]:
    """The simplest first. Some shapes rule out formats whose own checks would allow them."""
    results = sizing.results
    stated = _stated_format(results)
    if is_team_event(results):
        return ["swiss"]  # which holds any pairings
    if stated and sizing.fits(stated):
        return [stated]
    if not (results.games or results.matches):
        return _formats_of_a_table(sizing)
    if sizing.fits("match"):
        return ["match"]

    opponents = _opponent_counts(results)
    knockouts = _knockout_format(sizing)
    if knockouts == ["knockout"] and _some_have_gone_out(opponents):
        return knockouts
    if not knockouts and is_league_of_matches(results):
        return ["round-robin" if sizing.is_possible("round-robin") else "swiss"]
    # In a small double elimination, too, a player may meet all the others.
    some_have_not_met = min(opponents.values(), default=0) < len(opponents) - 1
    may_be_a_bracket = knockouts == ["double-elimination"] and some_have_not_met
    looks_all_play_all = _has_rounds_for_all_to_meet(results, opponents) or _ignores_scores(results)
    if looks_all_play_all and not may_be_a_bracket and sizing.fits("round-robin"):
        return ["round-robin"]

    fitting = [event for event in ("swiss", "round-robin") if sizing.fits(event)] + knockouts
    has_rounds = any(game.round for game in results.games)
    has_times = any(game.start_time is not None or game.end_time is not None for game in results.games)
    if not has_rounds and (has_times or not fitting) and sizing.fits("arena"):
        fitting.append("arena")
    return fitting


def _stated_format(results: Results) -> str:
    """As the source gives it. The sites have "Arena" in the name of an arena."""
    for game in results.games[:1]:
        if not game.round and "arena" in game.event.casefold().replace("-", " ").split():
            return "arena"
    return results.plan.system.replace("_", "-")


def _knockout_format(sizing: Sizing) -> list[str]:
    """It is a double elimination only once somebody has played on after a loss."""
    for event in ("knockout", "double-elimination"):
        if sizing.fits(event):
            return [event]
    return []


def _formats_of_a_table(sizing: Sizing) -> list[str]:
    """Standings, or a list of players, keep their order under any format. An arena's scores can outgrow the field."""
    results = sizing.results
    if not (results.standings or results.players or results.entries):
        return []
    rows = results.standings
    names_a_round = any(row.after_round for row in rows)
    could_be_an_arena = not names_a_round and any(row.score >= len(rows) for row in rows)
    possible = ("swiss", "arena") if could_be_an_arena else ("swiss",)
    if not names_a_round and profile_of(results).format == "arena":  # the scores are higher than any usual Swiss's
        possible = ("arena", "swiss")
    return [event for event in possible if sizing.fits(event)]


def _opponent_counts(results: Results) -> Counter[str]:
    """How many different players each has met."""
    spelling = Roster(results).spelling
    pairs = {game.players for game in results.games if game.black} | {match.players for match in results.matches}
    distinct = {frozenset(map(spelling, pair)) for pair in pairs}
    return Counter(player for pair in distinct for player in pair)


def _has_rounds_for_all_to_meet(results: Results, opponents: Counter[str]) -> bool:
    """No Swiss is that long."""
    players = len(opponents)
    if results.plan.rounds and results.plan.rounds % rounds_in_a_cycle(max(2, players)) == 0:
        return True
    return max(opponents.values(), default=0) == players - 1


def _ignores_scores(results: Results) -> bool:
    """The second round of a Swiss pairs equal scores, but for one pair between each two groups of them."""
    games = games_in(results)
    first_round = [game for game in games if game.round == 1]
    scores = plain_scores(first_round)
    new_pairs = {pair_of(game) for game in games if game.round == 2} - set(map(pair_of, first_round))
    unequal = [pair for pair in new_pairs if len({scores[name] for name in pair if name in scores}) > 1]
    return len(unequal) >= len(set(scores.values())) > 0


def _some_have_gone_out(opponents: Counter[str]) -> bool:
    """In a Swiss or a round robin all play on, and only one in each round has a bye."""
    rounds = max(opponents.values(), default=0)
    missed = sum(rounds - count for count in opponents.values())
    return missed > rounds
