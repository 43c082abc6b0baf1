from engine.facts.describe import describe
from engine.results import Plan


def test_a_plan_says_its_first_colour_and_its_stage_once():
    said = describe(Plan(rounds=5, stage="main", first_colour="black"))
    assert "rounds 5" in said and "first colour black" in said and said.count("main") == 1
