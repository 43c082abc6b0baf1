import shutil

import pytest

from engine.store.events import Store
from tests.browser.server import Server
from tests.conftest import unavailable

DESKTOP, PHONE = (1920, 1080), (390, 844)


@pytest.fixture(scope="session")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        unavailable("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def store(server):
    opened = Store(server.home)
    yield opened
    opened.close()


@pytest.fixture
def window(chromium, server):
    """Opens a window with its own cookies. Nothing that it loads may come from another host."""
    contexts, elsewhere = [], []

    def open_window(path="/", size=DESKTOP, plain=False):
        context = chromium.new_context(viewport={"width": size[0], "height": size[1]}, timezone_id="Europe/Paris")
        contexts.append(context)
        local = ("http://127.0.0.1", "data:", "blob:")
        context.on("request", lambda request: request.url.startswith(local) or elsewhere.append(request.url))
        page = context.new_page()
        page.goto(path if path.startswith("http") else server.url + path)
        if not (plain or "/overlay/" in path or "/air/" in path):
            page.locator(".ct-title, .ct-empty, .ct-heading").first.wait_for()
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert not elsewhere
