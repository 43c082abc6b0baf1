from itertools import permutations, product
from random import Random

import pytest

from engine.results import Player, Standing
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


def boards_at_random(dice, size):
    """Players with scores that are often level, and each board's players in tiers."""
    people = [Player(f"P{n}", woman=dice.random() < 0.5, birth_year=dice.choice((1990, 2008))) for n in range(size)]
    scores = {p.player: dice.randint(1, size - 1) for p in people}
    boards = {
        "open": [p.player for p in people],
        "women": [p.player for p in people if p.woman],
        "juniors": [p.player for p in people if p.birth_year == 2008],
    }
    rows = [Standing(1, name, score, wins=9, draws=0, event=WEEK) for name, score in scores.items()]
    return [*people, *rows], scores, boards


def in_turn(order, boards, amounts):
    """The ruling as written, for a strict order: each prize from the largest down, to the best player still free."""
    got = {}
    prizes = sorted((-amount, at, id) for at, id in enumerate(boards) for amount in amounts[id])
    for _, _, id in prizes:
        taken = sum(board == id for board, _ in got.values())
        if name := next((name for name in order if name in boards[id] and name not in got), None):
            got[name] = id, amounts[id][taken]
    return {name: amount for name, (_, amount) in got.items()}


def orders(scores):
    """Every way to break the ties."""
    tiers = [[name for name in scores if scores[name] == score] for score in sorted(set(scores.values()), reverse=True)]
    return [[name for tier in each for name in tier] for each in product(*map(permutations, tiers))]


@pytest.mark.parametrize("seed", range(60))
def test_ties_against_every_way_of_breaking_them(seed):
    dice = Random(seed)
    facts, scores, boards = boards_at_random(dice, 6)
    amounts = {id: sorted((60 * dice.randint(1, 9) for _ in range(dice.randint(1, 3))), reverse=True) for id in boards}
    ours = paid(report(cup(**amounts), facts))
    ways = [in_turn(order, boards, amounts) for order in orders(scores)]
    for name in scores:
        could = [way.get(name, 0) for way in ways]
        assert min(could) <= ours.get(name, 0) <= max(could), name
    assert sum(ours.values()) in {sum(way.values()) for way in ways}
    for one, other in permutations(scores, 2):
        own, theirs = ({id for id in boards if name in boards[id]} for name in (one, other))
        if scores[one] >= scores[other] and own >= theirs:
            assert ours.get(one, 0) >= ours.get(other, 0), (one, other)


@pytest.mark.parametrize("seed", range(60))
def test_a_prize_without_a_doubt_is_the_same_whatever_the_unknown_amounts_are(seed):
    dice = Random(seed)
    facts, _, boards = boards_at_random(dice, 7)
    amounts = {id: sorted(dice.sample(range(120, 720, 120), dice.randint(1, 3)), reverse=True) for id in boards}
    hidden = dice.sample([(id, at) for id in boards for at in range(len(amounts[id]))], 2)

    def with_(values):
        put = dict(zip(hidden, values, strict=True))
        return {id: [put.get((id, at), each) for at, each in enumerate(own)] for id, own in amounts.items()}

    def prizes(table):
        rules = cup(**table)
        rules = rules.model_copy(update={"prizes": tuple(p.model_copy(update={"at_least": 0}) for p in rules.prizes)})
        return report(rules, facts).payouts.paid

    sure = {(each.player, each.prize) for each in prizes(with_("??")) if not each.doubted}
    for values in product(range(60, 780, 120), repeat=2):
        if all(own == sorted(own, reverse=True) for own in with_(values).values()):
            assert sure <= {(each.player, each.prize) for each in prizes(with_(values))}, values


def test_an_unknown_amount_on_another_board_casts_no_doubt():
    people = [Player(name, woman=name == "W", birth_year=2008 if name == "J" else 1990) for name in "AJW"]
    whole = report(cup(open=[5000, 1000], women=["?"], juniors=[2500]), people, finish("A J W", event=WEEK))
    (prize,) = whole.prizes_of("J")
    assert (prize.amount, prize.doubted) == (2500, False)
