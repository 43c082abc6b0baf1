"""Games from players' cards, where each game is on two of them, as in TRF and in crosstables."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from ..results import FLIPPED, FORFEITS, HALVES, Game, Result
from .collector import Collector


class Outing(NamedTuple):
    """One round on a card."""

    opponent: int  # their number; 0 for a bye
    colour: str  # "w", "b", or "" where the card does not say
    result: Result  # as if this player had White


class Card(NamedTuple):
    line: int
    name: str
    rating: int | None
    points: float | None
    outings: Mapping[int, Outing | None]  # by round; None for one that could not be read


def add_games(cards: Mapping[int, Card], out: Collector, *, in_rounds: bool = True) -> None:
    """Add each game once, in the order of the rounds, provided that its two cards agree."""
    games: list[tuple[int, int, Game]] = []
    for number, card in cards.items():
        for turn, outing in card.outings.items():
            if outing is None:
                continue
            if not outing.opponent:
                bye = Game(card.name, "", outing.result, turn, white_elo=card.rating, event=out.event)
                games.append((turn, card.line, bye))
                continue
            where = f"round {turn}" if in_rounds else f"column {outing.opponent}"
            other = cards.get(outing.opponent)
            if other is None or other is card:
                out.problem(card.line, f"{where}: no other player has the number {outing.opponent}")
                continue
            reply = other.outings.get(turn, Outing(0, "", "*"))
            if reply is None:
                continue
            result = _agreed(number, outing, reply)
            if result is None:
                out.problem(card.line, f"{where}: the game with {other.name} is not the same on line {other.line}")
            elif number < outing.opponent:
                if result in ("1/2-0", "0-1/2"):
                    out.remark("warning", card.line, "a draw on one card and a loss on the other is read as ½-0.")
                if not (outing.colour or reply.colour or result in FORFEITS):
                    out.notice("warning", "colours are not given. Winners are entered as White, so Black has no wins.")
                black = (
                    outing.colour == "b" or reply.colour == "w" or (outing.colour == reply.colour and result == "0-1")
                )
                first, second = (other, card) if black else (card, other)
                result = FLIPPED[result] if black else result
                when = turn if in_rounds else None
                game = Game(first.name, second.name, result, when, "", first.rating, second.rating, event=out.event)
                games.append((turn, card.line, game))
        _check_points(card, out)
    for _, line, game in sorted(games, key=lambda each: each[0]):
        out.add_game(line, game)


def _agreed(number: int, outing: Outing, reply: Outing) -> Result | None:
    if reply.opponent != number or (outing.colour and outing.colour == reply.colour):
        return None
    if outing.result == reply.result and outing.result in ("-/+", "0-1"):
        return "-/-"
    if {outing.result, reply.result} in ({"+/-", "0-1"}, {"1-0", "-/+"}):  # only one card marks the forfeit
        return "+/-" if outing.result in ("+/-", "1-0") else "-/+"
    if {outing.result, reply.result} in ({"1/2-1/2", "0-1"}, {"1/2-1/2", "-/+"}):
        return "1/2-0" if outing.result == "1/2-1/2" else "0-1/2"
    return outing.result if FLIPPED[outing.result] == reply.result else None


def _check_points(card: Card, out: Collector) -> None:
    scoring = {"loss": Decimal(0), "draw": Decimal("0.5"), "win": Decimal(1)} | out.plan.scoring
    worth = scoring["loss"], scoring["draw"], scoring["win"]
    as_a_bye = Decimal(0), scoring["draw"], scoring.get("bye", scoring["win"])
    outings = [outing for outing in card.outings.values() if outing]
    scored = sum((worth if own.opponent else as_a_bye)[HALVES[own.result][0]] for own in outings if own.result != "*")
    if card.points is not None and len(outings) == len(card.outings) and float(scored) != card.points:
        out.remark("warning", card.line, "the points are not the sum of the rounds. The rounds are what counts.")
