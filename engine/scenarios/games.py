"""The games of a stage that a scenario can set, and the boards they are played on."""

from __future__ import annotations

from ..results import Game
from ..stages.knockout import KnockoutReport
from ..stages.report import StageReport
from ..stages.round_robin import RoundRobinReport
from ..stages.swiss import SwissReport


def games_of(stage: StageReport) -> list[Game]:
    """Every game, played or not. In a round robin those still to begin follow the rest."""
    in_matches = [played.game for match in stage.matches for played in match.games]
    if isinstance(stage, SwissReport):
        return list(stage.games)
    if isinstance(stage, RoundRobinReport):
        return [*stage.games, *stage.unpaired, *in_matches]
    return in_matches if isinstance(stage, KnockoutReport) else list(stage.setting.facts.games)


def boards(stage: StageReport, number: int | None) -> dict[tuple[str, str], int]:
    """The board of each game in a round of a Swiss, by White and Black. Files give none, so they go by score."""
    if not isinstance(stage, SwissReport) or number is None:
        return {}
    table = stage.table

    def height(game: Game) -> tuple[int, int]:
        cards = (table.cards[player] for player in game[:2])
        scores = [sum(table.points(line) for at, line in card.items() if at < number) for card in cards]
        return -max(scores), -min(scores)

    games = sorted((game for game in stage.games if game.round == number and game.black), key=height)
    return {(game.white, game.black): board for board, game in enumerate(games, 1)}
