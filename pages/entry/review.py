"""For an official: our standings against the published ones, checks on the games, and any game on a board."""

from __future__ import annotations

import streamlit as st

from engine import words
from engine.live import edits
from engine.names import fold
from engine.results import Game
from engine.review.audit import audit
from engine.review.checks import Finding, check_games
from engine.review.replay import board_svg, replay

from ..markup import literal
from ..session.view import View
from ..widgets import tables, text
from ..widgets.match import RESULTS


def show(view: View) -> None:
    with st.container(key="split-review"):
        left, right = st.columns([1.6, 1], gap="large")
    with left:
        _audit(view)
        _checks(view)
    with right:
        _replay(view)


def _audit(view: View) -> None:
    text.heading("Audit against the published standings")
    found = audit(view.report, view.stage_id)
    if found is None:
        return text.hint("Give the event both its games and its published standings, and the two are compared here.")
    text.answer(found.summary)
    for at, rename in enumerate(found.renames[:20]):
        text.line(f"{rename.played} in the games may be {rename.published} in the standings. {rename.reason}")
        if view.editable and st.button(literal(f"Merge into {rename.published}"), key=f"rename-{at}"):
            aliases = (*view.report.roster[rename.published].aliases, rename.played)
            view.change(
                f"Merged {rename.played} into {rename.published}", edits.set_player(rename.published, aliases=aliases)
            )
    if found.differences:
        columns = [("Player", "name"), ("What", ""), ("Ours", "n"), ("Published", "n"), ("Likely cause", "why")]
        tables.show(columns, (each[:5] for each in tables.page_of(found.differences, "audit")))
        tables.pager(found.differences, "audit")
    return None


def _label(game: Game) -> str:
    return f"{f'Round {game.round}: ' if game.round else ''}{game.white} v {game.black}, {RESULTS[game.result]}"


def _checks(view: View) -> None:
    text.heading("Game checks")
    text.hint(
        "Early agreed draws, wrong time controls, missing or illegal moves and wrong positions. No result changes."
    )
    key = view.key(f"findings-{view.revision}")
    if st.button("Check the games", disabled=not view.stage.setting.facts.games):
        bar = st.progress(0.0, "Checking the games")

        def tell(done: float) -> None:
            bar.progress(done, "Checking the games")

        st.session_state[key] = check_games(view.report, view.stage_id, tell)
        bar.empty()
    findings: list[Finding] | None = st.session_state.get(key)
    if findings is not None:
        moves = any(game.moves for game in view.stage.setting.facts.games)
        text.answer(
            f"{words.sentence(words.count(len(findings), 'note'))}."
            + " These games came without their moves." * (not moves)
        )
    if findings:
        tables.show(
            [("Game", "name"), ("Note", "")], ([_label(f.game), f.text] for f in tables.page_of(findings, "findings"))
        )
        tables.pager(findings, "findings")


def _replay(view: View) -> None:
    text.heading("Replay a game")
    games = [game for game in view.stage.setting.facts.games if game.moves]
    if not games:
        return text.hint("No game of this stage has its moves. A PGN file brings them.")
    wanted = fold(st.text_input("Find a game by player", live=True, icon=":material/search:") or "")
    found = [game for game in games if wanted in fold(f"{game.white} {game.black}")][:200]
    if (at := st.selectbox("Game to replay", range(len(found)), format_func=lambda at: _label(found[at]))) is None:
        return None
    plies = replay(found[at])
    board = st.empty()
    number = st.slider("Half-moves played", 0, max(1, len(plies) - 1), len(plies) - 1, key=f"ply-{hash(found[at])}")
    ply = plies[min(number, len(plies) - 1)]
    board.image(board_svg(ply.fen, ply.move_uci, 400), literal(ply.label))
    return None
