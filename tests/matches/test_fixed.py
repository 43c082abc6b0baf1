"""Matches of a fixed number of games."""

from itertools import product

import pytest

from engine.results import Game, battle_result
from tests.matches.duel import bracket, duel, played
from tests.stages.reports import said

CCT = "cct-event", "four-games"
LENGTHS = [
    (*CCT, 4),
    ("cct-event", "two-games", 2),
    ("team-battle", "two-games", 2),
    ("team-battle", "four-games", 4),
    ("chess960-championship", "four-games", 4),
    ("chess960-championship", "six-games", 6),
    ("chesskid-championship", "playoff", 2),
    ("speed-championship", "play-in", 6),
]


@pytest.mark.parametrize(("event", "name", "length"), LENGTHS)
def test_a_majority_ends_it_at_once_and_a_level_match_goes_to_armageddon(event, name, length):
    for results in list(map("".join, product("AB=", repeat=length)))[:: 1 if length < 6 else 13]:
        match = duel(event, name, played(results))
        tallies = [(results[:n].count(p) + results[:n].count("=") / 2, p, n) for n in range(length + 1) for p in "AB"]
        winner, games = next(((p, n) for score, p, n in tallies if score > length / 2), (None, length))
        assert (match.winner, len(match.games)) == (winner, games), results
        assert winner or match.next.armageddon


@pytest.mark.parametrize(
    ("results", "summary"),
    [
        ("", "Best of 4 games; next: game 1, 10+2, A has White."),
        ("A=", "A leads 1½–½: B needs 1½ from the last two to draw level; next: game 3, 10+2, A has White."),
        ("AB=", "Level at 1½–1½: either wins with 1 from the last game; next: game 4, 10+2, B has White."),
        ("B*", "B leads 1–0: A needs 2 from the last three to draw level; game 2 is in progress."),
        ("BBB", "B won 3–0 with 1 game to spare."),
        ("ABABA", "A won 3–2 in Armageddon."),
        ("ABABB", "B won 3–2 in Armageddon."),
        ("ABAB=", "B won 2½–2½ by drawing the Armageddon with Black."),
    ],
)
def test_a_match_says_where_it_stands(results, summary):
    assert duel(*CCT, played(results)).summary == summary


def test_wrong_colours_and_games_after_the_end_are_only_notices():
    stage = bracket(*CCT, played("AAAB", first="B"))
    assert (stage.matches[0].winner, stage.matches[0].score, said(stage, "error")) == ("A", (3, 0), "")
    assert "colours in games 1, 2 and 3" in said(stage, "warning") and "after their match" in said(stage, "warning")


def test_a_forfeited_game_is_a_loss():
    assert duel("cct-event", "two-games", Game("A", "B", "-/+"), Game("B", "A", "1/2-1/2")).winner == "B"


def test_the_speed_play_in_s_time_controls():
    upcoming = [duel("speed-championship", "play-in", played("=" * n)).next.time_control for n in range(7)]
    assert upcoming == ["5+1", "5+1", "3+1", "3+1", "1+1", "1+1", "5+0"]


@pytest.mark.parametrize("whites", ["ABBAAB", "BAABBA"])
def test_chess960_colours_follow_the_higher_seed_s_choice(whites):
    final = "chess960-championship", "six-games"
    assert duel(*final).summary.endswith("A chooses colour.")
    games = [Game(white, "AB"[white == "A"], "1/2-1/2") for white in whites]
    assert [duel(*final, games[:n]).next.white for n in range(1, 6)] == list(whites[1:])


@pytest.mark.parametrize(
    ("results", "winner", "how"),
    [
        ("AAA", "A", "with 1 game to spare"),
        ("ABAB=B", "B", "in the tiebreak games"),
        ("ABABA", None, ""),
        ("ABABABA", "A", "in Armageddon"),
        ("=======", "B", "by drawing the Armageddon with Black"),
    ],
)
def test_the_chesskid_knockout(results, winner, how):
    match = duel("chesskid-championship", "knockout", played(results))
    assert (match.winner, match.how) == (winner, how)


def battles(*scores):
    return [Game("A", "B", battle_result(pair, (3, 3)), white_score=pair[0], black_score=pair[1]) for pair in scores]


def test_a_puzzle_battle_goes_by_score_then_strikes():
    assert battle_result((40, 39), (3, 0)) == "1-0"
    assert battle_result((40, 40), (3, 2)) == "0-1"
    assert battle_result((40, 40), (2, 2)) == "1/2-1/2"


@pytest.mark.parametrize(
    ("scores", "winner", "how"),
    [
        ([(41, 40)] * 3, "A", "with 1 game to spare"),
        ([(41, 40), (41, 40), (40, 45), (40, 41)], "B", "on puzzles solved, 166 to 162"),
        ([(50, 40), (41, 40), (40, 45), (40, 46)], "A", "on the best game score, 50 to 46"),
        ([(50, 40), (44, 40), (40, 50), (41, 45)], "B", "on the second best game score, 45 to 44"),
        ([(41, 40), (40, 41)] * 2 + [(40, 40)], None, ""),
        ([(41, 40), (40, 41)] * 2 + [(40, 40), (30, 31)], "B", "in sudden death"),
    ],
)
def test_every_end_of_a_puzzle_match(scores, winner, how):
    match = duel("puzzles-championship", "best-of-four", battles(*scores))
    assert (match.winner, match.how) == (winner, how)


def test_best_of_eight_is_first_to_four_and_a_half():
    assert duel("puzzles-championship", "best-of-eight", played("AAAA")).winner is None
    assert duel("puzzles-championship", "best-of-eight", played("AAAA=")).winner == "A"


def test_a_level_puzzle_match_asks_for_the_puzzles_solved():
    assert "puzzles solved" in said(bracket("puzzles-championship", "best-of-four", played("ABAB")), "warning")
