"""Results that have no place in the stage, a match at a time."""

import streamlit as st

from engine import words
from engine.editing import edits
from engine.facts.describe import describe_all
from engine.importing.merging.placing import misfits

from ..shell.view import View
from ..ui import tables, text
from ..ui.markup import tag

_MOST = 40


def show(view: View) -> None:
    found = {each.facts[0].ref: each for each in misfits(view.report, view.stage_id) if each.facts[0].ref}
    if misfit := found.get(tables.picked("misfits") or ""):
        view.change(f"Removed what did not fit: {describe_all(misfit.facts)}", edits.remove(*misfit.facts))
    if not found:
        return
    text.heading("Results that do not fit")
    if view.stage.draw:
        text.hint("They are kept, and count again if the bracket comes back to their pairings.")
    lines = []
    for ref, each in list(found.items())[:_MOST]:
        what = describe_all(each.facts)
        said = tag("span", what, tag("span.ct-small", each.notice.text if each.notice else "Its match is not played."))
        lines.append(tag("div.ct-game", said, tables.choices([("Remove", ref, False, f"Remove {what}")])))
    tables.clickable(tag("div.ct-scroll", *lines), "misfits")
    facts = [fact for each in found.values() for fact in each.facts]
    if len(found) > 1 and st.button(f"Remove all {len(found):,}", key=view.key(f"misfits-{hash(tuple(facts))}")):
        view.change(f"Removed {words.count(len(facts), 'entry', 'entries')} that did not fit", edits.remove(*facts))
