"""The tiebreaks of a season: a leaderboard of weekly events, or a tour's table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Protocol

from ... import words
from ..rank import Step, Wording
from .base import Tiebreak


class WeeklyResults(Protocol):
    def counted(self, player: str) -> Sequence[int | Fraction]: ...
    def events_played(self, player: str) -> int: ...


class TourResults(Protocol):
    totals: dict[str, Fraction]

    def events_played(self, player: str) -> int: ...
    def division_names(self) -> dict[str, str]: ...
    def appearances_in(self, division: str, player: str) -> int: ...
    def winners_between(self, players: Sequence[str]) -> list[str]: ...


class HighestScores(Tiebreak[WeeklyResults]):
    """Its value is a whole list of scores, in half points."""

    def steps(self, table: WeeklyResults) -> list[Step]:
        def best_three(scores: tuple[Fraction, ...]) -> str:
            return ", ".join(map(words.halves, scores[:3])) + ("…" if len(scores) > 3 else "")

        return [Step(self.id, self.words, partial(self.value, table), unit=2, show=best_three, listed=True)]


class HeadToHead(Tiebreak[TourResults]):
    """Its value depends on who is level."""

    def steps(self, table: TourResults) -> list[Step]:
        def among(level: Sequence[str]) -> list[int]:
            winners = table.winners_between(level)
            return [winners.count(player) for player in level] if winners else []

        return [Step(self.id, self.words, among=among, two_only=True)]


class Appearances(Tiebreak[TourResults]):
    """A step for each division, from the top down."""

    def steps(self, table: TourResults) -> list[Step]:
        return [
            Step(
                f"{self.id}_{at}",
                Wording(name, f"{name} appearances", f"Events in {name}."),
                partial(table.appearances_in, id),
            )
            for at, (id, name) in enumerate(table.division_names().items(), 1)
        ]


LEADERBOARD_TIEBREAKS: list[Tiebreak[WeeklyResults]] = [
    HighestScores(
        "highest_scores",
        Wording("Best", "highest scores", "The best score that counts, then the next best, and so on."),
        lambda season, player: tuple(season.counted(player)),
    ),
    Tiebreak(
        "events_played",
        Wording(
            "Played",
            "events played",
            "Events in which the player completed enough rounds. 90+ is at least 90, which breaks no tie: "
            "published standings do not show losses.",
        ),
        lambda season, player: season.events_played(player),
        whole=True,
    ),
]
TOUR_TIEBREAKS: list[Tiebreak[TourResults]] = [
    HeadToHead(
        "head_to_head",
        Wording("Matches", "matches between them", "Matches won against each other, when two are level."),
    ),
    Appearances(
        "appearances", Wording("Divisions", "appearances", "Times in the top division, then in the next, and so on.")
    ),
    Tiebreak(
        "average_points",
        Wording("Average", "points per event", "Points divided by the events played."),
        lambda tour, player: tour.totals[player] / max(1, tour.events_played(player)),
    ),
]
