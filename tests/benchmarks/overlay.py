"""From saving a result to the last of 200 overlays showing it. One is a real browser; the rest ask as it does."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Event

from engine.results import Results
from engine.store.events import Store
from tests.benchmarks.dashboard import chromium, dashboard, save, shown, window
from tests.benchmarks.events import last_round_open, swiss
from tests.benchmarks.figures import within

VIEWERS, RESULTS = 200, 5
PAUSE = 0.6  # between polls, as in overlay.js


def run():
    with chromium() as browser, dashboard() as server, window(browser) as page, ThreadPoolExecutor(VIEWERS) as pool:
        id = save(server, last_round_open(swiss()))
        path, stop = f"/overlay/{id}/standings", Event()
        page.goto(server.url + path)
        waits = [PAUSE * at / VIEWERS for at in range(1, VIEWERS)]
        viewers = [pool.submit(_watch, server.port, f"{path}/picture", wait, stop) for wait in waits]
        try:
            with closing(Store(server.home)) as store:
                entered = [_enter(store, id, page) for _ in range(RESULTS)]
            time.sleep(2)
        finally:
            stop.set()
        seen = [viewer.result() for viewer in viewers]
    slowest = max(
        max(on_screen, *(next(when for when, body in pictures if words.encode() in body) for pictures in seen)) - start
        for start, words, on_screen in entered
    )
    yield within(f"A result on all of {VIEWERS} overlays, 800 players, slowest of {RESULTS}", slowest, 1.5)


def _enter(store, id, page):
    """Finish the top game that is open. Gives when that began, the words that show it, and when the browser did."""
    time.sleep(1.5)
    saved = store.load(id)
    games = list(saved.results.games)
    still = [at for at, game in enumerate(games) if game.result == "*"]
    games[still[0]] = games[still[0]]._replace(result="1-0")
    start, words = time.time(), f"{len(still) - 1} games in progress"
    store.change(id, saved.revision, "A result", Results(games=tuple(games)))
    return start, words, shown(page, "header", words)


def _watch(port, path, wait, stop):
    """Each picture that one viewer gets, with when it came."""
    pictures, etag = [], ""
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while not stop.wait(wait):
            connection.request("GET", path, headers={"If-None-Match": etag})
            reply = connection.getresponse()
            body, etag, wait = reply.read(), reply.headers["ETag"], PAUSE
            if reply.status == 200:
                pictures.append((time.time(), body))
    return pictures
