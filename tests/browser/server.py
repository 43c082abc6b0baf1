"""The app as a real process on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]


class Server:
    def __init__(self, home, public=False, script="app.py"):
        self.home, self.public, self.script, self.process = Path(home), public, str(script), None
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.home / "server.log"

    def start(self):
        self.home.mkdir(parents=True, exist_ok=True)
        env = os.environ | {"CROSSTABLE_HOME": str(self.home), "CROSSTABLE_PUBLIC": "1" * self.public}
        env["CROSSTABLE_ROOM_ADDRESS"] = "127.0.0.1"
        command = [sys.executable, "-m", "streamlit", "run", self.script, "--server.headless=true"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, f"--server.port={self.port}"], cwd=ROOT, env=env, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                httpx.get(f"{self.url}/_stcore/health", trust_env=False).raise_for_status()
            except httpx.HTTPError:
                time.sleep(0.05)
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
