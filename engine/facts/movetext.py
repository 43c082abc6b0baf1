"""The moves in a game's PGN movetext."""

import re
from collections.abc import Iterator
from functools import lru_cache

COMMENT = re.compile(r"\{[^}]*\}?|;.*|^%.*", re.MULTILINE)
_TOKEN = re.compile(r"[()]|[^\s().]+")
_NO_MOVE = re.compile(r"[0-9]+|\$[0-9]+|1-0|0-1|1/2-1/2|½-½|1/2-0|0-1/2|½-0|0-½|e|p|[-+=/*!?…±∓∞⩲⩱]+")


def main_line(moves: str) -> Iterator[str]:
    """The moves of some movetext, without numbers, comments, variations or marks."""
    depth = 0
    for token in _TOKEN.findall(COMMENT.sub(" ", moves).replace("…", ".")):
        if token in "()":
            depth = max(0, depth + (1 if token == "(" else -1))
        elif not depth and (token == "--" or not _NO_MOVE.fullmatch(token)):
            yield token.partition("$")[0].rstrip("!?")


@lru_cache(maxsize=2048)
def bare_moves(moves: str | None) -> str:
    """The main line without checks, so that any copy of a game so far is a prefix of the whole game."""
    return " ".join(move.rstrip("+#") for move in main_line(moves or ""))
