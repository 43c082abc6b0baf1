"""The scores that a list of pairings shows beside the names, which are the standings after the round before."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from ...formats.values import cells
from ...results import Game, Standing
from .plausible import read_or_none


class RunningScores:
    def __init__(self) -> None:
        self._rounds: dict[int, list[tuple[int, str, Game, Decimal | None]]] = {}

    def note(self, line: int, game: Game, scores: Mapping[str, str]) -> None:
        for name in filter(None, game.players):
            score = read_or_none(cells.points, scores.get(name, ""))
            self._rounds.setdefault(game.round or 0, []).append((line, name, game, score))

    def standings(self) -> Iterator[tuple[int, Standing]]:
        """For the first round that is listed, unless that is round 1, or a score cannot be from before it."""
        first = min(self._rounds, default=0)
        listed = self._rounds.get(first, [])
        scores = sorted((score for *_, score in listed if score is not None), reverse=True)
        if first < 2 or len(scores) < len(listed) or scores[0] >= first:
            return
        places = {score: place for place, score in reversed(list(enumerate(scores, 1)))}
        for line, name, game, score in sorted(listed, key=lambda each: -(each[3] or 0)):
            assert score is not None
            row = Standing(places[score], name, float(score), rating=game.rating_of(name), after_round=first - 1)
            yield line, row._replace(stage=game.stage, event=game.event)
