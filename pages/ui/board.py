"""A position on a board in the app's colours, and a game to step through."""

import streamlit as st

from engine.results import Game
from engine.review.moves import board_svg, replay

from .markup import literal

_COLOURS = {
    "square light": "#d5e0e6",
    "square dark": "#5f8494",
    "square light lastmove": "#a5ead9",
    "square dark lastmove": "#3fae99",
    "margin": "#131c2a",
    "coord": "#a3b0c2",
}


def position(fen: str, caption: str, size: int, last_move: str = "") -> None:
    st.image(board_svg(fen, last_move, size, _COLOURS), literal(caption), width=size)


def game(shown: Game) -> None:
    plies, key = replay(shown), f"ply-{hash(shown)}"
    last = len(plies) - 1
    at = min(st.session_state.setdefault(key, last), last)
    with st.container(key="board"):
        position(plies[at].fen, plies[at].label, 400, plies[at].move_uci)
    if not last:
        return
    with st.container(horizontal=True, key="replay-steps"):
        for label, to in (("Start", 0), ("Back", max(0, at - 1)), ("Next", min(last, at + 1)), ("End", last)):
            st.button(label, disabled=to == at, on_click=st.session_state.__setitem__, args=(key, to))
    st.slider("Half-moves played", 0, last, key=key, width=400)
