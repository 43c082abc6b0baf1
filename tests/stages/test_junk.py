"""No facts that a file can give make the engine raise."""

from decimal import Decimal
from random import Random
from typing import get_args

import pytest

from engine import results as facts
from engine.evaluation import evaluate
from engine.results import Results
from engine.rules.loader import event_ids, load_rules
from tests.readout import read_out


def junk(dice, rules):
    names = [*"ABCDEFGHIJKL"[: dice.choice((2, 3, 4, 6, 12))], "a"]
    stages = ["", "", "nowhere", *dice.sample([stage.id for stage in rules.stages] * 2, 2)][: dice.randint(1, 5)]
    one, some = dice.choice, lambda *values: dice.choice((None, *values))
    name, stage, status = lambda: one(names), lambda: one(stages), lambda: one(("", "", *get_args(facts.Status)))
    week = lambda: one(("", "2024-03-05 late", "2025-12-02", "2024-01-02 early"))  # noqa: E731
    timed, numbered = dice.random() < 0.5, dice.random() < 0.7
    time = lambda: some(*dice.sample(range(90_000), 9)) if timed else None  # noqa: E731
    makers = [
        lambda: facts.Player(
            name(), "", one(("", "GM", "WFM", "none")), some(0, 1500), some(True, False), some(1970, 2012),
            some(True, False), status(), one(((), (), (name(),))), fide_rating=some(2500), team=one(("", "T", name())),
        ),
        lambda: facts.Entry(name(), stage(), some(1, 2, 3, 8, 99), one((0, 0, 1, 20)), status(), week()),
        lambda: facts.Game(
            name(), one((*names, *names, "")), one(get_args(facts.Result)), dice.randint(1, 12) if numbered else None,
            stage(), some(2500), some(2400), time(), time(), one(("", "60+1", "300+1", "-")),
            one(("", "", "", "x", "@W1-1", "@GF")), one(("", "", *get_args(facts.PhaseLabel))), week(),
            white_score=some(4),
        ),
        lambda: facts.MatchScore(
            name(), name(), *(some(*(Decimal(n) / 2 for n in range(7))) for _ in "ab"), one(("", name())), stage(),
            one(("", "", "@F")), dice.random() < 0.1,
        ),
        lambda: facts.Standing(
            dice.randint(1, 5), name(), one((0, 0.5, 9)), some(7.5), "", some(9), some(3), some(0), some(2), stage(),
            week(),
        ),
        lambda: facts.Rush(
            name(), dice.randint(1, 6), one((0, 50)), some(3), some(900), some(Decimal(3)), some(Decimal(40)), stage()
        ),
        lambda: facts.Bid(name(), name(), one((0, 200, 250, 9999)), one(get_args(facts.Colour)), stage(), some(1, 2)),
        lambda: facts.Pick(name(), name(), stage()),
        lambda: facts.Position(name(), name(), one((0, 1, 9)), some(5, 4000), (), stage()),
        lambda: facts.Award(one(("Best game", "Staff choice", "?")), name()),
        lambda: facts.Figure(
            one(("royale:seats-1", "royale:cut-1", "open:1", "knockout:2", "division-1-points:3", "main:final-split")),
            one((Decimal(0), Decimal("1.5"), Decimal("0.005"), Decimal(10**9))),
        ),
        lambda: facts.Decision(
            one(get_args(facts.DecisionKind)), stage(), one(("", name(), name())), one(("", name(), name())),
            one(("", "12", "NaN", "²", "2024-13-45")), one((1, 1, 2)),
        ),
    ]  # fmt: skip
    weights = [one((0, 1, 1, 8)) + 3 * (at == 2) for at in range(len(makers))]
    return Results.of(*(make() for make in dice.choices(makers, weights, k=one((2, 8, 30, 70)))))


@pytest.mark.parametrize("event", event_ids())
def test_no_results_at_all(event):
    whole = evaluate(load_rules(event), Results())
    read_out(whole)
    assert not whole.payouts.paid and not any(stage.started or stage.final for stage in whole.stages.values())


@pytest.mark.parametrize("event", event_ids())
def test_random_facts(event):
    rules = load_rules(event)
    for seed in range(6 if len(rules.stages) > 9 else 25):
        dice = Random(f"{event} {seed}")
        read_out(evaluate(rules, junk(dice, rules), dice.choice(rules.stages).id))
