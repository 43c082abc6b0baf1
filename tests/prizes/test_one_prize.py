from itertools import product
from random import Random

import pytest

from engine.results import Player
from engine.rules.loader import load_rules, rules_data, rules_from
from tests.stages.reports import paid, report
from tests.stages.standings import finish

WEEK = "2024-03-05 late"


def cup(**amounts):
    data = rules_data(load_rules("titled-cup"))
    tables = [table | {"places": amounts[table["stage"]]} for table in data["prizes"] if table["stage"] in amounts]
    return rules_from(data | {"prizes": tables})


def test_each_takes_the_larger_prize_and_the_rest_move_up():
    women = [Player(name, woman=name[0] == "W") for name in ("A", "B", "C", "W1", "W2", "W3")]
    whole = report(cup(open=[1000, 500, 300], women=[600, 200]), finish("A W1 B W2 C W3", event=WEEK), women)
    assert paid(whole) == {"A": 1000, "W1": 600, "B": 500, "W2": 300, "W3": 200}
    moves = {move.player: (move.passed, move.took, move.gained) for move in whole.payouts.moves}
    assert moves == {"W1": ("Open 2nd", "Women 1st", ("B", "W2")), "W2": ("Women 2nd", "Open 3rd", ("W3",))}


def test_equal_amounts_go_in_the_order_of_the_boards():
    whole = report(
        cup(open=[500], women=[500]), finish("W1 A W2", event=WEEK), Player("W1", woman=True), Player("W2", woman=True)
    )
    assert paid(whole) == {"W1": 500, "W2": 500}


def stable(boards, amounts):
    """Of every way to give each player one board, those in which nobody would gain by taking another."""
    players = boards["open"]
    for choice in product(*([id for id in boards if player in boards[id]] for player in players)):
        home = dict(zip(players, choice, strict=True))

        def worth(player, id, home=home):
            ahead = sum(home[other] == id for other in boards[id][: boards[id].index(player)])
            return amounts[id][ahead] if ahead < len(amounts[id]) else 0

        if all(worth(p, home[p]) >= worth(p, id) for p in players for id in boards if p in boards[id]):
            yield {player: worth(player, home[player]) for player in players if worth(player, home[player])}


@pytest.mark.parametrize("seed", range(25))
def test_against_brute_force(seed):
    dice = Random(seed)
    people = [Player(f"P{n}", woman=dice.random() < 0.5, birth_year=dice.choice((1970, 1990, 2008))) for n in range(7)]
    boards = {
        "open": [p.player for p in people],
        "women": [p.player for p in people if p.woman],
        "juniors": [p.player for p in people if p.birth_year == 2008],
        "seniors": [p.player for p in people if p.birth_year == 1970],
        "girls": [p.player for p in people if p.woman and p.birth_year == 2008],
    }
    pool = iter(dice.sample(range(1, 200), 15))
    amounts = {id: sorted((next(pool) for _ in range(dice.randint(1, 3))), reverse=True) for id in boards}
    ours = paid(report(cup(**amounts), people, finish(boards["open"], event=WEEK)))
    answers = list(stable(boards, amounts))
    assert answers and all(answer == ours for answer in answers)
