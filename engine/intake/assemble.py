"""Joining several files into the results of one event, and finding where a fact came from."""

import datetime
import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from ..errors import InputError
from ..facts.dates import occasion_in
from ..facts.names import fold
from ..formats.reading import Reading
from ..grouping import grouped
from ..reconcile.overlap import agree, fuller, overlap
from ..results import KIND_OF, KINDS, Award, Fact, Figure, Game, MatchScore, Player, Results, Standing, staged
from ..rules.schema import Rules


class _Batch(NamedTuple):
    """One file's facts of one kind, about one tournament as far as can be told."""

    reading: Reading
    tournament: Hashable  # None where it could be any
    places: list[int]


def assemble(
    readings: Sequence[Reading],
    stages: Mapping[str, str] = MappingProxyType({}),
    *,
    rules: Rules | None = None,
    skipped: list[str] | None = None,
) -> Results:
    """The facts of all the files, whatever their order. What two files both give counts once.

    `stages` maps a Reading's name to the stage of its rows that name none. With `rules`, the files of a leaderboard
    are separate tournaments even if their names hold no date.

    Files that contradict each other raise InputError; given `skipped`, the fact is left out and the message put there.
    """
    ordered = sorted(readings, key=_order)
    boards = {stage.id for stage in rules.stages if stage.format == "leaderboard"} if rules else set()
    if rules and rules.stage().id in boards:
        boards.add("")
    kinds: dict[str, Any] = {}
    for kind in KINDS:
        given = [(each, staged(getattr(each.results, kind), stages.get(each.name, ""))) for each in ordered]
        given = [(each, facts) for each, facts in given if facts]
        if kind in ("players", "entries"):
            kinds[kind] = tuple(dict.fromkeys(fact for _, facts in given for fact in facts))
        elif given:
            kinds[kind] = given[0][1] if len(given) == 1 else _joined(given, boards, skipped)
    return Results(**kinds)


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
    parts = re.split(r"([0-9]{1,9})", reading.name.casefold())
    name = [int(part) if at % 2 else part for at, part in enumerate(parts)]
    return reading.kind == "players", reading.date or datetime.date.max, name


def _joined(
    given: Sequence[tuple[Reading, Sequence[Fact]]], boards: set[str], skipped: list[str] | None
) -> tuple[Fact, ...]:
    facts: list[Fact] = []
    batches: list[_Batch] = []
    first: dict[int, int] = {}  # each repeat's place, and that of the fact it repeats
    disputed: set[int] = set()
    for reading, own in given:
        fresh = _batches(reading, own, len(facts), boards)
        facts += own
        for batch in fresh:
            for earlier in batches:
                if None not in (batch.tournament, earlier.tournament) and batch.tournament != earlier.tournament:
                    continue
                repeats = overlap([facts[at] for at in earlier.places], [facts[at] for at in batch.places])
                for their, our in repeats.items():
                    at, was = batch.places[their], earlier.places[our]
                    was = first.setdefault(at, first.get(was, was))
                    if agree(facts[was], facts[at]):
                        facts[was] = fuller(facts[was], facts[at])
                    elif was not in disputed:
                        text = _contradiction(earlier.reading, facts[was], reading, facts[at])
                        if skipped is None:
                            raise InputError(text)
                        skipped.append(text)
                        disputed.add(was)
        batches += fresh
    return tuple(fact for at, fact in enumerate(facts) if at not in first and at not in disputed)


def _batches(reading: Reading, facts: Sequence[Fact], start: int, boards: set[str]) -> list[_Batch]:
    @cache
    def tournament(event: str, stage: str) -> Hashable:
        date, session = occasion_in(event)
        return (date, session) if date else fold(event) if stage in boards else None

    of = [tournament(getattr(fact, "event", ""), getattr(fact, "stage", "")) for fact in facts]
    places = grouped(range(start, start + len(facts)), lambda at: of[at - start])
    return [_Batch(reading, *each) for each in places.items()]


def _contradiction(one: Reading, ours: Fact, other: Reading, theirs: Fact) -> str:
    there = place_of([one], ours) or one.name
    return f"{place_of([other], theirs) or other.name}: {_says(theirs)}, but in {there}, {_says(ours)}."


def _says(fact: Fact) -> str:
    if isinstance(fact, Game):
        return f"{fact.white}–{fact.black or 'bye'} is {fact.result}"
    if isinstance(fact, Standing):
        return f"{fact.player} has rank {fact.rank} with {fact.score:g}"
    assert isinstance(fact, MatchScore)
    score = "" if fact.score_a is None else f"{fact.score_a}–{fact.score_b}"
    return f"{fact.player_a}–{fact.player_b} is {score or f'won by {fact.winner}' if score or fact.winner else 'open'}"
