"""A crosstable's cell for one round, as the pairing programs write it: W12, 12w1, +12, +W12 or 12:W."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...formats.player_cards import Outing
from ...formats.values.cells import BadCell, show
from ...formats.values.outcomes import DRAW
from ...results import Result

ROUND_HEADER = re.compile(r"(?:round|rnd|rd|r|runde|ronda|ronde)?([0-9]{1,3})(?:rd|r|round|runde)?")
SCORES: dict[str, Result] = {"1": "1-0", "½": DRAW, "=": DRAW, "0": "0-1", "+": "+/-", "-": "-/+", "": "*", "*": "*"}
_LETTERS: dict[str, Result] = {
    "w": "1-0",
    "d": DRAW,
    "l": "0-1",
    "x": "+/-",
    "f": "-/+",
    "+": "1-0",
    "-": "0-1",
    "=": DRAW,
}
_BYES: dict[str, Result] = {"b": "1-0", "bye": "1-0", "+": "1-0", "+bye": "1-0", "x": "+/-", "h": DRAW, "=": DRAW}
_BYES |= {"=bye": DRAW, "½": DRAW, "z": "0-1", "+pab": "1-0", "+fpb": "+/-", "=hpb": DRAW, "zpb": "0-1"}
_AFTER_DASH: dict[str, Result] = {"-1": "1-0", "1": "1-0", "-½": DRAW, "-0": "0-1", "0": "0-1"}
_NUMBER_FIRST = re.compile(r"([0-9]{1,5})([wbs])([1½=0+*-]?)(k?)")
_RESULT_FIRST = re.compile(r"([wdlxf+=-])([wb]?)([0-9]{1,5})\(?([wb]?)\)?")
_FORFEIT = re.compile(r"([+-])f([0-9]{1,5})")
_FRENCH = re.compile(r"([+=<>-])([0-9]{1,5})([bn])")
_COLON = re.compile(r"([0-9]{1,5}):([wdl+-])")


def is_game(cell: str) -> bool:
    plain = plain_cell(cell)
    return any(form.fullmatch(plain) for form in (_NUMBER_FIRST, _RESULT_FIRST, _FORFEIT, _COLON))


def has_number_first(cell: str) -> bool:
    return _NUMBER_FIRST.fullmatch(plain_cell(cell)) is not None


def holds_outings(header: str, given: Sequence[str]) -> bool:
    """Whether a column has games, or scores under a round's number. "+12" alone may be a change in rating."""
    of_a_round = ROUND_HEADER.fullmatch(header)
    games = sum((is_game(cell) and bool(of_a_round or cell[0] not in "+-")) for cell in given)
    return 2 * games > len(given) or bool(of_a_round and given and all(plain_cell(cell) in SCORES for cell in given))


@lru_cache(maxsize=4096)
def outing(cell: str, dashed: bool) -> Outing | None:
    plain = plain_cell(cell)
    if dashed and plain in _AFTER_DASH:
        return Outing(0, "", _AFTER_DASH[plain])
    if (found := _NUMBER_FIRST.fullmatch(plain)) and int(found[1]):
        score = {"1": "+", "0": "-"}.get(found[3], found[3]) if found[4] else found[3]
        return Outing(int(found[1]), "w" if found[2] == "w" else "b", SCORES[score])
    if (found := _RESULT_FIRST.fullmatch(plain)) and int(found[3]):
        return Outing(int(found[3]), found[2] or found[4], _LETTERS[found[1]])
    if (found := _FORFEIT.fullmatch(plain)) and int(found[2]):
        return Outing(int(found[2]), "", SCORES[found[1]])
    if found := _COLON.fullmatch(plain):  # against 0, it is a bye
        return Outing(int(found[1]), "", SCORES.get(found[2]) or _LETTERS[found[2]])
    if re.fullmatch("[1-9][0-9]{0,4}", plain) and not dashed:  # a spreadsheet has dropped the + of +12
        return Outing(int(plain), "", "1-0")
    bare = plain.strip("-0")
    if bare in _BYES:
        return Outing(0, "", _BYES[bare])
    if bare in ("", "u", "f", "*", ".", ":"):
        return None
    raise BadCell(f"{show(cell)} is not a game such as W12, 12w1 or +12")


def from_french(cell: str) -> str:
    """Papi writes B for blancs, N for noirs, > and < for forfeits, and EXE for a bye."""
    if found := _FRENCH.fullmatch(plain_cell(cell)):
        return {">": "x", "<": "f"}.get(found[1], found[1]) + found[2] + ("w" if found[3] == "b" else "b")
    return "bye" if cell == "EXE" else cell


def is_french(cell: str) -> bool:
    return bool(_FRENCH.fullmatch(plain := plain_cell(cell))) and plain.endswith("n")


def plain_cell(cell: str) -> str:
    plain = re.sub(r"(?:1/2|(?<![0-9])0?[.,]5)$", "½", cell[:40].lower().lstrip("'"))
    return re.sub(r"\s", "", plain).translate(str.maketrans("–—−", "---"))
