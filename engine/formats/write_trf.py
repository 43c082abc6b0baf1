"""Writing a Swiss or a round robin as FIDE's Tournament Report File."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from ..errors import InputError
from ..facts.names import fold
from ..pairing.starting_order import starting_order
from ..results import FLIPPED, HALVES, UNTITLED, Entry, Game, Plan, Player
from .trf import BYES

TRF_PLAYERS = 9_999  # its starting numbers have four digits

_BYE_CODES = {result: code for code, result in BYES.items()}
_UNPLAYED_CODES = {"+/-": "+", "-/+": "-", "-/-": "-", "*": " "}
_SYSTEMS = {"swiss": "Individual: Swiss-System", "round_robin": "Individual: Round Robin"}
_UNPLANNED = Plan("swiss")


def write_trf(
    name: str,
    games: Iterable[Game],
    players: Iterable[Player],
    standings: Sequence[tuple[str, int | None, Any]],
    entries: Sequence[Entry] = (),
    plan: Plan = _UNPLANNED,
    tiebreaks: Sequence[str] = (),
) -> str:
    """`standings` holds each player, their place and their points, and `tiebreaks` are FIDE's codes.

    The seeds of `entries` give the starting numbers; those without one follow by rating, title and name. Their byes,
    which the games do not show, go in the player's first rounds without a game.
    """
    games = sorted(games, key=lambda game: game.round or 0)
    people = {fold(player.player): player for player in players}
    ranked = {fold(player): (player, place, points) for player, place, points in standings}
    for player in (side for game in games for side in game.players if side):
        ranked.setdefault(fold(player), (player, None, None))
    if len(ranked) > TRF_PLAYERS:
        raise InputError(f"TRF has room for {TRF_PLAYERS:,} players, and this event has {len(ranked):,}.")
    ratings = {fold(side): rating for game in games for side in game.players if (rating := game.rating_of(side))}
    ratings |= {key: rating for key, person in people.items() if (rating := person.fide_rating or person.rating)}
    seeds = {fold(entry.player): entry.seed for entry in entries if entry.seed}
    order = starting_order(ranked, seeds, ratings.get, lambda key: people[key].title if key in people else "")
    numbers = {key: number for number, key in enumerate(order, 1)}
    cards = _cards(games, numbers)
    begun = max((game.round or 0 for game in games if game.black), default=0)
    for entry in entries:
        card = cards.get(fold(entry.player), {})
        card.update(dict.fromkeys([turn for turn in range(1, begun + 1) if turn not in card][: entry.byes], "0000 - U"))
    lines, taken = [*_header(name, len(ranked), begun, plan, tiebreaks)], set[str]()
    for key, number in numbers.items():
        player, place, points = ranked[key]
        person = people.get(key, Player(player))
        shown = player[:33] if fold(player[:33]) not in taken else f"{player[:26]} ({number})"
        taken.add(fold(shown))
        sex = {True: "w", False: "m", None: " "}[person.woman]
        title = "" if person.title == UNTITLED else person.title[:3]
        federation = person.federation if re.fullmatch("[A-Z]{3}", person.federation) else ""
        born = f"{person.birth_year}/00/00" if person.birth_year else ""
        score = "" if points is None else f"{float(points):.1f}"
        lines.append(
            f"001 {number:>4} {sex}{title:>3} {shown:<33} {ratings.get(key, ''):>4} {federation:3} "
            f"{person.fide_id[:11]:>11} {born:<10} {score if len(score) < 5 else score[:3]:>4} {place or '':>4}"
            + "".join(f"  {cards[key].get(turn, ''):8}" for turn in range(1, max([begun, *cards[key]]) + 1))
        )
    return "\r\n".join([*lines, ""])


def _header(name: str, players: int, begun: int, plan: Plan, tiebreaks: Sequence[str]) -> Iterator[str]:
    yield f"012 {' '.join(name.split())}"
    if plan.first_day:
        yield f"042 {plan.first_day.replace('-', '/')}"
    yield f"062 {players}"
    yield f"092 {_SYSTEMS[plan.system]}"
    yield f"142 {(rounds := max(begun, plan.rounds or 0))}"
    if scoring := plan.scoring:
        points = {"W": scoring["win"], "D": scoring["draw"], "L": scoring["loss"], "A": Decimal(0), "P": scoring["bye"]}
        yield "162  " + "    ".join(f"{code}{float(each)!s:>4}" for code, each in points.items())
    if tiebreaks:
        yield f"202 {','.join(tiebreaks)}"
    yield f"XXR {rounds}"


def _cards(games: Iterable[Game], numbers: Mapping[str, int]) -> dict[str, dict[int, str]]:
    """Each player's cell for each round."""
    cards: dict[str, dict[int, str]] = {player: {} for player in numbers}
    for game in games:
        if game.round is None:
            raise InputError(f"TRF needs a round for every game, and one of {game.white} has none.")
        sides = ((game.white, game.black, "w", game.result), (game.black, game.white, "b", FLIPPED[game.result]))
        for player, opponent, colour, result in sides[: 1 + bool(game.black)]:
            card = cards[fold(player)]
            if game.round in card:
                raise InputError(f"TRF has room for one game a round, and {player} has two in round {game.round}.")
            if opponent:
                code = _UNPLAYED_CODES.get(result) or "0=1"[HALVES[result][0]]
                card[game.round] = f"{numbers[fold(opponent)]:>4} {colour} {code}"
            else:
                card[game.round] = f"0000 - {_BYE_CODES.get(result, 'Z')}"
    return cards
