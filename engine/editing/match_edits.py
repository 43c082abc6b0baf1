"""Running a match by hand, and correcting it. What is entered is pinned to its match, and goes when that is cleared."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any, Literal

from ..errors import InputError
from ..importing.merging.placing import kept_in_place
from ..importing.merging.versions import turned
from ..matches.match import Match
from ..matches.meetings import pin
from ..report import Report
from ..results import Bid, Decision, Game, MatchScore, PhaseLabel, Pick, Position, Result, Results, changes
from ..rules.base import pgn_time_control
from .edits import Edit, add, correct, remove, together
from .next_steps import clock_of


def in_place(report: Report, stage: str) -> Callable[[Results, Results], Results] | None:
    """For the store's `settle`, so that an edit of one result lets no other slip into another match."""
    return partial(kept_in_place, report.rules, stages=[stage]) if report.stages[stage].matches else None


def _decision(stage: str, match: Match, kind: Any, player: str = "", value: str = "") -> Decision:
    one, other = match.names[:: -1 if player == match.names[1] else 1]
    return Decision(kind, stage, one, other, value, match.meeting, pin(match))


def play_game(stage: str, match: Match, white: str, result: Result, control: str = "", **more: Any) -> Edit:
    """Add a match's next game. A game in a timed match's regulation leaves its timer running, until `set_clock`."""
    if not (upcoming := match.next):
        raise InputError(f"{' v '.join(match.names)} has no game left to play.")
    on_the_clock = bool(match.timed) and (match.running or not match.every_game)
    phase: PhaseLabel = "armageddon" if upcoming.armageddon else "overtime" if match.timed and not on_the_clock else ""
    played = "" if upcoming.armageddon else pgn_time_control(control or upcoming.time_control)
    game = Game(white, match.names[white == match.names[0]], result, stage=stage, time_control=played, phase=phase)
    game = game._replace(match=pin(match), after_score=bool(match.unseen), **more)
    last = match.games[-1].game.ref if match.games else None

    def insert(results: Results) -> Results:
        games = results.games
        at = next((at for at, each in enumerate(games, 1) if last and each.ref == last), len(games))
        return replace(results, games=(*games[:at], game, *games[at:]))

    score = [correct(match.stated, match=pin(match))] if match.stated and match.unseen else []
    return together(insert, *score, *([set_clock(stage, match, "running")] if on_the_clock else []))


def set_clock(stage: str, match: Match, kind: Literal["running", "final"]) -> Edit:
    """Say that a match's time is up, or that it is not."""
    if said := clock_of(match):
        return correct(said, kind=kind, match=pin(match))
    return add(_decision(stage, match, kind))


def forfeit(stage: str, match: Match, player: str, minute: int | None) -> Edit:
    return add(_decision(stage, match, "forfeit", player, str(minute or "")))


def correct_game(game: Game, white: str, result: Result, **more: Any) -> Edit:
    """`result` is as `white` would tell it. With the colours, each player's rating and figures change sides."""

    def fields(held: Game) -> dict[str, Any]:
        return changes(held, (held if white == game.white else turned(held))._replace(result=result, **more))

    def edit(results: Results) -> Results:
        held = next((each for each in results.games if each.ref == game.ref), game)
        return correct(game, **fields(held))(results)

    return edit


def remove_game(match: Match, game: Game) -> Edit:
    """The last result of a match takes its bids and its clock with it."""
    last = len(match.games) == 1 and not match.stated
    rest = [fact for fact in match.entered if isinstance(fact, Bid) or fact == clock_of(match)]
    return remove(game, *(rest if last else ()))


def set_opponent(report: Report, stage: str, match: Match, opponent: str, picked: bool) -> Edit:
    """Give the match's first player another opponent, by their own pick or by a panel's pairing."""
    player = match.names[0]
    if not picked:
        return add(MatchScore(player, opponent, stage=stage, match=pin(match)))
    old = (pick for pick in report.stages[stage].setting.facts.picks if (pick.player, pick.opponent) == match.names)
    return together(remove(*old), add(Pick(player, opponent, stage)))


def set_score(
    stage: str, match: Match, scores: tuple[Decimal, Decimal] | None, winner: str, running: bool = False
) -> Edit:
    """Give a match's result, or with its timer `running` the score so far. It covers every game that is entered."""
    one, other = scores or (None, None)
    new = MatchScore(*match.names, one, other, winner, stage, pin(match))
    covered = (correct(played.game, after_score=False) for played in match.games if played.game.after_score)
    old, running = match.stated, running and not winner
    given = correct(old, **changes(old, new._replace(stage=old.stage))) if old else add(new)
    clock = [set_clock(stage, match, "running" if running else "final")] if running != match.running else []
    return together(given, *covered, *clock)


def set_bids(old: Sequence[Bid | None], new: Sequence[Bid]) -> Edit:
    """One try's bids, player by player, in place of any that it had."""
    each = zip(old, new, strict=True)
    return together(*(correct(was, seconds=now.seconds, colour=now.colour) if was else add(now) for was, now in each))


def set_position(stage: str, match: Match, pair: int, number: int | None, offered: Sequence[int] = ()) -> Edit:
    if held := next((each for each in match.positions if each.pair == pair), None):
        return correct(held, number=number, offered=tuple(offered) or held.offered)
    return add(Position(*match.names, pair, number, tuple(offered), stage, pin(match)))


def clear_match(match: Match) -> Edit:
    return remove(*match.entered)
