"""Real Titled Tuesdays, known only by their top 25."""

import json

import pytest

from engine import Game, Results, Standing, evaluate, load_rules, odds, outlook
from tests.real.snapshots import top_after, top_boards

RULES = load_rules("titled-tuesday")


@pytest.fixture(scope="module")
def events(real):
    return sorted((real / "titled-tuesday-2023").glob("*.games.csv"))


def table(path, number):
    rows = top_after(path, number)
    return [
        Standing(place, name, score, cut, rating=rating, after_round=number) for place, name, rating, score, cut in rows
    ]


def last_round(path):
    rows = table(path, 10)
    boards = top_boards(path, 11, {row.player for row in rows[:20]})
    return evaluate(RULES, Results.of(*rows, *(Game(each["white"], each["black"], "*", 11) for each in boards)))


def places(path):
    published = json.loads(path.with_name(path.name.replace("games.csv", "standings.json")).read_bytes())
    return {row["username"]: row["rank"] for row in published}


def test_no_bound_is_broken_and_the_chances_beat_a_share_each(events):
    squares, plain = [], []
    for path in events:
        report, real = last_round(path), places(path)
        proven, chances = outlook(report), odds(report, simulations=1000, with_swings=False)
        for name in report.stage().index.keys() & real.keys():
            if real[name] < 200:  # the rest withdrew
                bounds = proven.players.get(name)
                assert bounds.best <= real[name] <= bounds.worst if bounds else real[name] > 5
        paid = {each.player: each.paid_place for each in chances.players}
        for name in report.stage().index.keys() & real.keys():
            squares.append((paid.get(name, 0) - (real[name] <= 5)) ** 2)
            plain.append((5 / 25 - (real[name] <= 5)) ** 2)
    assert sum(squares) < 0.8 * sum(plain)


def test_the_top_boards_of_every_round_are_a_doubt_until_a_table_is_pasted(events):
    path, played = events[0], []
    for number in range(1, 7):
        leaders = {name for _, name, *_ in top_after(path, max(1, number - 1), 20)}
        played += [Game(g["white"], g["black"], g["result"], number) for g in top_boards(path, number, leaders)]
    assert "top boards" in evaluate(RULES, Results.of(*played)).doubts()[0].what
    stage = evaluate(RULES, Results.of(*played, *(rows := table(path, 6)))).stage()
    assert [(row.player, row.points) for row in stage.rows] == [(row.player, row.score) for row in rows]
    assert not [doubt for doubt in stage.doubts if doubt.moves_places]
