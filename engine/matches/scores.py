"""A match given by its score or its winner: whether its rules can lead there, and how."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from .. import words
from ..errors import Notice
from ..results import HALVES, Game, MatchScore, Result
from ..rules.matches import Armageddon, Countback, Games, Lead, MatchRules, Timed
from .match import DRAWN_ARMAGEDDON, FORFEIT, ON_POINTS, WALKOVER, Manner, Match
from .turns import Turn, turns

_MOST_GAMES = 1000
_BY_GAME = {
    "games": "in the tiebreak games",
    "lead": "in overtime",
    "first_win": "in sudden death",
    "armageddon": "in Armageddon",
}
#: How a match was won whose score stops where a phase ends level, as many reports give it.
_AFTER_LEVEL = {"countback": "on puzzles solved", "armageddon": "in Armageddon"}


class Ending(NamedTuple):
    state: Literal["won", "open", "impossible"]
    manner: Manner = ON_POINTS  # if it is won, or if naming a winner would end it properly
    needs_winner: bool = False  # the score alone does not say who won
    armageddon: bool = False


def ending(rules: MatchRules, halves: tuple[int, int]) -> Ending:
    games, odd = divmod(sum(halves), 2)
    lead = abs(halves[0] - halves[1]) // 2
    if odd or games > _MOST_GAMES:
        return Ending("impossible")
    if rules.any_score:
        return Ending("won" if lead else "open", needs_winner=not lead)
    ahead = turns(rules)
    if isinstance(rules.phases[0], Timed):  # any number of the games may have been regulation
        if not lead and isinstance(rules.phases[-1], Armageddon):
            return Ending("open", DRAWN_ARMAGEDDON, needs_winner=True, armageddon=True)
        regulation, *later = islice(ahead, max(games, 1))
        enough = min([regulation.lead, *(turn.lead for turn in later if isinstance(turn.phase, Lead))])
        return Ending("won" if lead >= enough else "open")
    played = list(islice((turn for turn in ahead if not isinstance(turn.phase, Countback)), games))
    leads = {0}  # those with which a match can still be open
    for turn in played[:-1]:
        leads = {after for each in leads for change in (-1, 0, 1) if (after := abs(each + change)) < turn.lead}
    if len(played) < games or (games and all(abs(lead - each) > 1 for each in leads)):
        return Ending("impossible")
    return _after(played[-1], lead, next(ahead, None)) if games else Ending("open")


def _after(last: Turn, lead: int, following: Turn | None) -> Ending:
    armageddon = isinstance(last.phase, Armageddon)
    if lead >= last.lead:
        how = "" if last.regulation and isinstance(last.phase, Games) else _BY_GAME[last.phase.kind]
        return Ending("won", Manner.either(how), armageddon=armageddon)
    if armageddon:
        return Ending("open", DRAWN_ARMAGEDDON, needs_winner=True, armageddon=True)
    if isinstance(last.phase, Games) and following and following.number == 1:
        kind = following.phase.kind
        return Ending("open", Manner.either(_AFTER_LEVEL.get(kind, "in the tiebreak")), True, kind == "armageddon")
    return Ending("open")


def _beyond(score: MatchScore, games: Sequence[Game]) -> tuple[int, int] | None:
    """The half points that a score gives its two players on top of these games, if it can include them all."""
    if score.score_a is None or score.score_b is None or 2 * score.score_a % 1 or 2 * score.score_b % 1:
        return None
    done = [game for game in games if game.result in HALVES]
    one = int(2 * score.score_a) - sum(game.halves_of(score.player_a) for game in done)
    other = int(2 * score.score_b) - sum(game.halves_of(score.player_b) for game in done)
    return (one, other) if min(one, other) >= 0 and (one + other) % 2 == 0 else None


def points_in(games: Sequence[Game], names: Sequence[str]) -> str:
    """What the games come to for these players: "2½–1½"."""
    done = [game for game in games if game.result in HALVES]
    return "–".join(words.halves(Fraction(sum(game.halves_of(name) for game in done), 2)) for name in names)


def includes(score: MatchScore, games: Sequence[Game]) -> bool:
    return _beyond(score, games) is not None


def goes_beyond(score: MatchScore, games: Sequence[Game]) -> bool:
    """Whether the score is that of these games and more."""
    return any(_beyond(score, games) or ())


def stand_ins(match: Match, score: MatchScore, games: Sequence[Game]) -> list[Game]:
    """Games that lead from these to the score, in the order that keeps the match open the longest."""
    more = _beyond(score, games)
    if not more or sum(more) > 2 * _MOST_GAMES or any(game.result == "*" for game in games):
        return []
    names, wins = score.players, abs(more[0] - more[1]) // 2
    gainer = names[more[1] > more[0]]
    behind = max(0, sum(game.halves_of(game.opponent_of(gainer)) - game.halves_of(gainer) for game in games) // 2)
    catching_up = min(wins, behind)
    made: list[Game] = []
    for won in [True] * catching_up + [False] * min(more) + [True] * (wins - catching_up):
        before = (made or games)[-1:]
        white = before[0].black if before else match.names[match.higher or 0]
        result: Result = "1/2-1/2" if not won else "1-0" if white == gainer else "0-1"
        made.append(Game(white, names[white == names[0]], result))
    return made


def agrees(score: MatchScore, match: Match) -> bool:
    """Whether a stated score can be true of a match that has been played out from its games."""
    if match.winner and score.winner not in ("", match.winner):
        return False
    if score.score_a is None or score.score_b is None or (match.armageddon and score.ahead == match.winner):
        return True  # reports differ on how an Armageddon shows in the score
    done = [played.game for played in match.every_game if played.halves]
    tallies = (accumulate([game.halves_of(name) for game in done], initial=0) for name in score.players)
    passed = (2 * score.score_a, 2 * score.score_b) in zip(*tallies, strict=True)
    return passed or (not match.winner and goes_beyond(score, done))


def apply_score(match: Match, given: MatchScore, running: bool, forfeit: bool) -> None:
    """Settle the match by a stated score or winner, or say why that cannot be."""
    names = match.names

    def refuse(cause: str) -> None:
        match.notices.append(Notice("error", f"{' v '.join(names)} ({match.round.lower()}): {cause}.", given))

    if given.winner and given.winner not in names:
        return refuse(f"the winner, {given.winner}, is not one of the two")
    if given.score_a is None or given.score_b is None:
        if given.winner:
            match.next, match.running = None, False
            match.winner, match.manner, match.halves = given.winner, WALKOVER if given.walkover else ON_POINTS, None
            match.forfeited = match.loser if given.walkover else None
        return None
    scores = (given.score_a, given.score_b)[:: 1 if given.player_a == names[0] else -1]
    shown = "–".join(map(words.halves, scores))
    halves = int(2 * scores[0]), int(2 * scores[1])
    found = ending(match.rules, halves)
    if found.state == "impossible" or any(score < 0 or 2 * score % 1 for score in scores):
        return refuse(f"a score of {shown} is impossible in a match of {length(match.rules)}")
    leader = names[halves[1] > halves[0]] if halves[0] != halves[1] else None
    if given.winner and given.winner != leader and not (given.walkover or forfeit or found.needs_winner):
        return refuse(f"{given.winner} cannot have won with a score of {shown}")
    match.halves, match.next, match.winner, match.manner, match.running = halves, None, None, ON_POINTS, False
    if given.walkover and given.winner:
        match.winner, match.manner = given.winner, FORFEIT
        match.forfeited = match.loser
    elif given.winner or (found.state == "won" and not running):
        match.winner, match.manner, match.armageddon = given.winner or leader, found.manner, found.armageddon
        if found.state == "open" and not (found.needs_winner or forfeit):
            text = f"{' v '.join(names)}: {shown} does not end a match of {length(match.rules)}. The winner stands."
            match.notices.append(Notice("warning", text, given))
    else:
        match.running = running
        match.standing = f"{leader} leads {match.score_for(leader)}" if leader else f"Level at {shown}"
        ask_for_winner(match, given)
    return None


def ask_for_winner(match: Match, given: MatchScore) -> None:
    """A report may stop at a level score, and leave out the tiebreak."""
    if match.halves and not match.running and ending(match.rules, match.halves).needs_winner:
        text = f"{' v '.join(match.names)} is level at {match.score_for(None)}. If it is over, name its winner."
        match.notices.append(Notice("warning", text, given))


def length(rules: MatchRules) -> str:
    first = rules.phases[0]
    if isinstance(first, Timed):
        return f"{sum(segment.minutes for segment in first.segments)} minutes"
    return words.count(first.games, "game") if isinstance(first, Games) else "this kind"
