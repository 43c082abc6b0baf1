"""What changes, while results are still to come."""

from random import Random

import pytest

from engine.evaluation import evaluate
from engine.forecast.bounds.outlook import outlook
from engine.forecast.forecast import Forecast
from engine.results import Entry, Game, MatchScore, Results
from engine.rules.loader import load_rules
from engine.scenarios.changes import AddGames, SetResult, SetWinner, describe_change, set_result
from engine.scenarios.effects import effects
from engine.scenarios.open_effects import as_prospects
from engine.scenarios.scenario import play
from tests.forecast import events
from tests.scoresheet import sheet


def some_change(report, random):
    stage = report.stage()
    if stage.draw:
        match = random.choice([match for match in stage.matches if match.ready])
        return SetWinner("main", match.id, *random.sample(match.names, 2))
    return set_result(report, "main", random.choice(stage.table.open), random.choice(events.BY_HALVES))


def quickly(scenario):
    return as_prospects(scenario, *(Forecast(each, simulations=600) for each in (scenario.before, scenario.report)))


@pytest.mark.slow
@pytest.mark.parametrize("make", [events.swiss, events.round_robin, events.bracket])
@pytest.mark.parametrize("seed", range(400, 420))
def test_nothing_that_is_shown_contradicts_a_bound_or_any_ending(make, seed):
    rules, results = make(seed, 3)
    if make is events.swiss:
        rules, results = events.with_categories(rules, seed), results + events.categories(results, seed)
    report = evaluate(rules, results)
    scenario = play(report, [some_change(report, Random(seed))])
    found = quickly(scenario)
    assert found
    for side, each_report in (("before", scenario.before), ("after", scenario.report)):
        proven, ends = outlook(each_report).players, events.endings(rules, each_report.results)
        for effect in found:
            own, bounds = getattr(effect, side), proven.get(effect.player)
            paid = [end.winnings(effect.player).value for end in ends]
            assert own.secured.value <= min(paid) + 1 and min(paid) - 1 <= own.expected.value <= max(paid) + 1
            if own.exact:
                assert all(abs(each - own.expected.value) < 0.05 for each in paid)
            else:
                assert own.expected.source == "estimated"
            if own.place:
                assert {end.stage().row(effect.player).place for end in ends} == {own.place}
            for aim, verdict in own.verdicts.items():
                assert verdict == (bounds.verdict(aim) if bounds else "gone")
                assert verdict == "open" or own.chances[aim] == (verdict == "clinched") or each_report.stage().doubts
            if own.verdicts.get("prize") in ("gone", "clinched"):
                assert {each > 0 for each in paid} == {own.verdicts["prize"] == "clinched"}


@pytest.mark.parametrize("seed", range(15))
def test_a_better_result_in_the_last_round_never_lowers_expected_money(seed):
    rules, results = events.swiss(seed, most_open=12, size=20)
    stage = rules.stages[0].model_dump(exclude={"scoring"})  # a draw that scores nothing can be worse than a loss
    rules = events.with_categories(events.club(stage, [100, 60, 30, 10]), seed)
    report = evaluate(rules, results + events.categories(results, seed))
    game = min(report.stage().table.open, key=lambda each: (-each.round, report.stage().index[each.white]))
    reports = (play(report, [set_result(report, "main", game, result)]).report for result in events.BY_HALVES)
    money = [Forecast(each, simulations=2000).worth(game.players).money for each in reports]
    for worse, better in (
        (money[0][0], money[1][0]),
        (money[1][0], money[2][0]),
        (money[2][1], money[1][1]),
        (money[1][1], money[0][1]),
    ):
        change = better - worse
        assert change.mean() >= -3 * change.std() / len(change) ** 0.5
    assert money[2][0].mean() >= money[0][0].mean()


def test_a_loss_that_ends_all_hope_is_not_shown_as_a_gain():
    """As the tables stand, a loss to a leader lifts C's Buchholz and passes those whose games are open."""
    rules = events.club({"format": "swiss", "rounds": 2, "tiebreaks": ["buchholz"]}, [100, 50])
    report = evaluate(rules, sheet("A-E 1-0, B-F 1-0, C-G 1-0, D-H 1-0; A-C *, B-D *, E-G *, F-H *"))
    scenario = play(report, [SetResult("main", "A", "C", 2, "1-0")])
    assert scenario.report.stage().row("C").place == 2
    found = {each.player: each for each in effects(scenario)}
    assert found["C"].gain < 0 < found["A"].gain
    assert (found["C"].place_before, found["C"].place_after) == (None, None)
    assert (found["A"].before.verdicts["prize"], found["A"].after.verdicts["prize"]) == ("open", "clinched")


def test_a_player_who_is_still_in_has_what_they_have_secured():
    rules = events.club(
        {"format": "bracket", "shape": "single", "size": 4, "match": "two"}, [20_000, 12_000, 6000, 6000]
    )
    seeds = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
    report = evaluate(rules, Results.of(*seeds, MatchScore("A", "D", winner="A")))
    found = {each.player: each for each in effects(play(report, [SetWinner("main", "R1-1", "D", "A")]))}
    assert (found["D"].before.exact, found["D"].money_before.value, found["D"].after.secured.value) == (
        True,
        6000,
        12_000,
    )
    assert found["D"].gain == pytest.approx(10_000, abs=300)
    assert (found["A"].after.exact, found["A"].money_after.value, found["A"].place_after) == (True, 6000, 3)


def test_a_game_that_moves_nothing_shows_no_noise():
    rules = events.club({"format": "swiss", "rounds": 2}, [100])
    report = evaluate(rules, sheet("A-E 1-0, B-F 1-0, C-G 1-0, D-H 1-0; A-C *, B-D 1-0, E-G *, F-H *"))
    found = effects(play(report, [SetResult("main", "E", "G", 2, "1-0")]))
    assert [(each.player, each.gain) for each in found] == [("E", 0), ("G", 0)]


def test_an_arena_without_times_is_compared_as_it_stands():
    report = evaluate(load_rules("bullet-brawl"), Results.of(Game("A", "B", "1-0"), Game("A", "B", "*")))
    found = {each.player: each for each in effects(play(report, [AddGames("arena", "B", "WW")]))}
    assert (found["B"].place_before, found["B"].place_after, found["B"].gain) == (2, 1, 150)
    assert not found["B"].after.exact


def test_no_sentence_names_a_match_by_its_id():
    report = evaluate(load_rules("bullet-championship"), Results.of(*(Entry(f"P{n}x", seed=n) for n in range(1, 17))))
    said = {describe_change(SetWinner("main", match.id, "A", "B"), report) for match in report.stage().matches}
    assert {"A beats B in the winners final", "A beats B in losers round 2", "A beats B in the grand final"} <= said
    assert not [each for each in said if "-" in each]
