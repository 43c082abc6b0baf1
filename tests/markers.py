"""A pytest plugin that marks tests by their folder and their fixtures, and leaves the marked ones out of `--quick`."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parent
MARKERS = ("slow", "browser", "real")
#: Every test in one of these folders has its marker.
FOLDERS = {"browser": "browser", "real": "real", "pages": "slow", "benchmarks": "slow"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow, browser and real tests")


def pytest_configure(config):
    if config.getoption("quick"):
        config.option.markexpr = " and ".join(f"not {marker}" for marker in MARKERS)


def pytest_ignore_collect(collection_path, config):
    """Merely importing the tests of the pages takes seconds."""
    is_left_out = config.getoption("quick") and _marker_of_folder(collection_path)
    return True if is_left_out else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        marker = _marker_of_folder(item.path)
        if marker:
            item.add_marker(marker)
        if "real" in item.fixturenames:
            item.add_marker("real")


def _marker_of_folder(path):
    for folder, marker in FOLDERS.items():
        if path.is_relative_to(TESTS / folder):
            return marker
    return None
