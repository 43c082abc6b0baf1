"""One match in full: how it stands, its games by phase, its bids and its positions."""

from fractions import Fraction

import streamlit as st

from engine import words
from engine.matches.match import Match, Played
from engine.report import Report
from engine.review.moves import chess960_fen
from engine.stages.report import Race
from engine.words import RESULTS

from . import board, tables, text
from .charts import race
from .markup import tag, titled


def scoreboard(report: Report, match: Match) -> None:
    sides = []
    for name, seed in zip(match.names, match.seeds, strict=True):
        members = " and ".join(member.player for member in report.roster.teams.get(name, ()))
        under = ", ".join(filter(None, [f"Seed {seed}" if seed else "", members]))
        sides.append(tag("div", titled(name, report.roster[name].title), tag("span.ct-small", under)))
    st.html(tag("div.ct-versus", sides[0], tag("b", match.score_for(match.players[0]) or "v"), sides[1]))
    text.answer(match.summary)


def _result(played: Played) -> str:
    game = played.game
    solved = f" ({game.white_score} to {game.black_score})" if game.white_score is not None else ""
    return RESULTS[game.result] + solved


def games(match: Match, scrolling: bool = False) -> Race | None:
    """Show the games, and give back the running score."""
    if not match.games:
        if match.winner:
            text.hint("Only the result of this match was given, not its games.")
        return None
    puzzles = match.games[0].game.white_score is not None
    columns = [
        ("Game", "n.place"),
        ("White" if not puzzles else "", "name"),
        ("Result", "c"),
        ("Black" if not puzzles else "", "name"),
    ]
    columns.append(("Score", "n"))
    lines: dict[str, list[tuple[float, float]]] = {name: [(0, 0)] for name in match.names}
    rows, phase = [], ""
    for number, played in enumerate(match.games, 1):
        if played.phase != phase:
            phase = played.phase
            rows.append(tag("tr.line", tag("td", phase, colspan=len(columns))))
        for name, halves in zip(match.names, played.halves or (), strict=False):
            lines[name].append((number, lines[name][-1][1] + halves / 2))
        score = "–".join(words.halves(Fraction(line[-1][1])) for line in lines.values())
        rows.append(tables.row(columns, [number, played.game.white, _result(played), played.game.black, score]))
    st.html(tables.table(columns, rows, classes="dense" + (".long" if scrolling and len(rows) > 14 else "")))
    return Race("Game", "Points", lines)


def bids(match: Match) -> None:
    if match.auction and match.auction.tries:
        text.heading("Armageddon bids")
        columns = [("Try", "n.place"), *((name, "n") for name in match.names)]
        tries = enumerate(match.auction.tries, 1)
        tables.show(columns, ([at, *(words.clock(bid.seconds) if bid else "–" for bid in pair)] for at, pair in tries))
        text.hint(match.auction.text)


def positions(match: Match) -> None:
    if match.positions:
        text.heading("Starting positions")
    with st.container(horizontal=True):
        for position in sorted(match.positions, key=lambda each: each.pair or 99):
            which = f"Games {2 * position.pair - 1} and {2 * position.pair}" if position.pair else "Armageddon"
            for number in position.offered if position.number is None else (position.number,):
                vote = " (on offer)" if position.number is None else ""
                board.position(chess960_fen(number), f"{which}: position {number}{vote}", 200)


def details(report: Report, match: Match) -> None:
    text.hint(f"{match.round} · {match.id}")
    scoreboard(report, match)
    text.notes(match.notices)
    running = games(match, scrolling=True)
    bids(match)
    positions(match)
    if running:
        text.heading("Running score")
        race.show(running, "running-score")
