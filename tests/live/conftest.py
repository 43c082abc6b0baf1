import pytest

from engine.live.store import Store


@pytest.fixture
def store(home):
    store = Store(home)
    yield store
    store.close()
