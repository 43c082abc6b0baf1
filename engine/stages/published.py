"""Standings that someone else published: a stand-in for a stage's games, or a source of what games do not show."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ..errors import Notice
from ..ranking.rank import Step, Wording, points_step, rank
from ..results import Entry, Standing
from .report import Breakdown, Heading, StageReport
from .setting import Setting


def withdrawn(rows: Sequence[Standing]) -> set[str]:
    """The site lists those who withdrew after everyone else, so the scores start again from the top."""
    ordered = sorted(rows, key=lambda row: row.rank)
    at = next((at for at, (above, row) in enumerate(pairwise(ordered), 1) if row.score > above.score), len(ordered))
    return {row.player for row in ordered[at:]}


def entries_from(rows: Sequence[Standing], played: Collection[str]) -> tuple[Entry, ...]:
    """The byes and withdrawals of those who appear in the games, or who needed no game for their score."""
    left = withdrawn(rows)
    return tuple(
        Entry(row.player, row.stage, byes=row.byes or 0, status="withdrawn" if row.player in left else "")
        for row in rows
        if row.player in played or (row.score == (row.byes or 0) and not row.tie_break)
    )


class PublishedReport(StageReport):
    def __init__(self, setting: Setting) -> None:
        left = [Entry(player, status="withdrawn") for player in withdrawn(setting.facts.standings)]
        super().__init__(replace(setting, facts=replace(setting.facts, entries=(*left, *setting.facts.entries))))
        self.given: dict[str, Standing] = {}
        for row in setting.facts.standings:
            if self.given.setdefault(row.player, row) is not row:
                self.notices.append(Notice("error", f"{row.player} is in the published standings twice.", row))
        given = self.given
        self.started, self.final = True, setting.declared_over() is not False
        self.progress = "Final, as published" if self.final else "As published"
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
