"""One match in full: how it stands, its games by phase, its bids and its positions."""

import streamlit as st

from engine import words
from engine.matches.match import Match
from engine.report import Report
from engine.review.moves import chess960_fen

from ..shell.view import View
from . import board, links, match_games, tables, text
from .charts import race
from .markup import tag


def scoreboard(report: Report, match: Match) -> None:
    sides = []
    for name, seed in zip(match.names, match.seeds, strict=True):
        members = " and ".join(member.player for member in report.roster.teams.get(name, ()))
        under = ", ".join(filter(None, [f"Seed {seed}" if seed else "", members]))
        sides.append(tag("div", links.player(name, report.roster[name].title), tag("span.ct-small", under)))
    st.html(tag("div.ct-versus", sides[0], tag("b", match.score_for(match.players[0]) or "v"), sides[1]))
    text.answer(match.summary)
    if match.caveat:
        text.hint("This pairing is only a guess." if match.guessed else "No pick is entered, so this one is assumed.")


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
            which = words.sentence(position.games)
            for number in position.offered if position.number is None else (position.number,):
                vote = " (on offer)" if position.number is None else ""
                board.position(chess960_fen(number), f"{which}: position {number}{vote}", 200)


def details(view: View, match: Match) -> None:
    text.hint(f"{match.round} · {match.id}")
    scoreboard(view.report, match)
    with st.container():
        text.notes(match.notices)
    match_games.show(view, match)
    bids(match)
    positions(match)
    if match.games:
        text.heading("Running score")
        race.show(match_games.running_score(match), "running-score")
