"""Forms for a stage and its matches."""

import streamlit as st

from engine import words
from engine.editing.own_rules import fit_to_size
from engine.rules.loader import rules_data
from engine.rules.schema import Rules
from engine.rules.wording import summary

from ..ui import text
from ..ui.markup import literal
from .fields import Fields, start_again

_NUMBERS = {
    "swiss": {"rounds": "Rounds"},
    "round_robin": {"size": "Players", "cycles": "Games for each pair"},
    "arena": {"minutes": "Minutes", "draw": "Points for a draw"},
    "rush": {"rounds": "Rounds", "minutes": "Minutes a round", "seats": "Seats"},
    "leaderboard": {"best": "Best results that count"},
    "bracket": {"size": "Players"},
}
_UNPLAYED = {"literal": "As on Chess.com", "fide-2024": "FIDE, 2024 edition", "fide-2026": "FIDE, 2026 edition"}
_SHAPES = {
    "single": "Single elimination",
    "double": "Double elimination",
    "split": "Half start as losers",
    "placement": "Placement",
}
_FINALS = {"reset": "With a reset", "single": "One match", "unplayed": "Not played"}
_PHASES = {"games": {"games": "Games"}, "lead": {"lead": "Lead that wins", "limit": "Overtime limit"}}
_PHASES["armageddon"] = {"minutes": "Armageddon minutes", "increment": "Armageddon increment"}


def show(rules: Fields, original: Rules, stage_id: str) -> None:
    fields = rules.within("stages", next(at for at, each in enumerate(rules.data["stages"]) if each["id"] == stage_id))
    stage, before = fields.data, dict(fields.data)
    text.heading(stage["name"] or stage["id"].replace("-", " "))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, label in _NUMBERS.get(stage["format"], {}).items():
            fields.whole(name, label)
        fields.text("time_control", "Time control", hint="3+1")
        if stage["format"] == "swiss":
            fields.one_of("unplayed", "Unplayed rounds in tiebreaks", _UNPLAYED)
        if stage["format"] == "arena":
            typed = st.text_input(
                "Points for wins in a row", ", ".join(map(str, stage["wins"])), key=f"{fields.key}-wins", width=200
            )
            stage["wins"] = [int(each) if each.isdecimal() else each for each in typed.replace(",", " ").split()]
        if stage["format"] == "bracket":
            fields.one_of("shape", "Shape", _SHAPES, 220)
            if stage["shape"] == "single":
                fields.flag("third_place", "Third-place match")
            elif stage["shape"] != "placement":
                fields.one_of("grand_final", "Grand final", _FINALS, 170)
    if "scoring" in stage:
        with st.container(horizontal=True):
            for name in ("win", "draw", "loss", "bye"):
                fields.within("scoring").decimal(name, f"Points for a {name}")
    if names := {each.id: words.sentence(each.words.name) for each in original.stage(stage_id).offered}:
        fields.ordered("tiebreaks", "Tiebreaks, in the order that you add them", names)
    if "category" in stage:
        fields.within("category").category()
    rounds = summary.match_rounds(original.stage(stage_id))
    if stage["format"] == "bracket":
        if stage["size"] and (stage["size"], stage["shape"]) != (before["size"], before["shape"]):
            fit_to_size(rules.data, stage, rules_data(original))
            start_again()
        rounds = {id: rounds.get(id, []) for id in [stage["match"], *stage["matches"].values()]}
    for id, played_in in rounds.items():
        which = "every match" if len(rounds) == 1 else words.listing(played_in, 4) or "other rounds"
        _match(rules.within("matches", id), which)


def _match(fields: Fields, which: str) -> None:
    with st.expander(literal(f"Match length: {which}")), st.container(horizontal=True):
        for at, phase in enumerate(fields.data["phases"]):
            for name, label in _PHASES.get(phase["kind"], {}).items():
                fields.within("phases", at).whole(name, "Tiebreak games" if at and name == "games" else label, "None")
            for number in range(len(phase.get("segments", ()))):
                segment = fields.within("phases", at, "segments", number)
                segment.whole("minutes", f"Minutes of {segment.data['time_control'] or 'play'}")
