"""A name in a widget's label looks as it was typed, and reads so to a screen reader."""

import re

import pytest

from tests.browser.server import Server

NAMES = [
    'O\'Neil-Smith, J. (2100): "the Rook"?',
    "_Ann_ __Bo__ x_y_z *Cy* **Di** a*b*c ~Ed~ ~~Flo~~",
    "$a$ $$b$$ and $100 or 200$",
    "[a](b) ![c](d.png) [^1] <b>e</b> <f@g.org> &amp; &#42;",
    "http://a.org/x www.b.org c@d.org",
    ":red[a] :smile: :100: :material/home: :streamlit: b:c[d]{e} 10:30",
    "a -> b <- c <-> d -- e >= f <= g ~= h",
    "a\\*b \\_ \\\\ c\\",
    "O`Neil v D`Arcy ``x``",
    *("# a", "1. a", "2) a", "- a", "+ a", "* a", "> a", "---", "***", "___", "~~~a", "```a", "[a]: b", "<div>a"),
]
APP = """
import streamlit as st
from pages.ui.markup import literal

for at, name in enumerate({names!r}):
    label = literal(name)
    with st.container(key=f"name-{{at}}"):
        st.button(label)
        st.checkbox(label)
        st.text_input(label)
        st.number_input(label)
        st.selectbox(label, ["x"])
        st.radio(label, [name], format_func=literal)
        st.segmented_control(label, [name], format_func=literal)
        st.expander(label).text("x")
        st.progress(0.5, label)
        st.image('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', label, width=600)
"""
ROLES = {"button", "checkbox", "textbox", "spinbutton", "combobox", "radiogroup", "radio", "DisclosureTriangle"}


def perceived(text):
    """Without what has no width and no sound. A second backtick is drawn with its twin."""
    return re.sub("[\u2060\ufeff]", "", text).replace("\u02cb", "`").strip()


@pytest.fixture(scope="module")
def page(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("labels")
    (home / "labels.py").write_text(APP.format(names=NAMES))
    with Server(home, script=home / "labels.py") as server, chromium.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        page.locator(f".st-key-name-{len(NAMES) - 1} img").wait_for(timeout=90_000)
        page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
        yield page


def test_every_label_shows_the_name_as_plain_text(page):
    for at, name in enumerate(NAMES):
        labels = page.locator(f".st-key-name-{at}").locator(
            "[data-testid=stMarkdownContainer], [data-testid=stCaptionContainer]"
        )
        assert list(map(perceived, labels.all_text_contents())) == [name] * 12
        assert labels.locator(":not(p)").count() == 0, name


def test_every_control_is_named_by_the_name_alone(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    heard = {(node["role"]["value"], perceived(node["name"]["value"])) for node in nodes if "name" in node}
    for name in NAMES:
        named = {role for role, said in heard if said.removeprefix("keyboard_arrow_right ") == name}  # an icon
        assert named >= ROLES, name
