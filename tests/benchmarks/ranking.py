"""Ranking a Swiss beside gacrux and tiebreak-core. Each starts from its own parsed form of the same games."""

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json
from tiebreak_core import GameRecord, PlayerTiebreakData, rank_standings, rank_standings_strict

from engine.evaluation import evaluate
from engine.results import HALVES
from engine.rules.loader import load_rules, rules_data, rules_from
from tests.benchmarks.events import EVENT, ROUNDS, swiss, trf
from tests.benchmarks.figures import against
from tests.benchmarks.timing import medians

#: The Titled Tuesday tiebreaks that all three compute: our name, gacrux's and tiebreak-core's.
SHARED = (
    ("buchholz_cut1", "BH/C1", "buchholz_cut1"),
    ("buchholz", "BH", "buchholz"),
    ("sonneborn_berger", "SB", "sonneborn_berger"),
    ("wins", "WIN", "wins"),
    ("black_wins", "BWG", "wins_black"),
)
OURS, GACRUX, CORE = map(list, zip(*SHARED, strict=True))
#: Both peers under FIDE's rules, which the aim is about.
PEERS = ("gacrux", "tiebreak-core")
#: tiebreak-core's frozen first rules, which depart from FIDE's and are far quicker, with and without its input checks.
LEGACY = ("tiebreak-core, legacy rules", "tiebreak-core, legacy rules, unchecked")


def shared_rules():
    data = rules_data(load_rules(EVENT))
    data["stages"][0]["tiebreaks"] = OURS
    return rules_from(data)


def run():
    results, rules = swiss(), shared_rules()
    file = trf2json()
    file.parse_file(trf(results), 0)
    tournament, params = file.get_tournament(1), {"tiebreak": ["PTS", *GACRUX], "swiss": True, "check": False}
    players = _core_players(results.games)

    def every_value():
        stage = evaluate(rules, results).stage()
        return [[step.own(row.player) for step in stage.tiebreaks] for row in stage.rows], stage.tiebreaks

    peers = {
        "gacrux": lambda: tiebreak(tournament, -1, params).compute_tiebreaks(tournament, params),
        "tiebreak-core": lambda: rank_standings_strict(players, CORE, ROUNDS, ruleset="fide-2026"),
        LEGACY[0]: lambda: rank_standings_strict(players, CORE, ROUNDS, ruleset="legacy-0.1.0"),
        LEGACY[1]: lambda: rank_standings(players, CORE, ROUNDS),
    }
    rows, steps = every_value()
    ours = [[value / step.unit for value, step in zip(row, steps, strict=True)] for row in rows]
    by_gacrux = sorted(peers["gacrux"]()["competitors"], key=lambda each: each["rank"])
    assert ours == [list(map(float, each["tiebreakScore"][1:])) for each in by_gacrux]
    for way in ("tiebreak-core", *LEGACY):
        assert ours == [[each.values[name] for name in CORE] for each in peers[way]().players]

    times = medians({"order": lambda: evaluate(rules, results), "values": every_value, **peers}, 21)
    for peer in peers:
        aim = 10 if peer in PEERS else None
        yield against("Rank 800 players over 11 rounds", times["order"], peer, times[peer], aim)
    faster = min(PEERS, key=times.get)
    yield against("The same, with every tiebreak value", times["values"], faster, times[faster])


def _core_players(games):
    ids, players = {}, {}
    for game in games:
        white, black = (ids.setdefault(name, len(ids) + 1) for name in game[:2])
        sides = (white, game.white_elo, "white"), (black, game.black_elo, "black")
        for (id, rating, colour), other, halves in zip(sides, sides[::-1], HALVES[game.result], strict=True):
            player = players.setdefault(id, PlayerTiebreakData(id, rating, 0.0))
            player.points += halves / 2
            player.games.append(GameRecord(*other[:2], halves / 2, colour, game.round))
    return players
