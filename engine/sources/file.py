"""The bytes of a file that another program may be writing."""

import stat
import time
from pathlib import Path

from .http import Limits, Trouble, check_size

SETTLE = 0.2  # seconds for which a file that stops in mid-line must stay as it is


def ends_a_line(data: bytes) -> bool:
    return data.endswith((b"\n", b"\r", b"\n\0"))


def read_file(path: Path, limits: Limits) -> bytes:
    try:
        before = path.stat()
        if not stat.S_ISREG(before.st_mode):
            raise Trouble("is not a file")
        with path.open("rb") as file:
            data = file.read(limits.size + 1)
        check_size(len(data), limits)
        if not ends_a_line(data) and abs(time.time() - before.st_mtime) < SETTLE:
            time.sleep(SETTLE)  # half a name or half a number would read as a whole one
        after = path.stat()
    except FileNotFoundError:
        raise Trouble(f"was not found in {path.parent}") from None
    except OSError as error:
        raise Trouble(f"cannot be read: {error.strerror}") from None
    if (before.st_mtime_ns, before.st_size) != (after.st_mtime_ns, after.st_size):
        raise Trouble("is still being written")
    return data
