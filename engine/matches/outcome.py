"""How a match stands, from its games, a score that was stated for it, and a forfeit.

| Games, and a stated score that…                  | What counts |
|--------------------------------------------------|-------------|
| the games have reached or passed                 | The games |
| goes beyond them, and leaves the match open      | The score, then any games marked `after_score`, and an Armageddon |
| goes beyond them and ends it, or names a winner  | The score |
| cannot be true of them                           | The games if they end the match, else the score; a notice says so |
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from itertools import accumulate

from ..errors import Notice
from ..facts.timeline import unwrap
from ..results import Decision, MatchScore
from ..rules.base import same_time_control
from ..rules.matches import Games
from ..rules.stages import Stage
from .match import FORFEIT, ON_POINTS, WALKOVER, Match
from .opening import likeliest_opening
from .play import MatchRecord, Play, longest_game
from .scores import agrees, apply_score, ask_for_winner, goes_beyond, stand_ins


def decide(
    match: Match, stage: Stage, record: MatchRecord, scores: Sequence[MatchScore], absent: Collection[str]
) -> int:
    """Fill in the match, and say how many of the record's games it took. Of several scores, the last counts.

    Those who are `absent` lose it if it is still open.
    """
    match.stated = stated = scores[-1] if scores else None
    onward = _going_on(match, stage, record, stated) if stated else None
    used = _play(match, stage, onward or record) - len(match.unseen)
    match.facts += [*scores, *record.decisions]
    if stated and not onward:
        _weigh(match, stated, record.decisions)
    elif stated and not stated.match.startswith("@") and used == 0:
        ask_for_winner(match, stated)
    _forfeit(match, record.decisions)
    if not (match.winner or match.void or match.assumed or match.guessed):
        if len(gone := [name for name in match.names if name in absent]) == 1:
            _concede(match, gone[0])
        else:
            match.void = bool(gone) or _both_forfeited(match)
    if match.void:
        match.next, match.running, match.auction = None, False, None
    return used


def trial(match: Match, stage: Stage, record: MatchRecord) -> tuple[Match, int]:
    """A copy of a match that has not been filled in, played from these games alone, and how many it took."""
    copy = replace(match, games=[], facts=[], notices=[])
    return copy, _play(copy, stage, record)


def _play(match: Match, stage: Stage, record: MatchRecord) -> int:
    return Play(match, stage, record, likeliest_opening(match, stage, record)).run()


def _going_on(match: Match, stage: Stage, record: MatchRecord, score: MatchScore) -> MatchRecord | None:
    """The record with stand-ins for the games that only the score tells of, if play can go on from that score."""
    if score.winner:
        return None
    covered = [game for game in record.games if not (game.after_score or game.phase == "armageddon")]
    after = [game for game in record.games if game.after_score or game.phase == "armageddon"]
    if not (unseen := stand_ins(match, score, covered)):
        return None
    end = len(covered) + len(unseen)
    breaks = {at + len(unseen) * (at >= len(covered)) for at in record.breaks}
    onward = record._replace(games=[*covered, *unseen, *after], breaks=breaks, unseen=range(len(covered), end))
    if not after and not any(each.kind in ("running", "final") for each in record.decisions):
        alone = replace(match, notices=[])
        apply_score(alone, score, running=False, forfeit=False)
        if alone.winner or not alone.halves:
            return None
    played, used = trial(match, stage, onward)
    return onward if used >= end and not any(each.armageddon for each in played.unseen) else None


def _weigh(match: Match, score: MatchScore, decisions: Sequence[Decision]) -> None:
    """Set a stated score against the games that the match has been played from."""
    games, kinds = [played.game for played in match.games], [each.kind for each in decisions]
    running = [kind for kind in kinds if kind != "forfeit"][-1:] == ["running"]
    beyond = goes_beyond(score, games) and not match.armageddon
    longer = beyond and bool(match.timed) and score.match.startswith("@")  # nothing limits a timed match's games
    fits = longer or score.walkover or not games or agrees(score, match)
    by_games = f"{' v '.join(match.names)}: the games make it {match.score_for(match.names[0])}"
    reached = bool(games) and fits and not (beyond or score.winner)
    if longer or not (match.winner or reached):
        apply_score(match, score, running, "forfeit" in kinds)
        stands = "The score stands"
    else:
        stands = "The games stand"
    if not fits:
        match.clash = True
        other_winner = match.winner and score.ahead not in (match.winner, None)
        text = f"{by_games}, which does not agree with the score that was given. {stands}; correct one or the other."
        match.notices.append(Notice("error" if other_winner else "warning", text, score))


def _forfeit(match: Match, decisions: Sequence[Decision]) -> None:
    given = next((each for each in decisions if each.kind == "forfeit"), None)
    if given is None:
        return
    try:
        cause = match.forfeit_refusal(Decimal(given.value) if given.value else None)
    except InvalidOperation:
        cause = ""
    if cause:
        text = f"{given.player} cannot forfeit at minute {given.value}: {cause}."
        match.notices.append(Notice("error", text, given))
        return
    if len({each.player for each in decisions if each.kind == "forfeit"}) == 1:
        _concede(match, given.player)
        match.early_forfeit = not given.value and bool(match.forfeit_refusal(_latest_minute(match)))
    elif not (match.stated and match.stated.winner):
        match.winner, match.manner, match.void = None, ON_POINTS, True


def _latest_minute(match: Match) -> int | None:
    """The latest that a timed match can have been given up, by the times or the segment of its games."""
    games = unwrap([played.game for played in match.games])
    if not (match.timed and games) or match.unseen or not match.games[-1].regulation:
        return None
    segments, last = match.timed.segments, games[-1]
    ends = accumulate(segment.minutes for segment in segments)
    own = [
        end for end, each in zip(ends, segments, strict=True) if same_time_control(last.time_control, each.time_control)
    ]
    latest = own[-1:] if last.time_control else []
    if (began := games[0].start_time or games[0].end_time) and (ended := last.end_time or last.start_time):
        latest.append((ended - began + 2 * longest_game(match.games[-1].time_control)) // 60)
    return min(latest, default=None)


def _concede(match: Match, player: str) -> None:
    match.winner, match.forfeited = match.names[match.names[0] == player], player
    match.manner = FORFEIT if match.halves else WALKOVER
    match.running, match.next, match.armageddon = False, None, False


def _both_forfeited(match: Match) -> bool:
    """Whether neither came to any game of regulation, which leaves nothing for a tiebreak to settle."""
    nobody = bool(match.games) and all(played.game.result == "-/-" for played in match.every_game)
    first = match.rules.phases[0]
    return nobody and not match.running and not (isinstance(first, Games) and len(match.games) < first.games)
