"""The stages of an event ranked one at a time, so that each can be changed in the light of those before it."""

from __future__ import annotations

from collections.abc import Mapping

from ..evaluation import FORMATS
from ..facts.roster import Roster
from ..report import Report
from ..results import Results
from ..seating.qualification import Seating
from ..stages.published import PublishedReport
from ..stages.report import StageReport
from ..stages.setting import Setting


class Preview:
    """`facts` is read as each stage is reached, and a stage must not change once a later one has been asked for."""

    def __init__(self, real: Report, roster: Roster, facts: Mapping[str, Results]) -> None:
        self.real, self.roster, self.facts = real, roster, facts
        self.seating = Seating(real.rules, roster, facts, real.default_stage)

    def before(self, id: str) -> Mapping[str, StageReport]:
        """The stages before this one, each with those whom it sends on."""
        ids = list(self.real.stages)
        for earlier in ids[len(self.seating.reports) : ids.index(id)]:
            self.seating.send_on(self._rank(earlier))
        return self.seating.reports

    def stage(self, id: str) -> StageReport:
        self.before(id)
        return self._rank(id)

    def _rank(self, id: str) -> StageReport:
        real, stage = self.real, self.real.rules.stage(id)
        build = PublishedReport if isinstance(real.stages[id], PublishedReport) else FORMATS[stage.format][0]
        seats, earlier = self.seating.seats(stage)[0], dict(self.seating.reports)
        return build(Setting(real.rules, stage, self.roster, self.facts[id], real.figures, seats, earlier))
