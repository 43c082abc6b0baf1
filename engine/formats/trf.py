"""Reading FIDE's Tournament Report File."""

import re
from collections import Counter

from ..facts.names import fold, tidy
from ..results import Entry, Game, Player, Result
from . import limits
from .collector import Collector
from .player_cards import Card, RoundCell, add_games, adds_up
from .trf_header import Header
from .values import cells
from .values.cells import BadCell, show
from .values.outcomes import DRAW

#: Byes by their code. Ours is "1-0" when the pairing gave it and "+/-" when it was asked for.
BYES: dict[str, Result] = {"U": "1-0", "F": "+/-", "H": DRAW, "Z": "0-1"}

_GAMES: dict[str, Result] = {"1": "1-0", "W": "1-0", "=": DRAW, "D": DRAW, "0": "0-1", "L": "0-1"}
_GAMES |= {"+": "+/-", "-": "-/+", "": "*", "*": "*", "Z": "*", "?": "*", "X": "*"}  # Lichess's Z, and adjourned
_UNPAIRED: dict[str, Result] = BYES | {"+": "+/-", "1": "1-0", "=": DRAW, "0": "0-1", "-": "0-1"}
_SIGN = re.compile(r"^ {0,8}001 [ 0-9]{3}[0-9] .{38}|^001 [ 0-9]{3}[0-9] ", re.MULTILINE)
_ROUND_CELL = re.compile(r"([0-9]{0,5}) *([wb-]?) *(\S?)", re.IGNORECASE)
# Where a name of other than 33 places has pushed the later fields out of their columns.
_POINTS_AND_RANK = re.compile(r"[ 0-9][0-9][.,][05] [ 0-9]{3}[0-9](?= |$)")
_POINTS_AT = 80
_FIRST_ROUND_AT = 91


def is_trf(text: str) -> bool:
    return _SIGN.search(text, 0, 100_000) is not None


def read_trf(text: str, out: Collector) -> None:
    limits.check_count(out.name, text.count("\n"), limits.MAX_ROWS, "lines")
    read: dict[int, tuple[Card, Player]] = {}
    header = Header(out)
    for line, record in enumerate(text.split("\n"), 1):
        record = record.strip()
        if not record.startswith("001"):
            header.read(line, record)
        else:
            limits.check_count(out.name, len(read) + 1, limits.MAX_PLAYERS, "players")
            try:
                number, card, player = _player(line, record, out)
            except BadCell as error:
                out.problem(line, error)
                continue
            known = read.setdefault(number, (card, player))[0]
            if known[1:] != card[1:]:
                out.problem(line, f"the starting number {number} is already taken on line {known.line}")
    if header.players > len(read):
        out.notice("warning", f"the file announces {header.players:,} players, and {len(read):,} could be read.")
    names = Counter(fold(card.name) for card, _ in read.values())
    ids = Counter(player.fide_id for _, player in read.values())
    cards = {}
    for number, (card, player) in read.items():
        if names[fold(card.name)] > 1:
            out.notice("info", f"players who share the name {card.name} are told apart by their FIDE ids or numbers.")
            card = card._replace(
                name=f"{card.name} ({player.fide_id if ids[player.fide_id] == 1 and player.fide_id else number})"
            )
        cards[number] = card
        out.add(card.line, player._replace(player=card.name))
        out.add(card.line, Entry(card.name, seed=number, event=out.event))
    header.add_scoring()
    if (
        not out.plan.rounds
        and max((turn for card in cards.values() for turn in card.rounds), default=0) < header.dated_rounds < 100
    ):
        out.plan = out.plan._replace(rounds=header.dated_rounds)
    add_games(cards, out)
    for card in cards.values():
        if not adds_up(card, out.plan.scoring):
            out.remark("warning", card.line, "the points are not the sum of the rounds. The rounds are what counts.")
    paired = (turn for card in cards.values() for turn, cell in card.rounds.items() if cell and cell.opponent)
    upcoming = max(paired, default=0) + 1
    for line, code, turn, number in (bye._replace(round=bye.round or upcoming) for bye in header.byes):
        if number not in cards:
            out.problem(line, f"no player has the number {number}")
        elif turn not in cards[number].rounds:
            out.add_game(line, Game(cards[number].name, "", BYES[code], turn, event=out.event))


def _player(line: int, record: str, out: Collector) -> tuple[int, Card, Player]:
    record = _aligned(record[: _FIRST_ROUND_AT + 10 * limits.MAX_ROUNDS])
    number, name, rating = cells.whole(record[4:8].strip()), tidy(record[14:47]), cells.rating(record[48:52].strip())
    if not number or not name:
        raise BadCell("a player's line needs a starting number in columns 5 to 8 and a name in columns 15 to 47")
    born = re.search("(?:19|20)[0-9]{2}", record[69:79])
    player = Player(
        name,
        title=cells.title(record[10:13].strip()),
        rating=rating,
        woman={"w": True, "f": True, "m": False}.get(record[9:10].lower()),
        birth_year=int(born[0]) if born else None,
        fide_id=cells.fide_id(record[57:68].strip()),
        fide_rating=rating,
        federation=cells.federation(record[53:56].strip()),
    )
    points = cells.number(record[_POINTS_AT : _POINTS_AT + 4].strip())
    rounds: dict[int, RoundCell | None] = {}
    for turn, start in enumerate(range(_FIRST_ROUND_AT - 1, len(record), 10), 1):
        try:
            if cell := _round_cell(record[start : start + 10].strip()):
                rounds[turn] = cell
        except BadCell as error:
            out.problem(line, f"round {turn}: {error}")
            rounds[turn] = None
    return number, Card(line, name, rating, None if points is None else float(points), rounds), player


def _aligned(record: str) -> str:
    """Some programs pad a name to 33 bytes, not 33 letters, and some let a long one run over."""
    if _POINTS_AND_RANK.match(record, _POINTS_AT) or not (found := _POINTS_AND_RANK.search(record, 55)):
        return record
    name_end = 47 + found.start() - _POINTS_AT
    return record[:14] + tidy(record[14:name_end]).ljust(33)[:33] + record[name_end:]


def _round_cell(cell: str) -> RoundCell | None:
    found = _ROUND_CELL.fullmatch(cell)
    if found:
        opponent, colour, code = int(found[1] or 0), found[2].lower().strip("-"), found[3].upper()
        if opponent and code in _GAMES:
            return RoundCell(opponent, colour, _GAMES[code])
        if not opponent and code in _UNPAIRED:
            return RoundCell(0, "", _UNPAIRED[code])
        if not opponent and not code:
            return None
    raise BadCell(f"{show(cell)} is not an opponent's number, a colour and a result")
