"""The search for players, which goes along from page to page."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import streamlit as st

from engine.facts.names import fold
from engine.facts.roster import Roster
from engine.stages.report import StageReport

from ..shell import address

_FEW, _MANY = 3, 8  # players found


def box(label: str, width: int = 260, bare: bool = False) -> str:
    """What has been typed, ready for `finds`. A `bare` box has its label inside it."""
    look: dict[str, Any] = (
        {"placeholder": label, "label_visibility": "collapsed"} if bare else {"icon": ":material/search:"}
    )
    typed = st.text_input(label, live=True, width=width, **look, **address.bound("find", None, "", ["page"]))
    return fold(typed or "").strip(", ")


def finds(wanted: str, roster: Roster, names: Iterable[str]) -> set[str]:
    """Those with a part of a name that was typed; all if none was. A comma parts two searches, unless a name has it."""
    if not wanted:
        return set(names)
    known = {name: fold(" ".join([name, roster[name].name, *roster[name].aliases])) for name in names}

    def having(part: str) -> set[str]:
        return {name for name, spelt in known.items() if part.strip() and part.strip() in spelt}

    return {
        name for whole in wanted.split(";") for name in having(whole) or set().union(*map(having, whole.split(",")))
    }


def in_table(wanted: str, stage: StageReport, order: Sequence[int]) -> tuple[Sequence[int | None], set[int]]:
    """The rows to show, and those of them that were searched for."""
    if not wanted:
        return order, set()
    found = {stage.index[name] for name in finds(wanted, stage.setting.roster, stage.index)}
    return among_neighbours(order, found), found


def among_neighbours(order: Sequence[int], found: Collection[int]) -> list[int | None]:
    """The more are found, the fewer neighbours each has. None stands for the rows between."""
    hits = [position for position, at in enumerate(order) if at in found]
    if len(hits) > _MANY:
        return [order[position] for position in hits]
    reach = 2 if len(hits) <= _FEW else 1
    near = {each for hit in hits for each in range(max(0, hit - reach), min(len(order), hit + reach + 1))}
    shown: list[int | None] = []
    for position in sorted(near):
        shown += [order[position]] if position - 1 in near or not shown else [None, order[position]]
    return shown
