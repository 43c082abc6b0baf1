"""One player's card in a Swiss or a round robin: every round, and what it adds to each tiebreak."""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction

from .. import words
from ..ranking.cards import Line
from ..ranking.crosstable import Crosstable, Term
from ..results import FORFEITS
from .report import Breakdown, Cell

_RESULTS = ("Loss", "Draw", "Win")
_BYES = ("No points", "Half a point", "Win")


def card(table: Crosstable, player: str, tiebreaks: Collection[str]) -> Breakdown:
    lines = table.cards[player]
    terms = {term.round: term for term in table.terms(player)}
    cut = table.cut(list(terms.values())) if "buchholz_cut1" in tiebreaks else None
    rated = [(table.rating(line[0]) or 0, number) for number, line in lines.items() if table.played(line)]
    lowest = min(rated)[1] if rated and min(rated)[0] and "opponent_rating_cut1" in tiebreaks else None
    live = {game.round: game for game in table.open if player in game[:2]}
    rows: list[list[str | Cell]] = []
    for number in sorted({*range(1, table.last_round + 1), *lines}):
        if game := live.get(number):
            side = game.white == player
            start = [game.black if side else game.white, "White" if side else "Black", "In progress", "–"]
        else:
            start = _played(table, lines.get(number))
        rating = table.rating(lines[number][0]) if number in lines and lines[number][0] else None
        adds = _adds(table, terms.get(number), cut)
        rows.append([str(number) if number > 0 else "?", *start, *adds, Cell(str(rating or "–"), number == lowest)])
    shown = {id: table.step(id) for id in ("buchholz", "buchholz_cut1", "sonneborn_berger", "opponent_rating_cut1")}
    sums = {id: step.text(step.own(player)) for id, step in shown.items() if step.own}
    points = words.halves(Fraction(table.scores[player], table.unit))
    notes = []
    if cut:
        dropped = words.decimal(Fraction(cut.score, table.unit))
        notes.append(f"Cut 1 is {sums['buchholz']} less the struck {dropped}, which makes {sums['buchholz_cut1']}.")
    if lowest is not None:
        notes.append(f"Without the lowest, the opponents' ratings average {sums['opponent_rating_cut1']}.")
    if any(line[3] is None for line in lines.values()):
        notes.append("The files give the number of byes but not their rounds, so the round shown is assumed.")
    if table.edition != "literal":
        notes.append(f"Unplayed rounds count as FIDE's {table.edition[-4:]} tiebreak regulations say.")
    return Breakdown(
        ("Round", "Opponent", "Colour", "Result", "Points", "Their score", "S-B", "Their rating"),
        rows,
        ("", "Total", "", "", points, sums["buchholz"], sums["sonneborn_berger"], ""),
        notes,
    )


def _played(table: Crosstable, line: Line | None) -> list[str]:
    if line is None:
        return ["Did not play", "", "", "0"]
    opponent, halves, black, game = line
    points = words.halves(Fraction(table.points(line), table.unit))
    if not opponent:
        return ["Bye", "", _BYES[halves], points]
    forfeit = " by forfeit" if game and game.result in FORFEITS else ""
    return [opponent, "Black" if black else "White", _RESULTS[halves] + forfeit, points]


def _adds(table: Crosstable, term: Term | None, cut: Term | None) -> list[str | Cell]:
    if term is None:
        return ["–", "–"]
    score = Fraction(term.score, table.unit)
    return [Cell(words.decimal(score), term == cut), words.decimal(score * term.halves / 2)]
