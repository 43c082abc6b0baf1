"""An event in the making: its dice, its clock, its players and the facts so far."""

import datetime
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from engine.evaluation import evaluate
from engine.results import Entry, Fact, Player, Result, Results
from engine.rules.base import pgn_time_control
from engine.rules.loader import load_rules
from engine.stages.report import StageReport

from .people import handles, person


class Event:
    def __init__(self, id: str, midway: bool) -> None:
        self.rules, self.midway = load_rules(id), midway
        self.dice = Random(id)
        self.clock = 0
        self.facts: list[Fact] = []
        self.people: dict[str, Player] = {}
        self.strength: dict[str, int] = {}
        self._handles = handles(self.dice)

    def begin(self, moment: str) -> None:
        """Set the clock to a time in UTC."""
        self.clock = int(datetime.datetime.fromisoformat(f"{moment}Z").timestamp())

    def cell(self, stage: str) -> str:
        """What a fact's `stage` holds: nothing, where there is only one."""
        return stage if len(self.rules.stages) > 1 else ""

    def field(self, size: int, mean: int, spread: int, titled: bool = True) -> list[str]:
        """New players, the strongest first."""
        field = []
        for _ in range(size):
            name = next(self._handles)
            self.strength[name] = rating = round(self.dice.gauss(mean, spread))
            self.people[name] = person(self.dice, name, rating, titled)
            field.append(name)
        return sorted(field, key=lambda name: -self.strength[name])

    def enter(self, stage: str, players: Iterable[str], invited: bool = True) -> None:
        """Give players the first seeds of a stage."""
        for seed, player in enumerate(players, 1):
            self.facts.append(Entry(player, self.cell(stage), seed, status="invited" if invited else ""))

    def result(self, white: str, black: str, draws: float = 0.14) -> Result:
        expected = 1 / (1 + 10 ** ((self.strength[black] - self.strength[white] - 25) / 400))
        drawn, roll = 4 * draws * expected * (1 - expected), self.dice.random()
        return "1-0" if roll < expected - drawn / 2 else "1/2-1/2" if roll < expected + drawn / 2 else "0-1"

    def duration(self, time_control: str) -> int:
        """How many seconds a game takes."""
        base, _, increment = pgn_time_control(time_control or "3+0").partition("+")
        return round((2 * int(base) + 80 * int(increment or 0)) * self.dice.uniform(0.6, 0.98))

    def rename(self, names: Mapping[str, str]) -> None:
        """Change players' names wherever they appear."""
        self.people = {names.get(old, old): p._replace(player=names.get(old, old)) for old, p in self.people.items()}
        for at, fact in enumerate(self.facts):
            cells: list[Any] = [names.get(cell, cell) if isinstance(cell, str) else cell for cell in fact]
            self.facts[at] = type(fact)(*cells)

    def results(self) -> Results:
        return Results.of(*self.people.values(), *self.facts)

    def report(self, stage: str) -> StageReport:
        return evaluate(self.rules, self.results()).stage(stage)

    def qualified(self, stage: str) -> list[str]:
        return [each.player for each in self.report(stage).qualified]
