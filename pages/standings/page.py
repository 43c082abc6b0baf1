"""Who is where, and why."""

import streamlit as st

from engine.facts.names import fold
from engine.stages.report import StageReport

from ..shell.view import View
from ..ui import candidates, doubts, explanation, links, tables, text, update_box
from ..ui.charts import race
from ..ui.crosstable import KEY, crosstable
from ..ui.downloads import downloads, printer
from ..ui.markup import tag
from ..ui.sortable import sortable
from ..ui.standings_table import standings_table


def show(view: View) -> None:
    with st.container():
        for line in st.session_state.get("arrivals", {}).get(view.id, ()) if view.revision < 2 else ():
            text.hint(line)
        doubts.notes(view)
        if view.stage.unknown:
            with st.expander("Who else belongs here?", not view.stage.rows, key=view.key("lacking")):
                candidates.show(view, [view.stage])
        if view.editable and view.stage.as_published and not view.stage.over:
            update_box.show(view)
        elif view.editable and view.stage.as_published and view.stage.last_round:
            with st.expander("Correct these standings", key=view.key("correct-standings")):
                update_box.show(view)
    if not view.stage.rows and view.stage.unknown:
        return
    if not view.stage.rows:
        text.empty("Nobody is in this stage yet", "Add players and results, or choose another stage.")
        links.link("results", "Enter results")
        return
    stage, wanted, form = _controls(view)
    selected = _selection(view, stage)
    left, right = st.container(key="split").columns([2.1, 1], gap="medium")
    with left:
        found = [at for at, row in enumerate(stage.rows) if not wanted or _matches(view, row.player, wanted)]
        shown = tables.page_of(found, view.key(f"page-{wanted}"))
        if not found:
            text.empty("No player matches", "Try a part of the name, or several names with commas between them.")
        elif form == "Sortable":
            sortable(stage, found)
        elif form == "Crosstable" and stage.table:
            tables.clickable(crosstable(stage, stage.table, shown, selected), "standings", "detail")
            if not stage.all_play_all:
                text.hint(KEY)
        else:
            tables.clickable(standings_table(view.report, stage, shown, selected), "standings", "detail")
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            tables.pager(() if form == "Sortable" else found, view.key(f"page-{wanted}"))
            with st.container(horizontal=True, width="content"):
                printer(view, "crosstable" if form == "Crosstable" else "standings")
                downloads(view, "standings")
        if stage.table and stage.matches:
            text.heading("Playoff")
            rows = ([each.round, each.pairing, each.summary] for each in stage.matches)
            tables.show([("Round", "prize"), ("Players", "name"), ("How it stands", "")], rows)
    with right, st.container(key="detail"):
        _detail(view, stage, selected)


def _matches(view: View, player: str, wanted: str) -> bool:
    person = view.report.roster[player]
    names = fold(" ".join([player, person.name, *person.aliases]))
    return any(part.strip() in names for part in wanted.split(",") if part.strip())


def _controls(view: View) -> tuple[StageReport, str, str]:
    stage, form = view.stage, "Table"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", key="controls"):
        wanted = st.text_input("Find a player", key=view.key("find"), icon=":material/search:", live=True, width=260)
        if stage.table:
            views = ("Table", "Crosstable", "Sortable")
            form = st.segmented_control("View", views, default="Table", required=True, key="table-view")
        if len(shown := list(stage.rounds_shown)) > 1:
            key = view.key(f"round-{shown[-1]}")
            if shown == list(range(1, shown[-1] + 1)):
                stage = stage.after(st.slider("After round", 1, shown[-1], shown[-1], key=key, width=320))
            else:
                stage = stage.after(st.select_slider("After round", shown, shown[-1], key=f"{key}-{shown}", width=320))
    return stage, fold(wanted or ""), form


def _selection(view: View, stage: StageReport) -> list[str]:
    """A click selects a player, a second compares two, and a third starts again."""
    key = view.key("selected")
    selected: list[str] = st.session_state.get(key, [])
    if name := tables.picked("standings"):
        kept = [each for each in selected if each != name]
        selected = kept if name in selected else [*kept, name] if len(kept) < 2 else [name]
    if (at := tables.picked("ties")) and at.isdecimal():
        selected = [row.player for row in stage.rows[int(at) : int(at) + 2]]
    st.session_state[key] = selected
    return [name for name in selected if name in stage.index]


def _detail(view: View, stage: StageReport, selected: list[str]) -> None:
    if len(selected) == 2:
        explanation.pair(view.report, stage, *selected)
    elif selected:
        explanation.player(view.report, stage, selected[0])
        text.hint("Select a second player to compare the two.")
    else:
        _ties(view, stage)
    if selected:
        st.button("Clear the selection", on_click=st.session_state.pop, args=(view.key("selected"), None))
    if stage.started and (lines := stage.race(selected or [row.player for row in stage.rows[:5]])):
        text.heading(f"{lines.across} by {lines.across.lower()}")
        race.show(lines)


def _ties(view: View, stage: StageReport) -> None:
    if ties := view.report.top_ties(stage):
        text.heading("Ties that matter" if any(tie.worth for tie in ties.values()) else "Ties at the top")
        cards = [tag("button.ct-card", str(tie), data_pick=at) for at, tie in ties.items()][-6:]
        tables.clickable(tag("div.ct-stack", *cards), "ties")
    text.hint("Select a player in the table to see the working, or two to compare them.")
