"""The rating that each player takes into the games that are left."""

from ..report import Report
from ..results import Game
from ..stages.report import StageReport


def ratings(report: Report, stage: StageReport) -> dict[str, float]:
    """The tag of the player's last finished game, else the players table, an earlier stage, an open game or FIDE.

    A game's own tags already hold its result, and so does a rating from after the event, so those come later.
    """
    games = stage.games
    if stage.last_round:
        games.sort(key=lambda game: game.round or 0)
    finished, waiting = (_tags([game for game in games if (game.result == "*") == live]) for live in (False, True))
    earlier = [each for each in reversed(list(stage.setting.earlier.values())) if each.started]
    found = {}
    for player in stage.index:
        person, team = report.roster[player], report.roster.team_rating(player)
        before = (each.rating(player) for each in earlier if player in each.index)
        rating = finished.get(player) or person.rating or next(filter(None, before), None) or waiting.get(player)
        if known := rating or team or person.fide_rating:
            found[player] = float(known)
    return found


def _tags(games: list[Game]) -> dict[str, int]:
    return {player: rating for game in games for player in game.players if (rating := game.rating_of(player))}
