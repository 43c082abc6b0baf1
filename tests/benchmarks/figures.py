"""What a benchmark finds, and the table that shows it."""

import os
import platform
import re
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    ours: str
    against: str  # a peer's figure, an aim, or both
    met: bool | None = None  # None where there is no aim


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{1000 * seconds:.{int(seconds < 0.02)}f} ms"


def within(measure, seconds, aim=None, bare=None):
    """`bare` is the time of a Streamlit app that does nothing."""
    if bare:
        return Figure(
            measure, duration(seconds), f"a bare Streamlit app: {duration(bare)}; aim {aim:g} s", seconds <= aim
        )
    if aim is None:
        return Figure(measure, duration(seconds), "–")
    return Figure(measure, duration(seconds), f"aim {aim:g} s", seconds <= aim)


def against(measure, seconds, peer, theirs, aim=None):
    """Our time beside a peer's. `aim` is how many times as fast we mean to be."""
    ratio, beside = theirs / seconds, f"{peer}: {duration(theirs)}"
    ours = f"{duration(seconds)}, {ratio:.1f}× as fast"
    return Figure(measure, ours, f"{beside}; aim {aim:g}×", ratio >= aim) if aim else Figure(measure, ours, beside)


HEADING = "| Measure | Crosstable | Peer or aim | Met |\n|---|---|---|---|"


def show(figures):
    for *cells, met in figures:
        print("|", " | ".join([*cells, {True: "yes", False: "**no**", None: "–"}[met]]), "|", flush=True)


def hardware():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )
