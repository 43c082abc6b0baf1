import pytest

from tests.real.published import read_all, rows_of
from tests.stages.reports import points, ranked, values, varied


def test_womens_world_rapid(real):
    folder = real / "over-the-board"
    results = read_all(folder / "womens-world-rapid-2024.pgn")
    stage = ranked("titled-tuesday", results)
    columns = [points(stage), *(values(stage, id) for id in ("buchholz_cut1", "buchholz", "opponent_rating_cut1"))]
    expected = rows_of(folder / "womens-world-rapid-2024.expected.csv")
    assert (len(results.games), len(stage.rows)) == (605, len(expected))
    for row in expected:
        *exact, average = (column[row["name"]] for column in columns)
        assert exact == [float(row[key]) for key in ("points", "bh_c1", "bh")], row["name"]
        assert abs(average - float(row["aro_c1"])) <= 0.5, row["name"]


@pytest.mark.parametrize("edition", ["literal", "fide-2024", "fide-2026"])
def test_the_fide_exercise(real, edition):
    folder, prefix = real / "over-the-board", edition.replace("-", "")
    stage = ranked(varied("titled-tuesday", rounds=5, unplayed=edition), read_all(folder / "fide-exercise.trf"))
    columns = {"buchholz_cut1": f"{prefix}_bh_c1", "buchholz": f"{prefix}_bh", "sonneborn_berger": f"{prefix}_sb"}
    columns |= {} if edition == "literal" else {"wins": "win", "black_wins": "bwg"}
    expected = {f"Player {row['player']}": row for row in rows_of(folder / "fide-exercise.expected.csv")}
    assert points(stage) == {player: float(row["points"]) for player, row in expected.items()}
    for id, column in columns.items():
        assert values(stage, id) == {player: float(row[column]) for player, row in expected.items()}, id
