"""Holding off Python's search for garbage while many facts are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Facts hold no cycles, yet on a large event, searching them again and again would take a third of the time.

    Where threads overlap, the one that stopped the search starts it again.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
