"""Standings that someone else published, as a stand-in for a stage's games."""

from dataclasses import replace
from fractions import Fraction

from .. import words
from ..doubts import EVERY_PLACE
from ..errors import Notice
from ..ranking.rank import Step, Wording, points_step, rank
from ..results import Entry, Standing
from .report import Breakdown, Heading, StageReport
from .setting import Setting
from .supplement import withdrawn


class PublishedReport(StageReport):
    def __init__(self, setting: Setting) -> None:
        left = [Entry(player, status="withdrawn") for player in withdrawn(setting.facts.standings)]
        super().__init__(replace(setting, facts=replace(setting.facts, entries=(*left, *setting.facts.entries))))
        self.given: dict[str, Standing] = {}
        for row in setting.facts.standings:
            if self.given.setdefault(row.player, row) is not row:
                self.notices.append(Notice("error", f"{row.player} is in the published standings twice.", row))
        given = self.given
        self.started, self.over = True, setting.declared_over() is not False
        self._progress = "Final, as published" if self.over else "As published"
        self.can_pair = self.stage.format != "bracket"
        points = points_step(lambda name: Fraction(str(given[name].score)))
        wording = Wording("Published", "the published order", "The order of the standings as they were published.")
        order = Step(
            "published", wording, lambda name: given[name].rank, lowest_first=True, tiebreak=False, named_only=True
        )
        first = self._first_tiebreak()
        ranks = [given[group[0]].rank for group in rank(given, [*self._withdrawal(), points, *first, order]).groups]
        self._rank(given, points, [*first, order] if ranks == sorted(ranks) else [order])
        text = (
            "Only published standings were given, so their order is taken as it is. Add the games for every tiebreak."
        )
        self.notices.append(Notice("info", text))
        self._check_the_leader()

    def _check_the_leader(self) -> None:
        """A Swiss is won with two-thirds of the points or more, so less suggests an earlier round's table."""
        stage, best = self.stage, max(Fraction(row.score) for row in self.given.values())
        if stage.format != "swiss" or self.setting.followed or self.setting.declared_over() is not None:
            return
        if 3 * best < 2 * (most := stage.rounds * Fraction(stage.scoring.win)):
            what = (
                f"The published standings are taken as final, but their leader has only {words.halves(best)} of "
                f"{words.halves(most)} points, so they may be from an earlier round."
            )
            self.doubt("early_standings", what, "Add the final standings, or say that these are.", places=EVERY_PLACE)

    def _first_tiebreak(self) -> list[Step]:
        chosen, given = self.stage.chosen_tiebreaks, self.given
        if self.stage.format != "swiss" or not chosen or any(row.tie_break is None for row in given.values()):
            return []
        return [
            Step(
                chosen[0].id, chosen[0].words, lambda name: Fraction(str(given[name].tie_break)), whole=chosen[0].whole
            )
        ]

    def rating(self, player: str) -> int | None:
        return super().rating(player) or self.given[player].rating

    def breakdown(self, player: str) -> Breakdown:
        row = self.given[player]
        values = (row.rank, row.score, row.tie_break, row.wins, row.draws, row.byes)
        return Breakdown(
            [*map(Heading, ("Published rank", "Score", "Tiebreak", "Wins", "Draws", "Byes"))],
            [["–" if value is None else f"{value:g}" for value in values]],
        )
