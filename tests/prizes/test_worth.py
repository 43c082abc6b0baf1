"""What a place is said to be worth is what its holder loses when the two really change places."""

from random import Random

import pytest

from engine import evaluate, load_rules
from engine.results import Award, Entry, Game, MatchScore, Player
from engine.rules.loader import rules_from
from sample_data.catalogue import SAMPLES, load
from tests.prizes.test_one_prize import WEEK, cup
from tests.scoresheet import sheet
from tests.stages.reports import order, paid, ranked, report
from tests.stages.standings import finish


@pytest.mark.parametrize("seed", range(20))
def test_against_results_with_the_two_changed_over(seed):
    dice, names = Random(seed), list("ABCDEFG")
    amounts = {id: sorted(dice.sample(range(100, 999), 3), reverse=True) for id in ("open", "women", "juniors")}
    facts = [Player(name, woman=dice.random() < 0.4, birth_year=dice.choice((1990, 2008))) for name in names]
    facts += [Entry(dice.choice(names), id, status="ineligible") for id in ("open",)]
    rules = cup(**amounts)
    whole = report(rules, facts, finish(names, event=WEEK))
    for at in range(len(names) - 1):
        above, below = names[at : at + 2]
        swapped = report(rules, facts, finish([*names[:at], below, above, *names[at + 2 :]], event=WEEK))
        lost = paid(whole).get(above, 0) - paid(swapped).get(above, 0)
        assert list(whole.comparison(whole.stage(), above, below).worth) == ([f"${lost:.0f}"] if lost > 0 else [])


@pytest.mark.parametrize("id", ["sample-arena-kings", "sample-titled-cup"])
def test_a_place_above_someone_who_is_passed_over_is_worth_nothing(id):
    sample = next(each for each in SAMPLES if each.id == id)
    whole = evaluate(load_rules(sample.event), load(sample))
    names, passed = order(whole.stage()), whole.passed_over(whole.default_stage)
    below = next(name for name in names[1:] if name in passed)
    above = names[names.index(below) - 1]
    assert whole.prizes_of(above) and "worth" not in whole.compare(above, below)


def test_a_drawn_armageddon_is_told_from_each_side():
    played = [Game("A", "B", "1-0"), Game("B", "A", "1-0"), Game("A", "B", "1/2-1/2")]
    stage = ranked("team-battle", played, MatchScore("C", "D"))
    assert "with White" in stage.breakdown("A").rows[0][-1] and "with Black" in stage.breakdown("B").rows[0][-1]
    assert stage.why(stage.index["A"]).endswith("lost to B 1½–1½ by only drawing the Armageddon with White")


def with_a_panel(**rulings):
    prizes = [
        {"id": "best-game", "stage": "s", "basis": "panel", "places": [5]},
        {"id": "consolation", "stage": "s", "places": [20], "without_other_prize": True},
    ]
    stages = [{"id": "s", "format": "swiss", "rounds": 2}]
    return rules_from({"id": "club", "name": "Club", "stages": stages, "prizes": prizes, "rulings": rulings})


def test_passing_a_panels_winner_is_worth_no_prize_that_they_cannot_take():
    whole = report(with_a_panel(), sheet("A-B 1-0, C-D =; A-C 1-0, D-B 0-1"), Award("best-game", "a"))
    assert paid(whole) == {"A": 5, "B": 20}
    assert not whole.comparison(whole.stage(), "A", "B").worth
    assert list(whole.comparison(whole.stage(), "B", order(whole.stage())[2]).worth) == ["$20"]
    third = report(with_a_panel(), sheet("A-B 1-0, C-D 1-0; A-C 1-0, D-B ="), Award("best-game", "C"))
    assert order(third.stage())[:2] == ["A", "C"] and paid(third) == {"A": 20, "C": 5}
    assert not third.comparison(third.stage(), "A", "C").worth


@pytest.mark.parametrize(("needed", "won"), [(True, None), (False, 5)])
def test_a_panels_prize_follows_the_ruling_on_real_names(needed, won):
    facts = sheet("A-B 1-0; B-A 0-1", Player("B", real_name=False), Award("best-game", "B"))
    assert paid(report(with_a_panel(real_name_needed=needed), facts)).get("B") == won
