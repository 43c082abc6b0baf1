"""What each scene shows. An element with a `data-key` glides to its new position when the picture changes."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from engine import words
from engine.matches.match import Match
from engine.prizes.payout import Payout, caveat
from engine.prizes.stakes import at_stake
from engine.report import Report
from engine.rules.figures import Amount
from engine.stages.report import Row, StageReport

from ..ui.bracket_labels import GUESS
from ..ui.markup import Content, classes, tag, titled
from ..ui.standings_table import points_text, prize_text
from .bracket import bracket_pages
from .options import Options


class Scene:
    def __init__(self, name: str, report: Report, stage: StageReport, options: Options) -> None:
        self.name, self.report, self.stage, self.options = name, report, stage, options

        self._tiebreak = [step for step in stage.tiebreaks[:1] if not step.listed]

    def draw(self, scene: str) -> Markup:
        method: Callable[[], Markup] = getattr(self, f"_{scene}")
        return method()

    def _panel(self, kind: str, *body: Content, under: str = "", amounts: Sequence[str] = ()) -> Markup:
        """Its column of money is as wide as the `amounts` in it, which unless given are the stage's prizes."""
        stage = f"{self.stage.stage.title} · " if len(self.report.stages) > 1 else ""
        head = tag("header", tag("h1", self.name), tag("p", under or stage + self.stage.progress))
        amounts = amounts or [self._prize(each.player) for each in self.report.prizes(self.stage.stage.id)]
        widest = max(map(len, amounts), default=0)
        return tag(f"section.panel.{kind}", head, *body, style=f"--money:{max(3.2, 0.52 * widest):.1f}rem")

    def _prize(self, player: str) -> str:
        return prize_text(self.report, self.stage, player, "est.")

    def _caveat(self, player: str) -> Markup | None:
        doubted = any(each.doubted for each in self.report.prizes_of(player, self.stage.stage.id))
        return tag("small.caveat", "provisional") if doubted else None

    def _who(self, player: str) -> Markup:
        return titled(player, self.report.roster[player].title, breaks=False)

    def _found(self, name: str) -> Row | None:
        return self.stage.row(self.report.roster.spelling(name))

    def _paged(self, lines: Sequence[Markup]) -> Markup:
        size = self.options.rows
        starts = range(0, min(len(lines), size * self.options.pages), size)
        return tag("div.pages", *(tag("div.page", *lines[at : at + size]) for at in starts))

    def _row(self, row: Row, key: str = "") -> Markup:
        stage = self.stage
        cells = [tag("b.place", row.place_text), tag("span.name", self._who(row.player))]
        if stage.draw:
            cells.append(tag("span.aside", "" if row.place else "still in"))
        else:
            cells += [tag("span.aside", step.text(stage.ranking.value(step, row.player))) for step in self._tiebreak]
            cells.append(tag("b.points", points_text(row)))
        if self.report.prizes(stage.stage.id):
            cells.append(tag("b.money", self._prize(row.player), self._caveat(row.player)))
        return tag("div.row", *cells, data_key=key + row.player)

    def _standings(self) -> Markup:
        options, stage = self.options, self.stage
        rows = stage.rows[: options.rows * options.pages]
        if options.ticker:
            items = [
                tag(
                    "span",
                    tag("b.place", row.place_text),
                    self._who(row.player),
                    tag("b.points", "" if row.points is None else points_text(row)),
                )
                for row in rows
            ]
            belt = tag("div.belt", *items, *items, style=f"--seconds:{4 * max(4, len(items))}s")
            return tag("section.ticker", tag("h1", f"{self.name} · {stage.progress}"), tag("div.window", belt))
        labels = [tag("b.place"), tag("span.name")]
        if not stage.draw:
            labels += [*(tag("span.aside", step.words.column) for step in self._tiebreak), tag("b.points", "Pts")]
        if self.report.prizes(stage.stage.id):
            labels.append(tag("b.money", "Prize"))
        pinned = [row for name in options.pin if (row := self._found(name)) and (options.pages > 1 or row not in rows)]
        return self._panel(
            "standings",
            tag("div.row.labels", *labels),
            self._paged([self._row(row) for row in rows]),
            tag("div.pinned", *(self._row(row, "pinned ") for row in pinned)) if pinned else None,
        )

    def _bracket(self) -> Markup:
        if not self.stage.draw or not self.stage.matches:
            return self._standings()
        guesses = any(match.caveat for match in self.stage.matches)
        key = tag("p.words", tag("small", GUESS)) if guesses else None
        return self._panel("bracket", bracket_pages(self.stage.draw.nodes, self.options.side), key)

    def _chosen_match(self) -> Match | None:
        """The match that the link names, else one under way, else the last that ended, else the first."""
        matches = self.stage.matches
        named = [match for match in matches if match.id == self.options.match]
        live = [match for match in matches if match.ready and match.facts]
        return next(iter([*named, *live, *(match for match in reversed(matches) if match.winner), *matches]), None)

    def _match(self) -> Markup:
        if (match := self._chosen_match()) is None:
            return Markup("")
        phase = (
            match.games[-1].phase
            if match.games and (match.running or not match.next)
            else match.next.phase
            if match.next
            else ""
        )
        scores = (
            [words.halves(each) for each in match.score] if match.score else ["0", "0"] if match.ready else ["–", "–"]
        )
        names = ("Not known",) * 2 if match.guessed else match.names
        one, other = (tag(classes("span.side", won=name == match.winner), self._who(name)) for name in names)
        board = tag("div.board", one, tag("b.score", scores[0]), tag("b.score", scores[1]), other)
        stake = at_stake(self.stage, match)
        state = "Final score" if match.winner else match.caveat if match.assumed else phase
        under = " · ".join(filter(None, [match.round, state]))
        return self._panel(
            "match", board, tag("p.words", match.summary), tag("p.words.money", stake) if stake else None, under=under
        )

    def _prizes(self) -> Markup:
        """Each prize, except that a player who is paid match by match has one sum."""
        paid, lines = self.report.prizes(self.stage.stage.id), []
        by_match = {each.player for each in paid if each.table.rounds}
        for name, amount in self.report.earnings(self.stage.stage.id):
            if name in by_match:
                lines.append(self._prize_line("Won in all", amount, name, [p for p in paid if p.player == name]))
        for each in (payout for payout in paid if payout.player not in by_match):
            lines.append(self._prize_line(each.prize, each.worth, f"{each.player} {each.table.key}", [each]))
        return self._panel("prizes", self._paged(lines) if lines else tag("p.words", "No prize is decided yet."))

    def _prize_line(self, prize: str, amount: Amount, key: str, won: Sequence[Payout]) -> Markup:
        name = tag("span.name", self._who(won[0].player), tag("small", "provisional") if caveat(won) else None)
        return tag("div.row", tag("span.label", prize), name, tag("b.money", self.report.money(amount)), data_key=key)

    def _player(self) -> Markup:
        stage = self.stage
        row = self._found(self.options.player) if self.options.player else next(iter(stage.rows), None)
        if row is None:
            return Markup("")
        at = stage.index[row.player]
        figures = [("Place", words.ordinal(row.place) if row.place else "Out" if row.has_left else "Still in")]
        if row.points is not None:
            figures.append(("Points", points_text(row)))
        figures += [(step.words.column, step.text(stage.ranking.value(step, row.player))) for step in self._tiebreak]
        tiles = [tag("div", tag("small", name), tag("b", value)) for name, value in figures]
        if prize := prize_text(self.report, stage, row.player):
            tiles.append(tag("div", tag("small", "Prize"), tag("b.won", prize), self._caveat(row.player)))
        near = [stage.rows[each].player for each in (at - 1, at + 1) if 0 <= each < len(stage.rows)]
        reasons = [self.report.compare(row.player, other, stage.stage.id) for other in near]
        return self._panel(
            "player",
            tag("h2", self._who(row.player)),
            tag("div.figures", *tiles),
            *(tag("p.words", line) for line in ([stage.why(at)] if stage.draw else reasons)),
        )

    def _odds(self) -> Markup:
        from engine.forecast.forecast import Forecast  # NumPy is loaded only for this scene
        from engine.forecast.odds import odds_so_far

        simulations = 2000 if self.stage.unpaired.rounds else 10_000  # whole rounds are slow, and viewers are waiting
        forecast = Forecast(self.report, self.stage.stage.id, simulations=simulations)
        if forecast.refusal:
            return self._standings()
        found = odds_so_far(forecast.complete())
        if found.outlook.doubted and self.stage.over:
            return self._standings()
        seats, prizes = (aim in found.outlook.aims for aim in ("seat", "prize"))
        columns = [
            tag("b.chance", each) for each in ("First", *(["Seat"] if seats else []), *(["Prize"] if prizes else []))
        ]
        labels = tag("div.row.labels", tag("span.name"), *columns, tag("b.money", "Expected") if prizes else None)

        lines, expected = [], {p.player: found.expected(p).text(self.report.rules.unit, "est.") for p in found.players}
        for each in (p for p in found.by_prospects() if found.has_hopes(p)):
            first = tag("b.chance.points", found.in_words(each.player, "first"))
            cells = [tag("span.name", self._who(each.player)), first]
            if seats:
                cells.append(tag("b.chance", found.in_words(each.player, "seat")))
            if prizes:
                cells += [tag("b.chance", found.in_words(each.player, "prize")), tag("b.money", expected[each.player])]
            lines.append(tag("div.row", *cells, data_key=each.player, style=f"--chance:{100 * each.first:.1f}%"))
        notes = [f"Estimates from {found.simulations:,} simulations" if forecast.event.open else "Every result is in"]
        notes += ["some prize amounts are estimates too"] if found.estimated else []
        notes += ["the results are provisional"] if found.outlook.doubted else []
        foot = tag("p.words", tag("small", "; ".join(notes)))
        return self._panel("odds", labels, self._paged(lines), foot, amounts=list(expected.values()))
