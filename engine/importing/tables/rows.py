"""From the rows of a table to facts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from ...facts.dates import date_in
from ...facts.names import fold
from ...formats.collector import Collector
from ...formats.values import cells
from ...formats.values.cells import BadCell, is_blank, key, show
from ...formats.values.outcomes import DRAW, bye_result, is_bye, result, result_of_sides, settled
from ...formats.values.times import Moments
from ...results import (
    FLIPPED,
    KINDS,
    Bid,
    Decision,
    Entry,
    Game,
    MatchScore,
    Player,
    Position,
    Result,
    Standing,
    battle_result,
)
from ...words import listing
from ..merging.versions import turned
from .columns import Layout
from .grid import FileRow
from .running_scores import RunningScores

Values = dict[str, Any]

#: In the moves column, a game whose moves are not known, as opposed to one in which none was made.
UNKNOWN_MOVES = "?"

_MAY_BE_EMPTY = frozenset({"white", "black", "result", "rank", "system", "rounds"})
_UNUSED = {"", "#", "no", "nr", "id", "index", "unnamed0", "board", "bo", "table", "country", "fed", "federation"}
_UNUSED |= {"club", "flag", "site", "url", "link", "eco", "opening", "note", "notes", "comment", "comments", "pts"}
_LONGEST_BASE = 15  # minutes that an Armageddon is likely to start from
_HANDLE = re.compile(r"@[\w-]+")
_TITLED = re.compile(rf"(?:({'|'.join(sorted(cells.TITLES))}) )?(.+?)(?: ?\(([0-9]{{3,4}}|Unrated)\))?")


class RowReader:
    """Reads the rows under one header."""

    def __init__(self, layout: Layout, rows: Sequence[FileRow], out: Collector) -> None:
        self._out = out
        self._layout = layout
        self._columns = [
            (column.name, layout.places[column.name], cells.remembering(column.read), column.required)
            for column in layout.table.columns
            if column.name in layout.places
        ]
        self._needed = [name for name, *_, required in self._columns if required and name not in _MAY_BE_EMPTY]
        self._build: Callable[[int, Values], None] = getattr(self, f"_{layout.table.name}", self._plain)
        self._moments = Moments(cell for name in ("date", "start_time", "end_time") for cell in self._all(name, rows))
        self._signed = "-1" in self._all("result", rows)  # 1, 0 and -1, where 0 is a draw
        self._with_moves = any(re.search("[a-hO]", cell) for cell in self._all("moves", rows))
        rounds = self._all("round", rows)
        stated = list(filter(None, rounds))
        self._merged_rounds = 1 < len(set(stated)) == len(stated) <= len(rounds) / 2  # each in its first row only
        self._round: int | None = None
        self._last: Standing | None = None
        self._listed = 0
        handles = [*self._all("username", rows), *self._all("player", rows)]
        self._at_signs = bool(handles) and all(_HANDLE.fullmatch(cell) for cell in filter(None, handles))
        twins = {key(layout.header[at]) for name, at in layout.places.items() if name.endswith("_points")} == {"pts"}
        self._before = RunningScores() if twins and "result" in layout.places else None
        self._one_sided: Counter[tuple[object, ...]] = Counter()
        self._people: set[Player] = set()
        spare = [cell for at, cell in enumerate(layout.header) if at not in layout.places.values()]
        if unused := [show(cell) for cell in spare if key(cell) not in _UNUSED]:
            out.notice("info", f"columns that are not used: {listing(unused, 10)}.")
        first = layout.header[layout.places["white"]] if layout.table.name == "games" else ""
        if key(first) in ("player1", "playera", "p1"):
            out.notice("warning", f"{show(first)} is taken to have had White.")

    def _all(self, column: str, rows: Sequence[FileRow]) -> list[str]:
        at = self._layout.places.get(column)
        return [] if at is None else [row.cells[at] for row in rows if at < len(row.cells)]

    def read(self, row: FileRow, round_heading: int | None) -> None:
        """Add the row's facts, or raise BadCell. `round_heading` is the round that the row stands under."""
        given = row.cells
        try:
            values: Values = {name: read(given[at]) for name, at, read, _ in self._columns}
        except (BadCell, IndexError):
            values = self._cell_by_cell(given)
        for name in self._needed:
            if not values[name] and values[name] in (None, ""):
                raise BadCell(f"{name} is empty")
        values.setdefault("event", self._out.event)
        if "round" in values:
            self._place_in_round(row, values)
        values["round"] = values.get("round") or round_heading
        self._build(row.line, values)

    def _cell_by_cell(self, given: Sequence[str]) -> Values:
        """The slower way, which reads a short row too and names the column of a bad cell."""
        values, width = dict[str, Any](), len(given)
        for name, at, read, required in self._columns:
            if at >= width and required and name != "black":
                raise BadCell(f"the row ends before its {name}: {show(', '.join(given))}")
            try:
                values[name] = read(given[at] if at < width else "")
            except BadCell as error:
                raise BadCell(f"{name}: {error}") from None
        return values

    def _place_in_round(self, row: FileRow, values: Values) -> None:
        given = row.cells
        if self._merged_rounds:
            if any(given[self._layout.places["round"] :][:1]):
                self._round = values["round"]
            elif self._round:
                self._out.remark("info", row.line, "a row without a round takes that of the row above.")
                values["round"] = self._round
        if (
            values["round"]
            and "." in (label := "".join(given[self._layout.places["round"] :][:1]))
            and re.fullmatch(r"[0-9]+\.0*[1-9][0-9.]*", label)
        ):
            values["label"] = label

    def finish(self) -> None:
        if self._before:
            for line, row in self._before.standings():
                self._out.add(line, row)

    def _games(self, line: int, row: Values) -> None:
        get = row.get
        if "white_elo" not in row and row["white"].endswith(")"):
            _part_ratings(row)
        day, moves, fen = get("date", ""), get("moves", ""), get("fen", "")
        if day:
            self._out.played_on(date_in(day))
        game = Game(
            row["white"],
            row["black"],
            self._result(line, row),
            row["round"],
            get("stage", ""),
            get("white_elo"),
            get("black_elo"),
            self._moments.read(row["start_time"], day) if "start_time" in row else None,
            self._moments.read(row["end_time"], day) if "end_time" in row else None,
            get("time_control", ""),
            get("match", ""),
            get("phase", ""),
            row["event"],
            moves.removeprefix("'") if self._with_moves and moves != UNKNOWN_MOVES else None,
            cells.unusual_start(fen),
            get("termination", ""),
            get("white_solved"),
            get("black_solved"),
            get("white_strikes"),
            get("black_strikes"),
            game_id=get("game_id", ""),
            after_score=bool(get("after_score")),
        )
        ids = get("white_fide_id", ""), get("black_fide_id", "")
        for name, title, fide_id in (
            (game.white, get("white_title"), ids[0]),
            (game.black, get("black_title"), ids[1]),
        ):
            if (title or fide_id) and not is_bye(name):
                player = Player(name, title=title or "", fide_id=fide_id)
                if player not in self._people:
                    self._people.add(player)
                    self._out.add(line, player)
        game = settled(game, namesakes=all(ids) and ids[0] != ids[1])
        if get("colour") and game.black and key(self._layout.header[self._layout.places["white"]])[:5] != "white":
            if row["colour"] == "black":
                game, ids = _from_black(game, get("result", "")), (ids[1], ids[0])
            if self._is_mirror(game, row["colour"]):
                return
        self._out.add_game(line, game, get("label", ""), ids)
        if self._before:
            self._before.note(line, game, {row[side]: get(f"{side}_points", "") for side in ("white", "black")})

    def _is_mirror(self, game: Game, colour: str) -> bool:
        """In a table with a row for each player, whether the opponent's row has already given this game."""
        same = fold(game.white), fold(game.black), game.result, game.round, game.stage, game.event
        if self._one_sided[same, colour != "white"]:
            self._one_sided[same, colour != "white"] -= 1
            return True
        self._one_sided[same, colour == "white"] += 1
        return False

    def _result(self, line: int, row: Values) -> Result:
        if "result" not in row and {"white_points", "black_points"} <= row.keys():
            return result_of_sides(row["white_points"], row["black_points"])
        cell: str = row.get("result", "")
        if is_blank(cell) or is_bye(cell):
            opponent = key(row["black"] if is_bye(row["black"]) else row["white"] if is_bye(row["white"]) else "")
            if opponent or (not is_blank(cell) and is_bye(row["black"])):
                words = opponent + key(cell)
                points = bye_result(words)
                if points == "1-0" and "full" not in words:
                    self._out.remark("info", line, "a bye with no result counts as a full point.")
                return points if is_bye(row["black"]) else FLIPPED[points]
            if not is_blank(cell):
                return result(cell)
            if not is_bye(row["black"]):
                self._out.remark("warning", line, "a game with no result is taken to be in progress.")
            return "*"
        if self._signed and cell == "0":
            return DRAW
        if cell not in FLIPPED and not cell.isdigit():
            winners: dict[str, Result] = {fold(row["white"]): "1-0", fold(row["black"]): "0-1"}
            return winners.get(fold(cells.text(cell))) or result(cell)
        return result(cell)

    def _battles(self, line: int, row: Values) -> None:
        scores, strikes = (row["solved_a"], row["solved_b"]), (row.get("strikes_a"), row.get("strikes_b"))
        game = Game(
            row["player_a"],
            row["player_b"],
            battle_result(scores, strikes),
            white_score=scores[0],
            black_score=scores[1],
            white_strikes=strikes[0],
            black_strikes=strikes[1],
            **_those(row, "round", "stage", "match", "phase", "event"),
        )
        self._out.add(line, settled(game))

    def _matches(self, line: int, row: Values) -> None:
        winner = "" if is_blank(row.get("winner", "")) else row["winner"]
        pair: tuple[Any, Any] = row.get("player_a", winner), row.get("player_b", row.get("loser", ""))
        scores: tuple[Any, Any] = row.get("score_a"), row.get("score_b")
        if scores == (None, None) and not is_blank(row.get("score", "")):
            scores = _two_scores(row["score"])
        if any(key(name) == "bye" for name in pair):
            self._out.remark("info", line, "a bye in a bracket follows from the seeds, so the row is not needed.")
            return
        folded = [fold(name) for name in pair]
        if not all(pair) or folded[0] == folded[1]:
            raise BadCell("a match needs two different players")
        if (scores[0] is None) != (scores[1] is None):
            raise BadCell("only one of the two scores is given")
        if winner and fold(winner) not in folded:
            if key(winner) not in ("draw", "tie") or scores[0] != scores[1]:
                raise BadCell(f"the winner, {winner}, is neither {pair[0]} nor {pair[1]}")
            winner = ""
        if winner and scores[0] is not None and not row.get("walkover"):
            won = folded.index(fold(winner))
            if scores[won] < scores[1 - won]:
                raise BadCell(f"the winner, {winner}, has the lower score; if it was a forfeit, put yes under walkover")
        self._out.add(line, MatchScore(*pair, *scores, winner, **_those(row, "stage", "match", "walkover")))

    def _players(self, line: int, row: Values) -> None:
        row["player"] = row["player"][self._at_signs :]
        shown = row.pop("real_name", "")
        try:
            row["real_name"] = cells.yes_no(shown)
        except BadCell:  # the column holds the name itself
            row["name"] = row.get("name") or cells.name(shown)
        if row.get("woman") is None:
            row["woman"] = row.get("sex")
        status = row.get("status") or ("withdrawn" if row.get("withdrawn") else "")
        in_stage = row.get("stage") or row.get("entered") or status in ("withdrawn", "invited")
        in_stage = in_stage or (status and row["event"] and "event" in self._layout.places)
        row["status"] = row.get("overall_status") or ("" if in_stage else status)
        self._out.add(line, Player(**_those(row, *Player._fields)))
        if in_stage or row.get("seed") or row.get("byes"):
            row["status"] = status if in_stage else ""
            self._out.add(line, Entry(**_those(row, *Entry._fields)))

    def _teams(self, line: int, row: Values) -> None:
        rating, team = row.get("rating"), row["team"]
        self._out.add(line, Player(row["player"], rating=rating, fide_rating=row.get("fide_rating", rating), team=team))
        if row.get("partner"):
            self._out.add(line, Player(row["partner"], fide_rating=row.get("partner_fide_rating"), team=team))

    def _standings(self, line: int, row: Values) -> None:
        get, last = row.get, self._last
        name, title, rating = row["username"][self._at_signs :], get("title", ""), get("rating")
        if "title" not in row and (found := _TITLED.fullmatch(name)):  # "GM Name (2800)", as a web page shows it
            title, name = found[1] or "", found[2]
            rating = rating or cells.rating(found[3] or "")
        score, tie_break = float(row["score"]), None if get("tie_break") is None else float(row["tie_break"])
        self._listed += 1
        if "rank" not in row:
            self._out.notice("info", "no column holds the places, so they go by score and tiebreak, as listed.")
            rank = last.rank if last and (last.score, last.tie_break) == (score, tie_break) else self._listed
        elif (rank := row["rank"]) is None:
            if last is None or last.score != score:
                raise BadCell("rank is empty, and the score is not that of the row above")
            rank = last.rank
        self._last = Standing(
            rank,
            name,
            score,
            tie_break,
            title,
            rating,
            get("wins"),
            get("draws"),
            get("byes"),
            get("stage", ""),
            row["event"],
            get("after_round") or row["round"],
            get("name", ""),
            get("federation", ""),
        )
        self._out.add(line, self._last)

    def _plain(self, line: int, row: Values) -> None:
        """For a table whose columns are its fact's fields."""
        fact = KINDS[self._layout.table.name]
        self._out.add(line, fact(**_those(row, *fact._fields)))

    def _bids(self, line: int, row: Values) -> None:
        if 0 < row["bid"] <= _LONGEST_BASE:
            text = f"a bid of {_LONGEST_BASE} or less is read as seconds. If it is minutes, write it like 8:00."
            self._out.remark("warning", line, text)
        self._out.add(line, Bid(seconds=row["bid"], **_those(row, *Bid._fields)))

    def _positions(self, line: int, row: Values) -> None:
        row["number"] = row.get("position")
        offered = [cells.whole(part) for cell in row.get("offered", ()) for part in re.split("[ ,/]+", cell)]
        row["offered"] = tuple(number for number in offered if number is not None)
        if (highest := max((row["number"] or 0, *row["offered"]))) > 959:
            raise BadCell(f"Chess960 positions are numbered from 0 to 959, and {highest} is not one")
        self._out.add(line, Position(**_those(row, *Position._fields)))

    def _decisions(self, line: int, row: Values) -> None:
        kind = row["decision"]
        needs = {
            "tie": "player",
            "forfeit": "player",
            "replace": "player other",
            "start": "value",
            "date": "other value",
        }
        if lacking := [column for column in needs.get(kind, "").split() if not row.get(column)]:
            raise BadCell(f"a {kind} decision needs {listing(lacking)}")
        if kind == "start" and ":" in row["value"]:
            row["value"] = str(self._moments.read(row["value"]))
        self._out.add(line, Decision(kind, **_those(row, *Decision._fields)))


def _those(row: Values, *fields: str) -> Values:
    return {field: row[field] for field in fields if row.get(field) is not None}


def _part_ratings(row: Values) -> None:
    """A web page shows each player as "GM Name (2800)"."""
    shown = {side: _TITLED.fullmatch(row[side]) for side in ("white", "black") if not is_bye(row[side])}
    if all(found and found[3] for found in shown.values()):
        for side, found in shown.items():
            if found:
                row[f"{side}_title"], row[side], row[f"{side}_elo"] = found[1], found[2], cells.rating(found[3])


def _from_black(game: Game, cell: str) -> Game:
    """A row that names Black first. A word or a lone score is that player's result; "1-0" is White's, as ever."""
    own = not re.search(r".[-–:/].", cell) and key(cell)[:5] not in ("white", "black")
    own = (own and fold(cell) != "b") or fold(cell) in (fold(game.white), fold(game.black))
    return turned(game) if own else turned(game)._replace(result=game.result)


def _two_scores(cell: str) -> tuple[Decimal | None, Decimal | None]:
    parts = re.split("[-–—:]", cell)
    if len(parts) != 2:
        raise BadCell(f"{show(cell)} is not a score such as 2.5-1.5")
    return cells.points(parts[0].strip()), cells.points(parts[1].strip())
