"""Small events under an organiser's own rules, for `freeze.py`."""

from decimal import Decimal

from engine import Decision, Entry, MatchScore, Plan, Player, Results, Standing, evaluate
from engine.editing.settling import dismiss
from engine.rules.own import own_rules
from tests.scoresheet import games, sheet

SWISS = "A-B 1-0, C-D 1-0, E-F =, G bye; C-A =, G-E 0-1, F-B 0-1, D bye; A-E 1-0, B-C +/-, D-G =, F bye"
ROUND_ROBIN = "A-D 1-0, B-C =; D-C 0-1, A-B 0-1; B-D =, C-A 0-1"
KNOCKOUT = "A-D =, D-A =, A-D =, D-A 0-1, B-C =, C-B 1-0; A-C =, C-A 0-1"
DOUBLE = ("AD", "BC", "AB", "CD", "BC", "BA", "AB")  # each match's winner, then its loser
WEEKS = {"2025-01-07": "ABC", "2025-01-14": "BAD", "2025-01-21": "BCA"}


def own_events():
    """The rules and the results of each, by name."""
    seeds = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
    scoring = Plan("swiss", 4, win_points=Decimal(3), draw_points=Decimal(1), loss_points=Decimal(0))
    scores = [MatchScore(winner, loser, Decimal("2.5"), Decimal("1.5")) for winner, loser in DOUBLE]
    arena = [
        game._replace(round=None, start_time=300 * at, end_time=300 * at + 200)
        for at, game in enumerate(games("A-B 1-0, A-C 1-0, B-A 0-1, C-B =, C-A 1-0"), 1)
    ]
    weeks = [
        Standing(rank, name, 5.0 - rank, event=week)
        for week, names in WEEKS.items()
        for rank, name in enumerate(names, 1)
    ]
    events = {
        "swiss": ("swiss", sheet(SWISS, Plan("swiss", 3), Player("G", aliases=("gee",)))),
        "swiss-midway": ("swiss", sheet(SWISS, scoring)),
        "round-robin": ("round-robin", sheet(ROUND_ROBIN)),
        "round-robin-decided": ("round-robin", sheet("A-B =; B-C =; C-A =", Decision("tie", player="C"))),
        "knockout": ("knockout", sheet(KNOCKOUT, *seeds)),
        "knockout-midway": ("knockout", Results.of(*seeds, scores[0])),
        "double-elimination": ("double-elimination", Results.of(*seeds, *scores)),
        "arena": ("arena", Results.of(*arena)),
        "series": ("series", Results.of(*weeks)),
    }
    made = {f"own-{name}": (own_rules(id, results), results) for name, (id, results) in events.items()}
    made["own-dismissed"] = with_doubts_dismissed()
    return made


def with_doubts_dismissed():
    """A row that was skipped, and a table that does not agree with the games."""
    table = [
        Standing(rank, name, score)
        for rank, (name, score) in enumerate({"A": 2.0, "C": 1.5, "B": 1.0, "D": 0.0}.items(), 1)
    ]
    skipped = Decision("skip", value="games.csv, line 6: “banana” is not a result.")
    results = sheet("A-B 1-0, C-D 1-0; C-A 0-1, D-B 0-1", Plan("swiss", 2), skipped, *table)
    rules = own_rules("swiss", results)
    doubts = evaluate(rules, results).doubts()
    assert len(doubts) > 1
    for doubt in doubts:
        results = dismiss(doubt)(results)
    assert evaluate(rules, results).stage().final
    return rules, results
