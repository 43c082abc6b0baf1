"""Published standings against what the games give, with the likely cause of each difference."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from .. import words
from ..grouping import grouped
from ..ranking.rank import Step
from ..ranking.tiebreaks.games import GAME_TIEBREAKS
from ..results import Game, Result, Standing
from ..stages.report import StageReport
from .tally import exact, published_tiebreak, tallies

_RESULTS: tuple[Result, ...] = ("1-0", "0-1", "1/2-1/2", "-/-")
_MOST_LISTED = 10  # players found on one side only; more are summed up in one row


class Difference(NamedTuple):
    player: str
    what: str
    ours: str
    published: str
    cause: str
    of_result: bool = False  # it points to another result of one game


class Differences:
    def __init__(self, own: StageReport, rows: Sequence[Standing]) -> None:
        self.own, self.ours = own, tallies(own)
        self.theirs: dict[str, Standing] = {row.player: row for row in reversed(rows)}
        self._playing = {name for game in own.setting.facts.games if game.result == "*" for name in game.players}
        self.matched = [name for name in self.ours if name in self.theirs]
        step, printed = published_tiebreak(own), any(row.tie_break is not None for row in self.theirs.values())
        self.tiebreak = step.words.name if step and printed else ""
        #: What the published score has over ours, where they differ.
        self.gaps = {name: gap for name in self.matched if (gap := self._gap(name))}

    def agrees(self, name: str) -> bool:
        return name not in self.gaps and not self._tiebreak_differs(name)

    @cached_property
    def out_of_place(self) -> list[str]:
        """Those whom the published order puts elsewhere, from the top down.

        Players who have left are listed in no order, and a table may be only the top of the field. It may share a place
        that the tiebreaks split, and in a bracket or a round robin also number one that is shared.
        """
        own = self.own
        ranks = Counter(row.rank for row in self.theirs.values() if row.player not in own.setting.absent)
        spans, first = {}, 1
        for rank, level in sorted(ranks.items()):
            spans[rank], first = range(first, first + level), first + level
        rows, found, above = [row for row in own.rows if not row.has_left], [], 0
        for tier in grouped(rows, lambda row: row.place).values():
            ours, above = range(above + 1, above + len(tier) + 1), above + len(tier)
            for row in tier if tier[0].place else ():
                if (listed := self.theirs.get(row.player)) is None:
                    agrees = ours[-1] >= first
                elif own.draw or own.all_play_all:
                    agrees = ours[0] in (theirs := spans[listed.rank]) or theirs[0] in ours
                else:
                    agrees = ours[0] in (theirs := spans[listed.rank]) and ours[-1] in theirs
                found += [] if agrees else [row.player]
        return found

    def __iter__(self) -> Iterator[Difference]:
        """The most telling first."""
        explained: set[str] = set()
        yield from self._results(explained)
        yield from (self._score(name) for name in self.gaps if name not in explained)
        yield from self._unmatched()
        yield from self._records()
        tiebreaks = [self._tiebreak(name) for name in self.matched if name not in self.gaps and not self.agrees(name)]
        yield from tiebreaks
        yield from self._order()

    def _gap(self, name: str) -> Fraction:
        ours = self.ours[name].score
        return Fraction() if ours is None else (exact(self.theirs[name].score) or 0) - ours

    def _tiebreak_differs(self, name: str) -> bool:
        tally, row = self.ours[name], self.theirs[name]
        return None not in (tally.tiebreak, row.tie_break) and not tally.same_tiebreak(row)

    def _results(self, explained: set[str]) -> Iterator[Difference]:
        """Games whose other result would give both players their published scores."""
        for name in self.gaps:
            fits = [
                (game, result)
                for game in self.ours[name].games
                if game.white in self.gaps and game.black in self.gaps and not explained & {game.white, game.black}
                for result in _RESULTS
                if all(self._would_agree(side, game, result) for side in game.players)
            ]
            if fits:
                game, result = fits[0]
                explained.update(game.players)
                scores = words.listing(f"{side} has {words.halves(self.theirs[side].score)}" for side in game.players)
                cause = f"In the published standings {scores}, as they would if this game had ended {result}."
                doubt = (
                    f" {words.sentence(words.count(len(fits) - 1, 'other game'))} would fit too."
                    if len(fits) > 1
                    else ""
                )
                yield Difference(game.white, self._name_of(game), game.result, result, cause + doubt, of_result=True)

    def _would_agree(self, name: str, game: Game, result: Result) -> bool:
        return self.own.score_with(name, game, result) == exact(self.theirs[name].score)

    def _name_of(self, game: Game) -> str:
        if game.round:
            return f"{game.white}–{game.black}, round {game.round}"
        number = next(at for at, each in enumerate(self.ours[game.white].games, 1) if each is game)
        return f"{game.white}–{game.black}, {game.white}'s {words.ordinal(number)} game"

    def _score(self, name: str) -> Difference:
        tally, gap = self.ours[name], self.gaps[name]
        rivals = [other for other in self._opponents(name) if self.gaps.get(other, 0) * gap < 0]
        if name in self._playing:
            cause = "A game of theirs is still marked as in progress."
        elif gap > 0 and (empty := self._empty_rounds(name)):
            cause = f"A game or a bye may be missing, in round {words.listing(map(str, empty), joint='or')}."
        elif rivals:
            cause = (
                f"A result against {words.listing(rivals, joint='or')} may differ, whose score is off the other way."
            )
        elif gap > 0:
            cause = "A game may be missing, or points may have been awarded after play."
        else:
            cause = "A result may have been cancelled after play, or the standings may be from an earlier moment."
        return Difference(name, "Score", words.halves(tally.score or 0), words.halves((tally.score or 0) + gap), cause)

    def _opponents(self, name: str) -> list[str]:
        return list(dict.fromkeys(game.opponent_of(name) for game in self.ours[name].games))

    def _empty_rounds(self, name: str) -> list[int]:
        own = self.own
        last = own.last_round + own.unpaired.rounds
        return [number for number in range(1, last + 1) if own.table and number not in own.table.cards[name]]

    def _unmatched(self) -> Iterator[Difference]:
        absent = [name for name, tally in self.ours.items() if tally.games and name not in self.theirs]
        cause = "The account may have been renamed, closed or removed, or the standings may be only the top part."
        for name in _in_brief(absent):
            score = self.ours[name].score if name in self.ours else None
            yield Difference(name, "Not in the standings", "–" if score is None else words.halves(score), "–", cause)
        cause = "The account may have been renamed, or its games may be missing."
        for name in _in_brief([name for name in reversed(self.theirs) if name not in self.ours]):
            published = words.halves(self.theirs[name].score) if name in self.theirs else "–"
            yield Difference(name, "Not in the games", "–", published, cause)

    def _records(self) -> Iterator[Difference]:
        """Changed results that cancel out in a score still show in the draws."""
        for name in self.matched:
            tally, row = self.ours[name], self.theirs[name]
            if name not in self.gaps and tally.score is not None and row.draws not in (None, tally.draws):
                cause = "The score agrees, so two results may differ in opposite directions."
                yield Difference(name, "Draws", str(tally.draws), str(row.draws), cause)

    def _tiebreak(self, name: str) -> Difference:
        tally, row, opponents = self.ours[name], self.theirs[name], self._opponents(name)
        if off := [other for other in opponents if other in self.gaps]:
            cause = f"It follows from the score of their opponent {words.listing(off)}."
        elif other := self._other_tiebreak(name):
            cause = f"The published figure is their {other}."
        elif unknown := [other for other in opponents if other not in self.theirs]:
            cause = f"Their opponent {words.listing(unknown)} is not in the standings, and may have had a bye."
        elif self._empty_rounds(name) or tally.byes:
            cause = "A game of theirs may be missing, or the publisher may count unplayed rounds in another way."
        else:
            cause = "A pairing may differ, or the publisher may count opponents' unplayed rounds in another way."
        ours, published = (words.halves(each or 0) for each in (tally.tiebreak, row.tie_break))
        return Difference(name, words.sentence(self.tiebreak), ours, published, cause)

    @cached_property
    def _other_steps(self) -> list[Step]:
        table, kinds = self.own.table, (each for each in GAME_TIEBREAKS if each.moved_by == "opponents")
        return [step for each in kinds for step in each.steps(table)] if table else []

    def _other_tiebreak(self, name: str) -> str:
        values = ((step, self.own.ranking.value(step, name)) for step in self._other_steps)
        published = exact(self.theirs[name].tie_break)
        return next((s.words.name for s, value in values if value is not None and s.exact(value) == published), "")

    def _order(self) -> Iterator[Difference]:
        """Neighbours who are the other way round. Those who withdrew are published in no order."""
        rows = [row for row in self.own.rows if row.player in self.theirs and row.place and row.status != "withdrawn"]
        for above, below in pairwise(row for row in rows if self.agrees(row.player)):
            ours, theirs = self.theirs[above.player], self.theirs[below.player]
            if above.place != below.place and ours.rank > theirs.rank:
                cause = f"{self.own.verdict(above.player, below.player)}, but was published below."
                yield Difference(
                    above.player, "Place", words.ordinal(above.place or 0), words.ordinal(ours.rank), cause
                )


def _in_brief(names: list[str]) -> list[str]:
    return names if len(names) <= _MOST_LISTED else [words.listing(names, 4)]
