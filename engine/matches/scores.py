"""A match given by its score or its winner: whether its rules can lead there, and how."""

from itertools import islice
from typing import Literal, NamedTuple

from .. import words
from ..errors import Notice
from ..results import MatchScore
from ..rules.matches import Armageddon, Countback, Games, Lead, MatchRules, Timed
from .match import Match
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
_DRAWN_ARMAGEDDON = "by drawing the Armageddon with Black"


class Ending(NamedTuple):
    state: Literal["won", "open", "impossible"]
    how: str = ""  # if it is won, or if naming a winner would end it properly
    needs_winner: bool = False  # the score alone does not say who won
    armageddon: bool = False


def ending(rules: MatchRules, halves: tuple[int, int]) -> Ending:
    games, odd = divmod(sum(halves), 2)
    lead = abs(halves[0] - halves[1]) // 2
    if odd or games > _MOST_GAMES:
        return Ending("impossible")
    ahead = turns(rules)
    if isinstance(rules.phases[0], Timed):  # any number of the games may have been regulation
        if not lead and isinstance(rules.phases[-1], Armageddon):
            return Ending("open", _DRAWN_ARMAGEDDON, needs_winner=True, armageddon=True)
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
        return Ending("won", how, armageddon=armageddon)
    if armageddon:
        return Ending("open", _DRAWN_ARMAGEDDON, needs_winner=True, armageddon=True)
    if isinstance(last.phase, Games) and following and following.number == 1:
        kind = following.phase.kind
        return Ending("open", _AFTER_LEVEL.get(kind, "in the tiebreak"), True, kind == "armageddon")
    return Ending("open")


def apply_score(match: Match, given: MatchScore, running: bool, forfeit: bool) -> None:
    """Settle the match by a stated score or winner, or say why that cannot be."""
    names = match.names
    match.facts.append(given)

    def refuse(cause: str) -> None:
        match.notices.append(Notice("error", f"{' v '.join(names)} ({match.round.lower()}): {cause}.", given))

    if given.winner and given.winner not in names:
        return refuse(f"the winner, {given.winner}, is not one of the two")
    if given.score_a is None or given.score_b is None:
        if given.winner:
            match.winner, match.how, match.halves = given.winner, "by walkover" if given.walkover else "", None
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
    match.halves, match.next = halves, None
    if given.walkover and given.winner:
        match.winner, match.how = given.winner, "by forfeit"
        match.forfeited = match.loser
    elif given.winner or (found.state == "won" and not running):
        match.winner, match.how, match.armageddon = given.winner or leader, found.how, found.armageddon
        if found.state == "open" and not (found.needs_winner or forfeit):
            text = f"{' v '.join(names)}: {shown} does not end a match of {length(match.rules)}. The winner stands."
            match.notices.append(Notice("warning", text, given))
    else:
        match.running = running
        match.standing = f"{leader} leads {match.score_for(leader)}" if leader else f"Level at {shown}"
        if found.needs_winner:
            text = f"{' v '.join(names)} is level at {shown}. If it is over, name its winner."
            match.notices.append(Notice("warning", text, given))
    return None


def length(rules: MatchRules) -> str:
    first = rules.phases[0]
    if isinstance(first, Timed):
        return f"{sum(segment.minutes for segment in first.segments)} minutes"
    return words.count(first.games, "game") if isinstance(first, Games) else "this kind"
