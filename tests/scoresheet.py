"""Games written as on a scoresheet: "A-B 1-0, C bye; C-A =". White is named first, and `;` ends a round."""

from engine.results import Game, Results


def games(text, **shared):
    played = []
    for number, round_ in enumerate(text.split(";"), 1):
        for game in filter(str.strip, round_.split(",")):
            pair, result = game.split()
            white, _, black = pair.partition("-")
            result = {"=": "1/2-1/2", "bye": "1-0"}.get(result, result)
            played.append(Game(white, black, result, number, **shared))
    return played


def sheet(text, *facts, **shared):
    return Results.of(*games(text, **shared), *facts)
