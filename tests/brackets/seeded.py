"""Brackets of players named by their seeds."""

from engine.results import Entry, MatchScore
from tests.stages.reports import ranked


def seeds(size, stage=""):
    return [Entry(str(seed), stage, seed) for seed in range(1, size + 1)]


def wins(text, stage=""):
    """Matches as "1-8 5-4", with the winner first."""
    return [MatchScore(*pair.split("-"), winner=pair.split("-")[0], stage=stage) for pair in text.split()]


def favourites(event, stage, *facts, better=int):
    """The matches that finish a bracket when the better player always wins."""
    played = []
    while ready := [match for match in ranked(event, *facts, played, stage=stage).matches if match.ready]:
        played += [MatchScore(*match.names, winner=min(match.names, key=better), stage=stage) for match in ready]
    return played


def pairs(stage, round_):
    """A round's pairs in order, each with the lower number first."""
    matches = [match for match in stage.matches if match.id.partition("-")[0] == round_]
    return " ".join("-".join(sorted((player or "?" for player in match.players), key=_number)) for match in matches)


def _number(player):
    return int(player) if player.isdigit() else 999
