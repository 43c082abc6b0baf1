import json
import pickle
from decimal import Decimal
from math import prod

import numpy as np
import pytest

from engine.errors import InputError
from engine.evaluation import evaluate
from engine.forecast.match_chances import match_chances, start_of
from engine.forecast.model import DEFAULT, GameModel
from engine.forecast.odds import odds, odds_data
from engine.forecast.open_table import OpenTable
from engine.forecast.ranker import Ranker
from engine.forecast.ratings import ratings
from engine.forecast.simulation.event import EventSimulator
from engine.results import Entry, Figure, Game, MatchScore, Player, Results
from engine.rules.loader import load_rules
from tests.forecast import events
from tests.scoresheet import sheet

LAST_ROUND = "A-C 1-0, B-D 1-0, E-F =; A-B *, C-E *, D-F *"
SWISS = {"format": "swiss", "rounds": 2, "tiebreaks": ["buchholz"]}


def simulator_of(report):
    return EventSimulator(report, report.stage(), (), DEFAULT)


@pytest.mark.parametrize("make", [events.swiss, events.round_robin])
@pytest.mark.parametrize("seed", range(100, 130))
def test_every_outcome_is_ranked_as_evaluate_ranks_it(make, seed):
    rules, results = make(seed, 3)
    table, outcomes = OpenTable(evaluate(rules, results).stage()), events.outcomes(results)
    ranker = Ranker(table, table.players, range(len(table.games)))
    place, span = ranker.decided(ranker.rank(np.array(outcomes).T, len(table.players))[0])
    for column, each in enumerate(outcomes):
        stage = evaluate(rules, events.filled(results, each)).stage()
        got = list(zip(place[:, column].tolist(), span[:, column].tolist(), strict=True))
        assert got == [stage.row(player)[1:3] for player in table.players]


@pytest.mark.parametrize("seed", range(200, 225))
def test_each_sample_pays_what_evaluate_pays(seed):
    rules, results = events.swiss(seed, most_open=20, size=30)
    rules = events.with_categories(rules, seed, adds=seed % 2 == 0)
    results += events.categories(results, seed)
    event = simulator_of(evaluate(rules, results))
    runner, samples = event.own, event.sample([seed], 10)
    worth = event.play(samples)[1]
    for column, sample in enumerate(samples.drawn["main"].T):
        report = evaluate(
            rules, events.filled(results, [1 if c.row is None else sample[c.row] for c in runner.contests])
        )
        money = dict(zip(event.people, worth.money[:, column], strict=True))
        for row in report.stage().rows:
            assert money.get(row.player, 0) == pytest.approx(float(report.winnings(row.player).value), abs=0.03)


@pytest.mark.parametrize("seed", range(6))
def test_chances_agree_with_enumeration(seed):
    rules, results = events.swiss(seed, 3)
    report = evaluate(rules, results)
    rated = ratings(report, report.stage())
    games = [DEFAULT.chances(*map(rated.get, game[:2]))[::-1] for game in report.stage().table.open]
    weights = [
        prod(game[halves] for game, halves in zip(games, each, strict=True)) for each in events.outcomes(results)
    ]
    reports = events.endings(rules, results)
    for each in odds(report).players:
        got = [events.achieved(ending, each.player) for ending in reports]
        assert each.first == each.places[0] == pytest.approx(np.dot(weights, [g["first"] for g in got]), abs=0.02)
        assert each.paid_place == pytest.approx(np.dot(weights, [g["prize"] for g in got]), abs=0.02)
        money = [float(ending.winnings(each.player).value) for ending in reports]
        assert float(each.expected_prize) == pytest.approx(np.dot(weights, money), abs=2)


@pytest.mark.parametrize("make", [events.bracket, events.round_robin])
@pytest.mark.parametrize("seed", range(300, 315))
def test_sampled_brackets_and_playoffs_are_ones_that_evaluate_can_give(make, seed):
    rules, results = make(seed, 3)
    event = simulator_of(evaluate(rules, results))
    runner, place = event.own, event.play(event.sample([seed], 400))[0].place
    possible = {
        tuple(each.stage().row(name).place for name in runner.players) for each in events.endings(rules, results)
    }
    assert set(map(tuple, place.T.tolist())) <= possible


def chance_by_games(rules, results, weight=1.0):
    """A's chance in a match, from every sequence of games that `evaluate` accepts."""
    match = evaluate(rules, results).stage().matches[0]
    if match.winner or weight < 1e-7:
        return weight * (match.winner == "A")
    chance, whites = 0, [match.next.white] if match.next.white else ["A", "B"]
    for white in whites:
        black, rated = "AB".replace(white, ""), {"A": 2600, "B": 2450}
        for result, each in zip(events.BY_HALVES[::-1], DEFAULT.chances(rated[white], rated[black]), strict=True):
            chance += chance_by_games(
                rules, results + Results.of(Game(white, black, result)), weight * each / len(whites)
            )
    return chance


@pytest.mark.parametrize("played", ["", "A-B 0-1", "A-B =; B-A *"])
@pytest.mark.parametrize(
    "phases",
    [
        [{"kind": "games", "games": 4, "colours": "ABBA"}, {"kind": "armageddon", "minutes": 5}],
        [{"kind": "games", "games": 2}, {"kind": "lead", "lead": 2, "limit": 3}, {"kind": "first_win"}],
    ],
)
def test_a_matchs_chance_follows_its_rules(phases, played):
    rules = events.club(
        {"format": "bracket", "shape": "single", "size": 2, "match": "m"}, matches={"m": {"phases": phases}}
    )
    field = Entry("A", seed=1), Entry("B", seed=2)
    match = evaluate(rules, sheet(played, *field)).stage().matches[0]
    found = match_chances(match.rules, "", DEFAULT, 2600, 2450, start_of(match))
    assert found.first == pytest.approx(chance_by_games(rules, sheet(played.removesuffix("; B-A *"), *field)), abs=1e-4)


def test_a_longer_match_favours_the_stronger_player():
    rules = load_rules("bullet-championship")
    field = Results.of(Entry("A", seed=1), Entry("B", seed=2))
    start = start_of(evaluate(rules, field).stage().matches[0])
    short, long = (
        match_chances(rules.matches[name], "1+0", DEFAULT, 2900, 2850, start) for name in ("play-in", "long")
    )
    assert 0.6 < short.first < long.first < 0.9


def test_the_same_seed_gives_the_same_odds():
    report = evaluate(events.club(SWISS), sheet(LAST_ROUND))
    assert odds(report, seed=3) == pickle.loads(pickle.dumps(odds(report, seed=3))) != odds(report, seed=-3)


def test_the_data_is_the_public_interface():
    data = json.loads(json.dumps(odds_data(odds(evaluate(events.club(SWISS), sheet(LAST_ROUND))))))
    assert data["simulations"] == 10_000
    assert {"player", "first", "paid_place", "expected_prize", "best_place", "worst_place"} <= set(data["players"][0])
    assert sum(Decimal(each["expected_prize"]) for each in data["players"]) == pytest.approx(150, abs=Decimal("0.05"))


def test_a_swing_is_the_money_between_one_win_and_the_other():
    swings = odds(evaluate(events.club(SWISS, [100]), sheet(LAST_ROUND))).swings
    assert (swings[0].white, swings[0].black, swings[0].board, swings[0].dollars) == ("A", "B", 1, 100)
    assert len(swings) == 3


def test_a_finished_stage_gives_certainties():
    found = odds(evaluate(events.club(SWISS), sheet(LAST_ROUND.replace("*", "1-0"))))
    assert found.players[0] == ("A", (1, 0), 1, 1, 0, 100, 1, 1)
    assert not found.swings


def test_an_unknown_amount_stays_unknown():
    found = odds(evaluate(events.club(SWISS, ["?", 50]), sheet(LAST_ROUND)))
    assert found.players[0].expected_prize is None
    assert odds_data(found)["players"][0]["expected_prize"] is None
    assert found.swings[0].dollars is None and found.swings[0].white == "A"


def test_match_purses_are_shared_out_in_full():
    rules = load_rules("speed-championship")
    field = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
    parts = [f"main:{round_}-{part}" for round_ in ("semifinal", "final") for part in ("winner", "split")]
    results = Results.of(*field, MatchScore("A", "D", Decimal(15), Decimal(10)))
    assert odds(evaluate(rules, results)).players[0].expected_prize is None
    found = odds(evaluate(rules, results + Results.of(*(Figure(id, Decimal(1000)) for id in parts))))
    assert sum(each.expected_prize for each in found.players) == pytest.approx(21_000, abs=Decimal("0.05"))


def test_unpaired_rounds_are_simulated_and_say_how():
    found = odds(evaluate(events.club({**SWISS, "rounds": 4}), sheet(LAST_ROUND.replace("*", "1-0"))))
    assert "as Chess.com pairs" in found.note and "Still unpaired: 2 rounds" in found.note
    assert found.players[0].player == "A" and 0.3 < found.players[0].first < 0.9
    assert all(not any(each.places[: each.best_place - 1]) for each in found.players)


def test_ratings_come_from_before_the_open_game():
    games = Game("A", "B", "1-0", 1, white_elo=2000), Game("B", "A", "*", 2, white_elo=2300, black_elo=2010)
    report = evaluate(events.club(SWISS), Results.of(*games, Player("A", rating=2020)))
    assert ratings(report, report.stage()) == {"A": 2000, "B": 2300}


def test_the_model_can_be_changed():
    report = evaluate(events.club({"format": "swiss", "rounds": 1}, [100]), sheet("A-B *"))
    even = odds(report, model=GameModel(white_advantage=0, draw_rate=0))
    assert [each.first for each in even.players] == pytest.approx([0.5, 0.5], abs=0.02)
    assert odds(report, model=GameModel(white_advantage=400)).players[0].first > 0.85
    assert DEFAULT.chances(None, 2800) == DEFAULT.chances(2000, 2000)
    assert sum(DEFAULT.chances(1, 10**9)) == pytest.approx(1)


@pytest.mark.parametrize("numbers", [{"scale": 0}, {"draw_rate": 1}, {"white_advantage": float("nan")}])
def test_a_model_that_cannot_be_is_refused(numbers):
    with pytest.raises(InputError):
        GameModel(**numbers)


@pytest.mark.parametrize(
    ("event", "played", "cause"),
    [
        ("bullet-brawl", "A-B *", "cannot be simulated"),
        ("titled-tuesday", "", "no players"),
        ("team-battle", "", "no players"),
    ],
)
def test_what_cannot_be_simulated_is_refused_in_plain_words(event, played, cause):
    with pytest.raises(InputError, match=cause):
        odds(evaluate(load_rules(event), sheet(played)))
