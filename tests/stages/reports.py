"""Short ways to evaluate some facts and read the answer."""

from engine.evaluation import evaluate
from engine.results import Results
from engine.rules.loader import load_rules, rules_data, rules_from


def report(event, *facts, stage=None):
    """`event` is an id or rules, and `facts` are facts, lists of them or Results."""
    results = Results()
    for part in facts:
        results += part if isinstance(part, Results) else Results.of(*(part if isinstance(part, list) else [part]))
    return evaluate(load_rules(event) if isinstance(event, str) else event, results, stage)


def ranked(event, *facts, stage=None):
    return report(event, *facts, stage=stage).stage()


def varied(event, rulings=None, **settings):
    """An event's rules with other rulings, or other settings for its first stage."""
    data = rules_data(load_rules(event))
    data["stages"][0].update(settings)
    data["rulings"].update(rulings or {})
    return rules_from(data)


def order(stage):
    return [row.player for row in stage.rows]


def places(stage):
    return {row.player: row.place for row in stage.rows}


def points(stage):
    return {row.player: row.points for row in stage.rows}


def values(stage, tiebreak):
    step = next(step for step in stage.tiebreaks if step.id == tiebreak)
    found = {player: stage.ranking.value(step, player) for player in order(stage)}
    return {player: None if value is None else step.exact(value) for player, value in found.items()}


def said(stage, level):
    """The notices of one level, as one text. A doubt is a warning."""
    notices = [*stage.notices, *(doubt.notice for doubt in stage.doubts)]
    return " ".join(notice.text for notice in notices if notice.level == level)


def doubted(whole, stage=None):
    """The kinds of doubt that could move a prize, a seat or first place."""
    return [doubt.kind for doubt in whole.doubts(stage) if doubt.weighty]


def qualified(stage):
    return [each.player for each in stage.qualified]


def paid(whole, table=None):
    """What each player gets in all, or from the table of that id."""
    sums = {}
    for payout in whole.payouts.paid:
        if table in (None, payout.table.key):
            before = sums.get(payout.player, 0)
            sums[payout.player] = None if None in (before, payout.amount) else before + payout.amount
    return sums
