"""The frame round every page: the menu, the event's heading, and messages."""

import secrets
from collections.abc import Callable
from functools import cache
from importlib import import_module

import streamlit as st

from engine import garbage, words
from engine.errors import NO_MEMORY, InputError

from ..ui import doubts, entry, links, text
from ..ui.markup import ASSETS, badge, tag
from ..wall import room
from . import drafts, warm_up
from .view import View, current, show
from .watch import watch

#: Each page's name, title and icon. Its module is loaded when its page is first shown.
PAGES = (
    ("open", "Open", "folder_open"),
    ("standings", "Standings", "leaderboard"),
    ("bracket", "Bracket", "account_tree"),
    ("prizes", "Prizes", "emoji_events"),
    ("what_if", "What if", "alt_route"),
    ("results", "Results", "edit_note"),
    ("stream", "Stream", "cast"),
    ("rules", "Rules", "menu_book"),
    ("new", "New event", "add"),
)
_UNLISTED = ("new",)
_MODULES = {name: f"pages.{name}.page" for name in ("prizes", "what_if", "results", "rules", "stream")}  # with a folder
_EDITING = ("results", "prizes", "bracket", "rules")
_SINGLE_CLICK = (ASSETS / "single_click.js").read_text("utf-8")
_LEAVING = (ASSETS / "leaving.js").read_text("utf-8")
_SCROLL_TO = (ASSETS / "scroll_to.js").read_text("utf-8")
_LOGO = (ASSETS / "logo.svg").read_text()


@cache
def _style() -> str:
    return f"<style>{''.join((ASSETS / name).read_text('utf-8') for name in ('fonts.css', 'app.css'))}</style>"


def main() -> None:
    warm_up.wait()
    st.set_page_config(page_icon=_LOGO, layout="wide", initial_sidebar_state="collapsed")
    pages = {
        name: st.Page(
            _page(name),
            title=title,
            icon=f":material/{icon}:",
            url_path=name.replace("_", "-"),
            default=name == "open",
            visibility="hidden" if name in _UNLISTED else "visible",
        )
        for name, title, icon in PAGES
    }
    links.register(pages)
    st.logo(_LOGO, size="large")
    try:
        st.navigation(list(pages.values()), position="top").run()
    finally:
        garbage.set_aside()


def _page(name: str) -> Callable[[], None]:
    return lambda: frame(name)


def frame(name: str) -> None:
    st.html(_style())
    here = [key for key, _, _ in PAGES].index(name)
    st.set_page_config(page_title=f"{PAGES[here][1]} · Crosstable")
    st.html(f"<style>.st-key-phone-pages > :nth-child({here + 1}) a {{ background: #14323a !important; }}</style>")
    with st.container(key="phone-pages"):
        for each, title, _ in PAGES:
            if each not in _UNLISTED:
                links.link(each, title)
    with st.container(key="flash"):
        flash = st.empty()
        if done := st.session_state.pop("flash", None):
            flash.html(tag("div.ct-flash", text.noted("done", done), role="status", data_once=secrets.token_hex(4)))
        if name in _EDITING:
            st.components.v2.component("single_click", js=_SINGLE_CLICK)(key="single-click")
            st.components.v2.component("leaving", js=_LEAVING)(key="leaving")
    view, trouble = None, None
    try:
        view = current()
    except InputError as error:
        trouble = str(error)
        show(None)
    except MemoryError:
        trouble = NO_MEMORY
        show(None)
    with st.container(key="refusal"):
        _refusal()
    hidden = st.container(key="watch")
    with st.container():
        if view and name not in ("open", "new"):
            _heading(view)
            if name != "results":  # which has them where they cannot push its games about
                doubts.strip(view)
        if trouble:
            text.note("error", trouble)
    try:
        with st.container(key="held-settings"):
            if view:
                entry.save(view)
                drafts.save(view)
        if view or name in ("open", "new", "rules", "what_if", "stream"):
            import_module(_MODULES.get(name, f"pages.{name}")).show(view)
        else:
            links.no_event()
    except InputError as error:
        text.note("error", str(error))
    except MemoryError:
        text.note("error", NO_MEMORY)
    if part := st.session_state.pop("scroll-to", None):
        with hidden:
            st.components.v2.component("scroll_to", js=_SCROLL_TO)(data={"key": part}, key="scroll")
    if view:
        with hidden:
            watch(view)


def _refusal() -> None:
    if cause := st.session_state.get("refusal"):
        with st.container(horizontal=True, vertical_alignment="center", key="refused"):
            text.note("error", cause)
            st.button("OK", on_click=st.session_state.pop, args=("refusal", None))


def _heading(view: View) -> None:
    stage, stages = view.stage, view.report.stages
    field = words.count(len(stage.rows), "team" if view.report.roster.teams else "player")
    facts = [
        badge(stage.progress, "good" if stage.final else "open" if stage.started else ""),
        tag("span", view.rules.name) if view.rules.name not in view.name else None,
        tag("span", f"Top {field}" if stage.only_the_top else field),
        badge("Following live") if view.saved and any(not each.last.ended for each in view.saved.sources) else None,
        badge("Sample, with invented players") if view.saved is None else None,
        badge("Shared in the room") if view.editable and room.is_shared(view.id) else None,
        None if view.editable else badge("View only"),
        badge(f"{'Viewers are ' if view.editable else ''}{words.count(view.hold, 'second')} behind")
        if view.hold
        else None,
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(tag("div", tag("h1.ct-title", view.name), tag("div.ct-facts", *facts)))
        if len(stages) > 1:
            st.session_state["stage-choice"] = view.stage_id
            st.selectbox(
                "Stage",
                list(stages),
                format_func=lambda id: stages[id].stage.title,
                key="stage-choice",
                on_change=lambda: show(view.id, st.session_state["stage-choice"]),
                width=360,
            )
    if view.saved and view.saved.follow_error and view.editable:
        text.note("warning", view.saved.follow_error)
