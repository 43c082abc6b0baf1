"""The wheel, built and installed without a network, runs away from the checkout on this interpreter's libraries."""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from importlib.metadata import packages_distributions
from pathlib import Path

import httpx
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

ROOT = Path(__file__).parents[1]
SHIPPED = ("app.py", ".streamlit", "engine", "pages", "sample_data")
FOR_BUILDING = ("pyproject.toml", "requirements.txt", "README.md", "LICENSE")


def files_in(folder, names):
    paths = [path for name in names for path in (folder / name, *(folder / name).rglob("*"))]
    return {path.relative_to(folder) for path in paths if path.is_file() and "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that the wheel is installed in."""
    source, wheels, site = (tmp_path_factory.mktemp(name) for name in ("source", "wheels", "site"))
    for file in files_in(ROOT, SHIPPED + FOR_BUILDING):
        (source / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / file, source / file)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", wheels, source], check=True)
    offline = ["--no-index", "--no-deps", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", site, *wheels.iterdir()], check=True)
    return site


@pytest.fixture
def start(site, tmp_path):
    """Starts Python in an empty folder, with the wheel ahead of the checkout."""
    env = os.environ | {"PYTHONPATH": str(site)}
    return lambda *words: subprocess.Popen([sys.executable, *words], cwd=tmp_path, env=env, stdout=subprocess.PIPE)


@pytest.fixture
def port(site, start):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with start(site / "bin" / "crosstable", "--no-browser", "--port", str(port)) as server:
        try:
            deadline = time.monotonic() + 90
            while not listens(port):
                assert server.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(0.1)
            yield port
        finally:
            server.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def page(port, name, query):
    """The messages from which a browser would draw a page."""
    with connect(f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None, max_size=None) as stream:
        stream.send(BackMsg(rerun_script={"page_name": name, "query_string": query}).SerializeToString())
        while not (message := ForwardMsg.FromString(stream.recv(timeout=90))).HasField("script_finished"):
            yield message


@pytest.mark.slow
def test_it_installs_one_package_with_every_file(site):
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "crosstable"}
    assert files_in(site / "crosstable", ["."]) == files_in(ROOT, SHIPPED)


@pytest.mark.slow
def test_the_library_is_the_installed_one(site, start):
    printed, _ = start("-c", "import crosstable.engine as engine; print(engine.__file__)").communicate()
    assert Path(printed.decode().strip()).is_relative_to(site)


@pytest.mark.slow
def test_report_finds_the_bundled_rules(site, start):
    games = site / "crosstable" / "sample_data" / "titled-tuesday" / "games.csv"
    printed, _ = start(site / "bin" / "crosstable", "report", "titled-tuesday", games, "--format", "json").communicate()
    assert json.loads(printed)["prizes"][0]["amount"] == "1000.00"


@pytest.mark.slow
def test_the_dashboard_has_its_theme_fonts_and_samples_and_listens_on_loopback_only(port):
    messages = list(page(port, "standings", "event=sample-titled-tuesday"))
    assert messages[0].new_session.custom_theme.body_font.startswith("Inter")
    assert any(b"$1,000" in message.SerializeToString() for message in messages)
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        fonts = re.findall(r"/crosstable/fonts/[\w.-]+", client.get("/crosstable/fonts.css").text)
        assert {client.get(font).content[:4] for font in fonts} == {b"wOF2"}
    if sys.platform == "linux":
        sockets = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        listening = [local for _, local, _, state, *_ in sockets if state == "0A" and local.endswith(f":{port:04X}")]
        assert listening == [f"0100007F:{port:04X}"]  # 127.0.0.1


def test_the_requirements_are_what_the_code_imports():
    modules = set()
    for file in files_in(ROOT, SHIPPED):
        for node in ast.walk(ast.parse((ROOT / file).read_bytes())) if file.suffix == ".py" else ():
            if isinstance(node, ast.Import):
                modules.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    homes = packages_distributions() | {"pydantic_core": ["pydantic"]}  # pydantic pins its own core
    imported = {homes[module][0].replace("_", "-") for module in modules - sys.stdlib_module_names - set(SHIPPED)}
    listed = set(re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    assert listed == imported | {"tzdata", "pandas"}
