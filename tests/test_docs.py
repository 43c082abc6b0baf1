"""The manual's links lead somewhere, and its rules file loads."""

import re
from pathlib import Path

import pytest

from engine.rules.loader import read_rules

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_example_rules_file_loads():
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs/own-rules.md").read_text("utf-8"), re.S)[1]
    assert [stage.format for stage in read_rules("example.toml", example.encode()).stages] == ["swiss", "bracket"]
