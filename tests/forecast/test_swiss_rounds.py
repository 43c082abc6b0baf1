"""A Swiss with rounds still unpaired: how they are paired, and that each sample is what `evaluate` makes of it."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine.editing.pairings import next_round
from engine.evaluation import evaluate
from engine.forecast.model import DEFAULT
from engine.forecast.odds import odds, odds_data
from engine.forecast.simulation.event import EventSimulator
from engine.forecast.simulation.pairing import pair
from engine.forecast.simulation.swiss_rounds import PlayedRounds
from engine.ranking.tiebreaks.games import GAME_TIEBREAKS
from engine.results import Entry, Game, Player, Results
from engine.rules.loader import rules_data, rules_from
from tests.forecast import events
from tests.scoresheet import sheet


def paired(scores, met=(), in_turn=30, playing=None):
    """The boards of players 0, 1, ... who stand in that order."""
    size = len(scores) + len(scores) % 2
    clashes = np.zeros((size, size), bool)
    for one, other in met:
        clashes[one, other] = clashes[other, one] = True
    playing = playing or len(scores)
    group = np.array([[-score for score in scores[:playing]] + [99] * (size - playing)])
    one, other, byes = pair(
        np.arange(size)[None], group, np.array([playing]), *[lambda a, b: clashes[a, b]] * 2, in_turn
    )
    return sorted(zip(one.tolist(), other.tolist(), strict=True)), byes.tolist()


@pytest.mark.parametrize("in_turn", [0, 1, 30])
@pytest.mark.parametrize(
    ("scores", "met", "boards"),
    [
        ([5] * 6, [], [(0, 3), (1, 4), (2, 5)]),
        ([5, 4, 4, 4, 4, 4], [], [(0, 1), (2, 4), (3, 5)]),
        ([5, 5, 5, 4], [], [(0, 2), (1, 3)]),
        ([5] * 5 + [4] * 3, [], [(0, 2), (1, 4), (3, 5), (6, 7)]),
        ([5] * 6, [(0, 3)], [(0, 4), (1, 3), (2, 5)]),
    ],
)
def test_the_halves_of_a_group_meet_and_its_last_but_one_floats(scores, met, boards, in_turn):
    assert paired(scores, met, in_turn) == (boards, [])


def test_two_leaders_who_have_met_both_float():
    assert paired([5, 5, 4, 4, 4, 4], [(0, 1)])[0] == [(0, 2), (1, 3), (4, 5)]


def test_those_who_have_stopped_are_not_paired_and_the_odd_one_has_a_bye():
    assert paired([3, 3, 2, 2, 1, 1, 0], playing=5) == ([(0, 1), (2, 3)], [4])


def test_a_clash_on_the_last_board_is_mended_higher_up():
    assert paired([3, 3, 1, 1], [(2, 3)])[0] in ([(0, 3), (2, 1)], [(0, 2), (1, 3)])


def simulated_games(played, column):
    field = played.field
    for number, entries in played.rounds.items():
        own = (each.reshape(played.width, -1)[column] for each in entries)
        for name, opponent, halves, black in zip(field.names, *own, strict=False):
            if halves >= 0 and not black:
                yield Game(name, field.names[opponent] if opponent >= 0 else "", events.BY_HALVES[halves], number)


def event_with_any_tiebreaks(seed):
    random = Random(seed)
    rules, results = events.swiss(seed, most_open=random.choice([0, 3]), size=random.randint(24, 33), unpaired=2)
    data = rules_data(events.with_categories(rules, seed, adds=seed % 5 > 1))
    data["stages"][0]["tiebreaks"] = random.sample([each.id for each in GAME_TIEBREAKS], random.randint(1, 5))
    data["prizes"][0]["places"] = list(range(200, 80, -10))
    results += events.categories(results, seed)
    if seed % 2:
        results = replace(results, players=tuple(p._replace(rating=p.rating or 2222) for p in results.players))
    asked = Game("P1", "", "1/2-1/2", data["stages"][0]["rounds"] - seed % 2)
    return rules_from(data), results + Results.of(*[asked] * (seed % 3 == 0))


@pytest.mark.parametrize("seed", range(60))
def test_each_sample_is_ranked_and_paid_as_evaluate_does_it(seed):
    rules, results = event_with_any_tiebreaks(seed)
    report = evaluate(rules, results)
    event = EventSimulator(report, report.stage(), (), DEFAULT)
    samples = event.sample([seed], 8)
    drawn, (finish, worth) = samples.drawn["main"], event.play(samples)
    played = PlayedRounds(event.own.field, drawn[:-1], DEFAULT, np.random.default_rng(drawn[-1].tolist()))
    for column in range(8):
        final = evaluate(rules, events.filled(results, drawn[:, column]) + Results.of(*simulated_games(played, column)))
        assert not [notice for notice in final.notices() if notice.level == "error"]
        for row, name in enumerate(event.own.players):
            real = final.stage().row(name)
            assert finish.scores[row, column] == real.points * final.stage().table.unit
            if real.place <= 12:
                assert (finish.place[row, column], finish.span[row, column]) == (real.place, real.span)
            money = float(final.winnings(name).value)
            assert worth.money[event.people[name], column] == pytest.approx(money, abs=0.03)


def test_nobody_meets_twice_and_colours_alternate_in_a_large_field():
    names = [f"P{at}" for at in range(60)]
    first = [Game(white, black, "1-0", 1) for white, black in zip(names[:30], names[30:], strict=True)]
    people = (Player(name, rating=2600 - 5 * at) for at, name in enumerate(names))
    report = evaluate(events.club({"format": "swiss", "rounds": 7}), Results.of(*first, *people))
    field = EventSimulator(report, report.stage(), (), DEFAULT).own.field
    played = PlayedRounds(field, np.empty((0, 40), int), DEFAULT, np.random.default_rng(1))
    for column in range(40):
        games = [*first, *simulated_games(played, column)]
        assert len({frozenset(game.players) for game in games}) == len(games) == 7 * 30
        assert set(Counter(game.white for game in games).values()) <= {2, 3, 4, 5}


def test_leaders_draw_more_often_late_in_the_event():
    """The winners of six rounds meet in the seventh, and so do the losers."""
    games = [Game(f"W{at}", f"L{(at + n) % 8}", "1-0", n) for at in range(8) for n in range(1, 7)]
    games = [
        game._replace(white=game.black, black=game.white, result="0-1") if game.round % 2 else game for game in games
    ]
    report = evaluate(events.club({"format": "swiss", "rounds": 7}), Results.of(*games))
    field = EventSimulator(report, report.stage(), (), DEFAULT).own.field
    played = PlayedRounds(field, np.empty((0, 2000), int), DEFAULT, np.random.default_rng(1))
    drawn = dict(zip(field.names, (played.rounds[7].halves.reshape(2000, -1) == 1).mean(axis=0), strict=True))
    assert (drawn["W0"], drawn["L0"]) == pytest.approx((0.21, 0.10), abs=0.025)


def test_players_stop_as_often_as_they_have_in_this_event():
    """Of the 40 who lost in round 1, 20 did not come back. Nobody stopped after a win."""
    first = [Game(f"W{at}", f"L{at}", "1-0", 1) for at in range(40)]
    second = [
        Game(f"{kind}{at}", f"{kind}{at + 1}", "1-0", 2) for kind, n in (("W", 40), ("L", 20)) for at in range(0, n, 2)
    ]
    report = evaluate(events.club({"format": "swiss", "rounds": 3}), Results.of(*first, *second))
    field = EventSimulator(report, report.stage(), (), DEFAULT).own.field
    played = PlayedRounds(field, np.empty((0, 2000), int), DEFAULT, np.random.default_rng(1))
    plays = dict(zip(field.names, (played.rounds[3].halves.reshape(2000, -1) >= 0).mean(axis=0), strict=True))
    assert plays["W0"] == 1 and plays["L30"] == 0
    assert plays["L1"] == pytest.approx(1 - 20 / (40 + 30), abs=0.05)  # with 30 imagined players who stay


FOUR = "A-E 1-0, F-B 0-1, C-G 1-0, H-D {}"
RATED = [Player(name, rating=2800 - 50 * at) for at, name in enumerate("ABCDEFGH")]


def test_the_next_opponents_follow_from_the_ratings_and_the_open_games():
    rules = events.club({"format": "swiss", "rounds": 4})
    found = odds(evaluate(rules, sheet(FOUR.format("0-1"), *RATED)))
    assert [{each.white, each.black} for each in found.next_round.boards] == [{*"AC"}, {*"BD"}, {*"EG"}, {*"FH"}]
    row = next(each for each in odds_data(found)["players"] if each["player"] == "A")
    assert row["points"] == 1 and [each["player"] for each in row["next_opponents"]] == ["C"]
    assert 0.95 < row["next_opponents"][0]["chance"] < 1
    loss, draw, win = DEFAULT.chances(2450, 2650)
    opponents = dict(odds(evaluate(rules, sheet(FOUR.format("*"), *RATED))).next_round.opponents["B"])
    assert opponents == pytest.approx({"D": win + draw, "H": loss}, abs=0.03)


def test_nobody_is_told_to_expect_someone_they_have_met():
    played = "A-B 1-0, C-D 1-0; C-A =, D-B =; A-D 1-0, B-C 0-1"
    found = odds(evaluate(events.club({"format": "swiss", "rounds": 4}), sheet(played)), simulations=100).next_round
    assert found.boards == [] and "nobody new" in found.note


def test_the_top_boards_go_by_rating_where_tiebreaks_order_the_table():
    rules = events.club({"format": "swiss", "rounds": 4, "tiebreaks": ["black_wins"]})
    report = evaluate(rules, sheet(FOUR.format("0-1"), *RATED))
    assert report.stage().rows[0].player == "B"
    assert "A" in odds(report, simulations=100).next_round.boards[0][:2]


def test_there_are_no_next_opponents_in_the_last_round():
    found = odds(evaluate(events.club({"format": "swiss", "rounds": 1}), sheet(FOUR.format("*"), *RATED)))
    assert found.next_round is None
    assert [row["next_opponents"] for row in odds_data(found)["players"]] == [[]] * len(found.players)


def test_an_event_under_fides_rules_is_told_fides_pairings():
    rules = events.club({"format": "swiss", "rounds": 4, "unplayed": "fide-2026"})
    seeds = [Entry(name, seed=at) for at, name in enumerate("ABCDEFGH", 1)]
    chances = Counter()
    for result, chance in zip(events.BY_HALVES[::-1], DEFAULT.chances(2450, 2650), strict=True):
        for game in next_round(
            evaluate(rules, sheet(FOUR.format(result.replace("1/2-1/2", "=")), *RATED, *seeds)).stage()
        ).games:
            chances[game.opponent_of("A")] += chance * ("A" in game.players)
    found = odds(evaluate(rules, sheet(FOUR.format("*"), *RATED, *seeds)), simulations=100).next_round
    assert dict(found.opponents["A"]) == pytest.approx(dict(+chances))
    assert found.opponents["A"][0][0] == "D"  # by Chess.com's way it would be C, though both have had White
