"""The sources that an event follows, each with its state and its age."""

import time
from functools import partial

import streamlit as st

from engine import words
from engine.store.followed import Followed, is_link, is_service, name_of

from ..shell import library
from ..shell.loopback import public
from ..shell.view import View
from ..ui import text
from ..ui.markup import badge, tag


def show(view: View) -> None:
    text.heading("Followed sources")
    if not (view.saved and view.saved.sources):
        return text.hint(
            "None. Give a link and choose Follow live, and new results come into this stage by themselves."
        )
    store = library.store()
    for at, each in enumerate(view.saved.sources):
        with st.container(border=True, key=f"followed-{at}"):
            _state(view, each.source)
            with st.container(horizontal=True):
                if each.last.ended and st.button("Follow again", key=f"resume-{at}"):
                    view.act("Following", partial(store.follow, source=each.source, stage=each.stage))
                if st.button("Remove" if each.last.ended else "Stop following", key=f"unfollow-{at}"):
                    view.act("Stopped following", partial(store.unfollow, source=each.source))
    return None


@st.fragment(run_every=2)
def _state(view: View, source: str) -> None:
    sources = library.store().sources
    for each in (own for own in sources.of(view.id) if own.source == source):
        answered, last = sources.answered.get(each[:2]), each.last
        where = each.source if is_service(source) or not is_link(source) else f"A link at {name_of(source)}"
        ages = [f"Last read {words.ago(time.time() - answered)}."] if answered else []
        ages += [f"Last news {words.ago(time.time() - last.news)}."] if last.news else []
        st.html(tag("div.ct-followed", tag("b", each.name), " ", badge(*_in_a_word(each, bool(answered)))))
        text.hint(where)
        text.hint(" ".join(ages))
        if last.error:
            text.note("warning", last.error)


def _in_a_word(source: Followed, answered: bool) -> tuple[str, str]:
    if source.last.ended:
        return ("Stopped", "bad") if source.last.held else ("Finished", "")
    if public() and not is_service(source.source):
        return "Not read on a public server", "open"
    if source.last.held:
        return "Not getting through", "bad"
    return ("Needs a look", "open") if source.last.error else ("Live", "good") if answered else ("Connecting", "")
