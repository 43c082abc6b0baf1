"""From bytes to text with plain line ends, whatever saved the file."""

import io
from typing import NamedTuple

from charset_normalizer import from_bytes

#: Offered more code pages, or a higher threshold, the library more often mistakes short UTF-8 that is full of ½.
_ENCODINGS = [
    "ascii",
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    *(f"cp{page}" for page in range(1250, 1255)),
]


class Text(NamedTuple):
    text: str
    guessed: str  # the encoding, if it is not Unicode


def to_text(data: bytes) -> Text | None:
    """None if the bytes are not text in any of the encodings."""
    if (found := from_bytes(data, threshold=0.1, cp_isolation=_ENCODINGS).best()) is None:
        return None
    guessed = found.encoding.replace("cp", "Windows-") if found.encoding.startswith("cp") else ""
    return Text(io.IncrementalNewlineDecoder(None, translate=True).decode(str(found), final=True), guessed)
