"""Columns that are lined up with spaces, where a cell may be empty or only one space from the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .grid import FileRow
from .header import looks_like_header

_WIDEST = 1000  # characters
_NUMBERED = re.compile(r" *[0-9]+[.=]? ")
#: Headings of two words, which are one column even if every row has a space there.
_TWO_WORDS = re.compile(r"(?:white|black) (?:player|name)|(?:round|rnd|rd) [0-9]+", re.IGNORECASE)

_Span = tuple[int, int]


def lined_up_rows(text: str) -> Iterator[FileRow]:
    """A column ends where the header and every numbered line under it have a space."""
    if "   " not in text:
        return
    lines = [line.replace("|", " ").rstrip()[:_WIDEST] for line in text.split("\n")]
    headers = [index for index, line in enumerate(lines) if _is_header(line)]
    for start, end in pairwise(sorted({0, *headers, len(lines)})):
        numbered = [line for line in lines[start + 1 : end] if _NUMBERED.match(line)]
        spans = _spans(lines[start], numbered) if start in headers and numbered else []
        for index in range(start, end):
            line = lines[index]
            if len(spans) > 2 and (index == start or _NUMBERED.match(line) or _keeps_to(line, spans)):
                yield FileRow(index + 1, [line[left:right].strip() for left, right in spans])
            elif line.strip("-=+: "):
                yield FileRow(index + 1, [line.strip()])


def _is_header(line: str) -> bool:
    return "  " in line.strip() and looks_like_header(FileRow(0, line.split()))


def _spans(header: str, body: Sequence[str]) -> list[_Span]:
    header = _TWO_WORDS.sub(lambda found: found[0].replace(" ", "_"), header)
    used = [" "] * max(map(len, (header, *body)))
    for line in (header, *body):
        for word in re.finditer(r"\S+", line):
            used[word.start() : word.end()] = "x" * len(word[0])
    spans: list[_Span] = []
    for run in re.finditer("x+", "".join(used)):
        left, right = run.span()
        has_no_heading = not header[left:right].strip()
        if spans and has_no_heading and left == spans[-1][1] + 1 and _goes_on(body, spans[-1], (left, right)):
            spans[-1] = spans[-1][0], right
        else:
            spans.append((left, right))
    return spans


def _goes_on(body: Sequence[str], span: _Span, following: _Span) -> bool:
    """Names, and results such as "1 - 0", may all have their space in one place."""
    before, after = body[0][span[0] : span[1]], body[0][following[0] : following[1]]
    return any(char.islower() for char in before) or before.endswith("-") or after.startswith("-")


def _keeps_to(line: str, spans: Sequence[_Span]) -> bool:
    """Whether a line without a number, such as that of a shared place, is a row all the same."""
    parts = [line[left:right].split() for left, right in spans]
    no_word_is_cut = [word for part in parts for word in part] == line.split()
    return sum(map(bool, parts)) > 2 and no_word_is_cut
