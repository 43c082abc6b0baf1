"""A crosstable: round by round for a Swiss, and player against player for a round robin."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from engine.ranking.cards import Line
from engine.stages.round_robin import RoundRobinReport
from engine.stages.swiss import SwissReport

from . import tables
from .markup import Content, Html, join, tag
from .standings_table import place_text, points_text

_TONES = ("loss", "", "win")


def crosstable(stage: SwissReport | RoundRobinReport, shown: Sequence[int], selected: Collection[str]) -> Html:
    swiss = isinstance(stage, SwissReport)
    across = range(1, (stage.table.last_round if swiss else len(stage.rows)) + 1)
    columns = [("No.", "n.place"), ("Player", "name"), ("Pts", "n.points"), *((str(each), "c") for each in across)]
    columns.append(("Place", "n"))
    live = {(name, game.round) for game in stage.table.open for name in game[:2]}
    rows = []
    for at in shown:
        row = stage.rows[at]
        card = stage.table.cards[row.player]
        cells: list[Content] = [at + 1, tag("button.plain", row.player, data_pick=row.player), points_text(row)]
        for number in across:
            if swiss:
                cells.append("…" if (row.player, number) in live else _round(stage, card.get(number)))
            else:
                met = [line for _, line in sorted(card.items()) if line[0] == stage.rows[number - 1].player]
                halves = (tag(f"span.{_TONES[line[1]]}", "0½1"[line[1]], " ") for line in met)
                cells.append("×" if number == at + 1 else join(halves))
        rows.append(tables.row(columns, [*cells, place_text(row)], "selected" * (row.player in selected), row.player))
    return tables.table(columns, rows, classes="grid")


def _round(stage: SwissReport | RoundRobinReport, line: Line | None) -> Content:
    if line is None:
        return "–"
    opponent, halves, black, _ = line
    if not opponent:
        return f"bye {'0½1'[halves]}"
    cell = f"{stage.index[opponent] + 1}{'wb'[black]}{'0½1'[halves]}"
    return tag(f"span.{_TONES[halves]}", cell, title=f"{('Lost to', 'Drew with', 'Beat')[halves]} {opponent}")
