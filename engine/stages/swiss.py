"""A Swiss: points, then the rules' tiebreaks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from .. import words
from ..doubts import EVERY_PLACE
from ..errors import Notice
from ..facts.timeline import unwrap
from ..ranking.rank import Step
from ..results import Entry, Game, Plan, Results
from ..rules.stages import Swiss
from .gaps import games_by_round, lost_games, only_top_boards, thin_rounds
from .report import Race, Unpaired
from .setting import Setting
from .supplement import Supplement, byes_for, entries_from, is_foreign, published_order, surplus
from .table import TableReport, round_in_words


class SwissReport(TableReport):
    stage: Swiss
    reads, can_pair = ("games", "standings"), True

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        games = self._begun(self._with_rounds(self._without_playoffs(setting.facts.games)))
        points = self._take_standings(games) if setting.facts.standings else self._count(games)
        self.last_round = self.table.last_round
        sources = setting.rules.source, *(table.source for table in setting.rules.prizes)  # a table's outlasts an edit
        unknown = "reported" in sources and not self.stage.tiebreaks  # rather than there being none
        rows = [row for row in setting.facts.standings if unknown and not setting.real]
        current = [row for row in rows if self.table.scores.get(row.player) == row.score * self.table.unit]
        self._rank(
            self.table.cards, points, [published_order(current)] if current else self._tiebreak_steps(self.table)
        )
        self._earlier: dict[int, SwissReport] = {}
        self._take_stock()
        self._check_byes()
        self._check_rounds()
        if unknown and self.over:
            self._check_ties()

    def _count(self, games: Sequence[Game]) -> Step:
        entries = self.setting.facts.entries
        self._byes = {entry.player: entry.byes for entry in entries if entry.byes}
        return self._add_up(games, self._byes, (entry.player for entry in entries))

    def _take_standings(self, games: Sequence[Game]) -> Step:
        """Count the games with what the standings add. A scenario adds what the real stage does."""
        given, notices, rows = self.setting, list(self.notices), self.setting.facts.standings

        after = rows[0].after_round
        then = [game for game in games if (game.round or 0) <= after] if after else games

        def count(more: Supplement, games: Sequence[Game] = games) -> Step:
            self.supplement, self.notices, self.doubts = more, list(notices), []
            self.setting = replace(given, facts=replace(given.facts, entries=(*more.entries, *given.facts.entries)))
            held = {game for game in games if not game.black} if more.byes else ()
            return self._count([*games, *(bye for bye in more.byes if bye not in held)])

        if given.real and given.real.supplement:
            return count(given.real.supplement)
        entries = entries_from(rows, {name for game in games for name in game.players})
        points = count(Supplement(entries), then)
        over = surplus(self.table, rows)
        if (any(over.values()) or 2 * len(over) <= len(rows)) and is_foreign(self.table, rows, given.rounds):
            return count(Supplement(foreign=True))
        if byes := tuple(byes_for(self.table, rows, over)):
            points = count(Supplement(entries, byes))
            who = words.listing(dict.fromkeys(bye.white for bye in byes))
            text = f"Taken as byes in rounds that they missed: the published points that {who} did not get from games."
            self.notices.append(Notice("info", text))
            whole = Counter(bye.white for bye in byes if bye.result == "1-0")
            if lucky := [player for player, count in whole.items() if count > 1]:  # no pairing gives one player two
                what = f"Only the standings tell of two or more full-point byes for {words.listing(lucky, 4)}."
                self.doubt("missing_games", f"{what} Games may be missing.", "Add them.", lucky, EVERY_PLACE)
        elif len(then) < len(games):
            points = count(Supplement(entries))
        return points

    def _without_playoffs(self, games: Sequence[Game]) -> Sequence[Game]:
        if not (extra := sum(1 for game in games if game.phase and not game.round)):
            return games
        text = (
            f"Not counted: {words.count(extra, 'playoff game')}. "
            "Enter the order that a playoff gave under Manage, Decisions."
        )
        self.notices.append(Notice("warning", text))
        return [game for game in games if game.round or not game.phase]

    def _begun(self, games: Sequence[Game]) -> Sequence[Game]:
        """The games without byes that were entered ahead. A round that holds only byes has not begun."""
        byes = [game for game in games if not game.black]
        last = max((game.round or 0 for game in games if game.black), default=0) if byes else 0
        if not (ahead := [bye for bye in byes if (bye.round or 0) > last]) or self.setting.declared_over():
            return games
        self.byes_ahead = ahead
        which = words.listing(f"{bye.white} in round {bye.round}" for bye in ahead)
        self.notices.append(Notice("info", f"A bye counts once its round has begun. Not yet counted: {which}."))
        return [game for game in games if game.black or (game.round or 0) <= last]

    def _with_rounds(self, games: Sequence[Game]) -> Sequence[Game]:
        """The games, with rounds worked out from their times where the file gave none."""
        if None not in map(attrgetter("round"), games):
            return games
        missing = next(game for game in games if game.round is None)
        timed = unwrap(games)
        field = next((f for f in ("start_time", "end_time") if all(getattr(g, f) is not None for g in timed)), None)
        if field is None:
            text = f"The game {missing.white}–{missing.black or 'bye'} has no round or time, and a Swiss needs one."
            self.notices.append(Notice("error", text, missing))
            return [game for game in games if game.round is not None]
        numbered, number, seen = list(games), 1, set[str]()
        for at in sorted(range(len(games)), key=lambda at: getattr(timed[at], field)):
            names = set(filter(None, games[at].players))
            if (given := games[at].round or number + bool(names & seen)) != number:
                number, seen = given, set()
            seen |= names
            numbered[at] = games[at]._replace(round=number)
        self.notices.append(Notice("info", "The games give no rounds, so these were worked out from their times."))
        return numbered

    def _take_stock(self) -> None:
        last, rounds, live = self.table.last_round, self.setting.rounds, len(self.table.open)
        boards = games_by_round(self.table)
        # A last round with under half the games of the one before is still coming in, unless the others have left.
        short = 2 * boards[last] < boards[last - 1] and not self.table.cards.absent([last]) <= self.setting.absent
        declared = self.setting.declared_over()
        self.over = not live and self.started and (last >= rounds and not short if declared is None else declared)
        if not declared:
            left = max(0, rounds - last)
            self.unpaired = Unpaired(left, self.table.cards.absent([last]) if short else (), games_each=left)
        done = not (live or last >= rounds or self.table.cards.absent([last]))
        self.next_round = last + 1 if done or not last else last
        if last > rounds:
            text = f"The games run to round {last}, but these rules have {rounds} rounds. All of them are counted."
            self.notices.append(Notice("warning", text))
        if declared is False and last >= rounds and not (live or short):
            self._say_what_keeps_it_open()
        if self.over:
            self._progress = "Final"
        elif live or self.started:
            self._progress = round_in_words(last, rounds, live, whole=not short)

    def _check_rounds(self) -> None:
        remedy, setting = "Add the games, or the published standings.", self.setting
        if thin := thin_rounds(self.table):
            which = f"{words.noun(len(thin), 'round')} {words.listing(map(str, thin), 12)}"
            what = f"The results run to round {self.last_round}, but have few games or none of {which}."
            self.doubt("missing_games", what, "Add them.", places=EVERY_PLACE)
        elif not (setting.facts.standings or setting.facts.entries or setting.seats) and only_top_boards(self.table):
            what = "Many players have games in only some rounds, so these may be only the top boards."
            self.doubt("missing_games", what, remedy, places=EVERY_PLACE)
        elif self.over and not (setting.facts.standings or setting.followed or setting.declared_over()):
            order, paid = list(self.index), max(1, setting.rules.places_at_stake(self.stage.id))
            if lost := lost_games(self.table, order, paid, setting.absent):
                self.doubt("missing_games", f"{lost.sign} Games may be missing.", remedy, lost.players, EVERY_PLACE)

    def _check_ties(self) -> None:
        paid = max(1, self.setting.rules.places_at_stake(self.stage.id))
        if level := [row for row in self.rows if row.place and row.place <= paid and row.span > 1]:
            names = [row.player for row in level]
            what = f"This event's tiebreaks are not known, so nothing separates {words.listing(names, 4)}."
            remedy = "Add the published standings, or enter the officials' order."
            self.doubt("tie", what, remedy, names, sorted({row.place or 0 for row in level}))

    def _check_byes(self) -> None:
        if crowded := [player for player in self._byes if min(self.table.cards[player]) < 1 and self.started]:
            text = f"Games and byes come to more than {self.table.last_round} rounds for {words.listing(crowded)}."
            self.notices.append(Notice("warning", text))
        cards, facts = self.table.cards, self.setting.facts
        if cards.byes or facts.entries or facts.standings:
            return
        if absent := cards.absent(range(cards.last_round + self.over)):
            text = (
                f"{words.count(len(absent), 'player')} missed a round, which scores 0, as the results give no byes. "
                "If there were byes or withdrawals, add the published standings or a players table."
            )
            self.notices.append(Notice("info", text))

    def free_in(self, number: int | None) -> list[str]:
        resting = {bye.white for bye in self.byes_ahead if bye.round == number}
        return [name for name in super().free_in(number) if name not in resting]

    def took_part(self, player: str) -> bool:
        return bool(self.table.cards[player])

    def facts_after(self, number: int) -> Results:
        statuses, seeds, entries = self.setting.statuses, self.setting.seeds, []
        for player, lines in self.table.cards.items():
            byes = sum(1 for at, line in lines.items() if line.game is None and at <= number)
            status = statuses.get(player, "")
            if status == "withdrawn" and max(lines, default=0) >= number:
                status = ""
            if (byes or status or (lines and player in seeds)) and min(lines, default=0) <= number:
                entries.append(Entry(player, self.stage.id, seeds.get(player), byes=byes, status=status))
        games = (game for game in self.table.games if (game.round or 0) <= number)
        return Results.of(*games, *entries, Plan(stage=self.stage.id, rounds=self.setting.rounds))

    def after(self, number: int) -> SwissReport:
        if number >= self.table.last_round:
            return self
        if number not in self._earlier:
            facts = self.facts_after(number)
            setting = replace(self.setting, facts=facts, seats=(), real=None)
            setting.statuses = {entry.player: entry.status for entry in facts.entries if entry.status}
            self._earlier[number] = SwissReport(setting)
        return self._earlier[number]

    def race(self, players: Sequence[str]) -> Race:
        lines: dict[str, list[tuple[float, float]]] = {player: [] for player in players}
        for number in self.rounds_shown if players else ():
            then = self.after(number)
            for player in players:
                if (row := then.row(player)) and row.place:
                    lines[player].append((number, row.place))
        return Race("Round", "Place", lines, places=True)
