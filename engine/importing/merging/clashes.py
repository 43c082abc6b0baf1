"""Matches of which a score and games are both given, and cannot both be true."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...evaluation import evaluate
from ...matches.match import Match
from ...matches.scores import points_in
from ...results import Game, MatchScore, Results
from ...rules.schema import Rules
from ...words import count
from .identity import Identity
from .placing import homes


class Clash(NamedTuple):
    score: MatchScore
    games: list[Game]
    by_games: str  # what they come to, in words


def clashes(rules: Rules, results: Results) -> Iterator[Clash]:
    """The results must be numbered."""
    for stage in evaluate(rules, results).stages.values():
        home = homes(stage)
        spare = [score for score in stage.setting.facts.matches if score.ref not in home]
        for match in (each for each in stage.matches if each.games):
            if match.clash and match.stated:
                yield _clash(match, match.stated)
            elif not match.stated and (score := next((s for s in spare if set(s.players) == set(match.names)), None)):
                spare.remove(score)
                yield _clash(match, score)


def _clash(match: Match, score: MatchScore) -> Clash:
    games = [fact for fact in match.facts if isinstance(fact, Game)]
    points = points_in([played.game for played in match.games], score.players)
    return Clash(score, games, f"{count(len(games), 'game')} that make it {score.player_a} {points} {score.player_b}")


def scores_after(score: MatchScore, games: Sequence[Game], identity: Identity) -> list[Counter[str]]:
    """Each player's half points at a stated score, and after each of the games that follow it."""
    points = zip(score.players, (score.score_a, score.score_b), strict=True)
    scores = [Counter({identity.person(name): int(2 * (each or 0)) for name, each in points})]
    for game in (each for each in games if each.result != "*"):
        scores.append(scores[-1] + Counter({identity.person(name): game.halves_of(name) for name in game.players}))
    return scores
