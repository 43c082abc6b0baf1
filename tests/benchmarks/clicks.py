"""From a click in the browser to its answer on screen."""

from statistics import median
from urllib.parse import urlencode

from tests.benchmarks.dashboard import answered, chromium, dashboard, save, shown, window
from tests.benchmarks.events import USUAL, last_round_open, swiss
from tests.benchmarks.figures import within
from tests.browser.steps import settle

CLICKS = 14
GAMES = 7  # What if lists eight


def run():
    with chromium() as browser, dashboard() as server:
        bare = median(_bare(browser))
        for size, aim in ((USUAL, 0.15), (10 * USUAL, 0.6)):
            with window(browser) as page:
                page.goto(f"{server.url}/standings?event={save(server, swiss(size))}")
                yield within(f"A click on Standings, {size:,} players", median(_standings(page)), aim, bare)
        with window(browser) as page:
            page.goto(f"{server.url}/what-if?event={save(server, last_round_open(swiss()))}")
            changes, chances = map(median, zip(*_what_if(page), strict=True))
        yield within(f"A click on What if, {USUAL} players, to what changes", changes, 0.3)
        yield within("The same click, to the new chances", chances)


def _bare(browser):
    with dashboard(bare=True) as server, window(browser) as page:
        page.goto(server.url)
        for count in range(1, CLICKS + 1):
            settle(page)
            page.get_by_role("button", name="Count").click()
            yield answered(page, ".count", str(count))


def _standings(page):
    """Each click selects a new player, alone or to compare with the last."""
    shown(page, ".st-key-detail summary")
    for at in range(CLICKS):
        settle(page)
        row = page.locator("tr[data-pick]").nth(10 + at)
        player = row.get_attribute("data-pick")
        row.locator(".points").click()
        link = urlencode({"name": player})
        yield answered(page, f'.st-key-detail .ct-subject a[href$="{link}"]')


def _what_if(page):
    """Each click gives Black a win in one more of the games that matter most."""
    shown(page, ".st-key-detail", "simulations")
    for at in range(GAMES):
        settle(page)
        before = page.inner_text(".st-key-detail")
        page.locator(".ct-choices").nth(at).locator("button").last.click()
        changed = page.wait_for_function(
            "(before) => document.querySelector('.st-key-detail').innerText !== before && Date.now() - self.acted",
            arg=before,
        )
        yield changed.json_value() / 1000, answered(page, '[data-test-script-state="notRunning"]')
