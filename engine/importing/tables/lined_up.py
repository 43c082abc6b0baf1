"""Columns that are lined up with spaces, where a cell may be empty or only one space from the next."""

import re
from collections.abc import Iterator, Sequence

from .columns import is_header_word
from .grid import HEAD, FileRow

_WIDEST = 1000  # characters
_NUMBERED = re.compile(r" *[0-9]+[.=]? ")


def lined_up_rows(text: str) -> Iterator[FileRow]:
    """A column ends where the header and every numbered line have a space. Nothing, if no header lines up so."""
    if "   " not in text[:20_000]:
        return
    lines = [line.replace("|", " ").rstrip()[:_WIDEST] for line in text.split("\n")]
    top = max(range(min(HEAD, len(lines))), key=lambda at: sum(map(is_header_word, lines[at].split())))
    body = [line for line in lines[top + 1 :] if _NUMBERED.match(line)]
    if not body or len(spans := _spans(lines[top], body)) < 3:
        return
    for at, line in enumerate(lines):
        if at == top or (at > top and (_NUMBERED.match(line) or _keeps_to(line, spans))):
            yield FileRow(at + 1, [line[start:end].strip() for start, end in spans])
        elif line.strip("-=+: "):
            yield FileRow(at + 1, [line.strip()])


def _spans(header: str, body: Sequence[str]) -> list[tuple[int, int]]:
    width = max(map(len, (header, *body)))
    used = "".join(
        "x" if "".join(chars).strip() else " " for chars in zip(*(x.ljust(width) for x in (header, *body)), strict=True)
    )
    spans: list[tuple[int, int]] = []
    for start, end in (found.span() for found in re.finditer("x+", used)):
        # Names may all have their space in one place. What follows it has no header of its own.
        if spans and start == spans[-1][1] + 1 and not header[start:end].strip() and _is_name(body, spans[-1]):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
    return spans


def _is_name(body: Sequence[str], span: tuple[int, int]) -> bool:
    return any(char.islower() for char in body[0][span[0] : span[1]])


def _keeps_to(line: str, spans: Sequence[tuple[int, int]]) -> bool:
    """Whether a line without a number, such as that of a shared place, is a row all the same."""
    parts = [line[start:end].split() for start, end in spans]
    return sum(map(bool, parts)) > 2 and [word for part in parts for word in part] == line.split()
