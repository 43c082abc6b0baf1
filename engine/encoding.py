"""From bytes to text with plain line ends, whatever saved the file."""

from __future__ import annotations

import codecs
import contextlib
import io
import re
from itertools import pairwise
from typing import NamedTuple

from .formats.reading import NotResults

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = "áàâäãåæçéèêëíìîïñóòôöõøœúùûüýßšžð"
#: Older encodings, likeliest first, with the letters that their users' names have.
_LEGACY = {
    "cp1252": ("Windows-1252", _WESTERN),
    "cp1250": ("Windows-1250", "áâäăąćčçďđéěęëíîĺľłńňóôöőŕřśšşťţúůüűýźżžß"),
    "cp1254": ("Windows-1254", "âçğıİîöşûü"),
    "cp1251": ("Windows-1251", "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ"),
    "mac_roman": ("Mac Roman", _WESTERN),
    "cp850": ("DOS 850", _WESTERN),
}
_PUNCTUATION = "½–—’“”«»€£\u00a0"
_HIGH_WORD = re.compile(rb"[A-Za-z]?[\x80-\xff][A-Za-z\x80-\xff]{0,40}")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
#: One class leads, with no alternative beside it, so that the search can skip ahead.
_TWICE_ENCODED = re.compile("[ÂÃÄÅÐÑâ](?:(?<=â)€|(?<!â)[\x80-\xbfŒœŠšŸŽžƒˆ˜–-™])")


class Text(NamedTuple):
    text: str
    guessed: str = ""  # the encoding, where it had to be guessed


def to_text(name: str, data: bytes) -> Text:
    text, guessed = _decode(data)
    head = text[:4096].rstrip("\x00")
    if len(_CONTROL.findall(head)) > max(2, len(head) // 50):
        raise NotResults(f"{name}: this is not a text file, a workbook or a zip. Save the results as CSV or PGN.")
    if not text.isascii():
        text = text.replace("\ufeff", "").replace("\u2028", "\n")
        if "ï" in text:
            text = text.replace("ï»¿", "")
        if _TWICE_ENCODED.search(text, 0, 200_000):  # UTF-8 that was opened as Windows-1252 and saved again
            with contextlib.suppress(UnicodeError):
                text = text.encode("cp1252").decode()
    if "\r" in text:
        if "\r\r\n" in head:  # Windows line ends, converted to Windows line ends
            text = text.replace("\r\r\n", "\n")
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    return Text(text.replace("\x1a", "").replace("\x00", ""), guessed)


def _decode(data: bytes) -> Text:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return Text(data.decode(encoding, "replace"))
    even, odd = data[:2048:2].count(0), data[1:2048:2].count(0)
    if max(even, odd) > min(len(data), 2048) // 10 + 4 * min(even, odd):
        return Text(data.decode("utf-16-be" if even > odd else "utf-16-le", "replace"))
    try:
        return Text(data.decode())
    except UnicodeDecodeError:
        return _decode_legacy(data)


def _decode_legacy(data: bytes) -> Text:
    """Joined files can mix UTF-8 with an older encoding, so each line is tried by itself."""
    lines: list[str | bytes] = []
    words: set[bytes] = set()
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line)
            if len(words) < 500:
                words.update(_HIGH_WORD.findall(line, 0, 100_000))
    encoding = max(_LEGACY, key=lambda each: sum(_fit(word.decode(each, "replace"), each) for word in words))
    text = "".join(line if isinstance(line, str) else line.decode(encoding, "replace") for line in lines)
    return Text(text, _LEGACY[encoding][0])


def _fit(word: str, encoding: str) -> int:
    """How much a word with bytes outside ASCII looks like a word in this encoding."""
    letters = _LEGACY[encoding][1]
    foreign = [char for char in word if not char.isascii() and char not in _PUNCTUATION]
    if encoding == "cp1251":
        if len(foreign) == 1 or any(char.isascii() for char in word):
            return -len(foreign)
    elif len(foreign) > 2 and len(foreign) == len(word):
        return -len(foreign)
    known = sum(1 if char.lower() in letters or char in letters else -2 for char in foreign)
    odd_case = any(before.islower() and char.isupper() and not char.isascii() for before, char in pairwise(word))
    marks = sum(char in _PUNCTUATION for char in word)
    inside = sum(char in _PUNCTUATION and char not in "’\u00a0–½" for char in word[1:-1])
    return known + marks - 3 * inside - 3 * odd_case
