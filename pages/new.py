"""A new event from one form: a name, a format, the players and the prizes."""

import streamlit as st

from engine import words
from engine.editing import new_event
from engine.editing.own_rules import new_prize
from engine.errors import InputError
from engine.formats.player_list import PlayerList, read_player_list, read_teams
from engine.results import Player, Results
from engine.rules.loader import event_types, load_rules, rules_data
from engine.rules.own import OWN_EVENTS

from .rules import prizes, stages
from .rules.fields import Fields
from .shell import library
from .shell.access import owner
from .shell.drafts import Draft
from .shell.view import View
from .shell.view import show as put_in_view
from .ui import links, tables, text
from .ui.markup import tag

_EXAMPLE = "Ann Lee 2100\nZed Ash (1500)\nMia Oak 1320 2013 F"
_ROWS = 300  # that the preview shows


def show(view: View | None) -> None:
    st.html(tag("h1.ct-title", "New event"))
    left, right = st.container(key="split").columns(2, gap="large")
    with left:
        name = st.text_input("Name", key="new-name", max_chars=120, placeholder="Club night", persist_state="session")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            id, draft, stage_id = _format()
        stage = next(each for each in draft.data["stages"] if each["id"] == stage_id)
        label = "Teams, one a line, as Team: Player, Player" if stage.get("teams") else "Players, one a line"
        typed = st.text_area(label, key="new-players", height=260, placeholder=_EXAMPLE, persist_state="session")
        seeds = "size" in stage and not stage.get("teams")
        by_rating = seeds and st.checkbox("Seed them by rating, not as listed", id != "round-robin", key=f"new-by-{id}")
    listed, members = _read(typed, bool(stage.get("teams")))
    players = new_event.seeded(listed.players, by_rating)
    with right:
        _understood(listed, players, seeds)
    if id in OWN_EVENTS:
        with st.container(width=860):
            prizes.show(Fields(draft), stage_id)
    wanted = st.button("Create the event", type="primary")
    try:
        rules = draft.rules()
        for caution in new_event.cautions(rules, stage_id, players) if id in OWN_EVENTS else ():
            text.note("warning", caution)
        if wanted and listed.problems:
            raise InputError(f"The list has a line that cannot be used. {listed.problems[0]}")
        if wanted:
            rules, results = new_event.started(rules, stage_id, players)
            results = library.store().recall(Results(players=members) + results, owner())
            saved = library.store().create(name.strip() or rules.name, rules_data(rules), results, "Started", owner())
            _enter(saved.id, stage_id)
    except InputError as error:
        text.note("error", str(error))


def _format() -> tuple[str, Draft, str]:
    """Prizes that have been typed stay when the format changes."""
    labels = OWN_EVENTS | event_types()
    id = st.selectbox(
        "Format", labels, format_func=labels.__getitem__, key="new-format", width=300, persist_state="session"
    )
    if id not in OWN_EVENTS:
        rules = load_rules(id)
        titles = {each.id: each.title for each in rules.stages}
        at = list(titles).index(rules.stage().id)
        stage = (
            st.selectbox("Stage", titles, at, titles.__getitem__, width=260) if len(titles) > 1 else rules.stage().id
        )
        return id, Draft(rules_data(rules)), stage
    held: Draft | None = st.session_state.get("new-draft")
    if held is None or held.data["id"] != id:
        before, held = held, Draft(new_event.starting_rules(id))
        tables = before.data["prizes"] if before else [new_prize(held.data, id)]
        held.data |= {"prizes": [each | {"stage": id} for each in tables], "unit": (before or held).data["unit"]}
        st.session_state["new-draft"] = held
    stages.basics(Fields(held), id)
    return id, held, id


def _read(typed: str, teams: bool) -> tuple[PlayerList, tuple[Player, ...]]:
    try:
        sides, members = read_teams(typed) if teams else ([], ())
    except InputError as error:
        return PlayerList([], [str(error)], []), ()
    return PlayerList(sides, [], []) if teams else read_player_list(typed), members


def _understood(listed: PlayerList, players: list[Player], seeds: bool) -> None:
    text.heading(f"Understood: {words.count(len(players), 'player')}")
    with st.container(height=430 if players or listed.problems else "content", border=False):
        for problem in listed.problems[:5]:
            text.note("error", problem)
        if listed.unused:
            text.note("info", f"Not used: {words.listing(listed.unused, 4)}.")
        if not players:
            text.hint(
                "A rating, a year of birth, a title and F or M may follow each name. So may a spreadsheet's columns."
            )
            return
        cells = {
            ("Seed" if seeds else "#", "n.place"): [str(at) for at in range(1, len(players) + 1)],
            ("Name", "name"): [each.player for each in players],
            ("Rating", "n"): [str(each.rating or "") for each in players],
            ("Title", ""): [each.title * each.title.isupper() for each in players],
            ("Born", "n"): [str(each.birth_year or "") for each in players],
            ("Woman", ""): [{None: "", True: "yes", False: "no"}[each.woman] for each in players],
        }
        tables.show_filled(cells, _ROWS)


def _enter(id: str, stage: str) -> None:
    for key in [key for key in st.session_state if str(key).startswith("new-")]:
        del st.session_state[key]
    put_in_view(id, stage)
    links.go("results")
