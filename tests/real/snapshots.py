"""A real Titled Tuesday as the site showed it after each round, worked out here from the games."""

from collections import Counter, defaultdict

from tests.real.published import rows_of

POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}


def top_after(path, number, size=25, still_playing=()):
    """Each row is a place, a name, a rating, a score and Cut 1. Byes are not in the games, and never reach the top."""
    scores, met, ratings = Counter(), defaultdict(list), {}
    for game in (each for each in rows_of(path) if int(each["round"]) <= number):
        if int(game["round"]) == number and {game["white"], game["black"]} & set(still_playing):
            continue
        for side, other, points in zip(("white", "black"), ("black", "white"), POINTS[game["result"]], strict=True):
            scores[game[side]] += points
            met[game[side]].append(game[other])
            ratings[game[side]] = int(game[f"{side}_elo"])
    cut = {name: sum(sorted(scores[other] for other in met[name])[1:]) for name in met}
    order = sorted(met, key=lambda name: (-scores[name], -cut[name], -ratings[name]))[:size]
    return [(place, name, ratings[name], scores[name], cut[name]) for place, name in enumerate(order, 1)]


def top_boards(path, number, names):
    return [game for game in rows_of(path) if int(game["round"]) == number and {game["white"], game["black"]} & names]
