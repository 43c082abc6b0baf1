"""What the first page would have to load, loaded while the browser is still fetching Streamlit's scripts."""

import inspect
import threading
from importlib import import_module

from engine import garbage
from engine.rules.loader import event_ids, load_rules
from sample_data.glimpses import FEATURED

from . import library

_MODULES = ("pages.home.page", "pages.standings.page")


def _warm_up() -> None:
    try:
        _load()
    finally:
        _loaded.set()
    library.report(next(iter(FEATURED)), 0)  # a new visitor's likeliest click


def _load() -> None:
    for name in _MODULES:
        import_module(name)
    for id in event_ids():
        load_rules(id)
    inspect.stack()  # as Streamlit does before its first element; the first call looks up every module's file
    garbage.set_aside()


_loaded = threading.Event()
_thread = threading.Thread(target=_warm_up, name="warm-up", daemon=True)


def start() -> None:
    if _thread.ident is None:
        _thread.start()


def wait() -> None:
    """A page must not meet a module that is half imported."""
    if _thread.is_alive():
        _loaded.wait()
