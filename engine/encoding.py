"""From bytes to text with plain line ends, whatever saved the file."""

import io
from typing import NamedTuple

import chardet

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "koi8-r")


class Text(NamedTuple):
    text: str
    guessed: str  # the encoding, if it is not Unicode


def to_text(data: bytes) -> Text | None:
    """None if the bytes are not text in any of the encodings."""
    # Without `max_bytes`, a file whose first accent comes late is taken for ASCII.
    found = chardet.detect(
        data, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=max(len(data), 1), no_match_encoding=None
    )
    encoding = found["encoding"]
    if encoding is None:
        return None
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    return Text(text, "" if encoding.lower() in _UNICODE else encoding)
