"""From a click on Take until a second browser page, open on the channel, shows the scene."""

from tests.benchmarks.dashboard import chromium, dashboard, save, shown, window
from tests.benchmarks.events import last_round_open, swiss
from tests.benchmarks.figures import within
from tests.browser.steps import pick, settle

SCENES = {
    "Prizes": "prizes",
    "Top boards": "boards",
    "Player card": "player",
    "Chances": "odds",
    "Why one is above another": "compare",
    "What a player needs": "needs",
    "Standings": "standings",
}


def run():
    with chromium() as browser, dashboard() as server, window(browser) as desk, window(browser) as air:
        desk.goto(f"{server.url}/stream?event={save(server, last_round_open(swiss()))}")
        air.goto(desk.locator("code", has_text="/air/").inner_text())
        times = []
        for label, kind in SCENES.items():
            pick(desk, label)
            desk.frame_locator('iframe[title="Preview"]').locator(f".panel.{kind}").wait_for()
            desk.wait_for_timeout(1000)  # as its operator looks at the preview
            desk.get_by_role("button", name="Take").click()
            times.append(shown(air, f".panel.{kind}") - desk.evaluate("self.acted") / 1000)
            settle(desk)
    yield within(f"A Take on air, 800 players, slowest of {len(SCENES)} scenes", max(times), 0.5)
