"""What may be entered next for a match, and why something that was typed cannot stand."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ..errors import InputError
from ..matches.armageddon import auction, refusal, seconds_in
from ..matches.match import Match
from ..matches.meetings import pin
from ..matches.scores import apply_score, includes, points_in
from ..results import Bid, Colour, Decision, MatchScore, Position
from ..rules.matches import Armageddon, FirstWin, Games
from ..stages.report import StageReport


class Choice(NamedTuple):
    """The opponents that a match's first player can be given."""

    opponents: list[str]
    picked: bool  # by that player; else a panel sets the pairing


def opponent_choice(stage: StageReport, match: Match) -> Choice | None:
    if not (draw := stage.draw) or match.facts:
        return None
    round_ = next(node.round for node in draw.nodes if node.match is match)
    free = [node.match for node in draw.nodes if node.round is round_ and not node.match.facts]
    if match.guessed:
        return Choice(
            [name for each in free if each.guessed for name in each.players if name and name != match.names[0]], False
        )
    if round_.picks:
        return Choice([each.names[1] for each in free if each.assumed or each is match], picked=True)
    if draw.stage.seeding == "none" and round_ is draw.nodes[0].round:
        return Choice(
            [name for each in free if all(each.players) for name in each.names if name != match.names[0]], False
        )
    return None


def is_plain(stage: StageReport, match: Match) -> bool:
    """Whether all that the match ever needs is the result of its next game."""
    games = all(isinstance(phase, Games | FirstWin) for phase in match.rules.phases)
    return games and stage.stage.variant == "chess" and not (match.caveat or match.rules.colour_choice)


def segments_left(match: Match) -> list[str]:
    """The time controls of a timed match, from that of its next game on."""
    controls = [segment.time_control for segment in match.timed.segments] if match.timed else []
    now = match.next.time_control if match.next else ""
    return controls[controls.index(now) :] if now in controls else controls


def clock_of(match: Match) -> Decision | None:
    """The last word on whether the match's time is up."""
    return next((f for f in reversed(match.facts) if isinstance(f, Decision) and f.kind in ("running", "final")), None)


def may_reopen(match: Match) -> bool:
    """Whether a timed match's regulation is over, with nothing played or decided since."""
    if not (match.timed and match.halves) or match.running or match.forfeited or (match.stated and match.stated.winner):
        return False
    return all(played.regulation for played in match.games)


def earliest_forfeit(match: Match) -> int | None:
    """The minute from which a match that has begun may be given up, if the rules set one."""
    return match.timed.forfeit_from if match.timed and (match.games or match.halves) else None


def position_due(match: Match) -> tuple[int, Position | None]:
    """The pair of games that is next, 0 for the Armageddon, and what has been entered of its position."""
    pair = 0 if not match.next or match.next.armageddon else (match.next.number + 1) // 2
    return pair, next((each for each in match.positions if each.pair == pair), None)


def checked_bids(stage: str, match: Match, typed: Sequence[str], colour: Colour) -> list[Bid]:
    """The two players' bids as they were typed. Raises InputError for one that cannot stand."""
    phase, bids = _armageddon(match), []
    for name, other, clock in zip(match.names, match.names[::-1], typed, strict=True):
        try:
            cause = refusal(seconds := seconds_in(clock), phase)
        except InputError as error:
            cause = str(error).rstrip(".")
        if cause:
            raise InputError(f"{name}'s bid is refused: {cause}.")
        bids.append(Bid(name, other, seconds, colour, stage, match.meeting, pin(match)))
    return bids


def white_by_bids(match: Match, bids: Sequence[Bid]) -> str | None:
    return auction(_armageddon(match), match.names, bids)[0].white


def _armageddon(match: Match) -> Armageddon:
    return next(each for each in match.rules.phases if isinstance(each, Armageddon))


def score_refusal(match: Match, scores: tuple[Decimal, Decimal] | None, winner: str) -> str:
    """Why the match cannot have this result; empty if it can."""
    if not (scores or winner):
        return "Give both scores, or the winner."
    trial, (one, other) = Match(match.id, match.round, match.rules, match.players), scores or (None, None)
    score = MatchScore(*match.names, one, other, winner)
    apply_score(trial, score, running=False, forfeit=False)
    causes, games = [each.text for each in trial.notices if each.level == "error"], [each.game for each in match.games]
    if scores and not causes and not includes(score, games):
        return f"The games entered already make it {points_in(games, match.names)}. Correct or remove those first."
    return " ".join(causes)
