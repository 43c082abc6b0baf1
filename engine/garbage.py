"""Holding off Python's search for garbage where it would be slow and find little."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_after_search = 0  # blocks of memory in use after the last whole search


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


@contextmanager
def loading() -> Iterator[None]:
    """Modules are here to stay, so none is searched. Searches begin after it, though the command had stopped them."""
    global _after_search
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        _after_search = sys.getallocatedblocks()
        gc.enable()


def set_aside() -> None:
    """Leave all that exists now out of later searches, until there is half as much again.

    Streamlit searches everything after each run of a page, which with a large event open triples the time of a click.
    """
    global _after_search
    gc.freeze()
    if 2 * sys.getallocatedblocks() > 3 * _after_search:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        _after_search = sys.getallocatedblocks()
