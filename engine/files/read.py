"""Reading any file of results. The kind is told from the content, never from the name."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError
from . import limits
from .collector import Collector
from .delimited import split
from .encoding import decode
from .pgn import is_pgn, read_pgn
from .reading import ColumnChoice, Progress, Reading
from .sheet import read_sheet


def read(
    name: str, data: bytes, *, choices: Mapping[str, ColumnChoice] | None = None, progress: Progress | None = None
) -> list[Reading]:
    limits.check_size(name, len(data))
    text, _ = decode(name, data)
    out = Collector(name, progress)
    if is_pgn(text):
        read_pgn(text, out)
        return [out.finish("pgn")]
    rows, parted = split(name, text)
    return [out.finish(read_sheet(rows, out, (choices or {}).get(name), parted=parted))]


def read_path(path: str | os.PathLike[str]) -> list[Reading]:
    try:
        return read(str(path), Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
