"""The audit of one stage: how far its games and its published standings agree, and the doubts that leaves."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from .. import words
from ..doubts import EVERY_PLACE, Doubt
from ..results import Standing
from ..stages.report import StageReport
from ..stages.supplement import withdrawn
from .differences import Difference, Differences
from .renames import explain, find_renames

_PASSES = 3  # one rename's byes can bring another's tiebreak into line


class Audit:
    """The suggested renames are assumed, since a renamed account's byes are in its opponents' tiebreaks."""

    def __init__(self, own: StageReport, with_aliases: Callable[[Mapping[str, str]], StageReport]) -> None:
        """`with_aliases` ranks the stage again, with these names in the games standing for those in the standings."""
        self._own, self._foreign = own, bool(own.supplement and own.supplement.foreign)
        given = compared = _compare(merged := own)
        renamed: dict[str, str] = {}
        for _ in range(0 if self._foreign else _PASSES):
            if not (found := find_renames(compared.ours, compared.theirs)):
                break
            renamed |= found
            merged = with_aliases(renamed)
            compared = _compare(merged)
        self._merged, rows = merged, merged.setting.facts.standings
        self.renames = [
            explain(name, compared.ours[name], given.theirs[other], given.tiebreak) for name, other in renamed.items()
        ]
        #: The earlier round that the standings follow, if they are not of the games as they stand.
        self.after_round = rows[0].after_round if compared.own is not merged else None
        if compared.gaps and not rows[0].after_round:
            self.after_round = _round_of(merged, rows)
            compared = Differences(merged.after(self.after_round), rows) if self.after_round else compared
        self._compared = compared
        matched = [name for name in self._compared.matched if name not in renamed]
        self.matched = len(matched)  # players in both under one name
        self.agreeing = sum(map(self._compared.agrees, matched))  # those whose score and tiebreak are as published

    @cached_property
    def differences(self) -> list[Difference]:
        """The most telling first."""
        return list(self._compared)

    @property
    def summary(self) -> str:
        matched, agreeing, renames = self.matched, self.agreeing, len(self.renames)
        figures = f"score and {self._compared.tiebreak}" if self._compared.tiebreak else "score"
        if not matched:
            lines = ["No player of the games is in the published standings. They may be of different events."]
        elif agreeing == matched == 1:
            lines = [f"The one matched player agrees with the published {figures}."]
        elif agreeing == matched:
            lines = [f"All {words.count(matched, 'matched player')} agree with the published {figures}."]
        else:
            lines = [f"{agreeing:,} of {words.count(matched, 'matched player')} agree with the published {figures}."]
        if self.after_round:
            lines.append(f"The standings are those after round {self.after_round}.")
        if not self._foreign and (results := [each.what for each in self.differences if each.of_result]):
            lines.append(f"The published figures point to another result in {words.listing(results, 3)}.")
        if renames:
            seem = words.noun(renames, "seems", "seem")
            lines.append(f"{words.count(renames, 'account')} {seem} to have been renamed.")
        return " ".join(lines)

    def doubts(self, leading: int) -> Iterator[Doubt]:
        """Another order alone is a doubt only down to the `leading` place, since a publisher's tiebreaks may differ."""
        id, compared = self._own.stage.id, self._compared
        if self._foreign or not compared.matched:
            same = len(compared.matched) - len(compared.gaps)
            what = (
                f"Are the published standings from another event? Only {same:,} of their "
                f"{words.count(len(compared.theirs), 'player')} have the same score in these games."
            )
            yield Doubt("other_event", what, "Remove them, or go by the games.", id, (), EVERY_PLACE)
            return
        if self.renames:
            pairs = (f"{each.played} in the games may be {each.published} in the standings" for each in self.renames)
            names = [name for each in self.renames for name in (each.played, each.published)]
            moved = [
                row.player for row in self._own.rows if row.place and row.place != self._merged.worst_place(row.player)
            ]
            what, places = f"{words.listing(pairs, 3)}.", self._places([*names, *moved])
            yield Doubt("renamed", what, "Merge the names if they are one player.", id, names, places)
        left = withdrawn(list(compared.theirs.values()))
        unlisted = [name for name in compared.out_of_place if name not in compared.theirs]
        unplayed = [name for name, row in compared.theirs.items() if row.score and name not in compared.ours]
        figures = [*unplayed, *unlisted, *(name for name in compared.matched if not compared.agrees(name))]
        places = self._places([*compared.gaps, *(() if self.after_round else compared.out_of_place)])
        if not self.after_round:
            places = sorted({*places, *self._crossed(name for name in (*unplayed, *compared.gaps) if name not in left)})
        if figures or (places and places[0] <= leading):
            crossed = [name for name in compared.out_of_place if (self._own.worst_place(name) or 0) <= leading]
            names = list(dict.fromkeys([*compared.gaps, *figures, *crossed]))
            remedy = "Correct the games or the standings, or go by the games."
            yield Doubt("standings_differ", self._in_brief(names), remedy, id, names, places)

    def _places(self, players: Sequence[str]) -> list[int]:
        return sorted(set(filter(None, map(self._own.worst_place, players))))

    def _crossed(self, players: Iterable[str]) -> Iterator[int]:
        """The places between where the games put each player and where the standings do. Any of them may be right."""
        ranks = ((self._compared.theirs[name].rank, self._own.worst_place(name)) for name in players)
        reached, last = 0, len(self._own.rows)
        for first, end in sorted(sorted((theirs, ours or theirs)) for theirs, ours in ranks):
            yield from range(max(first, reached + 1), min(end, last) + 1)
            reached = max(reached, end)

    def _in_brief(self, names: Sequence[str]) -> str:
        compared = self._compared
        lines = [f"The games and the published standings differ for {words.listing(names, 4)}."]
        for name in list(compared.gaps)[:1]:
            ours, theirs = map(words.halves, (compared.ours[name].score or 0, Fraction(compared.theirs[name].score)))
            lines.append(f"{name} has {ours} in the games and {theirs} in the standings.")
        for name in compared.out_of_place[:1]:
            listed = compared.theirs.get(name)
            there = f"{words.ordinal(listed.rank)} in" if listed else "missing from"
            ours = words.ordinal(compared.own.worst_place(name) or 0)
            lines.append(f"The games make {name} {ours}, who is {there} the standings.")
        return " ".join(lines)


def _compare(own: StageReport) -> Differences:
    rows = own.setting.facts.standings
    return Differences(own.after(rows[0].after_round) if rows[0].after_round else own, rows)


def _round_of(own: StageReport, rows: Sequence[Standing]) -> int | None:
    """The last round, before the present one, after which every listed player had their published score."""
    if not (table := own.table):
        return None
    listed = [row for row in rows if row.player in table.cards]
    for number in range(own.last_round - 1, 0, -1):
        if all(table.score_before(row.player, number + 1) == row.score * table.unit for row in listed):
            return number
    return None
