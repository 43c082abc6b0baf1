"""A crosstable's cell for one round, as the pairing programs write it: W12, 12w1, +12, +W12 or 12:W."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...formats.player_cards import RoundCell
from ...formats.values.cells import BadCell, show
from ...formats.values.outcomes import DRAW
from ...results import Result

ROUND_HEADER = re.compile(r"(?:round|rnd|rd|r|runde|ronda|ronde)?([0-9]{1,3})(?:rd|r|round|runde)?")
SCORES: dict[str, Result] = {"1": "1-0", "½": DRAW, "=": DRAW, "0": "0-1", "+": "+/-", "-": "-/+", "": "*", "*": "*"}
_FORFEITS = {"1": "+", "0": "-"}
_LETTERS: dict[str, Result] = {"w": "1-0", "d": DRAW, "l": "0-1", "x": "+/-", "f": "-/+"}
_LETTERS |= {"+": "1-0", "-": "0-1", "=": DRAW}
_BYE_SPELLINGS: dict[Result, str] = {
    "1-0": "b bye + +bye +pab pab 1bye bye1 spielfrei",
    "+/-": "x +fpb fpb",
    DRAW: "h = ½ =bye ½bye bye½ =hpb hpb",
    "0-1": "z zpb u",
}
_BYES = {word: result for result, words in _BYE_SPELLINGS.items() for word in words.split()}
_NO_POINT_BYES = ("0bye", "bye0", "-bye")
_AFTER_DASH: dict[str, Result] = {"-1": "1-0", "1": "1-0", "-½": DRAW, "-0": "0-1", "0": "0-1"}
_ABSENT = ("", "f", "*", ".", ":")

#: The opponent, the colour (s for Schwarz, f for a forfeit), the score, and k for kampflos.
_NUMBER_FIRST = re.compile(r"([0-9]{1,5})([wbsf])([1½=0+*-]?)(k?)")
_RESULT_FIRST = re.compile(r"([wdlxf+=-])([wb]?)([0-9]{1,5})\(?([wb]?)\)?")
_FORFEIT = re.compile(r"([+-])f([0-9]{1,5})")
_WITH_COLON = re.compile(r"([0-9]{1,5}):([wdl+-])")
_FRENCH = re.compile(r"([+=<>-])([0-9]{1,5})([bn])")
_DASHES = str.maketrans("–—−", "---")


@lru_cache(maxsize=4096)
def plain_cell(cell: str) -> str:
    """In lower case, without spaces, and with one spelling of a dash and of a half."""
    plain = re.sub(r"(?:1/2|(?<![0-9])0?[.,]5)$", "½", cell[:40].lower().lstrip("'"))
    return re.sub(r"\s", "", plain).translate(_DASHES)


def is_game(cell: str) -> bool:
    plain = plain_cell(cell)
    return any(form.fullmatch(plain) for form in (_NUMBER_FIRST, _RESULT_FIRST, _FORFEIT, _WITH_COLON))


def has_number_first(cell: str) -> bool:
    return _NUMBER_FIRST.fullmatch(plain_cell(cell)) is not None


def is_unscored_bye(cell: str) -> bool:
    """Whether the cell says that there was a bye, and not what it scored."""
    return plain_cell(cell) in ("bye", "spielfrei")


def holds_round_cells(heading: str, given: Sequence[str], scores_too: bool) -> bool:
    """Whether a column has games or, with `scores_too`, scores under a round's number."""
    is_of_a_round = ROUND_HEADER.fullmatch(heading) is not None
    if scores_too and is_of_a_round and given and all(plain_cell(cell) in SCORES for cell in given):
        return True
    # Under any other heading, "+12" may be a change in rating, and "W12" an age group.
    games = [cell for cell in given if is_game(cell) and (is_of_a_round or cell[0] not in "+-")]
    outcomes = {read_round_cell_or_none(cell) for cell in games} - {None}
    return len({outcome.result for outcome in outcomes if outcome}) > 1


def read_round_cell_or_none(cell: str) -> RoundCell | None:
    try:
        return read_round_cell(cell, False)
    except BadCell:
        return None


@lru_cache(maxsize=4096)
def read_round_cell(cell: str, dash_is_bye: bool) -> RoundCell | None:
    """None if the player was absent. Beside "12w1", "-1" is a bye; beside "+12", it is a loss to player 1."""
    plain = plain_cell(cell)
    after_dashes = re.sub("^-+", "-", plain)
    if dash_is_bye and after_dashes in _AFTER_DASH:
        return RoundCell(0, "", _AFTER_DASH[after_dashes])
    game = _number_first(plain) or _result_first(plain)
    if game:
        return game
    lost_its_plus = not dash_is_bye and re.fullmatch("[1-9][0-9]{0,4}", plain)  # a spreadsheet makes 12 of +12
    if lost_its_plus:
        return RoundCell(int(plain), "", "1-0")
    if plain in _NO_POINT_BYES:
        return RoundCell(0, "", "0-1")
    without_filling = plain.strip("-0")  # as in "H---" and "B0"
    if without_filling in _BYES:
        return RoundCell(0, "", _BYES[without_filling])
    if without_filling in _ABSENT:
        return None
    raise BadCell(f"{show(cell)} is not a game such as W12, 12w1 or +12")


def _number_first(plain: str) -> RoundCell | None:
    found = _WITH_COLON.fullmatch(plain)
    if found:  # against 0, it is a bye
        return RoundCell(int(found[1]), "", SCORES.get(found[2]) or _LETTERS[found[2]])
    found = _NUMBER_FIRST.fullmatch(plain)
    if not found or not int(found[1]):
        return None
    opponent, letter, score, unplayed = found.groups()
    if unplayed or letter == "f":
        score = _FORFEITS.get(score, score)
    colour = {"w": "w", "f": ""}.get(letter, "b")
    return RoundCell(int(opponent), colour, SCORES[score])


def _result_first(plain: str) -> RoundCell | None:
    found = _RESULT_FIRST.fullmatch(plain)
    if found and int(found[3]):
        return RoundCell(int(found[3]), found[2] or found[4], _LETTERS[found[1]])
    found = _FORFEIT.fullmatch(plain)
    if found and int(found[2]):
        return RoundCell(int(found[2]), "", SCORES[found[1]])
    return None


def is_french(cell: str) -> bool:
    plain = plain_cell(cell)
    return _FRENCH.fullmatch(plain) is not None and plain.endswith("n")


def from_french(cell: str) -> str:
    """Papi writes B for blancs, N for noirs, > and < for forfeits, and EXE for a bye."""
    found = _FRENCH.fullmatch(plain_cell(cell))
    if not found:
        return "+bye" if cell == "EXE" else cell
    result = {">": "x", "<": "f"}.get(found[1], found[1])
    colour = "w" if found[3] == "b" else "b"
    return result + found[2] + colour
