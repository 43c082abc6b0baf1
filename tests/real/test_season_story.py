"""Seasons of real Titled Tuesdays, against a calculation from the raw files that uses nothing of the engine."""

import json
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction

import pytest

from engine import cli
from engine.season.leaderboard import leaderboard_story
from engine.season.story import leaders
from tests.real.published import read_all
from tests.stages.reports import report

PRIZES_2024, PRIZES_2025 = [1000, 750, 350, 200, 100], [1000, 750, 350, 250, 150, 100]


def calculated(files, prizes):
    """Events, wins, podiums, money and tiebreak money. Those who withdrew begin where the scores rise again."""
    sums = defaultdict(lambda: [0, 0, 0, 0, Fraction()])
    for path in files:
        rows = json.loads(path.read_text("utf-8"))
        assert [row["rank"] for row in rows[:30]] == list(range(1, 31))
        stayed = next((at for at in range(1, len(rows)) if rows[at]["score"] > rows[at - 1]["score"]), len(rows))
        pay = prizes + [0] * len(rows)
        for at, row in enumerate(rows):
            level = (
                [each for each in range(stayed) if rows[each]["score"] == row["score"]] if at < min(stayed, 99) else []
            )
            gain = pay[at] - Fraction(sum(pay[each] for each in level), len(level)) if level else 0
            own = sums[row["username"].lower()]
            own[:] = map(sum, zip(own, (1, at == 0, at < 3, pay[at], gain), strict=True))
    return sums


def assert_alike(players, expected):
    assert {row["player"].lower() for row in players} == expected.keys()
    for row in players:
        *counts, money, gain = expected[row["player"].lower()]
        assert [row["events"], row["wins"], row["podiums"], Decimal(row["money"])] == [*counts, money], row
        assert abs(Fraction(row["tiebreak_money"]) - gain) <= Fraction(1, 200), row
    amounts = [Decimal(row["money"]) for row in players]
    assert amounts == sorted(amounts, reverse=True)


def season(capsys, event, files):
    assert cli.main(["season", event, *map(str, files), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_2024_for_every_player(real, capsys):
    files = sorted((real / "titled-tuesday-2024").iterdir())
    data = season(capsys, "titled-tuesday", files)
    first = {"player": "Hikaru", "events": 93, "wins": 22, "podiums": 41, "money": "34350.00"}
    assert (first | {"tiebreak_money": "2459.72"}).items() <= data["players"][0].items()
    assert (data["events"], data["notices"]) == (106, [])
    assert_alike(data["players"], calculated(files, PRIZES_2024))


def test_the_cup_tells_the_same_story(real):
    cup = report("titled-cup", read_all(*(real / "titled-tuesday-2024").iterdir()))
    story = leaderboard_story(cup)
    sure = [story.records[name].sure for name in ("Hikaru", "MagnusCarlsen")]
    assert [(each.wins, each.podiums, each.money.value) for each in sure] == [(22, 41, 34_350), (13, 27, 22_100)]
    rivalry = story.rivalry("Hikaru", "MagnusCarlsen")
    assert [rivalry.ahead(name) for name in rivalry.players] == [28, 22]
    (unlucky,) = next(best for title, _, best in leaders(list(story.records.values())) if title.startswith("Lost"))
    assert (unlucky.player, round(unlucky.tiebreak_money.value)) == ("Msb2", -1706)
    stage, played = cup.stage(), cup.stage().tiebreaks[1]
    assert all(played.text(played.of(row.player)).rstrip("+").isdecimal() for row in stage.rows[:25])
    assert stage.breakdown("Hikaru").notes == []
    week = next(each for each in story.weeks if each.week.label == "2 Apr 2024 early").report().stage()
    assert week.why(0).endswith("74½ to 71")


@pytest.mark.parametrize("event", ["titled-tuesday-2025", "titled-tuesday-grand-prix-2025", "series"])
def test_2025_26_is_paid_its_own_prizes(real, capsys, event):
    files = [*(real / "titled-tuesday-2025-26").iterdir(), *(real / "titled-tuesday-2026").iterdir()]
    data = season(capsys, event, files)
    assert_alike(data["players"], calculated([each for each in files if each.suffix == ".json"], PRIZES_2025))
    assert data["events"] == 10 and not any(row["estimate"] for row in data["players"])


def test_2025_26_by_the_rules_of_2024_says_so(real, capsys):
    data = season(capsys, "titled-tuesday", (real / "titled-tuesday-2025-26").iterdir())
    assert data["players"][0]["estimate"] and "since September 2025" in json.dumps(data["notices"])


def test_2023_as_games_and_standings_is_an_estimate(real, capsys):
    files = sorted((real / "titled-tuesday-2023").iterdir())
    data = season(capsys, "titled-tuesday", files)
    assert_alike(data["players"], calculated([each for each in files if each.suffix == ".json"], PRIZES_2024))
    assert data["events"] == 19 and data["players"][0]["estimate"]
    assert "The prizes of 19 events" in data["notices"][0]["text"]


def test_2023_from_its_games_alone_has_the_published_winners(real, capsys):
    files = sorted((real / "titled-tuesday-2023").glob("late-*-november-*"))
    data = season(capsys, "titled-tuesday", [each for each in files if each.suffix == ".csv"])
    published = [json.loads(each.read_text("utf-8"))[0]["username"] for each in files if each.suffix == ".json"]
    assert [week["first"] for week in data["weeks"]] == published
