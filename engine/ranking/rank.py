"""One routine ranks every table: split the players step by step, and remember which step drew each line."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from .. import words
from ..grouping import grouped
from ..words import decimal

Value = int | Fraction | tuple[int | Fraction, ...]


class AtLeast(int):
    """A count of which only the least is known. It is shown, and ranks as an unknown value does."""


class Wording(NamedTuple):
    column: str  # over a table's column
    name: str  # in a sentence
    meaning: str


class Skip(NamedTuple):
    """Why a step does not apply to a tie."""

    reason: str
    unknown: bool = False  # for want of a value, which more facts could supply


@dataclass(frozen=True, slots=True)
class Step:
    """Points or a tiebreak. Values are exact, in units of 1/`unit`; None is unknown, and skips the step for a tie."""

    id: str
    words: Wording
    own: Callable[[str], Value | None] | None = None
    among: Callable[[Sequence[str]], Sequence[Value] | None] | None = None  # for a value that depends on who is level
    unit: int = 1
    lowest_first: bool = False
    two_only: bool = False
    again: bool = False  # where it parts a tie, it is tried again on each part
    show: Callable[[Any], str] = decimal
    tiebreak: bool = True  # false for the steps round the rules' list, such as points and withdrawal
    whole: bool = False  # a count or a rating, which has no fraction
    listed: bool = False  # its value is a list, too long for a narrow place
    named_only: bool = False  # its values mean nothing to a reader, so a reason gives only its name
    unless: Callable[[Sequence[str]], str] | None = None  # why the step is not for this tie; empty if it is

    def of(self, player: str) -> Value | None:
        """The player's value, where it does not depend on who is level."""
        return self.own(player) if self.own else None

    def values(self, level: Sequence[str]) -> Sequence[Value] | Skip:
        """The value of each of these level players."""
        if self.unless and (reason := self.unless(level)):
            return Skip(reason)
        if self.two_only and len(level) != 2:
            return Skip(f"it is only for two players, and {len(level)} were level")
        if self.among:
            return self.among(level) or Skip("they did not meet" if len(level) == 2 else "they did not all meet")
        assert self.own
        found: list[Any] = list(map(self.own, level))
        unknown = None in found or (self.whole and AtLeast in map(type, found))
        return Skip("it is not known for all of them", unknown=True) if unknown else found

    def exact(self, value: Value) -> Fraction | tuple[Fraction, ...]:
        if isinstance(value, tuple):
            return tuple(Fraction(part, self.unit) for part in value)
        return Fraction(value, self.unit)

    def text(self, value: Value | None) -> str:
        if isinstance(value, AtLeast):
            return f"{value:d}+"
        return "–" if value is None else self.show(self.exact(value))

    def versus(self, one: Value, other: Value) -> tuple[str, str]:
        """Two values as text, with as much as it takes to tell them apart."""
        a, b = self.exact(one), self.exact(other)
        if isinstance(a, tuple) and isinstance(b, tuple) and a != b:
            at = next(at for at, pair in enumerate(zip((*a, -1), (*b, -1), strict=False)) if pair[0] != pair[1])
            ours, theirs = (words.halves(side[at]) if at < len(side) else "none" for side in (a, b))
            return ours, f"{theirs} ({words.ordinal(at + 1)} best)" if at else theirs
        if isinstance(a, Fraction) and isinstance(b, Fraction) and a != b and self.show(a) == self.show(b):
            return words.decimal(a, 4), words.decimal(b, 4)
        return self.show(a), self.show(b)


def points_step(own: Callable[[str], Value | None], unit: int = 1) -> Step:
    wording = Wording("Pts", "points", "The points that the player has scored.")
    return Step("points", wording, own, unit=unit, show=words.halves, tiebreak=False)


def order_step(id: str, wording: Wording, ahead: Mapping[str, int], label: str) -> Step:
    """A step that puts some players ahead of those level with them, the highest number first."""

    def show(value: Value) -> str:
        return label if value else "–"

    return Step(id, wording, lambda player: ahead.get(player, 0), show=show, tiebreak=False, named_only=True)


class Split(NamedTuple):
    """Why one group is above the next."""

    step: Step
    above: Value
    below: Value


class Trial(NamedTuple):
    """What one step made of two players."""

    step: Step
    outcome: Literal["level", "decides", "skipped", "unreached"]
    values: tuple[Value | None, Value | None]
    note: str = ""


@dataclass(slots=True)
class Ranking:
    """Groups of players who are level after every step, best first."""

    players: Sequence[str]
    steps: Sequence[Step]
    restart: bool = False
    groups: list[list[str]] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)  # between each group and the next
    reached: dict[tuple[str, str], Value] = field(default_factory=dict)  # `among` values, by step and player
    level_with: dict[tuple[str, str], Sequence[str]] = field(default_factory=dict)  # and the ties that they are of
    unknown: list[tuple[Step, Sequence[str]]] = field(default_factory=list)  # steps skipped for want of a value
    _tried: dict[tuple[str, int, int], Skip | tuple[dict[str, Value], dict[Value, list[str]]]] = field(
        default_factory=dict
    )

    def value(self, step: Step, player: str) -> Value | None:
        return step.own(player) if step.own else self.reached.get((step.id, player))

    def trials(self, one: str, other: str) -> Iterator[Trial]:
        """Each step as it met these two, in the order that `rank` took them."""
        level, at = self.players, 0
        while at < len(self.steps):
            step, found = self.steps[at], self._sorted_out(level, at)
            if isinstance(found, Skip):
                yield Trial(step, "skipped", (step.of(one), step.of(other)), found.reason)
                at += 1
                continue
            values, parts = found
            pair = values[one], values[other]
            if pair[0] != pair[1]:
                yield Trial(step, "decides", pair)
                for later in self.steps[at + 1 :]:
                    yield Trial(later, "unreached", (later.of(one), later.of(other)))
                return
            onward = self._onward(at) if len(parts) > 1 else at + 1
            again = f"the tie is now smaller, so {'it is tried' if step.again else 'the tiebreaks start'} again"
            yield Trial(step, "level", pair, again if onward <= at else "")
            level, at = parts[pair[0]], onward

    def _sorted_out(self, level: Sequence[str], at: int) -> Skip | tuple[dict[str, Value], dict[Value, list[str]]]:
        """A step's value for each of these players, and the players by value. Many pairs ask about the same tie."""
        if (key := (level[0], len(level), at)) not in self._tried:
            values = self.steps[at].values(level)
            if isinstance(values, Skip):
                self._tried[key] = values
            else:
                by_player = dict(zip(level, values, strict=True))
                self._tried[key] = by_player, grouped(level, by_player.__getitem__)
        return self._tried[key]

    def _onward(self, at: int) -> int:
        """The step for players who are still level after this one has split off others."""
        step = self.steps[at]
        if self.restart and step.tiebreak:
            return next(at for at, step in enumerate(self.steps) if step.tiebreak)
        return at if step.again else at + 1

    def _split(self, level: Sequence[str], start: int) -> None:
        for at in range(start, len(self.steps)):
            step = self.steps[at]
            values = step.values(level)
            if isinstance(values, Skip):
                if values.unknown:
                    self.unknown.append((step, level))
                continue
            if step.among and not (step.again and (step.id, level[0]) in self.reached):  # a table shows the first try
                self.reached.update({(step.id, player): value for player, value in zip(level, values, strict=True)})
                self.level_with.update({(step.id, player): level for player in level})
            parts: dict[Any, list[str]] = {}
            for player, value in zip(level, values, strict=True):
                if value in parts:
                    parts[value].append(player)
                else:
                    parts[value] = [player]
            if len(parts) == 1:
                continue
            onward = self._onward(at)
            above = None
            for value in sorted(parts, reverse=not step.lowest_first):
                if above is not None:
                    self.splits.append(Split(step, above, value))
                above, part = value, parts[value]
                if len(part) == 1:
                    self.groups.append(part)
                else:
                    self._split(part, onward)
            return
        self.groups.append(sorted(level, key=lambda player: (player.casefold(), player)))


def rank(players: Iterable[str], steps: Sequence[Step], restart: bool = False) -> Ranking:
    """Rank by each step in turn. With `restart`, players still level after a partial split start again."""
    ranking = Ranking(list(players), steps, restart)
    if ranking.players:
        ranking._split(ranking.players, 0)
    return ranking
