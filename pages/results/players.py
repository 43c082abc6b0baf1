"""Adding players, and saying what is known of them."""

import re
from typing import Any, get_args

import streamlit as st

from engine import words
from engine.editing import edits
from engine.editing.renaming import rename_player
from engine.errors import InputError
from engine.facts.describe import describe
from engine.facts.names import tidy
from engine.results import TITLES, UNTITLED, Entry, Player, Status

from ..shell import library
from ..shell.access import owner
from ..shell.view import View
from ..ui import streaming, text
from ..ui.answers import ask

_TITLES = ("", UNTITLED, *TITLES)


def show(view: View) -> None:
    left, right = st.container(key="split-players").columns([2, 1], gap="large")
    with left:
        text.heading("About a player")
        members = [member.player for team in view.report.roster.teams.values() for member in team]
        names = sorted(members or view.stage.index, key=str.casefold)
        if name := st.selectbox("Player", names, None, key=view.key("about"), placeholder="Choose a player"):
            _about(view, view.report.roster[name])
            if view.rules.conditions:
                text.heading("Streaming conditions")
                streaming.checklist(view, view.report.roster[name])
        else:
            text.hint("Withdraw or disqualify a player, or give their title, rating, category, seed or other names.")
    with right:
        text.heading("Add players")
        add(view)
        with st.container():
            _remove(view)
        _rename(view)
        _remembered()


def add(view: View) -> None:
    stage = view.stage.stage
    teams, bracket = getattr(stage, "teams", False), stage.format == "bracket"
    label = (
        "Teams, one a line, as Team: Player, Player"
        if teams
        else "Names, one a line" + (", top seed first" if bracket else "")
    )
    with st.form(view.key("add-players")):
        lines = st.text_area(label, height=180).splitlines()
        if not st.form_submit_button("Add them", type="primary"):
            return
    split = [
        line.replace("\t", ":", 1).partition(":") if teams else (line.partition("\t")[0], "", "") for line in lines
    ]
    members = []
    for team, _, rest in split:
        pair = list(filter(None, map(tidy, re.split(r"[,\t]", rest))))
        if pair and len(pair) != 2:
            view.refuse(f"A team has two players, and “{tidy(team)}” has {len(pair)}.")
        members += [Player(name, team=tidy(team)) for name in pair]
    try:
        seeded = bracket and getattr(stage, "seeding", "") != "none"
        entered = edits.enter_players(view.report, view.stage_id, (name for name, _, _ in split), seeded)
    except InputError as error:
        view.refuse(str(error))
    who = owner()
    view.change("Added players", edits.together(edits.add(*members), entered, lambda r: library.store().recall(r, who)))
    return


def _remove(view: View) -> None:
    if names := edits.unplayed(view.report, view.stage_id):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.selectbox(
                "Entered by mistake", names, None, key=view.key("mistake"), placeholder="Anyone without a result"
            )
            if st.button("Remove", disabled=name is None) and name:
                view.change(f"Removed {name}", edits.remove_player(view.report, view.stage_id, name))


def _about(view: View, person: Player) -> None:
    name, stage = person.player, view.stage
    own = [entry for entry in stage.setting.facts.entries if entry.player == name]
    entry = (own[-1] if own else Entry(name))._replace(status=stage.setting.statuses.get(name, ""))
    part: dict[str, Any] = {}
    with st.form(f"about-{person}-{entry}"):
        with st.container(horizontal=True):
            statuses = get_args(Status)
            shown = lambda status: status.title() or "Playing"  # noqa: E731
            part["status"] = st.selectbox(
                "Status in this stage", statuses, statuses.index(entry.status), shown, width=170
            )
            if stage.stage.format == "bracket":
                part["seed"] = st.number_input("Seed", 1, max(128, entry.seed or 0), entry.seed, width=170)
            if stage.stage.format == "swiss":
                part["byes"] = st.number_input("Byes not in the games", 0, max(99, entry.byes), entry.byes, width=170)
        said = _facts(view, person)
        keep = st.checkbox("Remember woman, birth year, streamer and other names for later events", True)
        if not st.form_submit_button("Save", type="primary"):
            return
    said = {field: value for field, value in said.items() if value != getattr(person, field)}
    part = {field: value for field, value in part.items() if value != getattr(entry, field)}
    if part.get("status") == "" and person.status:
        said["status"] = ""
    lasting = keep and said.keys() & {"woman", "birth_year", "streamer", "aliases"}
    changes = [edits.set_player(name, **said)] if said else []
    if "aliases" in said:
        changes.append(edits.set_aliases(view.rules, name, said["aliases"]))
    if part:
        changes.append(edits.set_entry(view.report, view.stage_id, name, **part))
    view.change(
        f"Changed what is known of {name}",
        edits.together(*changes),
        remember=[person._replace(**said)] if lasting else [],
    )


def _rename(view: View) -> None:
    roster, key = view.report.roster, view.key("renamed")
    names = sorted({*view.stage.index, *(m.player for team in roster.teams.values() for m in team)}, key=str.casefold)
    if not names:
        return
    text.heading("Rename a player" + (" or a team" if roster.teams else ""))
    with st.form(view.key("rename-player")):
        name = st.selectbox("Present name", names, None, key=key, placeholder="Choose a player")
        new = tidy(st.text_input("New name", max_chars=120, key=f"{key}-to"))
        keep = st.checkbox("Files may still use the present name", True)
        if st.form_submit_button("Rename everywhere"):
            if not name:
                view.refuse("Choose the player first.")
            view.change(
                f"Renamed {name} to {new}",
                rename_player(name, new, keep),
                then=lambda: st.session_state.pop(f"{key}-to"),
            )


def _facts(view: View, person: Player) -> dict[str, Any]:
    rules = view.rules
    said: dict[str, Any] = {}
    with st.container(horizontal=True):
        titles = {title: title for title in (*_TITLES, person.title)} | {"": "Unknown", UNTITLED: "None"}
        said["title"] = st.selectbox("Title", titles, list(titles).index(person.title), titles.__getitem__, width=170)
        numbers = {"rating": "Rating after the event", "birth_year": "Birth year"}
        numbers |= {"fide_rating": "FIDE rating"} if view.report.roster.teams else {}
        numbers |= (
            {"chess960_games": "Chess960 games"} if any(s.eligibility.chess960_games for s in rules.stages) else {}
        )
        for field, label in numbers.items():
            said[field] = st.number_input(label, 0, None, getattr(person, field), placeholder="Unknown", width=170)
        answers = {"woman": "Woman", "streamer": "Streamer", "real_name": "Real name shown"}
        answers |= {"agreement": "Agreement signed"} if any(s.eligibility.agreement for s in rules.stages) else {}
        said |= {field: ask(label, getattr(person, field)) for field, label in answers.items()}
    aliases = st.text_input("Other names, with semicolons between them", "; ".join(person.aliases))
    said["aliases"] = tuple(filter(None, map(tidy, aliases.split(";"))))
    return said


def _remembered() -> None:
    store = library.store()
    if known := store.remembered(owner()):
        with st.expander(words.count(len(known), "remembered player")):
            lines = {person.player: describe(person) for person in known}
            name = st.selectbox("Remembered player", lines, format_func=lines.__getitem__)
            if st.button("Forget this player"):
                store.forget(name, owner())
                st.rerun()
