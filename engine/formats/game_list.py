"""Reading games typed as lines of text: "Ada - Ben 1-0" or "Ada 1-0 Ben", under headings such as "Round 1".

"Ada - Ben" alone is a pairing.
"""

import re
from itertools import pairwise

from ..importing.byes import score_byes
from ..importing.tables.headings import is_section_heading, round_heading, title_in
from ..importing.tables.sheet import LONGEST_NAME
from ..results import Game, Player
from .collector import Collector
from .values import cells
from .values.cells import BadCell, show
from .values.outcomes import PLAIN_RESULT, bye_result, has_result, result, says_what_a_bye_scores, settled

_BOARD = r"(?:[0-9]{1,4}[.)] )?"
_SIDE = r"([^\t|;]{1,80}?)(?: \(([0-9]{3,4})\))?"
_RESULT = rf"({PLAIN_RESULT}|1/2|½|\*)"
_RESULT_LAST = re.compile(rf"{_BOARD}{_SIDE} (?:[-–—]|vs?\.?) {_SIDE}[:,]? {_RESULT}", re.IGNORECASE)
_RESULT_BETWEEN = re.compile(rf"{_BOARD}{_SIDE} {_RESULT} {_SIDE}")
_PAIRING = re.compile(rf"{_BOARD}{_SIDE} (?:[-–—]|vs?\.?) {_SIDE}", re.IGNORECASE)
_BYE = re.compile(rf"{_BOARD}{_SIDE}(?::| [-–—])? \(?((?:(?:full|half|zero)[- ]point )?bye)\)?", re.IGNORECASE)


def is_game_list(text: str) -> bool:
    """Whether two lines in a row are games, or the first is, or the only one under a title is."""
    lines = [line for line in text[:10_000].split("\n")[:60] if line.strip() and not _is_heading(line)]
    are_games = [_parts(line) is not None for line in lines]
    begins_with_a_result = bool(lines) and are_games[0] and has_result(lines[0])
    is_one_game = len(lines) <= 2 and any(are_games)
    return begins_with_a_result or is_one_game or any(one and other for one, other in pairwise(are_games))


def read_game_list(text: str, out: Collector) -> None:
    round, section = None, ""
    games: dict[int, Game] = {}  # by line
    unscored_byes = set()
    for line, words in enumerate(text.split("\n"), 1):
        words = words.strip()
        parts = _parts(words)
        if not parts and _is_heading(words):
            round = round_heading(words) or round
            section = (title_in(words) if is_section_heading(words) else "") or section
        elif parts:
            try:
                games[line] = _game(line, parts, out)._replace(round=round, event=section)
            except BadCell as error:
                out.problem(line, error)
                continue
            if _is_unscored_bye(words):
                unscored_byes.add(len(games) - 1)
        elif words and (games or round):
            out.problem(line, f'{show(words)} is not a game such as "Ada - Ben 1-0"')
    if len({game.event for game in games.values()}) < 2:  # a title is no section
        games = {line: game._replace(event=out.event) for line, game in games.items()}
    out.title = out.title or out.event
    for line, game in zip(games, score_byes(list(games.values()), unscored_byes, out.assumptions), strict=True):
        out.add_game(line, game)


def _is_heading(words: str) -> bool:
    return round_heading(words) is not None or is_section_heading(words)


def _game(line: int, parts: tuple[str, str, str, str, str], out: Collector) -> Game:
    white, white_elo, black, black_elo, outcome = parts
    white, black = (_untitled(line, cells.name(each), out) for each in (white, black))
    return settled(Game(white, black, result(outcome), None, "", cells.rating(white_elo), cells.rating(black_elo)))


def _is_unscored_bye(words: str) -> bool:
    bye = _BYE.fullmatch(" ".join(words.split()))
    return bye is not None and not says_what_a_bye_scores(bye[3])


def _untitled(line: int, name: str, out: Collector) -> str:
    title, _, rest = name.partition(" ")
    if title not in cells.TITLES or not rest:
        return name
    out.add(line, Player(rest, title=title))
    return rest


def _is_name(words: str) -> bool:
    """What follows a name may be a result that was mistyped."""
    parts = words.split()
    return len(parts) <= LONGEST_NAME and all(re.search(r"[^\W\d]", part) for part in parts) and ":" not in words


def _parts(line: str) -> tuple[str, str, str, str, str] | None:
    """White, their rating, Black, theirs, and the result."""
    if len(line) > 250 or "\t" in line.strip():
        return None
    line = " ".join(line.split())
    if found := _RESULT_LAST.fullmatch(line):
        return found[1], found[2] or "", found[3], found[4] or "", found[5]
    if (found := _RESULT_BETWEEN.fullmatch(line)) and not found[1].endswith(",") and not found[4].startswith(","):
        return found[1], found[2] or "", found[4], found[5] or "", found[3]
    if (found := _BYE.fullmatch(line)) and not found[1].endswith(","):
        return found[1], found[2] or "", "", "", bye_result(found[3])
    if (found := _PAIRING.fullmatch(line)) and all(map(_is_name, found.group(1, 3))):
        return found[1], found[2] or "", found[3], found[4] or "", "*"
    return None
