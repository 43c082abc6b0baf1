"""A list of players as people type or paste it: "Ann Lee 2100", "Zed Ash (1500)", or a spreadsheet's columns."""

import csv
import datetime
import re
from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from ..errors import InputError
from ..facts.names import fold, tidy
from ..importing.tables.headerless_rows import FIGURE
from ..results import Player
from .read import read
from .reading import problems_in
from .values import cells
from .values.cells import TITLES, BadCell, read_or_none, show
from .write import csv_text

_FIRST, _LAST = ("firstname", "givenname", "forename"), ("lastname", "surname", "familyname")
_HEADINGS = {"name", "player", "username", "fullname", "playername", *_FIRST, *_LAST}
_BETWEEN_CELLS = re.compile(r"([\t;|]|(?<!\b[0-9]),|,(?![0-9]{3}\b))")  # but not the comma of 2,100
_BULLET = re.compile(r"^\s*(?:[-*•]\s+|#?[0-9]{1,3}[.)]\s*(?![0-9]))")
_BORN = re.compile(r"\(?\b(?:b\.?|born:?) ?((?:19|20)[0-9]{2})\b\)?|\b([0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{2,4})\b")
_UNRATED = re.compile(r"(?<=[\s,;])\(?(?:unrated|unr\.?|ur|nr|n/a)\)?(?=$|[\s,;])", re.IGNORECASE)
_MARKED = re.compile(r"(?<=\s)~?([0-9]{3,4})(?:[Pp*]|P[0-9]{1,2})?(?=$|[\s,;])")  # a guess, or a provisional rating
_DASH = re.compile(r"(?:\s[-–—]|:)\s*(?=\(?[0-9])|(?<=[0-9])\s[-–—]\s")  # between a name and a figure
_TOUCHING = re.compile(r"(?<=\S)(?=\([0-9]{3,4}\??\))")  # Ash(1500)
#: An empty row, the fence round a pasted block, or a heading over one column.
_NO_PLAYER = re.compile(r"[\s,;|]*|```\w*|\s*(?:names?|players?)(?: +(?:rating|elo|rtg))?:?\s*", re.IGNORECASE)
_HEADER_WITHIN = 6  # lines
_MOST_LINES = 4000
_LONGEST = 300  # letters of a line
_RATINGS, _YEARS = range(100, 4000), range(1900, datetime.date.today().year - 1)


class PlayerList(NamedTuple):
    players: list[Player]
    problems: list[str]  # lines that cannot be used
    unused: list[str]  # what was passed over in the others


def read_player_list(text: str) -> PlayerList:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if not _NO_PLAYER.fullmatch(line)]
    if len(lines) > _MOST_LINES or len(text) > _MOST_LINES * _LONGEST // 10:
        return PlayerList([], ["The list is too long to paste. Add it as a file, under Manage, Files."], [])
    for at, (number, line) in enumerate(lines[:_HEADER_WITHIN]):
        heading = _BETWEEN_CELLS.split(line)
        if (
            heading[1:]
            and _HEADINGS.intersection(keys := list(map(cells.key, heading[::2])))
            and not re.search("[0-9]{3}", line)
        ):
            table = "\n" * (number - 1) + "\n".join(text.splitlines()[number - 1 :])
            found = _from_table(_with_whole_names(table, heading[1], keys))
            return found._replace(
                unused=[*(f"{show(above)} above the header" for _, above in lines[:at]), *found.unused]
            )
    pairs = re.findall(r"\b([0-9]{3,4})[ \t,;|()]+([0-9]{3,4})\b", text)
    orders = {(int(one) in _YEARS) - (int(other) in _YEARS) for one, other in pairs}
    lines, year_first = _with_years_marked(lines), orders - {0} == {1}
    found, first = PlayerList([], [], []), dict[str, int]()
    for number, line in [(lines[0][0], each) for each in _in_a_row(lines[0][1])] if len(lines) == 1 else lines:
        try:
            player, unused = _player(line, year_first)
            if fold(player.player) in first:
                raise BadCell(f"{player.player} is on line {first[fold(player.player)]} too. Tell the two apart")
        except BadCell as error:
            found.problems.append(f"Line {number}: {error}.")
            continue
        first[fold(player.player)] = number
        found.players.append(player)
        found.unused.extend(f"{show(each)} after {player.player}" for each in unused)
    return found


def read_teams(text: str) -> tuple[list[Player], tuple[Player, ...]]:
    """The teams and their members, from lines such as "Owls: Ann, Ben". Raises InputError."""
    teams, members = [], list[Player]()
    for line in filter(str.strip, text.splitlines()):
        team, _, rest = line.replace("\t", ":", 1).partition(":")
        pair = list(filter(None, map(tidy, re.split(r"[,\t]", rest))))
        if pair and len(pair) != 2:
            raise InputError(f"A team has two players, and “{tidy(team)}” has {len(pair)}.")
        teams.append(Player(tidy(team)))
        members += [Player(name, team=tidy(team)) for name in pair]
    return list({fold(team.player): team for team in teams if team.player}.values()), tuple(members)


def _with_years_marked(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """In columns, a year of birth is one even on a line that has no rating before it."""
    mark = next((mark for mark in "\t;|" if any(mark in line for _, line in lines)), ",")
    rows = [line.split(mark) for _, line in lines]
    columns = (
        [int(cell) for cell in column if re.fullmatch(r" *[0-9]{1,4} *", cell)]
        for column in zip_longest(*rows, fillvalue="")
    )
    large = {
        at: column
        for at, column in enumerate(columns)
        if column and min(filter(None, column), default=0) >= _RATINGS.start
    }
    years = [at for at, column in large.items() if len(large) > 1 and all(each in _YEARS for each in column)]
    for row in (row for row in rows if years and row[years[-1] :] and row[years[-1]].strip().isdecimal()):
        row[years[-1]] = f"b.{row[years[-1]].strip()}"
    return [(number, mark.join(row)) for (number, _), row in zip(lines, rows, strict=True)]


def _with_whole_names(text: str, mark: str, heading: list[str]) -> str:
    """A table with its columns of first names and of surnames as one."""
    found = [next((heading.index(name) for name in names if name in heading), None) for names in (_FIRST, _LAST)]
    if None in found:
        return text
    rows: list[list[str]] = []
    for row in csv.reader(text.splitlines(), delimiter=mark):
        name = " ".join(row[at] for at in found if at is not None and at < len(row))
        rows.append(
            [name if any(map(any, rows)) or not row else "name", *(c for at, c in enumerate(row) if at not in found)]
        )
    return csv_text(rows)


def _from_table(text: str) -> PlayerList:
    try:
        readings = read("The list", text.encode("utf-8-sig", "replace"))
    except InputError as error:
        return PlayerList([], [str(error)], [])
    results = readings[0].results
    if results.games or results.matches or not results.players:
        where = "Results go on Home or, for an open event, under Manage, Files."
        return PlayerList([], [f"This is not a list of players. {where}"], [])
    seeds = {entry.player: entry.seed for entry in results.entries if entry.seed}
    players = sorted(results.players, key=lambda each: seeds.get(each.player, _MOST_LINES))
    return PlayerList(players, problems_in(readings), [notice.text for notice in readings[0].notices])


def _in_a_row(line: str) -> list[str]:
    """One line with three names or more between its commas is a list. Two make a surname and a first name."""
    pieces = re.split(r"[,;](?=\s*[^\W\d][^\W\d])", line)
    return pieces if len(pieces) > 2 and "\t" not in line else [line]


def _parts(line: str) -> Iterator[tuple[str, str]]:
    """Each run of words and each figure, after the mark that begins its cell if it is the first there."""
    line = _MARKED.sub(r"\1", _UNRATED.sub("", _BULLET.sub("", line, 1)))
    split = _BETWEEN_CELLS.split(_TOUCHING.sub(" ", line))
    for mark, cell in zip(["", *split[1::2]], split[::2], strict=True):
        parts: list[str] = []
        for alone, run in groupby(_DASH.sub(" ", cells.text(cell).strip('"')).split(), _stands_alone):
            words = list(run)
            parts += words if alone else [" ".join(words)]
        yield from zip([mark, *[""] * len(parts)], parts, strict=False)


def _stands_alone(word: str) -> bool:
    return bool(FIGURE.fullmatch(word) or word in TITLES or re.fullmatch(r"\([A-Z]{3}\)", word))


def _player(line: str, year_first: bool) -> tuple[Player, list[str]]:
    if len(line) > _LONGEST:
        raise BadCell(f"{show(line)} is too long for one player")
    said: dict[str, Any] = {}
    if born := _BORN.search(line):
        said["birth_year"], line = cells.year(born[0]), line.replace(born[0], " ")
    name, figures, unused, named = "", list[int](), list[str](), False
    for mark, part in _parts(line):
        figure = read_or_none(cells.whole, part.strip("()?")) if FIGURE.fullmatch(part) else None
        if figure is not None and (figure >= _RATINGS.start or mark or not name or not figure):
            figures += [figure] if figure >= _RATINGS.start else []
            named = bool(name)
        elif (trait := _trait(part)) and (
            "title" in trait or (name and (named or (mark != "," and (" " in name or len(part) == 1))))
        ):
            said |= trait
        elif named and all(traits := list(map(_trait, part.split()))):
            said |= {field: value for trait in traits for field, value in trait.items()}
        elif named or (mark not in ("", ",") and " " in name):
            unused.append(part)
        else:
            name += (", " if mark == "," else " ") * bool(name) + part
    if not name:
        raise BadCell(f"{show(line)} has no name")
    if cells.key(name) == "bye":
        raise BadCell("a bye is not a player. The pairing gives one where the field is odd")
    if (
        len(figures) > 1
        and figures[0] in _YEARS
        and figures[1] in _RATINGS
        and (year_first or figures[1] not in _YEARS)
    ):
        figures[:2] = figures[1::-1]
    for figure in figures:
        fits = {"rating": figure in _RATINGS, "birth_year": figure in _YEARS, "fide_id": figure >= 100_000}
        if field := next((field for field in fits if fits[field] and field not in said), ""):
            said[field] = str(figure) if field == "fide_id" else figure
        else:
            unused.append(str(figure))
    if marked := re.fullmatch(r"(.+) \(([FWMfwm])\)", name):
        name, said["woman"] = marked[1], cells.is_woman(marked[2])
    return Player(cells.name(name), **said), unused


def _trait(word: str) -> dict[str, Any]:
    """A title, a sex or a federation."""
    word = word.strip("()")
    if word in TITLES:
        return {"title": word}
    if (woman := read_or_none(cells.is_woman, word)) is not None:
        return {"woman": woman}
    return {"federation": word} if re.fullmatch("[A-Z]{3}", word) else {}
