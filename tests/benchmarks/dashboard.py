"""The dashboard as a user starts it, and a browser that says when something reaches its screen."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from engine.rules.loader import load_rules, rules_data
from engine.store.events import Store
from tests.benchmarks.command import CROSSTABLE
from tests.benchmarks.events import EVENT
from tests.browser.server import Server

_NOTE_ACTIONS = "for (const kind of ['click', 'change']) addEventListener(kind, () => (self.acted = Date.now()), true)"
_BARE = """import streamlit as st
st.session_state["clicks"] = st.session_state.get("clicks", 0) + st.button("Count")
st.html(f"<p class=count>{st.session_state['clicks']}</p>")
"""
_QUIET = ("--server.headless=true", "--server.address=127.0.0.1", "--browser.serverAddress=127.0.0.1")
_QUIET += ("--browser.gatherUsageStats=false", "--server.fileWatcherType=none", "--logger.level=warning")


@contextmanager
def chromium():
    if (path := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")) is None:
        raise SystemExit("This benchmark needs Chromium.")
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=path)) as browser:
        yield browser


@contextmanager
def window(browser):
    """A page with an empty cache."""
    with closing(browser.new_context(viewport={"width": 1920, "height": 1080})) as context:
        context.add_init_script(_NOTE_ACTIONS)
        context.set_default_timeout(30_000)
        yield context.new_page()


@contextmanager
def dashboard(bare=False):
    """`crosstable` with no saved events, from the moment that it listens. Or a `bare` app: a button and its count."""
    with TemporaryDirectory() as home:
        server = Server(home)
        command = [CROSSTABLE, "--no-browser", "--port", str(server.port)]
        if bare:
            (server.home / "bare.py").write_text(_BARE)
            command = [sys.executable, "-m", "streamlit", "run", "bare.py", f"--server.port={server.port}", *_QUIET]
        env = os.environ | {"CROSSTABLE_HOME": home}
        server.process = subprocess.Popen(command, cwd=home, env=env, stdout=subprocess.DEVNULL)
        try:
            while not _listens(server.port):
                assert server.process.poll() is None, "The server did not start."
                time.sleep(0.01)
            yield server
        finally:
            server.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def save(server, results):
    with closing(Store(server.home)) as store:
        return store.create("Generated", rules_data(load_rules(EVENT)), results, "Generated").id


def shown(page, selector, text=""):
    """The time of the first frame in which such an element holds the text."""
    found = page.wait_for_function(
        "([selector, text]) => [...document.querySelectorAll(selector)].some((e) => e.textContent.includes(text))"
        " && Date.now()",
        arg=[selector, text],
    )
    return found.json_value() / 1000


def answered(page, selector, text=""):
    """The seconds from the last click or choice of a file until that frame."""
    return shown(page, selector, text) - page.evaluate("self.acted") / 1000
