"""Which round a table of standings follows, and whether that round, or the arena, is over."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from .. import words
from ..errors import Notice
from ..facts.dates import occasion_in
from ..facts.names import fold
from ..facts.snapshots import Snapshot, gains
from ..formats.collector import PASTED
from ..formats.reading import Reading
from ..results import Game, Standing
from ..rules.stages import RoundRobin, Swiss
from ..stages.report import StageReport
from .assumptions import Assumptions, Option
from .pasted_tables import PagedTable, as_next_page, latest_of, tables_in
from .rounds import lack_rounds, with_standings
from .table_checks import TableChecks

TABLE_ROUND = "table_round"
ROUND_OVER = "round_over"
ARENA_OVER = "arena_over"

#: Answers that a command gives ahead, for what its manual says of standings that name no round.
_UNDATED = "undated_standings"
FINAL_IF_THEY_FIT = {_UNDATED: "final_if_they_fit"}
ALWAYS_FINAL = {_UNDATED: "final"}


#: How many rounds are offered beyond the fewest that the results need.
LATER_ROUNDS_OFFERED = 4


def is_said_to_be_final(answers: Mapping[str, str]) -> bool:
    """Whether the user, or a command's manual, says so of standings that name no round."""
    return answers.get(TABLE_ROUND) == "final" or answers.get(_UNDATED) == ALWAYS_FINAL[_UNDATED]


class Moment(NamedTuple):
    """When a table was taken."""

    round: int
    midway: bool = False  # games of that round were still being played


class TablePlacer:
    """Gives the tables among one stage's files their rounds, with one question at most."""

    def __init__(
        self,
        readings: Sequence[Reading],
        stage: StageReport,
        assumptions: Assumptions,
        ids: Mapping[str, str],
        rounds_are_open: bool = False,
    ) -> None:
        """`stage` is without these files, and `ids` gives the id that each question has in this import.

        `rounds_are_open` says that the stage has only as many rounds as the scores need, since nothing tells its plan.
        """
        self._rounds_are_open = rounds_are_open
        self._readings = list(readings)
        self._stage = stage
        self._assumptions = assumptions
        self._ids = ids
        self._last = stage.setting.rounds
        self._saved = stage.setting.snapshots
        self._games = [
            game for each in readings if not lack_rounds(each.results) for game in each.results.games if not game.stage
        ]

    def place(self) -> list[Reading]:
        if self._assumptions.answers.get(_UNDATED) == ALWAYS_FINAL[_UNDATED] or self._games_say_enough():
            return self._readings
        pages = {at: each.results.standings for at, each in enumerate(self._readings) if _can_be_placed(each)}
        days = {occasion_in(page[0].event) for page in pages.values()}
        if sum(bool(day.date) for day in days) > 1:  # they are of different events, which joining them will say
            return self._readings
        tables = [table for table in tables_in(pages) if not self._continue_saved_table(table)]
        for table in tables:
            self._set_round(table, table.after_round)
        latest = latest_of(sorted(tables, key=lambda table: -(table.after_round or self._last)))
        if latest is None:
            return self._readings
        others = [table for table in tables if table is not latest]
        if self._stage.stage.format == "arena":
            self._settle_arena(latest)
        elif latest.after_round:
            self._set_playing(latest, False)
            self._place_earlier(others, latest, latest.after_round)
        elif self._rounds_are_open:
            self._settle_without_a_plan(latest, others)
        else:
            self._settle_round(latest, others)
        return self._readings

    def _games_say_enough(self) -> bool:
        """An event that is known by its games is ranked by them, and the table is audited against them."""
        is_over_by_games = self._stage.over and not self._stage.as_published
        return is_over_by_games or any(game.round in (None, 1) for game in self._games)

    def _continue_saved_table(self, table: PagedTable) -> bool:
        """Add the table to the latest saved one if it is a further page of that, and say whether it was."""
        if not self._saved or table.after_round not in (None, self._saved[-1].after_round):
            return False
        continued = as_next_page(table.rows, self._saved[-1].rows)
        if continued is None:
            return False
        shift = continued[0].rank - table.rows[0].rank
        for position, page in table.pages.items():
            table.pages[position] = tuple(row._replace(rank=row.rank + shift) for row in page)
        self._set_round(table, self._saved[-1].after_round)
        return True

    def _settle_arena(self, table: PagedTable) -> None:
        is_final = self._is_final_by_its_source(table) or self._stage.setting.declared_over()
        if is_final and self._ids[ARENA_OVER] not in self._assumptions.answers:
            self._set_playing(table, False)
            return
        options = [
            Option("no", "No, play goes on", False, _outcome(table, is_over=False)),
            Option("yes", "Yes, these standings are final", True, _outcome(table, is_over=True)),
        ]
        is_over = self._assumptions.choose(
            self._ids[ARENA_OVER],
            "Is the arena over?",
            options,
            scope="files",
            cause="The standings do not say whether they are final.",
            stage=self._stage.stage.id,
        )
        self._set_state(table, "finished" if is_over else "running")

    def _settle_without_a_plan(self, table: PagedTable, others: Sequence[PagedTable]) -> None:
        """Any round may be the last. One question settles a final table, and the rounds planned matter only if not."""
        checks = self._checks(table, [other for other in others if other.after_round])
        if self._is_a_sites_export(table) and not (self._was_answered() or self._has_pairings()):
            self._set_state(table, "finished")
            self._place_earlier(others, table, checks.fewest_rounds)
            return
        numbers = range(checks.fewest_rounds, checks.fewest_rounds + LATER_ROUNDS_OFFERED + 1)
        unfinished = self._unfinished(checks)
        options: list[Option[int | None]] = [
            Option("final", "They are final", None, _outcome(table, is_over=True), [unfinished] if unfinished else [])
        ]
        for number in numbers:
            if not checks.leader_is_too_low(number):
                label = f"After round {number}, more to come"
                outcome = _outcome(table, is_over=False)
                options.append(Option(str(number), label, number, outcome, checks.failures(number)))
        chosen = self._assumptions.choose(
            self._ids[TABLE_ROUND],
            "Which round do these standings follow?",
            options,
            scope="files",
            cause="The standings name no round, and do not say that they are final.",
            stage=self._stage.stage.id,
        )
        self._set_round(table, chosen)
        self._place_earlier(others, table, chosen or checks.fewest_rounds)

    def _is_a_sites_export(self, table: PagedTable) -> bool:
        """A club's own sheet may count wins and draws too. Chess.com's also counts byes, and has a tiebreak."""
        if all(self._readings[position].kind in ("chesscom", "lichess") for position in table.pages):
            return True
        has_every_column = all(None not in (row.wins, row.draws, row.byes, row.tie_break) for row in table.rows)
        return has_every_column and not self._is_pasted(table)

    def _settle_round(self, table: PagedTable, others: Sequence[PagedTable]) -> None:
        if self._corrects_the_final_table(table):
            self._set_round(table, self._saved[-1].after_round)
            return
        checks = self._checks(table, [other for other in others if other.after_round])
        if checks.fewest_rounds > self._last:  # not a table of this event, which the report will say
            return
        knows_nothing_else = not (self._stage.started or self._games or self._has_pairings() or others)
        is_final = self._is_final_by_its_source(table) and self._fits_the_end(checks)
        if is_final and not self._was_answered():
            self._set_round(table, None if knows_nothing_else else self._last)
            self._set_playing(table, False)
            self._place_earlier(others, table, self._last)
            return
        moment = self._choose_round(table, checks)
        is_taken_as_final = moment == Moment(self._last) and self._is_open() and not self._has_open_games()
        self._set_round(table, None if is_taken_as_final else moment.round)  # without a round, it can give way
        self._place_earlier(others, table, moment.round)
        if moment.round < self._last:
            self._set_playing(table, self._is_round_in_play(moment.round, checks))
        elif not moment.midway and self._was_answered() and (checks.unfinished(self._last) or self._has_open_games()):
            self._set_state(table, "finished")
        else:
            self._set_playing(table, moment.midway)

    def _corrects_the_final_table(self, table: PagedTable) -> bool:
        """Nothing comes after final standings but a correction of them."""
        if not (self._saved and self._stage.final and not self._stage.place_doubts):
            return False
        gained = gains(self._saved[-1].rows, table.rows)
        was_only_taken_as_final = self._saved[-1].after_round is None
        is_from_later_play = bool(gained) and min(gained) >= 0 and max(gained) > 0
        return not (was_only_taken_as_final and is_from_later_play)

    def _is_final_by_its_source(self, table: PagedTable) -> bool:
        """Whether a command's manual says so, or the table is a site's export, with everyone's wins and draws."""
        if _UNDATED in self._assumptions.answers:
            return True
        sources = [self._readings[position] for position in table.pages]
        if all(source.kind in ("chesscom", "lichess") for source in sources):
            return True
        has_records = all(row.wins is not None and row.draws is not None for row in table.rows)
        return has_records and not self._is_pasted(table)

    def _fits_the_end(self, checks: TableChecks) -> bool:
        """A table cannot prove its last round, since the leader may have lost it. It must prove the others."""
        speaks_against = checks.failures(self._last) or self._unfinished(checks) or checks.seems_unfinished(self._last)
        proves_the_others = checks.fewest_rounds >= self._last - 1 or all(
            checks.failures(number) for number in range(checks.fewest_rounds, self._last - 1)
        )
        lacks_a_round = checks.fewest_rounds < self._last and checks.adds_up_to(self._last - 1)
        return proves_the_others and not (speaks_against or lacks_a_round or self._has_pairings())

    def _choose_round(self, table: PagedTable, checks: TableChecks) -> Moment:
        options = [
            Option(
                str(number),
                f"During round {number}" if checks.seems_unfinished(number) else f"After round {number}",
                Moment(number),
                f"{_outcome(table, is_over=False)}, {words.count(self._last - number, 'round')} to play",
                checks.failures(number),
            )
            for number in range(checks.fewest_rounds, self._last)
            if not checks.leader_is_too_low(number) or self._was_answered()
        ]
        midway, final = self._last_round_options(table, checks)
        options = [final, *options, midway] if self._is_final_by_its_source(table) else [*options, final, midway]
        fits_some = any(not option.failures for option in options)
        return self._assumptions.choose(
            self._ids[TABLE_ROUND],
            "Which round do these standings follow?",
            options,
            scope="files",
            cause="The standings name no round." if fits_some else "",
            stage=self._stage.stage.id,
        )

    def _last_round_options(self, table: PagedTable, checks: TableChecks) -> tuple[Option[Moment], Option[Moment]]:
        """A copy of a page may be from the middle of a round. A file is not, unless something suggests it."""
        failures = checks.failures(self._last)
        unfinished = self._unfinished(checks)
        is_live = self._is_pasted(table) and _UNDATED not in self._assumptions.answers
        may_be_midway = is_live or unfinished or checks.seems_unfinished(self._last) or self._was_midway(self._last)
        midway = Option(
            "playing",
            f"Round {self._last} is still being played",
            Moment(self._last, midway=True),
            f"{_outcome(table, is_over=False)}, no prize is settled",
            failures if may_be_midway else [*failures, "Nothing shows an unfinished game."],
        )
        final = Option(
            "final",
            f"Final, after round {self._last}",
            Moment(self._last),
            _outcome(table, is_over=True),
            [*failures, unfinished] if unfinished else failures,
        )
        return midway, final

    def _is_round_in_play(self, number: int, checks: TableChecks) -> bool:
        """Before the last round, both answers give the same places and prizes, so this is never asked."""
        unfinished = checks.unfinished(number)
        over = Option("yes", "Yes", False, "What if counts from the next round", [unfinished] if unfinished else [], 0)
        playing = Option("no", "No, some games are still being played", True, "What if waits for the next table", [], 0)
        return self._assumptions.choose(
            self._ids[ROUND_OVER],
            f"Is round {number} over?",
            [playing, over] if checks.seems_unfinished(number) else [over, playing],
            scope="files",
            stage=self._stage.stage.id,
        )

    def _place_earlier(self, others: Sequence[PagedTable], latest: PagedTable, latest_round: int) -> None:
        """An earlier table only adds to the race. It is kept where just one round fits it, and is never asked about."""
        stage = self._stage.stage
        assert isinstance(stage, Swiss | RoundRobin)
        later_rows, later_round = self._respelt(latest.rows), latest_round
        undated = [table for table in others if not table.after_round]
        for table in sorted(undated, key=lambda each: -sum(gains(latest.rows, each.rows))):
            rows = self._respelt(table.rows)
            fitting = [
                number
                for number in range(TableChecks(rows, stage, [], []).fewest_rounds, later_round)
                if not TableChecks(later_rows, stage, [Snapshot(number, rows)], []).failures(later_round)
            ]
            if len(fitting) == 1:
                self._set_round(table, fitting[0])
                later_rows, later_round = rows, fitting[0]
            else:
                self._leave_out(table)

    def _checks(self, table: PagedTable, dated: Sequence[PagedTable]) -> TableChecks:
        stage = self._stage.stage
        assert isinstance(stage, Swiss | RoundRobin)
        earlier = [Snapshot(each.after_round, self._respelt(each.rows)) for each in self._saved if each.after_round]
        midway = None
        if self._saved and self._saved[-1].after_round:
            if self._saved_round_is_open():
                earlier.pop()
            elif self._stage.is_midway:
                midway = earlier.pop()
        earlier += [Snapshot(each.after_round, self._respelt(each.rows)) for each in dated]
        earlier.sort(key=lambda each: each.after_round or 0)
        games = [self._respelt_game(game) for game in (*self._stage.setting.facts.games, *self._games)]
        distinct = {(game.round, game.players): game for game in games}
        return TableChecks(self._respelt(table.rows), stage, earlier, list(distinct.values()), midway)

    def _unfinished(self, checks: TableChecks) -> str:
        """What proves that the last round is not over."""
        bare = (game for each in self._readings if lack_rounds(each.results) for game in each.results.games)
        if any(game.result == "*" for game in bare):
            return "Some of the pairings have no result."
        return checks.unfinished(self._last)

    def _has_pairings(self) -> bool:
        return any(lack_rounds(reading.results) for reading in self._readings)

    def _has_open_games(self) -> bool:
        return any(game.result == "*" for game in (*self._stage.setting.facts.games, *self._games))

    def _is_pasted(self, table: PagedTable) -> bool:
        return any(self._readings[position].name == PASTED for position in table.pages)

    def _was_answered(self) -> bool:
        return self._ids[TABLE_ROUND] in self._assumptions.answers

    def _is_open(self) -> bool:
        return any(each.id == self._ids[TABLE_ROUND] and each.status == "open" for each in self._assumptions.made)

    def _saved_round_is_open(self) -> bool:
        """Whether the round of the latest saved table is itself only assumed."""
        saved = self._stage.setting.facts.assumptions
        return any(each.id == self._ids[TABLE_ROUND] and each.status == "open" for each in saved)

    def _was_midway(self, number: int) -> bool:
        return self._stage.is_midway and self._stage.follows == number

    def _spelling(self, name: str) -> str:
        return fold(self._stage.setting.roster.spelling(name))

    def _respelt(self, rows: Sequence[Standing]) -> tuple[Standing, ...]:
        return tuple(row._replace(player=self._spelling(row.player)) for row in rows)

    def _respelt_game(self, game: Game) -> Game:
        return game._replace(white=self._spelling(game.white), black=self._spelling(game.black))

    def _set_round(self, table: PagedTable, number: int | None) -> None:
        for position, page in table.pages.items():
            rows = tuple(row._replace(after_round=number) for row in page)
            self._readings[position] = with_standings(self._readings[position], rows)

    def _leave_out(self, table: PagedTable) -> None:
        for position in table.pages:
            reading = self._readings[position]
            notice = Notice("info", f"{reading.name} is an earlier table whose round is not known, so it is not used.")
            results = replace(reading.results, standings=())
            self._readings[position] = replace(reading, results=results, notices=(*reading.notices, notice))

    def _set_playing(self, table: PagedTable, playing: bool) -> None:
        """Say that play goes on, or take back what an earlier table said."""
        if playing:
            self._set_state(table, "running")
        elif self._saved and self._stage.as_published and self._stage.setting.facts.plan.state == "running":
            self._set_state(table, "")

    def _set_state(self, table: PagedTable, state: Literal["", "running", "finished"]) -> None:
        position = min(table.pages)
        reading = self._readings[position]
        plans = (reading.results.plan._replace(state=state),)
        self._readings[position] = replace(reading, results=replace(reading.results, plans=plans))


def _can_be_placed(reading: Reading) -> bool:
    """A source that says whether play goes on, or a file that names its stages, has said all that it knows."""
    rows = reading.results.standings
    is_one_table = len({(row.after_round, row.event) for row in rows}) == 1
    return is_one_table and not reading.results.plan.state and not any(row.stage for row in rows)


def _outcome(table: PagedTable, is_over: bool) -> str:
    """Such as "Ada wins with 9½"."""
    rows = table.rows
    best_rank = min(row.rank for row in rows)
    first = [row for row in rows if row.rank == best_rank]
    names = words.listing((row.player for row in first), 3)
    if best_rank > 1:
        verb = words.noun(len(first), "is", "are") + f" {words.ordinal(best_rank)}"
    elif len(first) > 1:
        verb = "share first place" if is_over else "share the lead"
    else:
        verb = "wins" if is_over else "leads"
    return f"{names} {verb} with {words.halves(first[0].score)}"
