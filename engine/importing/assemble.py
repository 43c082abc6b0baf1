"""Joining several files into the results of one event, and finding where a fact came from."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import cast

from .. import words
from ..errors import InputError
from ..facts.dates import occasion_in
from ..facts.describe import describe
from ..facts.names import naturally
from ..formats.reading import Reading
from ..results import KIND_OF, KINDS, Award, Fact, Figure, Game, MatchScore, Player, Results, Standing
from ..rules.own import SERIES
from ..rules.schema import Rules
from .assumptions import Assumptions
from .merging.answers import latest_assumptions
from .merging.evidence import agree
from .merging.holdings import Held, Holdings
from .merging.identity import Identity
from .merging.recognition import order_guess, recognise
from .merging.respelt import without_doubles
from .merging.tables import replacements
from .merging.versions import join
from .weeks import dated

#: Files that differ on one of these are refused. Of anything else, the later file has the last word.
_RESULTS = ("games", "matches", "standings", "rushes", "bids")


def assemble(
    readings: Sequence[Reading],
    stages: Mapping[str, str] = MappingProxyType({}),
    *,
    rules: Rules | None = None,
    skipped: list[str] | None = None,
    guesses: list[str] | None = None,
    assumptions: Assumptions | None = None,
) -> Results:
    """The facts of all the files, whatever their order. What two files both give counts once.

    `stages` maps a Reading's name to the stage of its rows that name none. With `rules`, the files of a leaderboard
    are separate tournaments even if their names hold no date.

    Files that contradict each other raise InputError; given `skipped`, the fact is left out and the message put there.
    `guesses` is told where only their order said whether two games are one.
    """
    readings = dated(readings) if rules and rules.id == SERIES else readings
    given = [(each, each.results.in_stage(stages.get(each.name, ""))) for each in sorted(readings, key=_order)]
    players = tuple(dict.fromkeys(player for _, results in given for player in results.players))
    entries = tuple(dict.fromkeys(entry for _, results in given for entry in results.entries))
    identity = Identity(players, rules, series=rules is None and _is_series(readings))
    if len(given) == 1:
        results = replace(given[0][1], players=players, entries=entries)
    else:
        files = _Files(Holdings(identity), skipped)
        files.holdings.hold("players", players)
        files.holdings.hold("entries", entries)
        for reading, own in given:
            files.add(reading, own)
        results = files.results()
        if guesses is not None and (guess := order_guess(files.by_order, files.look_alike)):
            guesses.append(guess)
    made = latest_assumptions(each for _, facts in given for each in facts.assumptions)
    results = replace(results, assumptions=made)
    stage_names = {game.stage for game in results.games}
    respelt = len(set(map(identity.stage, stage_names))) < len(stage_names)
    return without_doubles(results, identity)[0] if respelt or any(each.aliases for each in players) else results


def place_of(readings: Sequence[Reading], fact: Fact) -> str:
    """Such as "games.csv, line 12". Only the name if the file has no lines, and empty if no file gives the fact."""
    ordered = sorted(readings, key=_order, reverse=True)  # of two rows that clash, the later is the one left out
    for told in (fact, fact if isinstance(fact, Player | Award | Figure) else fact._replace(stage="")):
        for reading in ordered:
            if line := reading.line_of(told):
                return f"{reading.name}, line {line}"
    for reading in ordered:
        for own in getattr(reading.results, KIND_OF[type(fact)]):
            if own[0] == fact[0] and all(part == whole or not part for part, whole in zip(own, fact, strict=True)):
                return f"{reading.name}, line {line}" if (line := reading.line_of(own)) else reading.name
    return ""


def _order(reading: Reading) -> tuple[bool, datetime.date, list[int | str]]:
    """By date, then by name with "day 9" before "day 10". A players table goes last, to have the last word."""
    return reading.kind == "players", reading.date or datetime.date.max, naturally(reading.name)


def _is_series(readings: Sequence[Reading]) -> bool:
    """Without rules, only their dates can show that files are of different tournaments."""
    names = {
        fact.event for each in readings for facts in (each.results.games, each.results.standings) for fact in facts
    }
    return len({occasion for occasion in map(occasion_in, names) if occasion.date}) > 1


class _Files:
    def __init__(self, holdings: Holdings, skipped: list[str] | None) -> None:
        self.holdings, self._skipped = holdings, skipped
        self._readings: dict[Held, Reading] = {}
        self.by_order = self.look_alike = 0
        self._disputed: set[Held] = set()

    def add(self, reading: Reading, results: Results) -> None:
        results = self._without_earlier_tables(results)
        for kind in KINDS:
            if kind not in ("players", "entries", "assumptions") and (told := getattr(results, kind)):
                found = recognise(self.holdings, kind, told)
                if kind == "games":
                    self.by_order += len(found.by_order)
                    self.look_alike += len(found.look_alike)
                for at, row in found.same.items():
                    self._compare(kind, row, reading, told[at])
                rows = self.holdings.add(kind, found.new(told), found.same)
                self._readings.update(dict.fromkeys(rows.values(), reading))
                for row in found.lapsed:
                    row.gone = True
                if found.same:
                    self.holdings.follow_order(kind, found.same | rows, bool(rows))

    def _without_earlier_tables(self, results: Results) -> Results:
        """Where the scores show one table to be from later play than another, only that one is kept."""
        holdings, rows = self.holdings, results.standings
        scopes = {holdings.identity.scope(row) for row in rows[:1]}
        held = {id(r.fact): r for s in scopes if holdings.has("standings", s) for r in holdings.within("standings", s)}
        ours = [cast(Standing, row.fact) for row in held.values()]
        for old, new, is_newer, is_older in replacements(ours, rows, holdings.identity) if held else ():
            for row in old if is_newer else ():
                held[id(row)].gone = True
            results = results.without(set(new)) if is_older else results
        return results

    def _compare(self, kind: str, row: Held, reading: Reading, fact: Fact) -> None:
        identity = self.holdings.identity
        if kind not in _RESULTS or agree(row.fact, fact, identity):
            row.fact = join(row.fact, fact, identity)[kind not in _RESULTS]
        elif row not in self._disputed:
            text = _contradiction(self._readings[row], row.fact, reading, fact)
            if self._skipped is None:
                raise InputError(text)
            self._skipped.append(text)
            self._disputed.add(row)

    def results(self) -> Results:
        for row in self._disputed:
            row.gone = True
        return self.holdings.results()


def _contradiction(one: Reading, ours: Fact, other: Reading, theirs: Fact) -> str:
    there = place_of([one], ours) or one.name
    advice = " If these are two games, give them rounds, times or match labels." if _is_bare(ours, theirs) else ""
    return f"{place_of([other], theirs) or other.name}: {_says(theirs)}, but in {there}, {_says(ours)}.{advice}"


def _is_bare(*facts: Fact) -> bool:
    return any(isinstance(fact, Game) and not (fact.round or fact.end_time or fact.moves) for fact in facts)


def _says(fact: Fact) -> str:
    if isinstance(fact, Game):
        return f"{fact.white}–{fact.black or 'bye'} is {fact.result}"
    if isinstance(fact, Standing):
        return f"{fact.player} has rank {fact.rank} with {words.halves(fact.score)}"
    if not isinstance(fact, MatchScore):
        return describe(fact)
    score = "–".join(words.halves(each) for each in (fact.score_a, fact.score_b) if each is not None)
    return f"{fact.player_a}–{fact.player_b} is {score or f'won by {fact.winner}' if score or fact.winner else 'open'}"
