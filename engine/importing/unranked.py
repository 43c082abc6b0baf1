"""Events that Crosstable recognises but cannot rank as their organisers do. Each gets a question that says so."""

from collections import Counter

from .. import words
from ..grouping import grouped
from ..ranking.playoff_games import pair_of
from ..results import Game, Results
from .assumptions import Assumptions, Option
from .shapes import Meeting, games_in, losers_go_out


def ask_about_teams(results: Results, assumptions: Assumptions) -> None:
    if results.plan.system == "teams":
        cause = "This is a team event, and teams are not ranked."
        option = Option(
            "players", "Yes, rank the players", None, "Each player's own points, whatever their team", [cause]
        )
        assumptions.choose("teams", "Do you want a table of the players?", [option], scope="results")


def ask_about_lichess_scoring(results: Results, assumptions: Assumptions) -> None:
    """For an arena. Lichess also gives points for going berserk, and none for some draws."""
    if any(game.game_id.startswith("lichess") for game in results.games[:1]):
        cause = (
            "Lichess scores an arena in its own way. "
            "For its order, give the arena's link, or the site's standings without the games."
        )
        option = Option("rules", "Yes, use these rules", None, "The points will differ from the site's", [cause])
        assumptions.choose("scoring", "Do you want the games scored by these rules?", [option], scope="results")


def is_league_of_matches(results: Results) -> bool:
    """Whether pairs play matches of several games, round after round, and the matches differ in length.

    Where all are of one length, the games simply add up. Extra games in a single round are a playoff.
    """
    matches = _matches(results)
    if not matches or len({name for games in matches for name in games[0].players}) < 3:
        return False
    if losers_go_out([Meeting(pair_of(games[0]), games) for games in matches]):
        return False
    shortest = min(map(len, matches))
    longer = [games for games in matches if len(games) > shortest]
    if shortest > 1:
        return bool(longer)
    went_on_when_level = [games for games in longer if games[0].result == "1/2-1/2"]
    return len({games[0].round for games in went_on_when_level}) > 1 and len(went_on_when_level) == len(longer)


def ask_about_league(results: Results, assumptions: Assumptions) -> None:
    cause = f"This is a league of matches, and matches won are not ranked. {_most_matches_won(results)}".strip()
    option = Option("games", "Yes, add up the games", None, "Every game counts for points, deciders too", [cause])
    assumptions.choose("league", "Do you want a table of game points?", [option], scope="results")


def _matches(results: Results) -> list[list[Game]]:
    """Each pair's games of one round, round by round."""
    games = sorted((game for game in games_in(results) if game.black and game.round), key=lambda game: game.round or 0)
    return list(grouped(games, lambda game: (game.round, pair_of(game))).values())


def _most_matches_won(results: Results) -> str:
    won: Counter[str] = Counter()
    played: Counter[str] = Counter()
    level = 0
    for games in _matches(results):
        played.update(games[0].players)
        loser = Meeting(pair_of(games[0]), games).loser
        if loser:
            won[games[0].opponent_of(loser)] += 1
        else:
            level += 1
    if not won:
        return ""
    most = max(won.values())
    leaders = [player for player in won if won[player] == most]
    if len(leaders) == 1 and not level:
        return f"{leaders[0]} won the most matches: {most} of {played[leaders[0]]}."
    said = f"{words.listing(leaders, 3)} won the most matches on points: {most}."
    return f"{said} {words.count(level, 'match', 'matches')} ended level." if level else said
