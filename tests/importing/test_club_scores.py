"""Tables whose results are scores such as 3-0 or 1½-½."""

import pytest

from engine.formats.read import read

from .command import points, questions, report

HEAD = "round,white,black,result\n"
TWO_A_NIGHT = HEAD + "1,Ada,Ben,2-0\n1,Cai,Dee,1.5-0.5\n2,Ada,Cai,1-1\n2,Ben,Dee,0-2\n"
THREE_FOR_A_WIN = (
    "Round,White,White score,Black score,Black\n"
    "1,Ada,3,0,Ben\n1,Cai,1,1,Dee\n2,Dee,0,3,Ada\n2,Ben,3,0,Cai\n3,Ada,0,3,Cai\n3,Ben,1,1,Dee\n"
)
EITHER = HEAD + "1,Ada,Ben,2-0\n1,Cai,Dee,1-1\n2,Dee,Ada,0-2\n2,Ben,Cai,0-2\n"


@pytest.fixture
def ranked(tmp_path):
    def rank(text, *options, event="swiss"):
        path = tmp_path / "club.csv"
        path.write_text(text, encoding="utf-8")
        return report(event, path, *(("--rounds", 2) if event == "swiss" else ()), *options)

    return rank


def results(text, **answers):
    return [game[:3] for game in read("club.csv", text.encode(), answers=answers)[0].results.games]


@pytest.mark.parametrize("event", ["round-robin", "auto"])
def test_three_for_a_win_needs_no_question(ranked, event):
    data = ranked(THREE_FOR_A_WIN, event=event)
    assert points(data) == {"Ada": 6, "Ben": 4, "Cai": 4, "Dee": 2}
    assert not [id for id in questions(data) if id.startswith("scores")]


@pytest.mark.parametrize("spelling", ["1.5-0.5", "1½-½", "1½ : ½", '"1,5–0,5"'])
def test_a_half_point_shows_two_games(ranked, spelling):
    data = ranked(TWO_A_NIGHT.replace("1.5-0.5", spelling))
    assert points(data) == {"Ada": 3, "Cai": 2.5, "Dee": 2.5, "Ben": 0}
    assert questions(data) == ["level_scores"]  # Cai had a 1-1, and is level with Dee


def test_the_games_of_a_row():
    assert results(TWO_A_NIGHT)[:6] == [
        ("Ada", "Ben", "1-0"),
        ("Ben", "Ada", "0-1"),
        ("Cai", "Dee", "1-0"),
        ("Dee", "Cai", "1/2-1/2"),
        ("Ada", "Cai", "1/2-1/2"),
        ("Cai", "Ada", "1/2-1/2"),
    ]
    assert results(TWO_A_NIGHT, level_scores="wins")[4:6] == [("Ada", "Cai", "1-0"), ("Cai", "Ada", "1-0")]


def test_a_level_score_that_parts_nobody_is_not_asked_about(ranked):
    data = ranked(TWO_A_NIGHT.replace("0-2", "½-1½"))
    assert (points(data), questions(data)) == ({"Ada": 3, "Cai": 2.5, "Dee": 2, "Ben": 0.5}, [])


@pytest.mark.parametrize(("answer", "games"), [("2-1-0", 4), ("two-games", 8)])
def test_whole_points_may_be_either(ranked, answer, games):
    assert questions(ranked(EITHER)) == ["scores:2-0"]
    data = ranked(EITHER, "--answer", f"scores:2-0={answer}")
    assert (points(data), questions(data)) == ({"Ada": 4, "Cai": 3, "Dee": 1, "Ben": 0}, [])
    assert len(results(EITHER, **{"scores:2-0": answer})) == games


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1,Ada,Ben,3-0\n1,Cai,BYE,3\n2,Cai,Ada,+/-\n2,BYE,Ben,0-1\n", {"Cai": 6, "Ada": 3, "Ben": 1}),
        ("1,Ada,Ben,1½-½\n1,Cai,BYE,2-0\n2,Cai,Ada,+/-\n2,Ben,BYE,1\n", {"Cai": 4, "Ada": 1.5, "Ben": 1.5}),
    ],
)
def test_byes_and_forfeits_score_in_the_same_way(ranked, rows, expected):
    assert points(ranked(HEAD + rows)) == expected


@pytest.mark.parametrize("other", ["1-0", "3-0", "2-1"])
def test_scores_that_no_one_reading_fits_stay_bad_rows(other):
    (reading,) = read("club.csv", f"{HEAD}1,Ada,Ben,2-0\n1,Cai,Dee,{other}\n".encode())
    assert reading.problems[0].line == 2
