"""An invented event as files of each kind. Nothing here uses the engine."""

import csv
import io
import json
import unicodedata
from typing import NamedTuple

from openpyxl import Workbook

EVENT_NAME = "Village Chess Day"


class Style(NamedTuple):
    """What varies between two writers of one kind of file."""

    time_controls: bool
    states_rounds: bool


def as_pgn(event, games, players, style):
    texts = []
    for game in games:
        tags = {"Event": EVENT_NAME, "Round": _round(game) or "-", "White": game.white, "Black": game.black or "BYE"}
        tags["Result"] = game.result
        if style.time_controls:
            tags["TimeControl"] = game.time_control
        if style.states_rounds and event.rounds:
            tags["EventRounds"] = event.rounds
        if game.seconds:
            tags |= {"UTCDate": "2025.04.01", "UTCTime": _clock(game.seconds[0])}
        if game.seconds and game.result != "*":
            tags |= {"EndDate": "2025.04.01", "EndTime": _clock(game.seconds[1])}
        texts.append("".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{game.result}\n")
    return "\n".join(texts).encode()


def as_csv(event, games, players, style):
    return _csv(_table(games, style))


def as_excel(event, games, players, style):
    book, data = Workbook(), io.BytesIO()
    for row in _table(games, style):
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def as_markdown(event, games, players, style):
    header, *rows = _table(games, style)
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows)).encode()


def as_html(event, games, players, style):
    header, *rows = _table(games, style)
    lines = ["<tr>" + "".join(f"<th>{cell}</th>" for cell in header) + "</tr>"]
    lines += ["<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows]
    return "\n".join([f"<html><body><h1>{EVENT_NAME}</h1><table>", *lines, "</table></body></html>"]).encode()


def as_json(event, games, players, style):
    header, *rows = _table(games, style)
    return json.dumps([dict(zip(header, row, strict=True)) for row in rows]).encode()


def as_trf(event, games, players, style):
    lines = [f"012 {EVENT_NAME}"]
    if style.states_rounds:
        lines.append(f"142 {event.rounds}")
    for number, name in enumerate(players, 1):
        cells = []
        for game in _card(name, games):
            if game is None or game.black is None:
                cells.append("0000 - U" if game else "0000 - Z")
            else:
                opponent, colour = _opponent_and_colour(name, game, players)
                cells.append(f"{opponent:4} {colour} {'0=1'[int(2 * game.score(name))]}")
        points = sum(game.score(name) for game in games)
        lines.append(f"001 {number:4}      {name:33}{'':33}{points:4.1f} {number:4}  {'  '.join(cells)}")
    return "\n".join(lines).encode()


def as_crosstable(event, games, players, style):
    """A grid for a single round robin, and otherwise a column for each round."""
    if event.type == "round-robin" and event.cycles == 1:
        columns = [str(number) for number in range(1, len(players) + 1)]
        cells = {name: [_grid_cell(name, other, games) for other in players] for name in players}
    else:
        columns = [f"Rd {number}" for number in range(1, games[-1].round + 1)]
        cells = {name: [_round_cell(name, game, players) for game in _card(name, games)] for name in players}
    rows = [["No", "Name", *columns, "Pts"]]
    for number, name in enumerate(players, 1):
        rows.append([number, name, *cells[name], f"{sum(game.score(name) for game in games):g}"])
    return _csv(rows)


#: Each kind's file ending and writer.
KINDS = {
    "pgn": ("pgn", as_pgn),
    "csv": ("csv", as_csv),
    "excel": ("xlsx", as_excel),
    "markdown": ("md", as_markdown),
    "html": ("html", as_html),
    "json": ("json", as_json),
    "trf": ("trf", as_trf),
    "crosstable": ("csv", as_crosstable),
}
#: These have a row for each player, with one game a round and no playoff. A later one repeats an earlier one.
CARDS = ("trf", "crosstable")


def first_name_first(name):
    return " ".join(reversed(name.split(", ")))


def without_accents_or_comma(name):
    return unicodedata.normalize("NFD", name.replace(",", "")).encode("ascii", "ignore").decode()


def with_an_initial(name):
    surname, first_name = name.split(", ")
    return f"{surname},{first_name[0]}"


def with_a_slip(name):
    return name[:2] + name[1:]


#: The first two need no question.
RESPELLINGS = (first_name_first, without_accents_or_comma, with_an_initial, with_a_slip)


def _table(games, style):
    columns = {
        "Round": _round,
        "White": lambda game: game.white,
        "Black": lambda game: game.black or "BYE",
        "Result": lambda game: game.result,
    }
    if not games[0].round:
        del columns["Round"]
    if style.time_controls:
        columns["Time control"] = lambda game: game.time_control
    if games[0].seconds:
        columns["Start time"] = lambda game: _clock(game.seconds[0])
        columns["End time"] = lambda game: "" if game.result == "*" else _clock(game.seconds[1])
    return [list(columns), *([cell(game) for cell in columns.values()] for game in games)]


def _csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _round(game):
    return ".".join(str(part) for part in (game.round, game.number) if part)


def _clock(seconds):
    return f"{18 + seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _card(name, games):
    """The player's game in each round, or None."""
    by_round = {game.round: game for game in games if name in (game.white, game.black)}
    return [by_round.get(number) for number in range(1, games[-1].round + 1)]


def _opponent_and_colour(name, game, players):
    opponent, colour = (game.black, "w") if game.white == name else (game.white, "b")
    return players.index(opponent) + 1, colour


def _sign(score):
    return "0½1"[int(2 * score)]


def _round_cell(name, game, players):
    if game is None or game.black is None:
        return "-1" if game else "-0"
    opponent, colour = _opponent_and_colour(name, game, players)
    return f"{opponent}{colour}{_sign(game.score(name))}"


def _grid_cell(name, other, games):
    if name == other:
        return "*"
    return "".join(_sign(game.score(name)) for game in games if {game.white, game.black} == {name, other})
