"""What the first page would have to load, loaded while the browser is still fetching Streamlit's scripts."""

import inspect
import threading
from importlib import import_module

from engine import garbage
from engine.rules.loader import event_ids, load_rules

#: Streamlit imports the first two to show the logo.
_MODULES = ("numpy", "PIL.Image", "pages.home.page", "pages.standings.page")


def _load() -> None:
    for name in _MODULES:
        import_module(name)
    for id in event_ids():
        load_rules(id)
    inspect.stack()  # as Streamlit does before its first element; the first call looks up every module's file
    garbage.set_aside()


_thread = threading.Thread(target=_load, name="warm-up", daemon=True)


def start() -> None:
    if _thread.ident is None:
        _thread.start()


def wait() -> None:
    """A page must not meet a module that is half imported."""
    if _thread.is_alive():
        _thread.join()
