"""The games of a Swiss, an arena or a round robin: pair two players, then set the result with one click."""

from typing import get_args

import streamlit as st
from markupsafe import Markup

from engine import words
from engine.editing import edits
from engine.facts.names import fold
from engine.results import Game, Result
from engine.words import RESULTS

from ..shell.view import View
from ..ui import tables, text
from ..ui.markup import tag

_USUAL = {"1-0": "White wins", "1/2-1/2": "Draw", "0-1": "Black wins"}
_RARE = {"+/-": "Black forfeits", "-/+": "White forfeits", "-/-": "Both forfeit", "*": "Not finished"}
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
        (at, game)
        for at, game in enumerate(games)
        if (wanted in fold(f"{game.white} {game.black}") if wanted else game.round == number or not rounds)
    ]
    found = [each for each in found if each[1].result == "*" or not waiting]
    if not found:
        return text.hint("No game matches.")
    if rounds:
        found.sort(key=lambda each: not each[1].black)
    else:
        found.sort(key=lambda each: (each[1].result != "*", each[0] if each[1].result == "*" else -each[0]))
    key = view.key(f"games-{wanted}-{number}")
    lines = (_line(view, at, game, rare) for at, game in tables.page_of(found, key, 20))
    tables.clickable(tag("div.ct-scroll", *lines), "games")
    return tables.pager(found, key, 20)


def _line(view: View, at: int, game: Game, rare: bool) -> Markup:
    pair = f"{game.white} v {game.black}" if game.black else f"{game.white} has a bye"
    options = [
        (RESULTS[r] if r != "*" else "…", r, meaning) for r, meaning in (_USUAL | (_RARE if rare else {})).items()
    ]
    if rare:
        options.append(("Remove", "remove", "Remove the game"))
    buttons = (
        (label, f"{view.revision} {at} {r}", r == game.result, f"{pair}: {meaning}") for label, r, meaning in options
    )
    state = (
        RESULTS[game.result]
        if game.result in _RARE and game.result != "*"
        else ("no result" if game.result == "*" else "")
    )
    under = ", ".join(
        filter(None, [words.sentence(game.phase) or (f"Round {game.round}" if game.round else ""), state])
    )
    return tag("div.ct-game", tag("span", pair, tag("span.ct-small", under)), tables.choices(buttons, "names"))


def _clicked(view: View) -> None:
    """A click names a game by its position at the revision that was on screen."""
    if (click := tables.picked("games")) is None:
        return
    revision, at, result = click.split()
    then = view.at(int(revision))
    stage = then.stage
    given = stage.setting.facts.games
    game = [*given, *stage.to_begin][int(at)]
    original = then.report.original(game)
    assert isinstance(original, Game)
    new = original._replace(result=result) if result in get_args(Result) else None  # type: ignore[arg-type]
    pair = f"{game.white} v {game.black or 'bye'}"
    if int(at) >= len(given):
        if new:
            then.change(f"Entered {pair}: {RESULTS[result]}", edits.add(new))
    elif new != original:
        note = f"Set {pair} to {RESULTS[result]}" if new else f"Removed {pair}"
        then.change(note, edits.swap(original, new, edits.occurrence(then.report, game)))


def _pair(view: View) -> None:
    stage = view.stage
    text.heading("Add a game")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input("Round", 1, 99, stage.next_round, width=120) if stage.next_round else None
        free = stage.free_in(number)
        white = st.selectbox(
            "White", free, None, placeholder="Choose a player", key=view.key(f"white-{view.revision}"), width=260
        )
        others = [name for name in free if name != white]
        black = st.selectbox(
            "Black", others, None, placeholder="Choose a player", key=view.key(f"black-{view.revision}"), width=260
        )
    with st.container(horizontal=True):
        results: tuple[Result, ...] = ("1-0", "1/2-1/2", "0-1", "*")
        for result in results:
            label = "Pair them, no result yet" if result == "*" else RESULTS[result]
            if st.button(label, disabled=not (white and black), key=f"add-{result}") and white and black:
                game = Game(white, black, result, number, view.stage_id)
                view.change(f"Entered {white} v {black}: {RESULTS[result].lower()}", edits.add(game))
        if number and white and not black:
            for result, label in _BYES.items():
                if st.button(label):
                    view.change(f"Gave {white} a bye", edits.add(Game(white, "", result, number, view.stage_id)))
