"""Every player in one grid that sorts by any column."""

from collections.abc import Sequence

import streamlit as st

from engine.exports.data import tiebreak_number
from engine.stages.report import StageReport


def sortable(stage: StageReport, shown: Sequence[int]) -> None:
    import pandas as pd  # slow to load, and no other view needs it

    rows = [stage.rows[at] for at in shown]
    frame = pd.DataFrame(
        {
            "#": pd.array([row.place for row in rows], dtype="Int64"),
            "Player": [row.player for row in rows],
            "Pts": [None if row.points is None else float(row.points) for row in rows],
            **{
                step.words.column: [tiebreak_number(step, stage.ranking.value(step, row.player)) for row in rows]
                for step in stage.tiebreaks
            },
        }
    )
    st.dataframe(frame.round(2), height=min(740, 38 + 35 * len(rows)), hide_index=True, placeholder="–")
