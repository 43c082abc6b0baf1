"""Small random events, and every way that they can end, worked out by `evaluate` alone."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

from engine.evaluation import evaluate
from engine.results import Decision, Entry, Game, MatchScore, Player, Results
from engine.rules.loader import load_rules, rules_data, rules_from

BY_HALVES = ("0-1", "1/2-1/2", "1-0")
TIEBREAKS = list(load_rules("titled-tuesday").stages[0].tiebreaks)
MATCHES = {
    "two": {"phases": [{"kind": "games", "games": 2}, {"kind": "armageddon", "minutes": 5}]},
    "one": {"phases": [{"kind": "games", "games": 1}, {"kind": "first_win"}]},
}


def club(stage, prizes=(100, 50), seats=0, **more):
    """Rules for one stage, `main`, whose best players may go on to a bracket, `next`."""
    onward = {"id": "next", "format": "bracket", "shape": "single", "size": max(2, seats), "match": "two"}
    stages = [{"id": "main", **stage}] + [{**onward, "entrants": [{"stage": "main", "places": [1, seats]}]}] * bool(
        seats
    )
    tables = [{"stage": "main", "places": prizes}] * bool(prizes)
    data = {"id": "club", "name": "Club", "default_stage": "main", "matches": MATCHES}
    return rules_from({**data, "stages": stages, "prizes": tables, **more})


def _people(random, names):
    facts = [Player(name, rating=random.choice([2000, 2100, 2400, 2400, 2400, None])) for name in names]
    for status in ("withdrawn", "disqualified", "ineligible"):
        if random.random() < 0.25:
            facts.append(Entry(random.choice(names), status=status))
    return facts + [Decision("tie", player=random.choice(names))] * (random.random() < 0.2)


def _options(random):
    tiebreaks = random.choice([TIEBREAKS, TIEBREAKS, random.sample(TIEBREAKS, random.randint(0, 4))])
    scoring = random.choice([{}, {}, {}, {"win": 3, "draw": 1}, {"draw": 0}])
    rulings = ("direct_encounter_two_only", "disqualified_games_count", "bye_counts_as_win", "withdrawn_rank_last")
    return {"tiebreaks": tiebreaks, "scoring": scoring}, {name: random.random() < 0.7 for name in rulings}


def swiss(seed, most_open=4, size=None, unpaired=0):
    """Rules and results. The open games are mostly, but not all, in the last round."""
    random = Random(seed)
    names, rounds, games = [f"P{at}" for at in range(size or random.randint(6, 12))], random.randint(2, 4), []
    for number in range(1, rounds + 1):
        field = random.sample(names, len(names) - (random.random() < 0.3))
        for white, black in zip(field[::2], [*field[1::2], ""], strict=False):
            result = random.choice([*BY_HALVES * 4, "+/-", "-/-"] if black else ["1-0", "1/2-1/2"])
            games.append(Game(white, black, result, number))
    late = [at for at, game in enumerate(games) if game.black and (game.round == rounds or random.random() < 0.1)]
    for at in random.sample(late, min(len(late), most_open)):
        games[at] = games[at]._replace(result="*")
    options, rulings = _options(random)
    edition = random.choice(["literal", "literal", "fide-2024", "fide-2026"])
    stage = {"format": "swiss", "rounds": rounds + unpaired, "unplayed": edition, **options}
    rules = club(
        stage, random.choice([[100, 50], [100, 50, 20], {"2-3": 40}]), random.choice([0, 2, 3]), rulings=rulings
    )
    return rules, Results.of(*games, *_people(random, names))


def with_categories(rules, seed, adds=True):
    """The rules with prizes for women or for juniors as well. Unless these add, each player takes one prize."""
    random, data = Random(seed), rules_data(rules)
    data["rulings"] = data.get("rulings", {}) | {"category_prizes_add": adds}
    tables = [
        {"id": "women", "name": "Woman", "stage": "main", "category": {"woman": True}, "places": [30, 10]},
        {"id": "junior", "name": "Junior", "stage": "main", "category": {"born_from": 2010}, "places": [15]},
    ]
    return rules_from(data | {"prizes": [*data["prizes"], *random.sample(tables, random.randint(1, 2))]})


def categories(results, seed):
    """Who is a woman, and who a junior."""
    random, names = Random(seed), sorted({name for game in results.games for name in game.players if name})
    return Results.of(
        *(Player(name, woman=random.random() < 0.3, birth_year=random.choice([1990, 2000, 2012])) for name in names)
    )


def round_robin(seed, most_open=4):
    random = Random(seed)
    names, cycles = [f"P{at}" for at in range(random.randint(4, 5))], random.randint(1, 2)
    pairs = [pair[::step] for step in (1, -1)[:cycles] for pair in combinations(names, 2)]
    games = [Game(*pair, random.choice([*BY_HALVES, "1/2-1/2"])) for pair in pairs]
    for at in random.sample(range(len(games)), most_open):
        games[at] = games[at]._replace(result="*", moves="1. e4")  # begun, so it goes on even if a player has left
    options, rulings = _options(random)
    playoff = {"playoff": {"match": "two", "knockout": "one"}}
    ties = random.choice([{}, {"break_ties_to": 2}, playoff, {**playoff, "break_ties_to": 2}])
    stage = {"format": "round_robin", "size": len(names), "cycles": cycles, **options, **ties}
    rules = club(stage, random.choice([[100, 50], {"3": 20, "4": 10}]), 2, rulings=rulings)
    return rules, Results.of(*games, *_people(random, names))


def bracket(seed, left=4, seeded=True):
    """A bracket of any shape, with byes, played at random until about so many matches are left."""
    random = Random(seed)
    shape, size = random.choice([("single", 8), ("double", 4), ("double", 8), ("split", 8), ("placement", 6)])
    stage = {"format": "bracket", "shape": shape, "size": size, "match": "two", "third_place": random.random() < 0.5}
    stage["grand_final"] = random.choice(["reset", "reset", "single", "unplayed"])
    if shape == "placement":
        stage |= {"byes": 2, "picks": [1, 2]}
    elif shape != "split" and size == 8:
        size -= random.choice([0, 0, 1, 3])
    rules = club(stage, random.choice([[100, 50], [100, 50, 20, 20]]), 2)
    entries = [Entry(f"P{at}", seed=at if seeded else None) for at in range(1, size + 1)]
    if seeded and random.random() < 0.3:
        entries[1] = entries[1]._replace(status="ineligible")
    results = Results.of(*entries, *(Player(entry.player, rating=random.randint(2300, 2700)) for entry in entries))
    while sum(not match.winner for match in evaluate(rules, results).stage().matches) > left:
        match = next(match for match in evaluate(rules, results).stage().matches if match.ready)
        results += Results.of(MatchScore(*match.names, winner=random.choice(match.names)))
    return rules, results


def filled(results, outcomes):
    """The results with White's half points in each open game, in the order listed."""
    outcomes = iter(outcomes)
    games = (game._replace(result=BY_HALVES[next(outcomes)]) if game.result == "*" else game for game in results.games)
    return replace(results, games=tuple(games))


def outcomes(results):
    return list(product(range(3), repeat=sum(game.result == "*" for game in results.games)))


def match_endings(rules, results, cycles=1):
    """A report for each way that the matches can go. Three-way playoffs are followed for one cycle."""
    report = evaluate(rules, results)
    match = next((match for match in report.stage().matches if match.ready), None)
    if match is None:
        yield report
    elif match.round != f"Playoff {cycles + 1}":
        facts = [MatchScore(*match.names, winner=name, match=f"@{match.id}") for name in match.names]
        if match.round.removeprefix("Playoff ").isdigit():
            facts = [Game(*match.names, result, match=f"@{match.id}") for result in BY_HALVES]
        for fact in facts:
            yield from match_endings(rules, results + Results.of(fact))


def endings(rules, results):
    return [report for each in outcomes(results) for report in match_endings(rules, filled(results, each))]


def achieved(report, player):
    """Whether the player has first place, a prize and a seat."""
    stage = report.stage()
    seat = any(each.player == player for each in stage.qualified)
    return {"first": stage.row(player).place == 1, "prize": bool(report.prizes_of(player, "main")), "seat": seat}
