"""What every format says of a stage: the order, the reason for it, and the detail behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from .. import words
from ..errors import Notice
from ..ranking.rank import Ranking, Split, Step, Trial, Value, rank
from ..results import Status
from .setting import Setting

if TYPE_CHECKING:
    from ..matches.match import Match

#: Steps whose values mean nothing to a reader, so that a reason gives only their name.
_WITHOUT_VALUES = ("decision", "published", "playoff", "round")


class Row(NamedTuple):
    player: str
    place: int | None  # None for the disqualified, and in a bracket for those still in
    span: int  # how many places those who share this one cover
    points: Fraction | None
    decided_by: str | None  # the step that puts this row above the next
    status: Status = ""


class Tier(NamedTuple):
    """Places that are shared. In a bracket that is under way, some of their holders may be unknown."""

    place: int
    span: int
    players: Sequence[str]


class Cell(NamedTuple):
    text: str
    struck: bool = False  # shown, but left out of a sum


class Breakdown(NamedTuple):
    """The terms behind one player's figures."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    total: Sequence[str] = ()
    notes: Sequence[str] = ()


class Race(NamedTuple):
    """How some players stood as the stage went on."""

    across: str
    up: str
    lines: dict[str, list[tuple[float, float]]]
    places: bool = False  # the values are places, so less is higher


class Qualification(NamedTuple):
    player: str
    to: str  # in words
    stage: str  # the id of the stage they go on to, if the rules hold it
    settled: bool


class StageReport:
    """One stage, ranked. Each format fills in the steps and adds its own detail."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.stage = setting.stage
        self.rows: list[Row] = []
        self.final = False
        self.started = False
        self.progress = "Not started"
        self.notices: list[Notice] = []
        self.matches: list[Match] = []
        self.ranking: Ranking = rank((), ())
        self.qualified: list[Qualification] = []
        self.barred: dict[str, str] = {}  # why a player takes no prize or seat
        self.cautions: dict[str, str] = {}  # doubts about a player's right to play, which change nothing
        self.seat_lines: list[tuple[int, str]] = []  # the last row of each band that goes on, and where to
        self._splits: dict[int, Split] = {}

    def _rank(
        self,
        players: Iterable[str],
        points: Step,
        tiebreaks: Sequence[Step],
        restart: bool = False,
        before: Sequence[Step] = (),
        matters: int | None = None,
    ) -> None:
        """Rank by points and tiebreaks, between what the players' statuses and the officials say.

        A tiebreak skipped for want of a value is pointed out, or with `matters` only down to that place.
        """
        status = self.setting.statuses
        players = list(players)
        out = sorted({player for player, each in status.items() if each == "disqualified"}.intersection(players))
        steps = [*self._withdrawal(), *before, points, *tiebreaks, *self.setting.decisions_step()]
        self._list(
            rank([player for player in players if player not in out] if out else players, steps, restart), points
        )
        self.rows += [Row(player, None, 1, self._points(points, player), None, "disqualified") for player in out]
        for step in tiebreaks:
            tied = [player for skipped, level in self.ranking.unknown if skipped is step for player in level]
            tied = [player for player in tied if matters is None or self.index[player] < matters]
            tied.sort(key=lambda player: self.index[player])
            if tied and self.started:
                text = f"The tiebreak “{step.words.name}” was skipped for {words.listing(tied)}: a value is unknown."
                self.notices.append(Notice("info", text))

    def _withdrawal(self) -> list[Step]:
        status = self.setting.statuses
        if not self.setting.rules.rulings.withdrawn_rank_last or "withdrawn" not in status.values():
            return []
        stayed = lambda player: status.get(player) != "withdrawn"  # noqa: E731
        return [Step("withdrawn", stayed, show=lambda value: "stayed" if value else "withdrew", tiebreak=False)]

    @staticmethod
    def _points(step: Step, player: str) -> Fraction | None:
        value = step.own(player) if step.own else None
        return None if value is None or isinstance(value, tuple) else Fraction(value, step.unit)

    def _list(self, ranking: Ranking, points: Step) -> None:
        self.ranking = ranking
        status, rows = self.setting.statuses, self.rows
        exact: dict[Value | None, Fraction | None] = {}
        own = points.own
        assert own
        for group, split in zip(ranking.groups, [*ranking.splits, None], strict=False):
            place, span, last = len(rows) + 1, len(group), group[-1]
            for player in group:
                if (value := own(player)) not in exact:
                    exact[value] = self._points(points, player)
                decided_by = split[0].id if split and player is last else None
                rows.append(Row(player, place, span, exact[value], decided_by, status.get(player, "")))
            if split:
                self._splits[len(rows) - 1] = split

    @cached_property
    def index(self) -> dict[str, int]:
        """Each player's position in `rows`."""
        return {row.player: at for at, row in enumerate(self.rows)}

    def row(self, player: str) -> Row | None:
        return self.rows[self.index[player]] if player in self.index else None

    @property
    def tiebreaks(self) -> list[Step]:
        return [step for step in self.ranking.steps if step.tiebreak]

    def tiers(self) -> Iterator[Tier]:
        at = 0
        while at < len(self.rows) and (place := self.rows[at].place):
            span = self.rows[at].span
            yield Tier(place, span, [row.player for row in self.rows[at : at + span]])
            at += span

    def queue(self) -> Iterator[Tier]:
        """The order in which seats in later stages are given out."""
        return self.tiers()

    def took_part(self, player: str) -> bool:
        return True

    def rivals_unknown(self, player: str) -> list[str]:
        """Those who would be above the player if they belonged in this table, which is not known."""
        return []

    def settled(self, player: str) -> bool:
        """Whether the player's place can no longer change."""
        return self.final

    def rating(self, player: str) -> int | None:
        """The player's rating after this stage."""
        return self.setting.roster[player].rating

    def why(self, at: int) -> str:
        """What puts this row above the next, in a few words."""
        row = self.rows[at]
        if row.place is None:
            return "Disqualified"
        if split := self._splits.get(at):
            step, above, below = split
            if step.id == "withdrawn":
                return "All below withdrew"
            name = words.sentence(step.words.name)
            return name if step.id in _WITHOUT_VALUES else f"{name}: {' to '.join(step.versus(above, below))}"
        shares = at + 1 < len(self.rows) and self.rows[at + 1].place == row.place
        return "Shares the place" if shares and self.started else ""

    def trials(self, one: str, other: str) -> list[Trial]:
        """Each step as it met two players; nothing if either is not ranked."""
        ranked = self.ranking.players
        return list(self.ranking.trials(one, other)) if one in ranked and other in ranked and one != other else []

    def verdict(self, one: str, other: str) -> str:
        """Why one of two players is above the other, as a sentence without its full stop."""
        above, below = sorted((one, other), key=self.index.__getitem__)
        if self.rows[self.index[below]].status == "disqualified":
            return f"{below} is disqualified and has no place"
        trial = next((trial for trial in self.trials(above, below) if trial.outcome == "decides"), None)
        if trial is None:
            return f"{above} and {below} share the place, since nothing in the rules separates them"
        step, (ours, theirs) = trial.step, trial.values
        assert ours is not None and theirs is not None
        if step.id == "withdrawn":
            return f"{above} is above {below} because {below} withdrew"
        if step.id in _WITHOUT_VALUES:
            return f"{above} is above {below} by {step.words.name}"
        which = f" (the {words.nth(self.tiebreaks.index(step) + 1)} tiebreak)" if step.tiebreak else ""
        return f"{above} is above {below} on {step.words.name}, {' to '.join(step.versus(ours, theirs))}{which}"

    def breakdown(self, player: str) -> Breakdown:
        return Breakdown((), ())

    def race(self, players: Sequence[str]) -> Race | None:
        return None
