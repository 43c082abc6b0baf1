"""The event and files that a command is given: read, joined and checked."""

import argparse
from collections.abc import Collection, Sequence

from .. import words
from ..errors import InputError, Notice
from ..evaluation import evaluate
from ..formats.reading import Reading, problems_in, skips
from ..importing.assemble import assemble, place_of
from ..importing.match_length import length_guess
from ..importing.opening import own_rules_for, rounds_guess, stage_in
from ..importing.rounds import after_round, in_round, lack_rounds
from ..importing.suggest import misfit
from ..report import Report
from ..results import Decision, Results
from ..rules.loader import load_rules
from ..rules.own import OWN_EVENTS, SERIES
from ..rules.schema import Rules
from ..sources.inputs import read_source, refusal

_ADVICE = "To go on without such rows, add --skip-bad-rows."


class Inputs:
    def __init__(
        self, options: argparse.Namespace, saved: Report | None = None, readings: Sequence[Reading] = ()
    ) -> None:
        """`saved` is the event that the files are to be added to, whose rules are then used.

        `readings` stand in for the files, where those have been read already.
        """
        named = saved.rules if saved else None if options.event in OWN_EVENTS else load_rules(options.event)
        if options.rounds and (saved or options.event not in ("swiss", SERIES)):
            raise InputError("--rounds is for a new swiss or series. Other events have their rounds in their rules.")
        if named:
            stage_of(named, options)  # a mistake here is told before a long download, not after it
        self.readings = list(readings) or read_files(options)
        self.rules = rules = named or own_rules_for(options.event, self.readings, options.rounds)
        self.stage, self._skip = stage_of(rules, options), options.skip_bad_rows
        self._place_in_rounds(options.after_round, saved)
        self._misfit = misfit(rules, self.stage, self.readings)
        skipped = problems_in(self.readings)
        stages = dict.fromkeys((each.name for each in self.readings), self.stage)
        guesses: list[str] = []
        self.results = assemble(self.readings, stages, rules=rules, skipped=skipped, guesses=guesses)
        unmendable = problems_in([each for each in self.readings if not each.can_be_mended])
        if len(skipped) > len(unmendable) and not self._skip:
            raise refusal(skipped, _ADVICE)
        self.results += skips(skipped, self.stage)
        self.notices = [Notice("warning", f"Skipped {text}") for text in skipped]
        self.notices += [Notice("info", text) for text in guesses]
        if self._misfit:
            self.notices.append(Notice("warning", self._misfit))
        if not named and (guess := length_guess(rules, self.results)):
            self.notices.append(Notice("warning", guess))
        self.rounds_guess: Notice | None = None
        if not (named or options.rounds) and (guess := rounds_guess(rules, self.results)):
            self.rounds_guess = Notice("warning", f"{guess} If more are planned, give --rounds.")
            self.notices.append(self.rounds_guess)
            self.results += Results.of(Decision("running", self.stage)) if options.after_round else Results()
        self.notices += [notice for each in self.readings for notice in each.notices]

    def _place_in_rounds(self, after: int | None, saved: Report | None) -> None:
        """Date the standings. Pairings without a round are those of the round after the latest table."""
        if after:
            stage = self.rules.stage(self.stage)
            if not any(each.results.standings for each in self.readings):
                raise InputError("--after-round is about published standings, and the files hold none.")
            if not (rounds := stage_in(self.rules, self.stage, self.readings, saved).setting.rounds):
                raise InputError(f"--after-round is for a Swiss or a round robin, and {stage.title} is neither.")
            if after > rounds:
                raise InputError(f"--after-round {after}: {self.rules.name} has {words.count(rounds, 'round')}.")
            self.readings = [after_round(each, after) for each in self.readings]
        held = saved.stages[self.stage].setting.facts.standings[:1] if saved else ()
        rows = [*held, *(row for each in self.readings for row in each.results.standings[:1])]
        if latest := max((row.after_round or 0 for row in rows), default=0):
            self.readings = [
                in_round(each, latest + 1) if lack_rounds(each.results) else each for each in self.readings
            ]

    def evaluate(self, results: Results | None = None, known: Collection[Notice] = (), noted: bool = True) -> Report:
        """The report, its notices added to ours if `noted`. An error raises InputError unless it was `known` before."""
        report = evaluate(self.rules, self.results if results is None else results, self.stage)
        notices = report.notices(self.stage)
        errors = [each for each in notices if each.level == "error" and each not in known]
        if errors and not self._skip:
            raise refusal(errors, self._misfit or _ADVICE, self._placed)
        self.notices += [Notice("warning", f"Skipped {self._placed(each)}") for each in errors]
        self.notices += [each for each in notices if noted and each not in errors]
        return report

    def _placed(self, error: Notice) -> str:
        place = place_of(self.readings, error.fact) if error.fact else ""
        return f"{place or ', '.join(each.name for each in self.readings[:3])}: {error.text}"


def read_files(options: argparse.Namespace) -> list[Reading]:
    return [each for source in dict.fromkeys(options.files) for each in read_source(source)]


def stage_of(rules: Rules, options: argparse.Namespace) -> str:
    return rules.stage(options.stage and (rules.stage_named(options.stage) or options.stage)).id
