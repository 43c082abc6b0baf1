"""Run one page of the app without a browser, and read what it shows."""

import html
import json
import re

from streamlit.testing.v1 import AppTest

from pages.manage import field
from pages.results import games
from pages.ui.entry import Entered, Inbox


def _script():
    import streamlit as st

    from pages.shell.navigation import run

    run(st.session_state["wanted"])


def visit(page, /, event=None, stage=None, state=(), **url):
    app = AppTest.from_function(_script, default_timeout=120)
    app.session_state["wanted"] = page
    for key, value in dict(state).items():
        app.session_state[key] = value
    app.query_params.update({name: value for name, value in {"event": event, "stage": stage, **url}.items() if value})
    return checked(app.run())


def entered(event, saver, row, field, value, was="", stage=None, **url):
    """Visit the Results page with one entry made in a table, as its script would send it."""
    inbox = Inbox([(event, stage, saver, Entered(row, field, value, was))])
    return visit("results", event, stage, {"inbox": inbox}, **url)


def set_result(event, game, result, **url):
    return entered(
        event, games.save, f"{game.round}\t{game.white}\t{game.black}\t\t1", "result", result, game.result, **url
    )


def set_cell(event, name, column, value, was=""):
    return entered(event, field.save, name, column, value, was)


def checked(app):
    assert not app.exception, [[*each.stack_trace, each.message] for each in app.exception]
    return app


def markup(app):
    own = [json.loads(each.proto.json or "{}").get("html", "") for each in app.get("bidi_component")]
    return "".join(
        [
            *(each.proto.body for each in app.get("html") if not each.proto.body.startswith(("<style>", "<script>"))),
            *own,
        ]
    )


def words(app):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup(app).replace("<wbr>", ""))).split())


def in_url(app, name):
    value = app.query_params.get(name)
    return value[-1] if isinstance(value, list) else value


def charts(app):
    return " ".join(json.dumps(json.loads(each.proto.spec), ensure_ascii=False) for each in app.get("plotly_chart"))


def widget(app, kind, label):
    found = [each for each in app.get(kind) if re.sub(r"[\u2060\ufeff]", "", each.label) == label]
    assert found, f"no {kind} “{label}” among {[each.label for each in app.get(kind)]}"
    return found[0]


def press(app, label):
    return checked(widget(app, "button", label).click().run())
