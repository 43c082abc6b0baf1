"""The event and files that a command is given: read, joined and checked."""

import argparse
from collections.abc import Collection

from ..errors import Notice
from ..evaluation import evaluate
from ..formats.reading import problems_in, skips
from ..intake.assemble import assemble, place_of
from ..intake.inputs import read_source, refusal
from ..intake.suggest import misfit
from ..report import Report
from ..results import Results
from ..rules.schema import Rules

_ADVICE = "To go on without such rows, add --skip-bad-rows."


class Inputs:
    def __init__(self, options: argparse.Namespace, rules: Rules) -> None:
        self.rules, self._skip = rules, options.skip_bad_rows
        self.stage = rules.stage(options.stage and (rules.stage_named(options.stage) or options.stage)).id
        self.readings = [each for source in dict.fromkeys(options.files) for each in read_source(source)]
        self._misfit = misfit(rules, self.stage, self.readings)
        skipped = problems_in(self.readings)
        stages = dict.fromkeys((each.name for each in self.readings), self.stage)
        guesses: list[str] = []
        self.results = assemble(self.readings, stages, rules=rules, skipped=skipped, guesses=guesses)
        if skipped and not self._skip:
            raise refusal(skipped, _ADVICE)
        self.results += skips(skipped, self.stage)
        self.notices = [Notice("warning", f"Skipped {text}") for text in skipped]
        self.notices += [Notice("info", text) for text in guesses]
        if self._misfit:
            self.notices.append(Notice("warning", self._misfit))
        self.notices += [notice for each in self.readings for notice in each.notices]

    def evaluate(self, results: Results | None = None, known: Collection[Notice] = ()) -> Report:
        """The report, with its notices added to ours. An error raises InputError, unless it was `known` before."""
        report = evaluate(self.rules, self.results if results is None else results, self.stage)
        notices = report.notices(self.stage)
        errors = [each for each in notices if each.level == "error" and each not in known]
        if errors and not self._skip:
            raise refusal(errors, self._misfit or _ADVICE, self._placed)
        self.notices += [Notice("warning", f"Skipped {self._placed(each)}") for each in errors]
        self.notices += [each for each in notices if each not in errors]
        return report

    def _placed(self, error: Notice) -> str:
        place = place_of(self.readings, error.fact) if error.fact else ""
        return f"{place or ', '.join(each.name for each in self.readings[:3])}: {error.text}"
