"""The games of a Swiss, an arena or a round robin: pair two players, then set the result with one click."""

import secrets
from typing import get_args

import streamlit as st
from markupsafe import Markup

from engine import words
from engine.editing import edits
from engine.facts.describe import describe_game
from engine.facts.names import fold, tidy
from engine.results import Game, Result
from engine.words import RESULTS

from ..shell.view import View
from ..ui import tables, text
from ..ui.markup import tag

_USUAL = {"1-0": "White wins", "1/2-1/2": "Draw", "0-1": "Black wins"}
_RARE = {"+/-": "Black forfeits", "-/+": "White forfeits", "-/-": "Both forfeit"}
_RARE |= {"1/2-0": "Half a point to White alone", "0-1/2": "Half a point to Black alone", "*": "Not finished"}
_BYES: dict[Result, str] = {"1-0": "Bye, a full point", "1/2-1/2": "Bye, half a point", "0-1": "Bye, no points"}


def show(view: View) -> None:
    stage = view.stage
    _clicked(view)
    if stage.can_pair:
        _pair(view)
    games = [*stage.setting.facts.games, *stage.to_begin]
    if not games:
        return None
    text.heading("Games")
    rounds = sorted({game.round for game in games if game.round}, reverse=True) if stage.last_round else []
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = fold(st.text_input("Find a player's games", live=True, icon=":material/search:", width=260) or "")
        number = st.selectbox("Games of round", rounds, width=150, disabled=bool(wanted)) if rounds else None
        waiting = st.toggle("Only those without a result")
        rare = st.toggle("Forfeits and removal")
    found = [
        game
        for game in games
        if (wanted in fold(f"{game.white} {game.black}") if wanted else game.round == number or not rounds)
    ]
    found = [game for game in found if game.result == "*" or not waiting]
    if not found:
        return text.hint("No game matches.")
    if rounds:
        found.sort(key=lambda game: not game.black)
    else:
        found = [*(game for game in found if game.result == "*"), *(game for game in found[::-1] if game.result != "*")]
    key = view.key(f"games-{wanted}-{number}")
    tables.clickable(tag("div.ct-scroll", *(_line(game, rare) for game in tables.page_of(found, key, 20))), "games")
    return tables.pager(found, key, 20)


def _name(game: Game) -> str:
    """What a click names a game by: its reference, or for one that has not begun, its players."""
    return game.ref or "\t".join(game.players)


def _line(game: Game, rare: bool) -> Markup:
    pair = f"{game.white} v {game.black}" if game.black else f"{game.white} has a bye"
    options = [
        (RESULTS[r] if r != "*" else "…", r, meaning) for r, meaning in (_USUAL | (_RARE if rare else {})).items()
    ]
    if rare and game.ref:
        options.append(("Remove", "remove", "Remove the game"))
    buttons = ((label, f"{r} {_name(game)}", r == game.result, f"{pair}: {meaning}") for label, r, meaning in options)
    state = "no result" if game.result == "*" else RESULTS[game.result] if game.result in _RARE else ""
    under = ", ".join(
        filter(None, [words.sentence(game.phase) or (f"Round {game.round}" if game.round else ""), state])
    )
    return tag("div.ct-game", tag("span", pair, tag("span.ct-small", under)), tables.choices(buttons, "names"))


def _clicked(view: View) -> None:
    if (click := tables.picked("games")) is None:
        return
    action, _, name = click.partition(" ")
    game = next((each for each in (*view.stage.setting.facts.games, *view.stage.to_begin) if _name(each) == name), None)
    if game is None:
        view.refuse("That game has been entered or removed since the page was shown, so nothing was changed.")
    result: Result | None = next((each for each in get_args(Result) if each == action), None)
    if result is None:
        view.change_result(f"Removed {describe_game(game)}", edits.remove(game))
    elif not game.ref:
        played = game._replace(result=result)
        view.change(f"Entered {describe_game(played)}", edits.add(played))
    elif result != game.result:
        note = f"{'Set' if game.result == '*' else 'Corrected to'} {describe_game(game._replace(result=result))}"
        view.change_result(note, edits.correct(game, result=result))


def _side(label: str, names: list[str], key: str, anyone: bool) -> str:
    """Published standings may not list everyone who plays."""
    hint = "Choose or type" if anyone else "Choose a player"
    return tidy(st.selectbox(label, names, None, placeholder=hint, key=key, accept_new_options=anyone, width=260) or "")


def _pair(view: View) -> None:
    stage = view.stage
    text.heading("Add a game")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input("Round", 1, 99, stage.next_round, width=120) if stage.next_round else None
        free = stage.free_in(number)
        key = st.session_state.setdefault(view.key("pairing"), secrets.token_hex(4))  # a new one empties the boxes
        white = _side("White", free, f"white-{key}", stage.as_published)
        black = _side("Black", [name for name in free if name != white], f"black-{key}", stage.as_published)

    def add(game: Game) -> None:
        view.change(
            f"Entered {describe_game(game)}", edits.add(game), then=lambda: st.session_state.pop(view.key("pairing"))
        )

    with st.container(horizontal=True):
        results: tuple[Result, ...] = ("1-0", "1/2-1/2", "0-1", "*")
        for result in results:
            label = "Pair them, no result yet" if result == "*" else RESULTS[result]
            if st.button(label, disabled=not (white and black), key=f"add-{result}") and white and black:
                add(Game(white, black, result, number, view.stage_id))
        if number and white and not black:
            for result, label in _BYES.items():
                if st.button(label):
                    add(Game(white, "", result, number, view.stage_id))
