"""The same person in this event's stages and in other saved events, and against anyone."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from engine import words
from engine.career import Encounter, Rivalry, StagePlayed, rivalry, stages_played
from engine.errors import InputError
from engine.facts.names import tidy
from engine.memory import kept
from engine.results import Player

from ..season import player as season
from ..season.story import story_in
from ..shell import access, address, library
from ..shell.view import View
from ..ui import links, tables, text
from ..ui.markup import Content, join, tag
from ..ui.standings_table import points_text

_ENCOUNTERS = 6  # listed for one event
_AT_FIRST = 10  # other events, since each has to be worked out


class _Line(NamedTuple):
    event: str
    name: str
    played: StagePlayed


@kept(4, lambda found: 2000 * len(found))
def _played(id: str, revision: int, person: Player, rival: Player | None) -> list[StagePlayed]:
    return stages_played(library.report(id, revision), person, rival)


def show(view: View, person: Player) -> None:
    report, others = view.report, [id for id in access.editable_events() if id != view.id]
    searched = others if address.text("events") == "all" else others[:_AT_FIRST]
    left, right = st.container(key="split-career").columns([1, 1.25], gap="large")
    with left:
        text.heading("Head-to-head")
        rival = _rival(view, person.player)
    lines = _lines(view, searched, person, report.roster[rival] if rival else None)
    with left:
        if rival and view.stage.season:
            season.head_to_head(story_in(view), person.player, rival)
            if elsewhere := [line for line in lines if line.played.rival and line.event != view.id]:
                text.heading("In your other saved events")
                text.hint("Some of these may be weeks of this season too.")
                _head_to_head(person.player, rival, elsewhere)
        elif rival:
            _head_to_head(person.player, rival, lines)
    with right:
        if lines[1:] or others:
            text.heading("In this and other events" if others else "In this event")
            _events(lines)
        if others:
            where = f"the {len(searched)} latest of your" if others != searched else "your"
            text.hint(f"Found by name, alias or FIDE id in {where} {words.count(len(others), 'other saved event')}.")
        if others != searched:
            st.html(links.here("Look in them all", element="a.ct-link", events="all"))
        if view.stage.season:
            text.heading("The season by date")
            season.by_date(story_in(view), person.player)


def _rival(view: View, name: str) -> str:
    """Someone from another event can be typed in."""
    asked = view.report.roster.side(tidy(address.text("versus")))
    names = sorted({*view.everyone, asked} - {name, ""}, key=str.casefold)
    tie = address.bound("versus", names, None)
    st.session_state[tie["key"]] = asked if asked in names else None
    label, hint = "Against", "Choose or type anyone"
    st.selectbox(label, names, None, placeholder=hint, accept_new_options=True, label_visibility="collapsed", **tie)
    return asked if asked in names else ""


def _lines(view: View, others: Sequence[str], person: Player, rival: Player | None) -> list[_Line]:
    lines = [_Line(view.id, view.name, each) for each in _played(view.id, view.revision, person, rival)]
    heads = library.heads(others)
    for id in filter(heads.__contains__, others):
        try:
            lines += [_Line(id, heads[id].name, each) for each in _played(id, heads[id].revision, person, rival)]
        except InputError:
            text.hint(f"“{heads[id].name}” cannot be opened, and is left out.")
    return lines


def _where(line: _Line) -> Content:
    played = line.played
    stage, name = played.stage if played.title else "", played.row.player
    label = played.title if played.title and line.event == address.text("event") else line.name
    link = links.anchor("player", label, element="a.ct-name", event=line.event, stage=stage, name=name)
    under = [played.title if label != played.title else "", played.progress]
    return join([link, tag("span.ct-small", " · ".join(filter(None, under)))])


def _events(lines: Sequence[_Line]) -> None:
    played = [line.played for line in lines]
    cells: dict[tables.Column, Sequence[Content]] = {
        ("Event", ""): [_where(line) for line in lines],
        ("Place", "n"): [
            join([each.place_of(each.row), tag("span.ct-source", f"of {each.field:,}")]) for each in played
        ],
        ("Pts", "n"): ["" if each.row.points is None else points_text(each.row) for each in played],
        ("Prize", "n.wraps.ct-money"): [each.prize for each in played],
    }
    tables.show_filled(cells)


def _head_to_head(name: str, rival: str, lines: Sequence[_Line]) -> None:
    if not (shared := [(line, line.played.rival) for line in lines if line.played.rival]):
        return text.line(f"{name} and {rival} are not together in any of these events.")
    seasons = any(line.played.weekly for line, _ in shared)
    if not all(line.played.weekly for line, _ in shared):
        record = _in_words(name, rival, rivalry(line.played for line in lines))
        text.answer(f"Leaving seasons aside: {record}" if seasons else record)
    if seasons:
        text.line("A season has its own count, week by week, since its weeks may also be saved one by one.")
    rows = (
        [
            _where(line),
            f"{line.played.place_of(line.played.row)} v {line.played.place_of(theirs)}",
            _week_by_week(line, theirs.player) if line.played.weekly else _encounters(line.played.encounters),
        ]
        for line, theirs in shared
    )
    tables.show([("Event", ""), ("Places", ""), ("When they met", "")], rows)
    return text.hint(
        "Only the games that were brought in count, without forfeits. An exact copy of an event counts once."
    )


def _week_by_week(line: _Line, rival: str) -> Content:
    pair = [line.played.row.player, rival]
    where = {"event": line.event, "stage": line.played.stage, "tab": "Head-to-head"}
    return links.anchor("season", "Week by week", element="a.ct-link", player=pair, **where)


def _encounters(found: Sequence[Encounter]) -> Content:
    shown = [tag("div", each.result, tag("span.ct-small", each.when)) for each in found[:_ENCOUNTERS]]
    rest = found[_ENCOUNTERS:]
    return join([*shown, tag("span.ct-small", f"and {len(rest)} more") if rest else None])


def _in_words(name: str, rival: str, record: Rivalry) -> str:
    won, drawn, lost = record.games
    said = [f"In games against {rival}, {name} has won {won}, drawn {drawn} and lost {lost}."]
    if not any(record.games):
        said = [f"No game between {name} and {rival} is on record."]
    if any(record.matches):
        said.append(f"In matches it is {record.matches[0]}–{record.matches[1]}.")
    if any(record.ahead):
        ahead, behind = (words.count(each, "time") for each in record.ahead)
        said.append(f"{name} finished ahead {ahead}, and behind {behind}.")
    return " ".join(said)
