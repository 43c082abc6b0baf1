"""What is saved of a skipped row."""

import pytest

from engine.formats.reading import skips
from engine.importing.skipped import with_skipped_rows
from engine.results import Decision, Results
from engine.store.events import Store
from tests.importing.command import run


def test_no_folder_is_saved(tmp_path):
    folder = tmp_path / "private"
    folder.mkdir()
    (folder / "a.csv").write_text("round,white,black,result\n1,A,B,1-0\n1,C,D,1-0\n1,E,F,oops\n")
    (folder / "b.csv").write_text("round,white,black,result\n1,A,B,1-0\n1,C,D,0-1\n")
    status, id, messages = run("save", "titled-tuesday", folder / "a.csv", folder / "b.csv", "--skip-bad-rows")
    saved = Store().load(id.strip()).results
    assert status == 0 and "private" in messages and "private" not in repr(saved)
    assert [each.value.partition(":")[0] for each in saved.decisions] == ["a.csv, line 4", "b.csv, line 3"]


@pytest.mark.parametrize(
    ("problem", "record"),
    [
        (r"C:\Users\ada\r1.csv, line 3: write 1/2-1/2.", "r1.csv, line 3: write 1/2-1/2."),
        ("club: 2024/all.zip/may/r1.csv, line 3: no result.", "all.zip/may/r1.csv, line 3: no result."),
        ("/home/ada/games.json: a game has no result.", "games.json: a game has no result."),
    ],
)
def test_any_path(problem, record):
    assert skips([problem]).decisions[0].value == record


def test_a_row_that_was_dismissed_with_its_folders_stays_dismissed():
    row = "/home/ada/r1.csv, line 3: no result."
    saved = Results.of(Decision("skip", value=row), Decision("dismiss", value=row))
    assert with_skipped_rows(saved, skips([row]), {"r1.csv"}) == saved
    assert with_skipped_rows(saved, skips([]), {"r1.csv"}).decisions == saved.decisions[1:]
