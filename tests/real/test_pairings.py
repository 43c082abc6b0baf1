"""Real pairings, and a real round robin's tiebreaks."""

import json
import re

import pytest

from engine import cli, read_results
from engine.editing.pairings import next_round
from engine.evaluation import evaluate
from engine.results import Results
from engine.rules.own import own_rules
from tests.stages.reports import values


@pytest.mark.parametrize("number", range(1, 10))
def test_pair_gives_every_board_of_the_aeroflot_open(real, number, tmp_path, capsys):
    """The files do not mark who sat out. The next round's file shows the colours, and who had the pairing's bye."""
    folder = real / "pairings"
    published = json.loads((folder / "published_pairings.json").read_text())["rounds"][number - 1]
    text = (folder / published["trf"]).read_text()
    names = {line[4:8].strip(): line[14:47].strip() for line in text.splitlines() if line.startswith("001")}
    later = read_results(folder / f"aeroflot_open_2026_r0{min(9, number + 1)}.trf").games
    played = {game.players: game.result for game in later if game.round == number}
    lucky = [white for (white, black), result in played.items() if not black and result == "1-0"]
    out = [one for one, other in published["published_pairings"] if not other and names[one] not in lucky]
    (tmp_path / "before.trf").write_text(f"{text}\nXXZ {' '.join(out)}\n")
    assert cli.main(["pair", "swiss", str(tmp_path / "before.trf"), "--rounds", "9", "--format", "json"]) == 0
    paired = json.loads(capsys.readouterr().out)
    ours = [(each["white"], each["black"]) for each in paired["pairings"]]
    theirs = {frozenset(map(names.get, pair)) for pair in published["published_pairings"] if pair[1]}
    assert paired["round"] == number and set(map(frozenset, ours)) == theirs
    assert [each["player"] for each in paired["byes"]] == lucky
    assert number == 9 or set(ours) <= played.keys()


def test_the_uzchess_cup_has_its_expected_values(real):
    results = read_results(real / "round-robins" / "uzchess-2025.pgn")
    stage = evaluate(own_rules("round-robin", results), results).stage()
    assert stage.stage.tiebreaks == ("direct_encounter", "sonneborn_berger", "wins", "black_wins", "koya")
    encounter, *others = (values(stage, id) for id in stage.stage.tiebreaks)
    ours = {}
    for row in stage.rows:
        level = [encounter[each.player] for each in stage.rows if each.points == row.points]
        rank = 1 + sum(value > encounter[row.player] for value in level) if len(level) > 1 else 0
        ours[stage.setting.roster[row.player].fide_id] = [row.points, rank, *(each[row.player] for each in others)]
    lines = re.findall(
        r"Player\((\d+),.*?\)\),([\d.]+),List\((.*?)\)",
        (real / "round-robins" / "uzchess-2025.expected.txt").read_text(),
    )
    assert len(ours) == 10 and ours == {id: [float(points), *map(float, rest.split(","))] for id, points, rest in lines}


@pytest.mark.parametrize("number", range(2, 10))
def test_a_real_round_robin_goes_on_as_it_did(real, number):
    games = read_results(real / "round-robins" / "uzchess-2025.pgn").games
    before = Results(games=tuple(game for game in games if game.round < number))
    paired = next_round(evaluate(own_rules("round-robin", before), before).stage())
    assert {game.players for game in paired.games} == {game.players for game in games if game.round == number}


@pytest.mark.parametrize("number", range(2, 7))
def test_the_womens_world_rapid_is_paired_as_it_was_from_its_games_alone(real, number):
    """From round 7 on, its pairings fit only if Zhao won in round 6, and the file has her losing."""
    (file,) = (real / "over-the-board").glob("*.pgn")
    whole = read_results(file)
    before = Results(players=whole.players, games=tuple(game for game in whole.games if game.round < number))
    paired = next_round(evaluate(own_rules("swiss", before, 11), before).stage())
    assert {game.players for game in paired.games} == {game.players for game in whole.games if game.round == number}
