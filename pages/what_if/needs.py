"""What one player needs: a tile for each result of their next game, then the other games that matter."""

from typing import Any

import streamlit as st
from markupsafe import Markup

from engine import words
from engine.forecast.needs import Outcome, needs_in
from engine.forecast.next_round import likely_pairings
from engine.forecast.prospects import is_estimated
from engine.forecast.rewards import Aim

from ..shell import address
from ..ui import text
from ..ui.chances import AIMS
from ..ui.markup import tag
from ..ui.money import money
from .draft import Draft


def show(draft: Draft) -> None:
    forecast = draft.forecast()
    proven = forecast.outlook
    if not proven.aims:
        return text.hint(forecast.refusal or proven.note or "There is nothing to win in this stage.")
    everyone = list(draft.stage.index)
    selected = (name for name in reversed(address.get_all("player")) if name in everyone)
    name = next(selected, None) or proven.in_the_balance or everyone[0]
    aim = address.get("aim", proven.aims, proven.usual_aim(name))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Player", everyone, width=260, **_showing("player", name))
        st.segmented_control("To get", proven.aims, format_func=AIMS.__getitem__, required=True, **_showing("aim", aim))
    found = needs_in(forecast, name, aim)
    if found.outcomes:
        text.line(tag("b", found.next_up))
        st.html(tag("div.ct-tiles", *(_tile(draft, each, aim) for each in found.outcomes)))
    text.answer(found.standing)
    if found.others:
        text.line(
            tag(
                "b",
                "Other games that matter"
                if draft.stage.games and not draft.stage.draw
                else "Other matches that matter",
            )
        )
        text.bullets(found.others)
    if (coming := likely_pairings(forecast)) and (opponents := coming.opponents.get(name, [])[:3]):
        likely = words.listing((f"{other} ({words.chance(chance)})" for other, chance in opponents), joint="or")
        text.line(f"Likely opponent in round {coming.number}: {likely}.")
    for each in found.more:
        text.line(each)
    estimated = "Some prize amounts are estimates." if found.outcomes and is_estimated(forecast) else ""
    return text.hint(f"{found.assumes} {estimated}")


def _showing(name: str, value: str) -> dict[str, Any]:
    """Any choice goes into the URL, even the usual one, since that moves with the scenario."""
    tie = address.bound(name, (), None)
    st.session_state[tie["key"]] = value
    return tie


def _tile(draft: Draft, outcome: Outcome, aim: Aim) -> Markup:
    expected = outcome.still_expected
    return tag(
        f"div.{outcome.verdict}",
        tag("span.ct-result", outcome.result),
        tag("b", outcome.answer),
        tag("span.ct-small", AIMS[aim].lower()),
        tag("span", outcome.bounds.in_words(len(draft.stage.rows))),
        tag("span", money(draft.report.rules, expected), tag("span.ct-muted", " expected"))
        if expected is not None
        else None,
        aria_label=outcome.sentence,
        role="group",
    )
