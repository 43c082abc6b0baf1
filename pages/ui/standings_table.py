"""The standings as a table, with the deciding value marked and lines where prizes and seats end."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from markupsafe import Markup

from engine import words
from engine.facts.names import fold
from engine.prizes.payout import caveat
from engine.ranking.rank import Step, Wording
from engine.report import Report
from engine.stages.report import Row, StageReport

from . import links, tables
from .markup import Content, badge, classes, join, tag
from .meanings import Meanings
from .money import money
from .sorting import Key, Sorting

PERFORMANCE = Wording(
    "Perf.",
    "performance",
    "The rating that this score against these opponents shows, by FIDE's table. It needs every opponent's rating.",
)


def points_text(row: Row) -> str:
    return "?" if row.points is None else words.halves(row.points)


def _is_paid(report: Report, stage: StageReport, player: str) -> bool:
    """Nobody is in an earlier round's table."""
    return report.is_current(stage) and bool(report.prizes_of(player, stage.stage.id))


def prize_cell(report: Report, stage: StageReport, player: str) -> Markup | None:
    """The player's prize, with a word if it is in doubt, or else why they are passed over."""
    id = stage.stage.id
    if _is_paid(report, stage, player):
        mark = caveat(report.prizes_of(player, id))
        return join([money(report.rules, report.winnings(player, id)), tag("span.ct-source", mark) if mark else None])
    why = report.passed_over(id).get(player) if report.is_current(stage) else None
    return tag("span.ct-source.passed", why) if why else None


def status_badge(stage: StageReport, player: str) -> Markup | None:
    row = stage.row(player)
    status = (row and row.status) or ("ineligible" if player in stage.barred else "")
    return badge(status, "" if status == "invited" else "bad") if status else None


def standings_table(
    report: Report, stage: StageReport, shown: Sequence[int | None], found: Collection[int] = ()
) -> Markup:
    """One that is only read."""
    return StandingsTable(report, stage).markup(shown, found)


class _Column(NamedTuple):
    id: str
    title: str
    kind: str
    cell: Callable[[int], Content]  # given the row's position


class StandingsTable:
    """A `live` one sorts, and its rows can be selected."""

    def __init__(self, report: Report, stage: StageReport, live: bool = False) -> None:
        self.report, self.stage, self.live = report, stage, live
        self.steps = {step.id: step for step in stage.tiebreaks}
        wordings = {"performance": PERFORMANCE} | {id: step.words for id, step in self.steps.items()}
        self.meanings = Meanings("column", wordings)
        self.sorting = Sorting(self._keys()) if live else None

    def _keys(self) -> dict[str, Key[int]]:
        report, stage, rows = self.report, self.stage, self.stage.rows

        def won(player: str) -> object:
            return report.winnings(player, stage.stage.id).value if _is_paid(report, stage, player) else None

        keys: dict[str, Key[int]] = {
            "place": Key(lambda at: at, rising=True),
            "player": Key(lambda at: fold(rows[at].player), rising=True),
            "points": Key(lambda at: rows[at].points),
            "rating": Key(lambda at: stage.rating(rows[at].player)),
            "performance": Key(lambda at: stage.performance(rows[at].player)),
            "prize": Key(lambda at: won(rows[at].player)),
        }
        keys |= {id: Key(partial(self._value, step), step.lowest_first) for id, step in self.steps.items()}
        asked = Sorting(keys).by  # it may have come along from a table that has this column
        if rows and all(keys[asked].of(at) is None for at in range(len(rows))):
            del keys[asked]
        return keys

    def _value(self, step: Step, at: int) -> object:
        return self.stage.ranking.value(step, self.stage.rows[at].player)

    @property
    def by_place(self) -> bool:
        return self.sorting is None or self.sorting.is_usual

    def markup(self, shown: Sequence[int | None], found: Collection[int] = ()) -> Markup:
        """None in `shown` stands for rows that are left out."""
        stage, own = self.stage, self._columns([at for at in shown if at is not None])
        columns, rows = [self._heading(each) for each in own], []
        lines = [(at, "", f"Above: on to {to}") for at, to in stage.seat_lines]
        if (last := self.report.prize_line(stage)) is not None and not stage.draw and last < len(stage.rows) - 1:
            lines.append((last, "money", "Prize line"))
        for at in shown:
            if at is None:
                rows.append(tables.gap(columns))
                continue
            player = stage.rows[at].player
            look = classes("", found=at in found)
            rows.append(tables.row(columns, [each.cell(at) for each in own], look, player if self.live else None))
            ends = ((kind, name) for end, kind, name in lines if end == at and self.by_place)
            rows += [tag(f"tr.line.{kind}", tag("td", name, colspan=len(columns))) for kind, name in ends]
        return join([tables.table(columns, rows, classes="standings"), self.meanings.notes()])

    def _heading(self, column: _Column) -> tables.Column:
        ask = self.meanings.mark(column.id) if column.id in self.meanings.wordings else None
        if self.sorting and column.id in self.sorting.keys:
            kind = column.kind if column.id != self.sorting.by else column.kind.partition(".aside")[0]
            return self.sorting.column(column.id, column.title, kind, ask)
        return join([column.title, ask]), column.kind

    def _columns(self, shown: Sequence[int]) -> list[_Column]:
        """The classes after "aside" say how soon a narrow table leaves a column out. One that decides stays longer."""
        report, stage, rows = self.report, self.stage, self.stage.rows
        columns = [_Column("place", "#", "n.place", self._place)]
        columns.append(_Column("player", "Team" if report.roster.teams else "Player", "name", self._who))
        figures = (("rating", "Rating", stage.rating), ("performance", PERFORMANCE.column, stage.performance))
        for id, title, of in figures:
            if any(of(rows[at].player) for at in shown):
                columns.append(_Column(id, title, "n.tie.aside", partial(self._figure, id, of)))
        if not stage.draw:
            columns.append(_Column("points", "Pts", "n.points", lambda at: points_text(rows[at])))
        deciding, taken = {rows[at].decided_by for at in shown[:10]}, {each.id for each in columns}
        for number, (id, step) in enumerate(self.steps.items()):
            kind = classes(
                "n.tie.aside", middling=number and id not in deciding, late=number > 2 and id not in deciding
            )
            columns += [] if id in taken else [_Column(id, step.words.column, kind, partial(self._tiebreak, step))]
        if report.is_current(stage) and (report.prizes(stage.stage.id) or report.passed_over(stage.stage.id)):
            title = "Prize" if stage.over or stage.draw else "Prize as it stands"
            columns.append(_Column("prize", title, "n.won", lambda at: prize_cell(report, stage, rows[at].player)))
        if any(map(self._why, shown)):
            columns.append(_Column("why", "Last match" if stage.draw else "Why above the next", "why.aside", self._why))
        return columns

    def _place(self, at: int) -> Content:
        row = self.stage.rows[at]
        return tables.picker(row.place_text, row.player) if self.live else row.place_text

    def _figure(self, id: str, of: Callable[[str], int | None], at: int) -> Content:
        """The rules' own tiebreak, where they have one of this kind."""
        return self._tiebreak(self.steps[id], at) if id in self.steps else of(self.stage.rows[at].player) or "–"

    def _tiebreak(self, step: Step, at: int) -> Content:
        row = self.stage.rows[at]
        value = step.text(self.stage.ranking.value(step, row.player))
        return tag("mark", value) if row.decided_by == step.id else value

    def _why(self, at: int) -> Content:
        """Nothing where the points say it all, or where the row below is not the next by place."""
        step = self.stage.rows[at].decided_by
        if not self.stage.draw and (step == "points" or not self.by_place):
            return ""
        return self.meanings.term(step, self.stage.why(at))

    def _who(self, at: int) -> Markup:
        row = self.stage.rows[at]
        person, rating = self.report.roster[row.player], self.stage.rating(row.player)
        about = " · ".join(filter(None, [person.name if person.name != row.player else "", person.federation]))
        return join(
            [
                links.player(row.player, person.title),
                *(join([" ", mark]) for mark in self._marks(row)),
                join([" ", tag("span.ct-about", about)]) if about else None,
                join([" ", tag("span.ct-about.beside", rating)]) if rating else None,
                tag("span.ct-small.under", self._why(at)),
            ]
        )

    @cached_property
    def _all_invited(self) -> bool:
        return all(row.status for row in self.stage.rows)

    def _marks(self, row: Row) -> Iterator[Markup]:
        stage = self.stage
        if row.player in stage.playing:
            yield tag("span.ct-playing", "●", title="Still playing", aria_label="Still playing", role="img")
        if (places := stage.gained.get(row.player, 0)) != 0:
            yield _gained(places)
        if not (row.status == "invited" and self._all_invited) and (status := status_badge(stage, row.player)):
            yield status
        for payout in self.report.prizes_of(row.player, stage.stage.id) if self.report.is_current(stage) else ():
            if not payout.table.category.open:
                yield badge(payout.prize + ("?" if payout.unconfirmed else ""), "open")


def _gained(places: int | None) -> Markup:
    if places is None:
        return tag("span.ct-gained", "new", title="Not in the table before")
    way, sign = ("up", "▲") if places > 0 else ("down", "▼")
    meaning = f"{words.sentence(way)} {words.count(abs(places), 'place')} since the table before"
    return tag(f"span.ct-gained.{way}", f"{sign}{abs(places)}", title=meaning, aria_label=meaning, role="img")
