"""FIDE's Dutch system (Handbook C.04.3), by gacrux. This is all that knows gacrux's pairing; it is given no names."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any

from .. import words
from ..errors import InputError
from ..ranking.cards import Line
from ..ranking.crosstable import Crosstable
from ..results import Colour, Plan

MOST_PLAYERS = 1000  # gacrux's weights are made for no more


def check_plan(plan: Plan, number: int) -> None:
    """Raises InputError if the event is paired in a way that `pair` would not follow."""
    if plan.special_pairing:
        cause = f"the event is paired with {plan.special_pairing}, which Crosstable cannot apply"
        raise InputError(f"Round {number} cannot be paired: {cause}. Pair it by hand, or in the program that began it.")


def pair(
    table: Crosstable,
    order: Sequence[str],
    present: Collection[str],
    number: int,
    rounds: int,
    first_colour: Colour = "",
) -> list[tuple[str, str]]:
    """White and Black of round `number`, by board. Whoever has the bye comes last, with no Black.

    `order` holds everyone by starting number, and `rounds` are those planned, since the last has rules of its own.
    `first_colour` is the top seed's in round 1, where no game shows it. Raises InputError if there is no legal pairing.
    """
    from gacrux.gacruxexeptions import GacruxError, GacruxNoLegalPairing  # with networkx, too slow for every start
    from gacrux.pairingdutch import pairing_dutch

    if len(order) > MOST_PLAYERS:
        raise InputError(f"Round {number} cannot be paired: the limit is {MOST_PLAYERS:,} players, not {len(order):,}.")
    loss, draw, win = table.counting.worth
    scores = {"W": win, "D": draw, "L": loss, "P": table.counting.bye, "F": table.counting.bye, "Z": Decimal(0)}
    event = {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": rounds,
        "currentRound": number - 1,
        "topColor": (number > 1 and _first_colour(table, order)) or first_colour[:1] or "w",
        "scoreSystem": {"game": scores},
        "competitors": [{"cid": at, "present": name in present} for at, name in enumerate(order, 1)],
        "gameList": list(_games(table, order, number)),
    }
    try:
        brackets = pairing_dutch(event, number, {"experimental": [], "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing:
        brackets = []
    except GacruxError as error:
        raise InputError(f"FIDE's engine failed on round {number}: {error}. Pair the round by hand.") from None
    boards = sorted((each for bracket in brackets for each in bracket["pairs"]), key=lambda each: each["board"])
    names = ["", *order]
    pairs = [(names[each["w"] or each["b"]], names[each["w"] and each["b"]]) for each in boards]
    if {name for both in pairs for name in both if name} != set(present):
        why = _obstacle(table, [name for name in order if name in present])
        raise InputError(f"Round {number} cannot be paired: {why}. Pair it by hand, or play fewer rounds.")
    return pairs


def _first_colour(table: Crosstable, order: Sequence[str]) -> str:
    line = next((line for name in order if (line := table.cards[name].get(1)) and line.opponent), None)
    return "wb"[line.black] if line else ""


def _games(table: Crosstable, order: Sequence[str], before: int) -> Iterator[dict[str, Any]]:
    """In gacrux's JSON, where the bye that a pairing gives counts as played, and one on request does not."""
    numbers = {name: at for at, name in enumerate(order, 1)}

    def side(name: str, line: Line) -> dict[str, Any]:
        letters = ("ZDW" if line.forfeit else "LDW") if line.opponent else "ZDF" if line.forfeit else "ZDP"
        return {"cid": numbers[name], "result": letters[line.halves]}

    for name in order:
        for number, line in table.cards[name].items():
            if 0 < number < before and not line.black:
                black = side(line.opponent, table.cards[line.opponent][number]) if line.opponent else None
                played = not line.forfeit and bool(line.opponent or line.halves == 2)
                yield {"round": number, "white": side(name, line), "black": black, "played": played}


def have_met(table: Crosstable, one: str, other: str) -> bool:
    """Over the board: two who were paired for a forfeit may be paired again."""
    return any(line.opponent == other and not line.forfeit for line in table.cards.get(one, {}).values())


def has_had_a_bye(table: Crosstable, player: str, before: int) -> bool:
    """Or a win's points without a game, after which the pairing gives them none."""
    lines = (line for number, line in table.cards[player].items() if number < before)
    return any(
        table.points(line) == table.worth[2] if line.forfeit else not line.opponent and line.halves == 2
        for line in lines
    )


def _obstacle(table: Crosstable, field: Sequence[str]) -> str:
    """Which of the absolute criteria (article 2.1) stands in the way."""
    from networkx import Graph, max_weight_matching

    new = [both for both in combinations(field, 2) if not have_met(table, *both)]
    free = {name for both in new for name in both}
    stuck, odd = [name for name in field if name not in free], len(field) % 2
    if len(stuck) > odd:
        who = "everyone has" if not free else f"{words.listing(stuck)} {words.noun(len(stuck), 'has', 'have')}"
        return f"{who} met all the others who are playing"
    if len(max_weight_matching(Graph(new))) < len(field) // 2:
        return "every way of pairing it would repeat a game"
    byes = [(name, "") for name in field if not has_had_a_bye(table, name, table.last_round + 1)]
    if odd and 2 * len(max_weight_matching(Graph([*new, *byes]))) < len(field):
        return "the bye would have to go to someone who has had a bye or a forfeit win already"
    too_often = "one colour three times running, or three more times than the other"
    return f"every way that repeats no game would give someone {too_often}"
