"""Reading a crosstable: a row for each player, and a cell such as W12, 12w1 or +12 for each round.

Two checks settle what it leaves unsaid: opponents name each other, and the points are the sum of the rounds.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from ...facts.names import fold
from ...formats import limits
from ...formats.collector import Collector
from ...formats.player_cards import Card, RoundCell, add_games, adds_up, sum_of_rounds
from ...formats.values import cells
from ...formats.values.cells import BadCell, read_or_none, show
from ...formats.values.outcomes import DRAW, spelt_result
from ...grouping import grouped
from ...results import Game, Player, Result, Standing
from ...words import halves, listing
from ..assumptions import Option
from . import other_columns, player_cells, round_cells
from .crosstable_header import diagonal_of, round_cell
from .definitions import NUMBER_HEADINGS, SECTION_HEADINGS, TEAM_HEADINGS
from .grid import FileRow
from .header import Layout, ranks_teams
from .places import leaders
from .sheet import FoundTable
from .standings import read_standings

#: A card for each number by which a cell may name an opponent.
Numbering = dict[int, Card]

#: Points for a win and for a draw that clubs use, besides 1 and ½.
_OTHER_SCORINGS = ((3, 1), (2, 1))
_MOST_GAMES_OF_A_PAIR = 9


def read_crosstable(table: FoundTable, out: Collector) -> None:
    layout = table.layout
    rows = [row for row in table.rows if row.at(layout.columns["username"]) and row.filled > 1]
    limits.check_count(out.name, len(rows), limits.MAX_PLAYERS, "players")
    if ranks_teams(layout):
        out.plan = out.plan._replace(system="teams")
        if "score" in layout.columns:
            _read_as_standings(table, rows, out)
            return
    other_columns.ask_about_unapplied(layout, rows, out)
    event = out.event
    for section, rows_of_section in _sections(layout, rows).items():
        out.event = section or event
        _read_section(table, rows_of_section, out)
    out.event = event


def _sections(layout: Layout, rows: list[FileRow]) -> dict[str, list[FileRow]]:
    """A column such as "Group" parts sections only if nobody plays outside their own. If not, it holds categories."""
    column = layout.spare_headed(SECTION_HEADINGS)
    if column is None or layout.all_play_all:
        return {"": rows}
    sections = grouped(rows, lambda row: row.at(column))
    for rows_of_section in sections.values():
        cards = _cards(layout, rows_of_section, report=lambda line, cause: None)
        numberings = _numberings(layout, rows_of_section, cards).values()
        if all(_disagreements(numbering) for _, numbering in numberings):
            return {"": rows}
    return sections if len(sections) > 1 else {"": rows}


def _read_section(table: FoundTable, rows: list[FileRow], out: Collector) -> None:
    layout = table.layout
    problems: list[tuple[int, str]] = []
    cards = _cards(layout, rows, report=lambda line, cause: problems.append((line, cause)))
    lines = {line for line, _ in problems}
    is_more_than_a_slip = len(lines) > 1 and (layout.all_play_all or len(lines) == len(rows))
    if is_more_than_a_slip and "score" in layout.columns and _goes_by_points_alone(cards, problems[0][1], out):
        _read_as_standings(table, rows, out)
        return
    if layout.all_play_all:
        numbering = dict(zip(_own_columns(layout, rows), cards, strict=True))
    else:
        cards = [_with_byes_scored(card, row, layout) for card, row in zip(cards, rows, strict=True)]
        numberings = _numberings(layout, rows, cards)
        if "score" in layout.columns and _goes_by_points_as_an_excerpt(cards, numberings, out):
            _read_as_standings(table, rows, out)
            return
        numbering = _choose_numbering(numberings, out)
    if _goes_by_its_points_column(layout, cards, out):
        _read_as_standings(table, rows, out)
        return
    for line, cause in problems:
        out.problem(line, cause)
    _add_players(layout, rows, cards, out)
    without_points = [(card, row) for card, row in zip(cards, rows, strict=True) if card.points is None]
    unscored = {(card.name, round) for card, row in without_points for round in _unscored_byes(row, layout)}
    games = add_games(numbering, out, in_rounds=not layout.all_play_all, unscored_byes=unscored)
    _add_plan(layout, rows, cards, games, out)
    _add_places_of_tied_leaders(layout, rows, cards, out)


def _cards(layout: Layout, rows: Sequence[FileRow], report: Callable[[int, str], None]) -> list[Card]:
    """`report` is given the line and the cause of each cell that cannot be read."""
    if layout.all_play_all:
        numbers = _own_columns(layout, rows)
        played = [_meetings(row, number, layout, report) for row, number in zip(rows, numbers, strict=True)]
    else:
        played = _rounds(layout, rows, report)
    people = [player_cells.in_row(row, layout.columns["username"]) for row in rows]
    namesakes = Counter(fold(person.name) for person in people)
    cards = []
    for position, (row, person, rounds) in enumerate(zip(rows, people, played, strict=True), 1):
        name = cells.text(person.name)[: limits.MAX_NAME]
        if namesakes[fold(person.name)] > 1:
            name = f"{name} ({position})"
        # The games do not depend on these cells, and the USCF writes "1850 / 12345678" and more in them.
        rating = read_or_none(cells.rating, row.at(layout.columns.get("rating")) or person.rating)
        points = read_or_none(cells.points, row.at(layout.columns.get("score")))
        cards.append(Card(row.line, name, rating, None if points is None else float(points), rounds))
    return cards


def _rounds(
    layout: Layout, rows: Sequence[FileRow], report: Callable[[int, str], None]
) -> list[dict[int, RoundCell | None]]:
    written = [[round_cell(row, columns) for columns in layout.round_columns.values()] for row in rows]
    spellings = {cell for of_a_player in written for cell in of_a_player}
    if any(map(round_cells.is_french, spellings)):
        written = [list(map(round_cells.from_french, of_a_player)) for of_a_player in written]
    dash_is_bye = any(map(round_cells.has_number_first, spellings))
    played = []
    for row, of_a_player in zip(rows, written, strict=True):
        rounds: dict[int, RoundCell | None] = {}
        for round, cell in enumerate(of_a_player, 1):
            try:
                found = round_cells.read_round_cell(cell, dash_is_bye)
            except BadCell as error:
                report(row.line, f"round {round}: {error}")
                rounds[round] = None
                continue
            if found:
                rounds[round] = found
        played.append(rounds)
    return played


def _own_columns(layout: Layout, rows: Sequence[FileRow]) -> list[int]:
    return diagonal_of(rows, layout.round_columns) or list(range(1, len(rows) + 1))


def _meetings(
    row: FileRow, number: int, layout: Layout, report: Callable[[int, str], None]
) -> dict[int, RoundCell | None]:
    """An all-play-all grid has no rounds, so each game gets a number that is the same on both cards."""
    meetings: dict[int, RoundCell | None] = {}
    for opponent, columns in layout.round_columns.items():
        cell = round_cell(row, columns)
        if opponent == number:
            continue
        for leg, result in enumerate(_results_in(cell)):
            if result is None:
                report(row.line, f"column {opponent}: {show(cell)} is not 1, ½ or 0")
            game_number = leg * 2 * limits.MAX_COLUMNS + number + opponent
            meetings[game_number] = RoundCell(opponent, "", result) if result else None
    return meetings


def _results_in(cell: str) -> list[Result | None]:
    """One for each game of a pair: "1", "1 ½" or "10". None stands for one that cannot be read."""
    plain = round_cells.plain_cell(cell).rstrip(".")  # a dot stands for a game to come
    if plain in ("", "*"):
        return []
    if " " in cell:
        games = [round_cells.plain_cell(word) for word in cell.split() if word != "."]
        return [round_cells.SCORES.get(game) for game in games[:_MOST_GAMES_OF_A_PAIR]]
    single = round_cells.SCORES.get(plain) or spelt_result(plain)
    if single:
        return [single]
    return [round_cells.SCORES.get(char) for char in plain[:_MOST_GAMES_OF_A_PAIR]]


def _unscored_byes(row: FileRow, layout: Layout) -> list[int]:
    """The rounds whose cells say only "bye"."""
    rounds = layout.round_columns.items()
    return [round for round, columns in rounds if round_cells.is_unscored_bye(round_cell(row, columns))]


def _with_byes_scored(card: Card, row: FileRow, layout: Layout) -> Card:
    """A cell that says only "bye" scores what makes the player's points add up."""
    byes = _unscored_byes(row, layout)
    if not byes:
        return card
    results: tuple[Result, ...] = ("1-0", DRAW, "0-1")
    for result in results:
        scored = card._replace(rounds={**card.rounds, **dict.fromkeys(byes, RoundCell(0, "", result))})
        if adds_up(scored, {}):
            return scored
    return card


def _numberings(layout: Layout, rows: Sequence[FileRow], cards: Sequence[Card]) -> dict[str, tuple[str, Numbering]]:
    """Cells name opponents by starting number in some crosstables, and by place in others.

    Each way has its answer, with its label and its numbering.
    """
    written: dict[str, tuple[str, list[str]]] = {}
    for index, heading in enumerate(layout.keys):
        if heading in NUMBER_HEADINGS or index == layout.columns.get("rank"):
            label = f"The column {show(layout.header[index])}"
            written[heading.replace("#", "hash")] = label, [row.at(index) for row in rows]
    beside_names = [player_cells.in_row(row, layout.columns["username"]).number for row in rows]
    if any(beside_names):
        written["name"] = "The numbers beside the names", beside_names
    written["rows"] = "The order of the rows", [str(position) for position in range(1, len(rows) + 1)]
    numberings = {}
    for answer, (label, given) in written.items():
        numbers = [read_or_none(cells.rank, cell) for cell in given]
        numbering = {number: card for number, card in zip(numbers, cards, strict=True) if number}
        if len(numbering) == len(cards):
            numberings[answer] = label, numbering
    return numberings


def _disagreements(numbering: Numbering, only_listed: bool = False) -> list[str]:
    """A sentence for each game whose opponent does not name the player in turn, or has no row."""
    sentences = []
    for number, card in numbering.items():
        for round, cell in card.rounds.items():
            if cell is None or not cell.opponent or (only_listed and cell.opponent not in numbering):
                continue
            other = numbering.get(cell.opponent, card)
            reply = other.rounds.get(round, RoundCell(0, "", "*"))
            if other is card or (reply is not None and reply.opponent != number):
                sentences.append(f"In round {round}, {card.name} and player {cell.opponent} do not name each other.")
    return sentences


def _choose_numbering(numberings: Mapping[str, tuple[str, Numbering]], out: Collector) -> Numbering:
    options = []
    for answer, (label, numbering) in numberings.items():
        failures = _disagreements(numbering)
        meetings = _who_met(numbering)
        outcome = "{} played {} in round {}".format(*meetings[0]) if meetings else ""
        options.append(Option(answer, label, numbering, outcome, failures, effect=frozenset(meetings)))
    if all(option.value == options[0].value for option in options):
        return options[0].value
    if all(option.failures for option in options):
        # The table has a slip. Its rows are listed as problems, under the numbering that lists the fewest.
        return min(options, key=lambda option: len(option.failures)).value
    id = "opponents:" + "-".join(numberings)
    cause = "The crosstable numbers its players in more than one way."
    return out.assumptions.choose(id, "Which numbers name the opponents?", options, scope="files", cause=cause)


def _who_met(numbering: Numbering) -> list[tuple[str, str, int]]:
    return [
        (card.name, numbering[cell.opponent].name, round)
        for card in numbering.values()
        for round, cell in card.rounds.items()
        if cell and cell.opponent in numbering
    ]


def _goes_by_points_as_an_excerpt(
    cards: Sequence[Card], numberings: Mapping[str, tuple[str, Numbering]], out: Collector
) -> bool:
    """The top of a longer crosstable names opponents who have no row, so its games cannot be read."""
    named = {cell.opponent for card in cards for cell in card.rounds.values() if cell and cell.opponent}
    absent = named.difference(*(numbering for _, numbering in numberings.values()))
    # After a slip of the pen, the real opponent still names the player, and is not named in turn.
    the_rest_agree = any(not _disagreements(numbering, only_listed=True) for _, numbering in numberings.values())
    if not absent or not the_rest_agree:
        return False
    options = [
        Option("points", "Yes, read only the places and points", True, _leaders_by_column(cards)),
        Option("games", "No, list the rows that are wrong", False, "Games against those numbers are left out"),
    ]
    cause = f"The crosstable names opponents who have no row: {listing(map(str, sorted(absent)), 3)}."
    return out.assumptions.choose("excerpt", "Is this a part of a longer table?", options, scope="files", cause=cause)


def _goes_by_points_alone(cards: Sequence[Card], problem: str, out: Collector) -> bool:
    """The games are written in a way that we do not know, but the places and points can still be read."""
    options = [
        Option("points", "Yes, read only those", True, _leaders_by_column(cards)),
        Option("games", "No, list the cells that are wrong", False, "Their games are left out"),
    ]
    cause = f"The crosstable's games cannot be read. In {problem}."
    return out.assumptions.choose("cells", "Go by the places and points?", options, scope="files", cause=cause)


def _goes_by_its_points_column(layout: Layout, cards: Sequence[Card], out: Collector) -> bool:
    """Where the points are not the sum of the rounds, try other scorings, and then ask which of the two counts."""
    wrong = [card for card in cards if not adds_up(card, out.plan.scoring)]
    if not wrong:
        return False
    for win, draw in _OTHER_SCORINGS:
        scoring = {"win": Decimal(win), "draw": Decimal(draw)}
        if all(adds_up(card, scoring) for card in cards):
            out.notice("info", f"the points add up with {win} for a win and {draw} for a draw.")
            out.plan = out.plan._replace(
                win_points=scoring["win"],
                draw_points=scoring["draw"],
                loss_points=Decimal(0),
                bye_points=scoring["win"],
            )
            return False
    sums = {card.name: float(sum_of_rounds(card, out.plan.scoring)) for card in cards}
    options = [
        Option("games", "The games", False, _leaders_by(sums)),
        Option("column", "The column of points", True, _leaders_by_column(cards)),
    ]
    card = wrong[0]
    cause = (
        f"{card.name} has {halves(card.points or 0)} in the crosstable, but the games give {halves(sums[card.name])}."
    )
    question = "Which counts: the games, or the column of points?"
    return out.assumptions.choose(f"points:{layout.key_of('score')}", question, options, scope="files", cause=cause)


def _leaders_by_column(cards: Sequence[Card]) -> str:
    return _leaders_by({card.name: card.points or 0 for card in cards})


def _leaders_by(points: Mapping[str, float]) -> str:
    most = max(points.values())
    return leaders((name for name in points if points[name] == most), most)


def _read_as_standings(table: FoundTable, rows: list[FileRow], out: Collector) -> None:
    layout = table.layout
    after_round = None if layout.all_play_all else _last_round_with_games(layout, rows)
    read_standings(replace(table, rows=rows, rounds=[after_round] * len(rows)), out)


def _last_round_with_games(layout: Layout, rows: Sequence[FileRow]) -> int | None:
    for round, columns in reversed(list(layout.round_columns.items())):
        if any(round_cells.is_game(round_cell(row, columns)) for row in rows):
            return round
    return None


def _add_places_of_tied_leaders(layout: Layout, rows: Sequence[FileRow], cards: Sequence[Card], out: Collector) -> None:
    """The organiser's tiebreaks may not be ours. With their places as facts, another winner than theirs is a doubt."""
    most = max((card.points or 0 for card in cards), default=0)
    if not most or layout.key_of("rank") in ("", *NUMBER_HEADINGS):
        return
    tied = [(row, card) for row, card in zip(rows, cards, strict=True) if card.points == most]
    places = [read_or_none(cells.rank, row.at(layout.columns["rank"])) for row, _ in tied]
    are_parted = len(tied) > 1 and set(places) == set(range(1, len(tied) + 1))
    if not are_parted:
        return
    after_round = None if layout.all_play_all else _last_round_with_games(layout, rows)
    for place, (row, card) in zip(filter(None, places), tied, strict=True):
        out.add(row.line, Standing(place, card.name, most, event=out.event, after_round=after_round))


def _add_players(layout: Layout, rows: Sequence[FileRow], cards: Sequence[Card], out: Collector) -> None:
    sex_column = layout.spare_headed(("sex", "gender"))
    for row, card in zip(rows, cards, strict=True):
        person = player_cells.in_row(row, layout.columns["username"])
        if card.name != cells.text(person.name):
            out.notice("info", f"players who share the name {person.name} are told apart by their rows.")
        player = Player(
            card.name,
            title=cells.title(row.at(layout.columns.get("title"))) or person.title,
            rating=card.rating,
            woman=read_or_none(cells.is_woman, row.at(sex_column)),
            federation=cells.federation(row.at(layout.columns.get("federation"))),
        )
        if card.rounds:
            out.add(row.line, player)


def _add_plan(
    layout: Layout, rows: Sequence[FileRow], cards: Sequence[Card], games: Sequence[Game], out: Collector
) -> None:
    team_column = layout.spare_headed(TEAM_HEADINGS)
    teams = {card.name: row.at(team_column) for card, row in zip(cards, rows, strict=True)}
    between_teams = [(game.round, teams[game.white], teams[game.black]) for game in games if game.black]
    if other_columns.are_team_matches(between_teams):
        out.plan = out.plan._replace(system="teams")
    elif layout.all_play_all:
        out.plan = out.plan._replace(system=out.plan.system or "round_robin")
    has_rounds_to_come = _last_round_with_games(layout, rows) != len(layout.round_columns)
    if has_rounds_to_come and not layout.all_play_all:
        out.plan = out.plan._replace(rounds=len(layout.round_columns))
