"""The game that a player is playing or will play next, as far as it is paired."""

from typing import NamedTuple

from .. import words
from ..matches.match import Match
from ..stages.report import StageReport
from .boards import rounds_of


class Fixture(NamedTuple):
    when: str  # the round, in words; empty if it has none
    opponent: str = ""  # empty if `note` says all
    colour: str = ""  # empty where it is not fixed yet
    board: int | None = None
    note: str = ""


def next_fixture(stage: StageReport, player: str) -> Fixture | None:
    row = stage.row(player)
    if row is None or row.has_left or stage.over:
        return None
    if match := next((each for each in stage.matches if player in each.players and _is_open(each)), None):
        return _in_a_match(match, player)
    rounds = [(key, each) for key, each in rounds_of(stage).items() if each.waiting and key.isdecimal()]
    for key, each in [each for each in rounds if each[0] == str(stage.last_round)] if stage.last_round else rounds:
        for own in (own for own in each.boards() if player in own.game.players):
            when, game = each.title if int(key) else "", own.game
            if own.bye:
                return Fixture(when, note=own.bye)
            if game.result == "*" and (game.round or game not in stage.to_begin):
                return Fixture(when, game.opponent_of(player), "White" if game.white == player else "Black", own.board)
    left = [game.opponent_of(player) for game in stage.to_begin if player in game.players]
    if left[1:]:
        return Fixture("", note=f"{words.listing(dict.fromkeys(left))}, in an order that is not known")
    return Fixture("", left[0]) if left else None


def _is_open(match: Match) -> bool:
    return not (match.winner or match.drawn or match.void or match.missing)


def _in_a_match(match: Match, player: str) -> Fixture:
    other = match.players[0] == player
    if match.guessed:
        return Fixture(match.round, note="The opponent is not known")
    if not (opponent := match.players[other]):
        return Fixture(match.round, note=f"Still to be decided: {match.origins[other]}")
    white = match.next.white if match.next else None
    colour = ("White" if white == player else "Black") if white else ""
    score = f"{match.score_for(player)} so far" if match.under_way and match.score_for(player) else ""
    return Fixture(match.round, opponent, colour, note=words.sentence(", ".join(filter(None, [score, match.caveat]))))
