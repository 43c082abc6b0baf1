"""How long a match is, which files seldom say: read from the matches that are over, or else asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from .. import words
from ..matches.match import Match
from ..matches.play import ANY_ARMAGEDDON, is_odd_game_out
from ..rules.matches import MOST_GAMES, FirstWin, Games, MatchRules, Phase
from .assumptions import Assumptions, Option
from .candidates import Candidate

QUESTION = "match_length"
_MORE = "more"
_ARMAGEDDON = "armageddon"


class Format(NamedTuple):
    """How a match is played. Every game counts, whatever this says: it only tells whether the last one ended it."""

    games: int | None  # before any tiebreak; None where that is not known
    tiebreak_pairs: int = 0  # before a single game can decide
    armageddon: bool = False  # that game is an Armageddon, and not sudden death
    may_be_drawn: bool = False

    def as_rules(self, any_score: bool) -> MatchRules:
        phases: list[Phase] = [Games(kind="games", games=min(self.games or 1, MOST_GAMES))]
        phases += [Games(kind="games", games=2)] * self.tiebreak_pairs
        phases.append(ANY_ARMAGEDDON if self.armageddon else FirstWin(kind="first_win"))
        return MatchRules(phases=tuple(phases), any_score=any_score, length="any" if self.games else "unknown")


UNKNOWN = Format(games=None)


def leads_in(match: Match) -> list[int]:
    """The first player's lead in half points after each finished game."""
    results = (played.halves for played in match.every_game if played.halves)
    return list(accumulate(ours - theirs for ours, theirs in results))


def games_in_a_round(over: Sequence[Match], others: Sequence[Match], at_least: int) -> int | None:
    """The shortest match that fits all of a round: one game, or else as many with White as with Black."""
    over_leads = [leads_in(match) for match in over]
    other_leads = [leads_in(match) for match in others]
    for games in (1, *range(2, MOST_GAMES + 1, 2)):
        all_end = all(_could_end(leads, games) for leads in over_leads)
        if games >= at_least and all_end and all(_could_be(leads, games) for leads in other_leads):
            return games
    return None


def _could_be(leads: Sequence[int], games: int) -> bool:
    """Whether a match of so many games could have gone like this. It goes on beyond them only if it is level."""
    return len(leads) <= games or leads[games - 1] == 0


def _could_end(leads: Sequence[int], games: int) -> bool:
    games_left = games - len(leads)
    return _could_be(leads, games) and (games_left <= 0 or abs(leads[-1]) > 2 * games_left)


def games_by_the_closest_win(over: Sequence[Match]) -> int:
    """For a round that fits no one length, as when games are missing: the longest match that each winner has won."""
    fewest_halves = min(max(match.halves or (0, 0)) for match in over)
    return max(1, fewest_halves - 1)


def with_tiebreaks(games: int, over: Sequence[Match], others: Sequence[Match], longest: int) -> Format:
    """Tiebreak games come in pairs, until the game at which some match was seen to be decided by one alone.

    If none was, there are enough pairs for a match of `longest` games.
    """
    labelled = [match for match in others if any(played.armageddon for played in match.games)]
    deciders = [match for match in (*over, *labelled) if _ends_on_a_single_game(match, games)]
    if deciders:
        first = min(len(leads_in(match)) for match in deciders)
        return Format(games, (first - 1 - games) // 2, armageddon=any(match.armageddon for match in deciders))
    if games % 2:
        return Format(games)
    return Format(games, tiebreak_pairs=max(0, longest + 1 - games) // 2)


def _ends_on_a_single_game(match: Match, games: int) -> bool:
    leads = leads_in(match)
    return len(leads) > games and is_odd_game_out(len(leads)) and leads[-2] == 0


def may_go_on(final: Match, lengths: Sequence[int]) -> bool:
    """Whether a final that looks won could be part of a longer one. `lengths` are the last rounds', and its own.

    Where the rounds keep one length, so does the final. Where they grow, a final may be twice as long as the round
    before it, as eight games follow four. So it is over only if it would be over then too, or has gone to faster games.
    """
    if len(set(lengths)) == 1:
        return False
    time_controls = {played.game.time_control for played in final.games} - {""}
    leads = leads_in(final)
    went_to_tiebreaks = len(time_controls) > 1 and 0 in leads
    return not (went_to_tiebreaks or _could_end(leads, 2 * lengths[-2]))


def ask_whether_over(
    match: Match,
    tried: Callable[[Format], Candidate],
    assumptions: Assumptions,
    *,
    may_be_drawn: bool,
    shown_to_be_over: bool = False,
    seems_short: bool = False,
) -> Candidate:
    """The event with its last match over, or with more games to come. `tried` makes the event for one format.

    With `seems_short`, it has fewer games than the matches before it, and is taken to go on until that is answered.
    Any number of games is taken as an answer, as long as the match could be of that length.
    """
    leads = leads_in(match)
    played, level = len(leads), leads[-1] == 0
    name = "The match" if match.key == "match" else f"The {match.round.lower()}"
    options: list[Option[Candidate]] = []
    if may_be_drawn or not level:
        label = f"It is over after {words.count(played, 'game')}"
        options.append(tried(Format(played, may_be_drawn=level)).as_option(str(played), label))
    options.append(tried(UNKNOWN).as_option(_MORE, "More games are to come"))
    if shown_to_be_over:
        options[-1] = replace(options[-1], failures=[f"{name} ends as a finished match does."])
    elif seems_short:
        options.reverse()
    if level and is_odd_game_out(played) and match.games and match.games[-1].game.result == "1/2-1/2":
        label = "The last game was an Armageddon, which Black won by drawing"
        options.append(tried(Format(played - 1, armageddon=True)).as_option(_ARMAGEDDON, label))

    answer = assumptions.answers.get(QUESTION, "")
    planned = _number_in(answer)
    if planned and all(option.answer != answer for option in options) and _could_be(leads, planned):
        format = with_tiebreaks(planned, [], [match], played)
        options.append(tried(format).as_option(answer, f"A match of {words.count(planned, 'game')}"))
    cause = f"{name} has {words.count(played, 'game')}, and nothing says how many were planned."
    if planned and all(option.answer != answer for option in options):  # it may have been given before the last games
        cause = f"{name} has {words.count(played, 'game')}, which do not fit the answer “{answer}”."
    return assumptions.choose(QUESTION, f"Is {name.lower()} over?", options, scope="rules", cause=cause)


def _number_in(answer: str) -> int | None:
    is_a_length = answer.isascii() and answer.isdecimal() and len(answer) <= len(str(MOST_GAMES))
    return int(answer) if is_a_length and 1 <= int(answer) <= MOST_GAMES else None
