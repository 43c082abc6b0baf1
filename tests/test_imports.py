"""Imports point one way: from the pages, through the engine's edges and `evaluate`, down to the facts."""

import ast
from pathlib import Path

import pytest

ENGINE = Path(__file__).parents[1] / "engine"
MODULES = sorted(ENGINE.rglob("*.py"))

#: From the top down. A part may import from its own layer and from any below.
LAYERS = [
    {"__init__", "cli"},
    {"commands"},
    {"exports", "review", "scenarios"},
    {"intake", "live"},
    {"files"},
    {"evaluation"},
    {"report", "seating", "entry_list"},
    {"stages", "brackets", "prizes", "eligibility"},
    {"matches"},
    {"ranking", "roster", "timeline"},
    {"rules", "brackets.shape"},  # a bracket's shape is part of its rules, which name its rounds
    {"errors"},
    {"results", "names", "words", "garbage"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
DASHBOARD = {"streamlit", "plotly", "pandas", "starlette", "pages", "app", "sample_data", "tests"}


def name_of(path):
    return path.relative_to(ENGINE).with_suffix("").parts


def imports(path):
    """Each import as whether it is relative, and its dotted name in parts."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((False, tuple(alias.name.split("."))) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = name_of(path)[: -node.level] if node.level else ()
            module = tuple(node.module.split(".")) if node.module else ()
            yield from ((node.level > 0, (*start, *module, alias.name)) for alias in node.names)


def depth(parts):
    return DEPTH.get(".".join(parts[:2]), DEPTH.get(parts[0]))


def test_every_part_has_a_layer():
    assert {name_of(path)[0] for path in MODULES} <= DEPTH.keys()


def test_no_import_points_upwards():
    upwards = [
        f"{'.'.join(name_of(path))} imports {'.'.join(parts)}"
        for path in MODULES
        for relative, parts in imports(path)
        if relative and depth(parts) < depth(name_of(path))
    ]
    assert upwards == []


@pytest.mark.parametrize("barred", [DASHBOARD, {"engine", "crosstable"}], ids=["the dashboard", "itself by name"])
def test_the_engine_does_not_import(barred):
    found = [
        (name_of(p), parts) for p in MODULES for relative, parts in imports(p) if not relative and parts[0] in barred
    ]
    assert found == []
