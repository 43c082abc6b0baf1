"""A new user's first minute: the command, the first table, a dropped file, and what the server then holds."""

import re
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.dashboard import answered, chromium, dashboard, shown, window
from tests.benchmarks.events import pgn, swiss
from tests.benchmarks.figures import Figure, within
from tests.benchmarks.real import REAL_PGN
from tests.browser.steps import drop, go_to, press, settle

STARTS, RUNS = 9, 3
TABLE = "tr[data-pick]"


def run():
    with chromium() as browser:
        ours, bare = map(median, zip(*((_first_table(browser), _bare(browser)) for _ in range(STARTS)), strict=True))
        yield within("From the command, through a click on a sample, to the first table", ours, 3, bare)
        files = {"generated": pgn(swiss()).encode()} | ({"real": REAL_PGN.read_bytes()} if REAL_PGN.exists() else {})
        for origin, data in files.items():
            drops = [_dropped(browser, data, tour=at == 0 and origin == list(files)[-1]) for at in range(RUNS)]
            yield within(f"From the drop of the {origin} PGN to its table", median(each[0] for each in drops), 1.5)
            if held := drops[0][1]:
                measure = f"Server memory with the {origin} event open, at its peak"
                yield Figure(measure, f"{held:.0f} MB", "aim 300 MB", held < 300)


def _first_table(browser):
    with window(browser) as page:
        start = time.time()
        with dashboard() as server:
            page.goto(server.url, wait_until="commit")
            shown(page, card := '.ct-card[href$="=sample-titled-tuesday"]')
            page.dispatch_event(card, "click")
            return shown(page, TABLE) - start


def _bare(browser):
    with window(browser) as page:
        start = time.time()
        with dashboard(bare=True) as server:
            page.goto(server.url, wait_until="commit")
            shown(page, ".stButton button")
            page.dispatch_event(".stButton button", "click")
            return shown(page, ".count", "1") - start


def _dropped(browser, data, tour):
    """The seconds that a new server takes over a file and, after a `tour` of the pages, its peak megabytes."""
    with window(browser) as page, dashboard() as server:
        (file := server.home / "games.pgn").write_bytes(data)
        page.goto(server.url)
        shown(page, ".ct-card")
        settle(page)
        drop(page, file)
        seconds = answered(page, TABLE)
        status = Path(f"/proc/{server.process.pid}/status")
        if not (tour and status.exists()):
            return seconds, None
        settle(page)
        for title in ("Prizes", "Results", "What if"):
            go_to(page, title)
        press(page, "Go back to before the last round", exact=False)
        shown(page, ".st-key-detail", "simulations")
        return seconds, int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6
