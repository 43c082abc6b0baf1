"""Short ways to write a season's weeks, and to read what they add up to."""

from engine.results import Standing
from engine.season.leaderboard import leaderboard_story
from tests.stages.reports import report

ONE, TWO, THREE = "2024-03-05 late", "2024-03-12 late", "2024-03-19 late"


def table(text, event=ONE, field=12, **more):
    """ "A 9, B 9, =C 9", in order; = shares the rank above. Low scores follow, so that it is a whole field."""
    rows = []
    for at, each in enumerate(text.split(","), 1):
        name, score = each.split()
        rank = rows[-1].rank if name.startswith("=") else at
        rows.append(Standing(rank, name.lstrip("="), float(score), event=event, **more))
    rest = range(len(rows) + 1, field + 1)
    return rows + [Standing(at, f"P{at}", (field - at) / 2, event=event, **more) for at in rest]


def story(*facts, event="titled-cup"):
    return leaderboard_story(report(event, *facts))


def summed(whole, player):
    record = whole.records[player]
    return record.events, record.sure.wins, record.sure.podiums, record.sure.money.value, record.tiebreak_money.value


def told(whole):
    return " ".join(each.text for each in whole.notices)
