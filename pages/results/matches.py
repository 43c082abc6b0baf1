"""Running a match by hand. It offers whatever comes next: a pick, a position, a game, a bid, or the end of its time."""

import random
from decimal import Decimal

import streamlit as st

from engine import words
from engine.editing import edits
from engine.editing.next_steps import (
    checked_bids,
    earliest_forfeit,
    opponent_choice,
    position_due,
    score_refusal,
    segments_left,
)
from engine.errors import InputError
from engine.matches.match import Match, NextGame
from engine.results import Colour, Game, Position, Result, battle_result
from engine.review.moves import draw_position

from ..shell.view import View
from ..ui import match as shown
from ..ui import text
from ..ui.markup import literal


def show(view: View) -> None:
    by_id = {match.id: match for match in view.stage.matches if all(match.players)}
    if not by_id:
        text.empty("No match has both its players yet", "Finish the stages before this one, or add players.")
        return
    due = sorted((match for match in by_id.values() if match.ready), key=lambda match: not match.facts)
    chosen = st.session_state.get(view.key("entering"))
    chosen = chosen if chosen in by_id else due[0].id if due else next(reversed(by_id))
    labels = {
        id: f"{m.round}: {' v '.join(m.names)}" + (" · decided" if not m.ready else "") for id, m in by_id.items()
    }
    left, right = st.container(key="split-match").columns([1.3, 1], gap="large")
    with left:
        picked = st.selectbox(
            "Match", labels, list(labels).index(chosen), labels.__getitem__, key=view.key(f"which-{chosen}")
        )
        if picked != chosen:
            del st.session_state[view.key(f"which-{chosen}")]
            _turn_to(view, picked)
        st.session_state[view.key("entering")] = chosen
        match = by_id[chosen]
        shown.scoreboard(view.report, match)
        _pick(view, match)
        if match.ready:
            _next(view, match)
        elif due and st.button(literal(f"Next: {' v '.join(due[0].names)}"), type="primary"):
            _turn_to(view, due[0].id)
        _correct(view, match)
    with right:
        shown.games(match)
        shown.bids(match)
        shown.positions(match)


def _turn_to(view: View, id: str) -> None:
    st.session_state[view.key("entering")] = id
    st.rerun()


def _pick(view: View, match: Match) -> None:
    if (choice := opponent_choice(view.stage, match)) is None:
        return
    (picker, assumed), picked = match.names, choice.picked
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = f"{picker} picks" if picked else f"The panel pairs {picker} with"
        opponent = st.selectbox(literal(label), choice.opponents, choice.opponents.index(assumed))
        if st.button("Enter the pick" if picked else "Enter the pairing"):
            note = f"{picker} picked {opponent}" if picked else f"Paired {picker} with {opponent}"
            view.change(note, edits.set_opponent(view.stage_id, match, opponent, picked))


def _next(view: View, match: Match) -> None:
    if match.games and match.games[-1].halves is None:
        _finish(view, match, match.games[-1].game)
    elif upcoming := match.next:
        if view.stage.stage.variant == "chess960":
            _position(view, match)
        if upcoming.armageddon and match.auction and not match.auction.white:
            _bids(view, match)
        if view.stage.stage.variant == "puzzles":
            _battle(view, match)
        else:
            _game(view, match, upcoming)
    label = "Time is up" if len(segments_left(match)) < 2 else "End regulation, without the later segments"
    if match.running and st.button(label, icon=":material/timer:", help="Regulation ends with the games entered."):
        view.change(f"Time ran out in {' v '.join(match.names)}", edits.time_up(view.stage_id, match))


def _result_buttons(match: Match, white: str) -> Result | None:
    one, other = match.names
    with st.container(horizontal=True, key="outcomes"):
        labels = (f"{one} wins", "Draw", f"{other} wins")
        clicks = [
            st.button(literal(label), key=f"game-{at}", type="primary", width="stretch", wrap=True)
            for at, label in enumerate(labels)
        ]
    results: tuple[Result, ...] = ("1-0", "1/2-1/2", "0-1") if white == one else ("0-1", "1/2-1/2", "1-0")
    return next((result for result, clicked in zip(results, clicks, strict=True) if clicked), None)


def _finish(view: View, match: Match, game: Game) -> None:
    if result := _result_buttons(match, game.white):
        edit = edits.swap(view.report.original(game), game._replace(result=result))
        view.change(f"Set {game.white} v {game.black} to {words.RESULTS[result]}", edit)


def _game(view: View, match: Match, upcoming: NextGame) -> None:
    control = ""
    with st.container(horizontal=True, gap="large"):
        if match.timed and len(match.timed.segments) > 1 and (match.running or not match.games):
            left = segments_left(match)
            control = st.radio("Segment", left, horizontal=True, key=view.key(f"segment-{match.id}-{len(left)}"))
        at = match.names.index(upcoming.white) if upcoming.white else 0
        key = view.key(f"white-{match.id}-{upcoming.number}-{at}")
        white = st.radio(f"White in game {upcoming.number}", match.names, at, literal, key, horizontal=True)
    if result := _result_buttons(match, white):
        note = f"Entered game {upcoming.number} of {' v '.join(match.names)}"
        view.change(note, edits.play_game(view.stage_id, match, white, result, control))


def _battle(view: View, match: Match) -> None:
    with st.form(f"battle-{match.id}-{len(match.games)}"):
        scores, strikes = [], []
        for name in match.names:
            with st.container(horizontal=True):
                scores.append(st.number_input(literal(f"{name}: solved"), 0, 999))
                strikes.append(st.number_input(literal(f"{name}: strikes"), 0, 3))
        if st.form_submit_button("Add the battle", type="primary"):
            result = battle_result((scores[0], scores[1]), (strikes[0], strikes[1]))
            figures = dict(
                zip(("white_score", "black_score", "white_strikes", "black_strikes"), scores + strikes, strict=True)
            )
            edit = edits.play_game(view.stage_id, match, match.names[0], result, "", **figures)
            view.change(f"Entered a battle of {' v '.join(match.names)}", edit)


def _bids(view: View, match: Match) -> None:
    assert match.auction
    if match.auction.chooser:
        return None
    with st.form(f"bids-{match.id}-{len(match.auction.tries)}"):
        with st.container(horizontal=True):
            typed = [st.text_input(literal(f"{name} bids"), placeholder="minutes:seconds") for name in match.names]
        colours: tuple[Colour, ...] = ("black", "white")
        colour = st.radio("The lower bidder takes", colours, format_func=str.title, horizontal=True)
        if not st.form_submit_button("Enter the bids"):
            return None
    try:
        bids = checked_bids(view.stage_id, match, typed, colour)
    except InputError as error:
        return text.note("error", str(error))
    view.change(f"Entered the bids of {words.listing(match.names)}", edits.add(*bids))
    return None


def _position(view: View, match: Match) -> None:
    pair, held = position_due(match)
    if held and held.number is not None:
        return
    blank = Position(*match.names, pair, stage=view.stage_id)
    clear = [edits.swap(view.report.original(held), None)] if held else []

    def save(position: Position) -> None:
        view.change(f"Set a position for {' v '.join(match.names)}", edits.together(*clear, edits.add(position)))

    text.hint(
        "The higher seed chooses the Armageddon's position." if not pair else "This pair of games needs a position."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rng = random.Random()
        for number in held.offered if held else ():
            if st.button(f"The fans chose {number}"):
                save(blank._replace(number=number, offered=held.offered if held else ()))
        if pair and match.rules.fan_vote and not held and st.button("Draw two for the fans"):
            save(blank._replace(offered=(draw_position(rng), draw_position(rng))))
        if pair and not match.rules.fan_vote and st.button("Draw a position"):
            save(blank._replace(number=draw_position(rng)))
        typed = st.number_input("Position number", 0, 959, None, width=160, key=view.key(f"position-{match.id}-{pair}"))
        if st.button("Enter the position", disabled=typed is None):
            save(blank._replace(number=typed))


def _correct(view: View, match: Match) -> None:
    report, pair = view.report, " v ".join(match.names)
    with st.container(horizontal=True):
        if not match.games or match.ready:
            with st.popover("Enter the score instead" if match.ready else "Correct the score"):
                _score(view, match)
        if match.games:
            with st.popover("Correct a game"), st.form(f"correct-{match.id}", border=False):
                numbers = range(len(match.games), 0, -1)
                number = st.selectbox(
                    "Game", numbers, format_func=lambda n: f"{n}: {' v '.join(match.games[n - 1].game.players)}"
                )
                options = {**words.RESULTS, "": "Remove the game"}
                result = st.selectbox("Result", options, format_func=options.__getitem__)
                if st.form_submit_button("Correct it"):
                    game = match.games[number - 1].game
                    new = game._replace(result=result) if result else None  # type: ignore[arg-type]
                    view.change(
                        f"Corrected game {number} of {pair}",
                        edits.swap(report.original(game), new, edits.occurrence(report, game)),
                    )
        if match.ready:
            with st.popover("Forfeit or walkover"):
                _forfeit(view, match)
        if match.facts and st.button("Clear the match"):
            view.change(f"Cleared {pair}", edits.clear_match(report, match))


def _score(view: View, match: Match) -> None:
    above = st.container()  # above the form, since the foot of a popover can be out of sight
    with st.form(f"score-{match.id}", border=False):
        typed = [st.number_input(literal(name), 0.0, 999.0, None, 0.5, "%.1f") for name in match.names]
        winner = st.selectbox("Winner", match.names, None, placeholder="As the score says") or ""
        if not st.form_submit_button("Save the score", type="primary"):
            return
    scores = None if None in typed else (Decimal(str(typed[0])), Decimal(str(typed[1])))
    if cause := score_refusal(match, scores, winner):
        above.html(text.noted("error", cause))
    else:
        edit = edits.set_score(view.report, view.stage_id, match, scores, winner)
        view.change(f"Entered the score of {' v '.join(match.names)}", edit)


def _forfeit(view: View, match: Match) -> None:
    earliest, above = earliest_forfeit(match), st.container()
    with st.form(f"forfeit-{match.id}", border=False):
        name = st.selectbox("Who gives up the match?", match.names)
        minute = st.number_input("At which minute?", 0, 999, earliest) if earliest else None
        if st.form_submit_button("Enter the forfeit", type="primary"):
            if cause := match.forfeit_refusal(minute):
                above.html(text.noted("error", f"The forfeit is too early: {cause}."))
                return
            said = edits.match_decision(view.stage_id, match, "forfeit", name, str(minute or ""))
            view.change(f"{name} gave up the match", edits.add(said))
