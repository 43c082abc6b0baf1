"""Which round some pairings are for, where their file does not say."""

from collections.abc import Sequence

from ..formats.reading import Reading
from ..results import Game
from ..stages.report import StageReport
from .assumptions import Assumptions, Option
from .rounds import in_round, lack_rounds

PAIRINGS_ROUND = "pairings_round"


def place_pairings(readings: Sequence[Reading], stage: StageReport, assumptions: Assumptions, id: str) -> list[Reading]:
    """`stage` is without these files, whose tables have their rounds already."""
    pairings = [game for reading in readings if lack_rounds(reading.results) for game in reading.results.games]
    last = stage.setting.rounds
    if not pairings or not last:
        return list(readings)
    table_round, is_midway = _latest_table(readings, stage)
    follows_games = stage.stage.format == "swiss" and stage.last_round and not stage.over
    if not table_round and not follows_games:
        return list(readings)
    first = min(last, max(1, table_round, stage.last_round - 1 if stage.as_published else stage.last_round))
    checks = _PairingChecks(pairings, stage, table_round, is_midway)
    options = [
        Option(str(number), f"Round {number}", number, _outcome(number, table_round), checks.failures(number))
        for number in range(first, last + 1)
    ]
    fits_some = any(not option.failures for option in options)
    number = assumptions.choose(
        id,
        "Which round are these games in?",
        options if fits_some else options[::-1],
        scope="files",
        cause="The games name no round." if fits_some else "",
        stage=stage.stage.id,
    )
    return [in_round(reading, number) if lack_rounds(reading.results) else reading for reading in readings]


def _latest_table(readings: Sequence[Reading], stage: StageReport) -> tuple[int, bool]:
    """Its round, or 0 if there is none, and whether it is from the middle of that round."""
    incoming = max((row.after_round or 0 for reading in readings for row in reading.results.standings), default=0)
    saved = (stage.follows or stage.setting.rounds) if stage.as_published else 0
    if incoming and incoming >= (stage.follows or 0):
        return incoming, any(reading.results.plan.state == "running" for reading in readings)
    return saved, stage.is_midway


def _outcome(number: int, table_round: int) -> str:
    if number > table_round:
        return "Their results are added to the scores"
    return "Their results come with the next table"


class _PairingChecks:
    def __init__(self, pairings: Sequence[Game], stage: StageReport, table_round: int, is_midway: bool) -> None:
        spelling = stage.setting.roster.spelling
        self._pairs = {frozenset(map(spelling, filter(None, game.players))) for game in pairings}
        self._players = frozenset[str]().union(*self._pairs)
        self._stage = stage
        self._table_round = table_round
        self._is_midway = is_midway

    def failures(self, number: int) -> list[str]:
        known_rounds = {game.round for game in self._games if self._is_one_of_the_pairings(game)}
        if busy := self._paired_otherwise(number):
            return [f"{busy} has another opponent in round {number}."]
        if number in known_rounds:
            return []
        if self._stage.stage.format == "swiss" and self._are_all_known():
            return ["These players have met in another round."]
        if number == self._table_round and self._is_past(number):
            return [f"Round {number} is over."]
        if not self._can_have_begun(number):
            return [f"Round {number - 1} is not over."]
        return []

    @property
    def _games(self) -> Sequence[Game]:
        return self._stage.setting.facts.games

    def _is_one_of_the_pairings(self, game: Game) -> bool:
        return frozenset(filter(None, game.players)) in self._pairs

    def _are_all_known(self) -> bool:
        return sum(map(self._is_one_of_the_pairings, self._games)) >= len(self._pairs)

    def _paired_otherwise(self, number: int) -> str:
        others = (game for game in self._games if game.round == number and not self._is_one_of_the_pairings(game))
        return next((name for game in others for name in game.players if name in self._players), "")

    def _is_past(self, number: int) -> bool:
        """No round comes after the last, so games that go with its table are of it."""
        return not self._is_midway and number < self._stage.setting.rounds

    def _can_have_begun(self, number: int) -> bool:
        """A round follows a table, or a round in which these players had other games."""
        return number <= max(self._table_round + 1, self._stage.last_round) or bool(self._paired_otherwise(number - 1))
