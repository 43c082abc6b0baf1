"""Open a browser at a URL once its port answers. As a script of its own, it keeps the browser off the terminal."""

import os
import socket
import sys
import time
import webbrowser
from urllib.parse import urlsplit

_PATIENCE = 60  # seconds


def open_when_ready(url: str) -> None:
    parts, server, deadline = urlsplit(url), os.getppid(), time.monotonic() + _PATIENCE
    while time.monotonic() < deadline and os.getppid() == server:
        try:
            socket.create_connection((parts.hostname, parts.port or 80), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            webbrowser.open(url)
            return


if __name__ == "__main__":
    open_when_ready(sys.argv[1])
