import io
from functools import cache

import chess.pgn
import pytest

from engine.evaluation import evaluate
from engine.formats.read import read, read_path
from engine.rules.loader import event_ids, load_rules
from sample_data.catalogue import SAMPLES, load
from sample_data.glimpses import stored
from sample_data.make import files, glimpses
from tests.readout import read_out

BY_ID = {sample.id.removeprefix("sample-"): sample for sample in SAMPLES}


@cache
def evaluated(id):
    return evaluate(load_rules(BY_ID[id].event), load(BY_ID[id]))


def test_every_event_has_a_whole_sample_and_every_format_one_caught_midway():
    assert sorted(sample.event for sample in SAMPLES if not sample.midway) == sorted(event_ids())
    formats = {load_rules(sample.event).stage(sample.stage).format for sample in SAMPLES if sample.midway}
    assert formats == {stage.format for event in event_ids() for stage in load_rules(event).stages}
    assert sum(path.stat().st_size for sample in SAMPLES for path in sample.folder.iterdir()) < 3_000_000


@pytest.mark.slow
@pytest.mark.parametrize("id", BY_ID)
def test_a_sample_is_sound(id):
    sample, whole = BY_ID[id], evaluated(id)
    assert not [reading.problems for path in sample.folder.iterdir() for reading in read_path(path) if reading.problems]
    assert not [notice for notice in whole.notices() if notice.level == "error"]
    assert whole.stage(sample.stage).started
    if sample.midway:
        assert not whole.stage(sample.stage).final
    else:
        assert all(stage.final for stage in whole.stages.values())
        assert whole.payouts.paid and not whole.payouts.unawarded
    read_out(whole)


@pytest.mark.slow
@pytest.mark.parametrize("id", [id for id in BY_ID if not id.startswith("cct")])
def test_the_files_are_what_the_script_makes(id):
    sample = BY_ID[id]
    made = {name: read(name, text.encode())[0].results for name, text in files(sample).items()}
    assert made == {path.name: read_path(path)[0].results for path in sample.folder.iterdir()}


def test_the_glimpses_on_home_are_of_the_samples_as_they_are():
    assert stored() == glimpses()


def test_the_titled_tuesday_is_lifelike():
    whole = evaluated("titled-tuesday")
    stage = whole.stage()
    assert len(stage.rows) == 450 and "black_wins" in [row.decided_by for row in stage.rows[:5]]
    assert any(row.status == "withdrawn" for row in stage.rows)
    assert any(not game.black for game in whole.results.games)
    assert any(min(card) > 1 for card in stage.table.cards.values())


def test_the_hard_cases_are_there():
    cct = evaluated("cct-event")
    assert cct.stage("division-1").matches[-1].id == "Reset"
    assert cct.results.picks and any(match.auction and match.auction.clocks for match in cct.stage().matches)
    assert len(cct.stage("division-3").rows) == 32 and all(match.games for match in cct.stage("division-3").matches)
    assert max(len(row.player) for row in cct.stage("division-3").rows) > 30
    assert len(evaluated("chesskid-championship").stage("u13-group-a").playoffs.players) == 3
    assert evaluated("titled-cup").payouts.moves and not evaluated("titled-cup").results.figures
    assert any(match.forfeited for match in evaluated("hyperbullet-championship").stage().matches)
    assert any(match.running for match in evaluated("bullet-championship-midway").stage().matches)
    assert all(match.positions for match in evaluated("chess960-championship").stage().matches)


@pytest.mark.parametrize("id", ["cct-event", "chess960-championship"])
def test_the_moves_are_legal(id):
    games = [played.game for match in evaluated(id).stage().matches for played in match.games]
    for game in games:
        start = f'[Variant "Chess960"]\n[FEN "{game.fen}"]\n\n' if game.fen else ""
        replayed = chess.pgn.read_game(io.StringIO(start + game.moves))
        assert not replayed.errors and replayed.end().ply() > 60
