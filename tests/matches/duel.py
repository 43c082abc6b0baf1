"""One match between A, the higher seed, and B, under the rules of a real event."""

from engine.results import Entry, Game
from engine.rules.loader import load_rules, rules_data, rules_from
from tests.stages.reports import ranked


def played(results, first="A", **shared):
    """Games with colours in turn, by who won: "AB=" is a win each and a draw, and "*" is in progress."""
    games = []
    for at, winner in enumerate(results):
        white, black = "AB"[:: 1 if (at % 2 == 0) == (first == "A") else -1]
        games.append(Game(white, black, {white: "1-0", black: "0-1", "=": "1/2-1/2", "*": "*"}[winner], **shared))
    return games


def clocked(games, seconds, start=0):
    """The games one after another, each taking so long."""
    return [
        game._replace(start_time=start + at * seconds, end_time=start + (at + 1) * seconds)
        for at, game in enumerate(games)
    ]


def bracket(event, match, *facts):
    data = rules_data(load_rules(event))
    model = next(stage for stage in data["stages"] if stage["format"] == "bracket")
    stage = {key: model[key] for key in ("format", "time_control", "variant")}
    stage |= {"id": "duel", "shape": "single", "size": 2, "match": match}
    rules = rules_from({"id": "duel", "name": "Duel", "stages": [stage], "matches": data["matches"]})
    return ranked(rules, Entry("A", seed=1), Entry("B", seed=2), *facts)


def duel(event, match, *facts):
    return bracket(event, match, *facts).matches[0]
