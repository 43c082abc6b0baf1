import re
import subprocess
import sys
from pathlib import Path

import pytest

import engine

MANUAL = (Path(__file__).parents[1] / "docs" / "library.md").read_text(encoding="utf-8")


def test_the_example_prints_what_the_manual_says(tmp_path):
    code, printed = (re.search(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL)[1] for kind in ("python", "text"))
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (done.stderr, done.stdout) == ("", printed)


@pytest.mark.parametrize("name", engine.__all__)
def test_each_public_name_exists_and_is_documented(name):
    assert getattr(engine, name).__name__ == name
    assert re.search(rf"`{name}[`(]", MANUAL)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(engine, "nothing")


def test_files_are_read_whole_or_not_at_all(tmp_path):
    games = tmp_path / "games.csv"
    games.write_text("round,white,black,result\n1,A,B,1-0\n")
    assert [game[:4] for game in engine.read_results(games).games] == [("A", "B", "1-0", 1)]
    games.write_text("round,white,black,result\n1,A,B,1-0\n1,C,D,banana\n")
    with pytest.raises(engine.InputError, match=r"games\.csv, line 3: .*banana"):
        engine.read_results(games)
