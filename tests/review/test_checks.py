from decimal import Decimal

import pytest

from engine import Game, Position, Results, evaluate, load_rules
from engine.results import MatchScore
from engine.review.checks import check_games
from engine.review.moves import chess960_fen

DRAW = "1/2-1/2"
REPEATED = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"
#: Sam Loyd's stalemate in ten.
STALEMATE = "e3 a5 Qh5 Ra6 Qxa5 h5 Qxc7 Rah6 h4 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6"


def quiet(plies):
    """So many half-moves, up to 64, with no position repeated."""
    moves = []
    for file in "abcdeg":
        moves += [f"{file}3", f"{file}6"]
    moves += ["h3", "h6"]
    for file in "abcdeg":
        moves += ["Nf3", "Nf6", f"{file}4", f"{file}5", "Rg1", "Rg8", "Rh1", "Rh8", "Ng1", "Ng8"]
    return " ".join(moves[:plies])


def kinds(*facts, event="titled-tuesday", stage=None):
    return [each.kind for each in check_games(evaluate(load_rules(event), Results.of(*facts), stage), stage)]


@pytest.mark.parametrize(
    ("result", "given", "found"),
    [
        (DRAW, {"moves": "1. e4 e5", "termination": "Game drawn by repetition"}, ["early draw"]),
        (DRAW, {"moves": quiet(59)}, ["early draw"]),
        (DRAW, {"moves": quiet(60)}, []),
        (DRAW, {"moves": REPEATED, "termination": "Game drawn by agreement"}, []),
        (DRAW, {"moves": STALEMATE}, []),
        (DRAW, {}, []),
        ("1-0", {"moves": "1. e4 e5", "time_control": "180+1"}, []),
        ("1-0", {"time_control": "180+2"}, ["time control"]),
        ("1-0", {"moves": ""}, ["no moves"]),
        ("*", {"moves": ""}, []),
        ("+/-", {"moves": ""}, []),
        ("1-0", {"moves": "1. e4 e5 2. Ke3"}, ["illegal move"]),
        ("1-0", {"fen": chess960_fen(0)}, ["position"]),
        ("1-0", {"fen": "no position", "moves": "e4"}, ["position"]),
    ],
)
def test_a_titled_tuesday_game(result, given, found):
    assert kinds(Game("A", "B", result, 1, **given)) == found


def test_an_event_sets_its_own_limit_on_draws():
    assert kinds(Game("A", "B", DRAW, moves="e4"), event="bullet-brawl") == []
    assert kinds(Game("A", "B", DRAW, moves=quiet(64)), event="team-battle") == ["early draw"]


def test_the_last_game_of_an_arena_may_be_drawn_after_twenty_moves():
    drawn = Game("A", "B", DRAW, moves=quiet(42))
    assert kinds(drawn, event="arena-kings") == []
    assert kinds(drawn, Game("B", "A", "1-0"), event="arena-kings") == ["early draw"]


def test_an_armageddon_has_the_clocks_of_its_bids():
    level = [Game(*pair, "1-0", time_control="600+2") for pair in ("AB", "BA", "AB", "BA")]
    assert kinds(*level, Game("A", "B", "1-0", time_control="512"), event="cct-event") == []
    assert kinds(Game("A", "B", "1-0", time_control="512"), event="cct-event") == ["time control"]


@pytest.mark.parametrize(
    ("numbers", "entered", "wrong"),
    [
        ([1, 1, 2, 2, 2], [], 0),
        ([1, 3, 2, 2], [], 1),
        ([1, 1, 2, 2, 7], [], 1),
        ([1, 1], [Position("B", "A", 1, 5)], 2),
    ],
)
def test_a_pair_of_chess960_games_shares_its_position(numbers, entered, wrong):
    games = [Game(*("AB", "BA")[at % 2], "1-0", fen=chess960_fen(n), white_elo=at) for at, n in enumerate(numbers)]
    assert kinds(*games, *entered, event="chess960-championship") == ["position"] * wrong


def test_a_chess960_game_needs_a_chess960_position():
    king_outside = "krrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/KRRBBNNQ w - - 0 1"
    games = [Game("A", "B", "1-0", 1, fen=king_outside), Game("C", "D", "1-0", 1, moves="e4")]
    assert kinds(*games, event="chess960-championship", stage="qualifier-1") == ["position"] * 2


def test_a_finding_holds_the_game_as_given_and_progress_ends_at_one():
    game, told = Game("ada", "B", "1-0", 2, moves=""), []
    report = evaluate(load_rules("titled-tuesday"), Results.of(Game("Ada", "C", "1-0", 1), game))
    assert [each.game for each in check_games(report, "swiss", told.append)] == [game]
    assert told[-1] == 1


@pytest.mark.parametrize(("clock", "found"), [("600+2", []), ("180", ["time control"])])
def test_a_game_after_a_typed_score_is_checked_as_the_third(clock, found):
    third = Game("A", "B", "1-0", time_control=clock, after_score=True)
    assert kinds(MatchScore("A", "B", Decimal(1), Decimal(1)), third, event="cct-event") == found
