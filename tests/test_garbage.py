import gc
import sys
import weakref

from engine import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_what_was_set_aside_is_freed_once_memory_has_grown(monkeypatch):
    monkeypatch.setattr(garbage, "_after_search", sys.getallocatedblocks())
    kept = Cycle()
    alive = weakref.ref(kept)
    garbage.set_aside()
    del kept
    gc.collect()
    assert alive()
    more = [object() for _ in range(sys.getallocatedblocks())]
    garbage.set_aside()
    assert more and not alive()
