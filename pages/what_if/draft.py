"""The scenario that a visitor is building. It lives in the session and the URL, and never in the event."""

from functools import cached_property
from typing import NoReturn

import streamlit as st
from cachetools.func import lru_cache

from engine import words
from engine.errors import InputError, Notice
from engine.forecast.model import DEFAULT, GameModel
from engine.forecast.odds import Odds, odds
from engine.report import Report
from engine.scenarios.changes import Change, Rewind, decode, describe_change, encode, with_change
from engine.scenarios.scenario import Scenario, play
from engine.stages.report import StageReport

from ..shell import library
from ..shell.view import View


@lru_cache(6, typed=True)
def _scenario(id: str, revision: int, *changes: Change) -> Scenario:
    return play(library.report(id, revision), changes)


@lru_cache(24, typed=True)
def _odds(id: str, revision: int, stage: str, model: GameModel, *changes: Change) -> Odds:
    unchanged = all(isinstance(change, Rewind) for change in changes)  # only these odds put the games in order
    return odds(_scenario(id, revision, *changes).report, stage, model=model, with_swings=unchanged)


class Draft:
    def __init__(self, view: View) -> None:
        self.view = view
        self.notices: list[Notice] = []
        self._steps: list[tuple[Change, ...]] = st.session_state.setdefault(f"scenario-{view.id}", [()])
        given = st.query_params.get("scenario")
        if given and given != st.session_state.get("scenario-in-url"):
            try:
                self._steps[:] = [(), decode(given)]
            except InputError as error:
                self.notices.append(Notice("error", str(error)))

    @cached_property
    def scenario(self) -> Scenario:
        """The changes played out. Those that no longer apply are dropped, and the URL is brought up to date."""
        scenario = _scenario(self.view.id, self.view.revision, *self._steps[-1])
        if scenario.dropped:
            gone = words.listing(map(describe_change, scenario.dropped), 3)
            self.notices.append(Notice("info", f"Dropped, since it no longer applies: {gone}."))
            self._steps[-1] = scenario.kept
        text = st.session_state["scenario-in-url"] = encode(scenario.kept) if scenario.kept else None
        if text is None:
            st.query_params.pop("scenario", None)
        elif st.query_params.get("scenario") != text:
            st.query_params["scenario"] = text
        return scenario

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.scenario.kept

    @property
    def report(self) -> Report:
        return self.scenario.report

    @property
    def stage(self) -> StageReport:
        return self.report.stages[self.view.stage_id]

    @property
    def link(self) -> str:
        return self.view.link("what-if", scenario=encode(self.changes))

    @property
    def can_undo(self) -> bool:
        return len(self._steps) > 1

    @property
    def model(self) -> GameModel:
        model: GameModel = st.session_state.get("game-model", DEFAULT)
        return model

    def odds(self, before: bool = False) -> Odds:
        """The chances in the scenario, or `before` any change but winding back. Raises InputError if there are none."""
        changes = (change for change in self.changes if not before or isinstance(change, Rewind))
        return _odds(self.view.id, self.view.revision, self.view.stage_id, self.model, *changes)

    def toggle(self, change: Change) -> None:
        """Make a change, or take it back if it is made already. Call this before anything reads the scenario."""
        now = self._steps[-1]
        self._steps.append(tuple(each for each in now if each != change) if change in now else with_change(now, change))

    def make(self, change: Change) -> NoReturn:
        self._steps.append(with_change(self._steps[-1], change))
        st.rerun()

    def undo(self) -> NoReturn:
        self._steps.pop()
        st.rerun()

    def reset(self) -> NoReturn:
        self._steps.append(())
        st.rerun()
