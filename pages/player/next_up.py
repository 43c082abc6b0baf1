"""A player's current or next game, and what each result of it would mean."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from engine.exports.next_game import Fixture, next_fixture
from engine.forecast.forecast import Forecast
from engine.forecast.needs import needs_in
from engine.stages.report import StageReport

from ..shell.view import View
from ..ui import chances, links, text
from ..ui.markup import tag
from ..ui.standings_table import status_badge
from ..what_if.draft import real_forecast


def show(view: View, stage: StageReport, name: str) -> Callable[[], None]:
    """Gives what draws the estimates. Call that last, since it may have to wait for the simulations."""
    fixtures = ((each, next_fixture(each, name)) for each in dict.fromkeys([stage, *view.report.stages.values()]))
    own, fixture = next((each for each in fixtures if each[1]), (stage, None))
    if fixture:
        st.html(_card(own, fixture, own is not stage))
    if own.over or not own.has_chances or own.settled(name) or own.rows[own.index[name]].has_left:
        return lambda: None
    slot = st.empty()
    links.link("what_if", "More on What if", player=name, tab="What a player needs")

    def estimate() -> None:
        forecast = real_forecast(view, own.stage.id)
        while True:
            complete = forecast.is_complete
            with slot.container():
                _meaning(forecast, name, fixture, complete)
            if complete:
                return
            forecast.complete()

    return estimate


def _card(stage: StageReport, fixture: Fixture, elsewhere: bool) -> Markup:
    where = [stage.stage.title if elsewhere else "", fixture.when, f"board {fixture.board}" if fixture.board else ""]
    against = None
    if other := fixture.opponent:
        link, rating = links.player(other, stage.setting.roster[other].title), stage.rating(other)
        start = f"{fixture.colour} against " if fixture.colour else "Against "
        against = tag("b", start, link, " ", tag("span.ct-about", rating), " ", status_badge(stage, other))
    label = " · ".join(filter(None, where)) or "Still to play"
    return tag("div.ct-fixture", tag("span.ct-small", label), against, tag("span", fixture.note))


def _meaning(forecast: Forecast, name: str, fixture: Fixture | None, complete: bool) -> None:
    if not forecast.outlook.aims:
        return text.hint(forecast.refusal or forecast.outlook.note)
    aim = forecast.outlook.usual_aim(name)
    found = needs_in(forecast, name, aim)
    if not (fixture and fixture.opponent):
        chances.likely_opponents(forecast, name)
    if found.outcomes and not (fixture and fixture.opponent and fixture.opponent == found.opponent):
        text.line(tag("b", found.next_up))
    chances.outcomes(forecast, found, aim)
    text.answer(found.standing)
    first = "" if complete else "First figures; more simulations are running."
    if assumed := f"{first} {chances.assumptions(forecast, found)}".strip():
        text.hint(assumed)
    return None
