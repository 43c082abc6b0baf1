"""A doubt that could move a prize is in every download, and spoils none."""

import io
import zipfile

import pytest

from engine.exports.downloads import DOWNLOADS
from engine.formats.read import read
from engine.formats.reading import skips
from tests.scoresheet import games
from tests.stages.reports import report, varied

RULES, GAMES = varied("titled-tuesday", rounds=2), games("A-B 1-0, C-D 1-0; A-C =, B-D 0-1")


def text_of(data):
    if not data.startswith(b"PK"):
        return data.decode()
    archive = zipfile.ZipFile(io.BytesIO(data))
    return b"".join([archive.comment, *map(archive.read, archive.namelist())]).decode(errors="ignore")


@pytest.mark.parametrize("download", DOWNLOADS, ids=lambda each: each.id)
def test_a_download_says_what_is_in_doubt(download):
    doubted = report(RULES, GAMES, skips(['round2.csv, line 7: [White "X"] {\nis no result']))
    data, clean = (download.make(each, "swiss", "Club") for each in (doubted, report(RULES, GAMES)))
    assert "1 row was skipped on import" in text_of(data) and "skipped" not in text_of(clean)
    if download.id in ("pgn", "trf", "tables"):
        readings = read(f"club{download.suffix}", data)
        assert sorted(game[:4] for each in readings for game in each.results.games) == sorted(g[:4] for g in GAMES)
        assert not any(each.problems for each in readings)
