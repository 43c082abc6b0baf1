"""Which of a file's tables are separate sections, and which only repeat a part of another.

Tables are of one section if they share players. A section's name becomes the `event` of its facts.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from ...facts.names import fold
from ...formats import limits
from ...formats.values import cells
from ...formats.values.cells import read_or_none
from ...formats.values.outcomes import is_bye
from . import player_cells
from .header import ranks_teams
from .sheet import FoundTable

_NAME_COLUMNS = {"games": ("white", "black"), "standings": ("username",), "crosstable": ("username",)}


@dataclass
class _Group:
    """Tables that plainly belong together: those of one title, or the pages of one ranking."""

    name: str
    tables: list[FoundTable] = field(default_factory=list)
    scores: dict[str, str] = field(default_factory=dict)  # each player, with their cell of points if there is one

    @property
    def kind(self) -> str:
        return self.tables[0].kind

    @property
    def round(self) -> int | None:
        return self.tables[0].rounds[0]


def sort_into_sections(file_name: str, tables: Sequence[FoundTable]) -> None:
    """Fill in each table's `section` and `left_out`."""
    of_results = [table for table in tables if table.kind in _NAME_COLUMNS and table.rows]
    of_players = [table for table in of_results if not ranks_teams(table.layout)]
    if not of_players:
        return
    for table in of_results:
        if ranks_teams(table.layout):
            table.left_out = "it ranks clubs or teams, and the players are ranked instead"
    if len(of_players) == 1:
        return
    groups = _groups(of_players)
    limits.check_count(file_name, len(groups), limits.MAX_FILES, "separate tables")
    groups = _without_extracts(groups)
    sections = _joined_by_players(groups)
    kinds = [kind for section in sections for kind in {group.kind for group in section}]
    if len(kinds) == len(set(kinds)):  # games and standings that spell the names differently are one event
        return
    names = [section[0].name for section in sections]
    for number, (name, section) in enumerate(zip(names, sections, strict=True), 1):
        if not name or names.count(name) > 1:
            name = f"{name} (table {number})" if name else f"Table {number}"
        for group in section:
            for table in group.tables:
                table.section = name


def _groups(tables: Sequence[FoundTable]) -> list[_Group]:
    groups: list[_Group] = []
    of_games: dict[str, _Group] = {}
    for table in tables:
        if table.kind == "games":
            group = of_games.setdefault(table.title, _Group(table.title))
        elif groups and _continues(table, groups[-1]):
            group = groups[-1]
        else:
            group = _Group(table.title)
        if not group.tables:
            groups.append(group)
        group.tables.append(table)
        group.scores.update(_scores_in(table))
    return groups


def _continues(table: FoundTable, group: _Group) -> bool:
    """Whether it is a later page of a ranking. A new one begins with 1, or else has a new title."""
    if table.kind != group.kind:
        return False
    first_row = table.rows[0]
    numbers = [read_or_none(cells.rank, first_row.at(index)) for index in (table.layout.columns.get("rank"), 0)]
    if any(numbers):
        return 1 not in numbers
    return table.title == group.name


def _scores_in(table: FoundTable) -> dict[str, str]:
    columns = table.layout.columns
    scores = {}
    for row in table.rows:
        for column in _NAME_COLUMNS[table.kind]:
            name = player_cells.in_row(row, columns[column]).name
            if not is_bye(name):
                scores[fold(name)] = row.at(columns.get("score"))
    return scores


def _without_extracts(groups: Sequence[_Group]) -> list[_Group]:
    """The standings of the juniors, say, have the same players and scores as the whole table, under other places."""
    standings = [group for group in groups if group.kind == "standings"]
    kept = []
    for group in groups:
        wholes = [other for other in standings if other.round == group.round] if group.kind == "standings" else []
        if any(group.scores.items() < whole.scores.items() for whole in wholes):
            for table in group.tables:
                table.left_out = "it repeats a part of the whole standings"
        else:
            kept.append(group)
    return kept


def _joined_by_players(groups: Sequence[_Group]) -> list[list[_Group]]:
    section_of = list(range(len(groups)))
    for one, other in combinations(range(len(groups)), 2):
        if section_of[one] != section_of[other] and _are_of_one_section(groups[one], groups[other]):
            old, new = section_of[other], section_of[one]
            section_of = [new if section == old else section for section in section_of]
    sections: dict[int, list[_Group]] = {}
    for section, group in zip(section_of, groups, strict=True):
        sections.setdefault(section, []).append(group)
    return list(sections.values())


def _are_of_one_section(one: _Group, other: _Group) -> bool:
    players, others = one.scores.keys(), other.scores.keys()
    are_rival_rankings = one.kind == other.kind != "games" and one.round == other.round
    if are_rival_rankings:  # someone may have played in both
        return players <= others or others <= players
    return not players.isdisjoint(others)
