"""Events that Crosstable recognises but cannot rank as their organisers do. Each gets a question that says so."""

from collections import Counter
from collections.abc import Sequence

from .. import words
from ..ranking.playoff_games import deciders_in, matches_in, pair_of, plain_scores
from ..results import Game, Results
from .assumptions import Assumptions, Option
from .shapes import Meeting, games_in, losers_go_out, two_teams


def ask_about_teams(results: Results, assumptions: Assumptions) -> None:
    """For a file that says that it is of teams, or a Scheveningen, which only the pairings show."""
    if results.plan.system == "teams":
        cause = "This is a team event, and teams are not ranked."
        other_answers = []
    elif teams := two_teams(results):
        cause = _about_a_scheveningen(results, teams)
        other_answers = [Option("no", "There are no teams", None, "The pairings fell so by chance", [cause])]
    else:
        return
    players = Option("players", "Yes, rank the players", None, "Each player's own points, whatever their team", [cause])
    assumptions.choose("teams", "Do you want a table of the players?", [players, *other_answers], scope="results")


def _about_a_scheveningen(results: Results, teams: Sequence[set[str]]) -> str:
    halves = plain_scores(game for game in games_in(results) if game.black)
    scores = (f"{min(team)}'s side has {words.halves(sum(halves[name] for name in team) / 2)}" for team in teams)
    return (
        f"This looks like a team event: two sides of {len(teams[0])} meet only each other. "
        f"Teams are not ranked. {words.listing(scores)}."
    )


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
    matches = matches_in(games_in(results))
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


def ask_about_league(results: Results, assumptions: Assumptions, all_play_all: bool) -> list[Game]:
    """Gives the deciders that the answer sets aside. Only a round robin can do so."""
    cause = f"This is a league of matches, and matches won are not ranked. {_most_matches_won(results)}".strip()
    options: list[Option[list[Game]]] = []
    deciders = deciders_in(games_in(results)) if all_play_all else []
    if deciders:
        outcome = f"No points for {words.count(len(deciders), 'game')} played after a level score"
        options.append(Option("first", "Yes, without the deciders", deciders, outcome, [cause]))
    options.append(Option("games", "Yes, add up all the games", [], "Deciders count for points too", [cause]))
    return assumptions.choose("league", "Do you want a table of game points?", options, scope="results")


def _most_matches_won(results: Results) -> str:
    won: Counter[str] = Counter()
    played: Counter[str] = Counter()
    level = 0
    for games in matches_in(games_in(results)):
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
