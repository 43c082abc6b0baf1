"""The scores that a list of pairings shows beside the names, which are the standings after the round before."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ...formats.values import cells
from ...formats.values.cells import read_or_none
from ...results import Game, Standing


class _Shown(NamedTuple):
    line: int
    player: str
    game: Game
    score: Decimal | None


class RunningScores:
    def __init__(self) -> None:
        self._rounds: dict[int, list[_Shown]] = {}

    def note(self, line: int, game: Game, scores: dict[str, str]) -> None:
        """`scores` are the cells beside the game's names."""
        for player in filter(None, game.players):
            score = read_or_none(cells.points, scores.get(player, "").strip("()"))
            self._rounds.setdefault(game.round or 0, []).append(_Shown(line, player, game, score))

    def standings(self) -> Iterator[tuple[int, Standing]]:
        """For the first round that is listed, unless that is round 1, or a score cannot be from before it."""
        first_round = min(self._rounds, default=0)
        listed = self._rounds.get(first_round, [])
        scores = sorted((shown.score for shown in listed if shown.score is not None), reverse=True)
        if first_round < 2 or len(scores) < len(listed) or scores[0] >= first_round:
            return
        places: dict[Decimal, int] = {}
        for place, score in enumerate(scores, 1):
            places.setdefault(score, place)
        for shown in sorted(listed, key=lambda shown: -(shown.score or 0)):
            assert shown.score is not None
            game = shown.game
            row = Standing(places[shown.score], shown.player, float(shown.score), rating=game.rating_of(shown.player))
            yield shown.line, row._replace(stage=game.stage, event=game.event, after_round=first_round - 1)
