"""Four samples with a glimpse of what each opens, and the rest folded away."""

import streamlit as st
from markupsafe import Markup

from engine import words
from sample_data import glimpses
from sample_data.catalogue import SAMPLES, Sample

from ..shell.library import SAMPLE
from ..ui import links, text
from ..ui.markup import tag

_GLIMPSES = glimpses.stored()


def show() -> None:
    text.heading("See an example")
    st.html(tag("div.ct-cards.featured", *map(_featured, glimpses.FEATURED)))
    rest = [sample for sample in SAMPLES if sample.id not in glimpses.FEATURED]
    summary = tag("summary", f"{words.count(len(rest), 'more example')}, all with invented players")
    st.html(tag("details.ct-more", summary, tag("div.ct-cards", *map(_plain, rest))))


def _featured(id: str) -> Markup:
    page, title, _ = glimpses.FEATURED[id]
    cells = (tag("span", cell) for line in _GLIMPSES[id] for cell in line)
    glimpse = tag("span.ct-glimpse", *cells, aria_hidden="true")
    parts = tag("b", title), tag("span.ct-small", SAMPLE[id].name), glimpse
    return links.anchor(page, *parts, element="a.ct-card", event=id)


def _plain(sample: Sample) -> Markup:
    parts = tag("b", sample.name), tag("span.ct-small", sample.blurb)
    return links.anchor("standings", *parts, element="a.ct-card", event=sample.id)
