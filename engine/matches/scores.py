"""A match given by its score or its winner: whether its rules can lead there, and how."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

from .. import words
from ..errors import Notice
from ..results import MatchScore
from ..rules.matches import Armageddon, FirstWin, Games, Lead, MatchRules, Timed
from .match import Match

_MOST_GAMES = 1000
#: How a match was won whose score stops where a phase ends level, as many reports give it.
_AFTER_LEVEL = {"countback": "on puzzles solved", "armageddon": "in Armageddon"}


class Ending(NamedTuple):
    state: Literal["won", "open", "impossible"]
    how: str = ""  # if it is won, or if naming a winner would end it properly
    needs_winner: bool = False  # the score alone does not say who won


def _thresholds(rules: MatchRules) -> Iterator[tuple[int, str, str]]:
    """For each game in turn: the lead in points that ends the match, how it is then won, and how a level one can be."""
    for at, phase in enumerate(rules.phases):
        if isinstance(phase, Games):
            level = next((_AFTER_LEVEL.get(later.kind, "in the tiebreak") for later in rules.phases[at + 1 :]), "")
            for left in range(phase.games - 1, -1, -1):
                yield left + 1, "in the tiebreak games" if at else "", level * (not left)
        elif isinstance(phase, Lead):
            for number in range(1, phase.limit + 1) if phase.limit else count(1):
                yield 1 if number == phase.limit else phase.lead, "in overtime", ""
        elif isinstance(phase, FirstWin):
            yield from ((1, "in sudden death", "") for _ in count())
        elif isinstance(phase, Armageddon):
            yield 0, "in Armageddon", "by drawing the Armageddon with Black"


def ending(rules: MatchRules, halves: tuple[int, int]) -> Ending:
    games, odd = divmod(sum(halves), 2)
    lead = abs(halves[0] - halves[1]) // 2
    if odd or games > _MOST_GAMES:
        return Ending("impossible")
    first = rules.phases[0]
    if isinstance(first, Timed):
        if not lead:
            drawn = isinstance(rules.phases[-1], Armageddon)
            return Ending("open", "by drawing the Armageddon with Black" * drawn, drawn)
        capped = any(isinstance(phase, Lead) and phase.limit and games > phase.limit for phase in rules.phases)
        return Ending("won" if lead >= (first.lead or 1) or capped else "open")
    leads, state = {0}, Ending("open")
    limits = _thresholds(rules)
    for _ in range(games):
        enough, how, level = next(limits, (0, "", ""))
        leads = {abs(each + change) for each in leads for change in (-1, 0, 1)}
        if lead not in leads:
            state = Ending("impossible")
        elif lead and lead >= enough:
            state = Ending("won", how)
        else:
            state = Ending("open", level * (not lead), bool(level) and not lead)
        leads = {each for each in leads if each < enough}
    return state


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
            match.winner, match.how, match.halves = given.winner, "by walkover" * given.walkover, None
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
        match.winner, match.how = given.winner or leader, found.how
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
