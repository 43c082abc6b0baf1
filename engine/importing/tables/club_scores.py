"""Tables whose results are all scores such as 3-0 or 1½-½: games under another scoring, or two games to a row."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ...formats.values import cells
from ...formats.values.cells import read_or_none, show
from ...formats.values.outcomes import DRAW, spelt_result
from ...results import FLIPPED, HALVES, Game, Plan, Result
from ...words import count
from ..assumptions import Assumptions, Option
from ..merging.versions import turned

_PLAYED = ("1-0", "0-1", DRAW, "1/2-0", "0-1/2")
_DASH = re.compile("[-‐‑‒–—−:]")
_ONE_AND_A_HALF = Decimal("1.5")
_HALF = Decimal("0.5")

Score = tuple[Decimal, Decimal]


class ClubScoring(NamedTuple):
    """One way to read such scores. A level score is 1-1 in all of them."""

    answer: str
    label: str
    most: Decimal  # the points for winning all that a row stands for
    games: int = 1  # to a row

    @property
    def results(self) -> Mapping[Score, Result]:
        """What each score means. With two games, that is the first game's result."""
        none, one = Decimal(0), Decimal(1)
        results: dict[Score, Result] = {(self.most, none): "1-0", (one, one): DRAW, (none, self.most): "0-1"}
        if self.games == 2:
            results[_ONE_AND_A_HALF, _HALF] = "1-0"
            results[_HALF, _ONE_AND_A_HALF] = "0-1"
        return results

    def result_of(self, cell: str) -> Result | None:
        score = _score_in(cell)
        return self.results.get(score) if score else None

    def bye_of(self, cell: str, is_under_black: bool) -> Result | None:
        """The result of a bye, by the points that the row gives its player."""
        score = _score_in(cell)
        points = score[is_under_black] if score else read_or_none(cells.points, cell.strip("-"))
        meanings: dict[Decimal | None, Result] = {self.most: "1-0", Decimal(1): DRAW, Decimal(0): "0-1"}
        result = meanings.get(points)
        return FLIPPED[result] if result and is_under_black else result

    def in_plan(self, plan: Plan) -> Plan:
        if self.games == 2:
            return plan
        return plan._replace(win_points=self.most, draw_points=Decimal(1), loss_points=Decimal(0), bye_points=self.most)


_SCORINGS = (
    ClubScoring("2-1-0", "One game, with 2 points for a win and 1 for a draw", Decimal(2)),
    ClubScoring("3-1-0", "One game, with 3 points for a win and 1 for a draw", Decimal(3)),
    ClubScoring("two-games", "Two games, one with each colour", Decimal(2), games=2),
)


def choose_scoring(results: Iterable[str], assumptions: Assumptions) -> ClubScoring | None:
    """`results` are the cells of the rows that are not byes. None unless one reading fits all that were played."""
    scores: dict[Score, str] = {}
    rows = 0
    for cell in results:
        rows += 1
        spelt = spelt_result(cell)
        if spelt in _PLAYED:
            return None
        score = _score_in(cell)
        if score and not spelt:
            scores.setdefault(score, cell)
    fitting = [scoring for scoring in _SCORINGS if scores.keys() <= scoring.results.keys()]
    if not (scores and fitting):
        return None
    options = [
        Option(scoring.answer, scoring.label, scoring, f"{count(rows * scoring.games, 'game')} in all")
        for scoring in fitting
    ]
    # The id names the most telling score, so that a file which can be read in one way settles nothing for another.
    telling = max(scores, key=lambda score: (_HALF in score, max(score)))
    id = f"scores:{float(max(telling)):g}-{float(min(telling)):g}"
    cause = f"The results are scores such as {show(scores[telling])}."
    return assumptions.choose(id, "What is each row?", options, scope="files", cause=cause)


def is_a_win_and_a_draw(cell: str) -> bool:
    return _HALF in (_score_in(cell) or ())


def two_games_each(rows: Sequence[Game], with_a_draw: Collection[int], assumptions: Assumptions) -> list[list[Game]]:
    """The games of each row. `rows` hold the first games, and `with_a_draw` the positions of those that end 1½-½.

    A bye stays one, since it stands for its whole round.
    """
    of_rows = []
    for at, first in enumerate(rows):
        second = turned(first)._replace(start_time=None, end_time=None, moves=None, termination="", game_id="")
        if at in with_a_draw:
            second = second._replace(result=DRAW)
        of_rows.append([first, second] if first.black else [first])
    level = [games for games in of_rows if games[0].black and games[0].result == DRAW]
    if level and _is_a_win_each(of_rows, level, assumptions):
        for games in level:
            games[:] = [game._replace(result="1-0") for game in games]
    return of_rows


def _is_a_win_each(
    of_rows: Sequence[Sequence[Game]], level: Sequence[Sequence[Game]], assumptions: Assumptions
) -> bool:
    """The points are the same either way, so it matters only to the tiebreaks of a player who had a 1-1."""
    halves: Counter[str] = Counter()
    for games in of_rows:
        for game in (games[0], games[-1]):  # a bye counts twice
            for player in filter(None, game.players):
                halves[player] += game.halves_of(player) if game.result in HALVES else 0
    players_on = Counter(halves.values())
    tied = [player for games in level for player in games[0].players if players_on[halves[player]] > 1]
    effect = None if tied else "the same places"
    options = [
        Option("draws", "Two draws", False, "The same points, and no win for the tiebreaks", effect=effect),
        Option("wins", "A win each", True, "The same points, and one win each for the tiebreaks", effect=effect),
    ]
    cause = "A score of 1-1 does not say how its two games ended."
    if tied:
        cause += f" {tied[0]} had one, and is level on points with another player."
    return assumptions.choose("level_scores", "How should 1-1 count?", options, scope="files", cause=cause)


@lru_cache(maxsize=1024)
def _score_in(cell: str) -> Score | None:
    sides = [read_or_none(cells.points, side.strip()) for side in _DASH.split(cell.lstrip("'"), maxsplit=2)]
    if len(sides) != 2 or sides[0] is None or sides[1] is None:
        return None
    return sides[0], sides[1]
