"""Brackets played out at random without the engine, with the places that must come of them."""

from decimal import Decimal
from random import Random

from engine.results import Entry, Game, MatchScore


def first_round(size):
    """1-8, 4-5, 2-7, 3-6, and likewise for other sizes."""
    if size == 1:
        return [1]
    return [seed for top in first_round(size // 2) for seed in (top, size + 1 - top)]


class Simulated:
    """Players are P1, P2 and so on by seed. With `redraw`, every round is paired afresh."""

    def __init__(self, rules, stage, seed, redraw=False, players=None):
        self.rules, self.stage = rules, rules.stage(stage)
        self.dice, self.redraw = Random(seed), redraw
        self.size = players or self.stage.size
        self.left = self.size
        self.played = []  # winner, loser, and the number of games in regulation, or None for a timed match
        self.places = {}
        getattr(self, f"_{self.stage.shape}")()

    def _seeds(self, numbers):
        return [f"P{number}" if number <= self.size else None for number in numbers]

    def _round(self, ones, others, *keys):
        if self.redraw:
            self.dice.shuffle(others := list(others))
        name = next((self.stage.matches[key] for key in keys if key in self.stage.matches), self.stage.match)
        length = getattr(self.rules.matches[name].phases[0], "games", None)
        winners, losers = [], []
        for pair in zip(ones, others, strict=True):
            winner, loser = self.dice.sample(pair, 2) if all(pair) else (pair[0] or pair[1], None)
            self.played += [(winner, loser, length)] * bool(loser)
            winners.append(winner)
            losers.append(loser)
        return winners, losers

    def _among(self, players, *keys):
        return self._round(players[::2], players[1::2], *keys)

    def _out(self, players):
        players = list(filter(None, players))
        self.left -= len(players)
        self.places.update(dict.fromkeys(players, self.left + 1))

    def _single(self):
        alive = self._seeds(first_round(self.stage.size))
        while len(alive) > 1:
            alive, losers = self._among(alive, "final" * (len(alive) == 2))
            if len(alive) == 2 and self.stage.third_place:
                third, losers = self._among(losers)
                self._out(losers)
                losers = third
            self._out(losers)
        self._out(alive)

    def _double(self):
        self._two_sides(*self._among(self._seeds(first_round(self.stage.size))))

    def _split(self):
        self._two_sides(self._seeds((1, 4, 2, 3)), self._seeds((5, 8, 6, 7)))

    def _two_sides(self, upper, lower):
        backwards = True
        while len(upper) > 1:
            lower, out = self._among(lower, "losers")
            self._out(out)
            upper, dropped = self._among(upper)
            lower, out = self._round(dropped[::-1] if backwards else dropped, lower, "losers")
            self._out(out)
            backwards = not backwards
        if self.stage.grand_final == "unplayed":
            self._out(upper + lower)
            return
        first, second = self._round(upper, lower, "grand-final")
        if first == lower:
            first, second = self._round(upper, lower, "reset")
        self._out(second)
        self._out(first)

    def _placement(self):
        waiting = self._seeds(range(1, self.stage.byes + 1))
        rest = self._seeds(range(self.stage.byes + 1, self.size + 1))
        alive, out = self._round(rest[: len(rest) // 2], rest[len(rest) // 2 :][::-1], "round-1")
        self._out(out)
        if waiting:
            alive, out = self._round(waiting, alive[::-1])
            self._out(out)
        self._out(alive)

    def entries(self):
        return [Entry(f"P{seed}", seed=seed) for seed in range(1, self.size + 1)]

    def _results(self, length):
        """The winner's half points in each game of a match that ends in regulation."""
        while True:
            halves = []
            while len(halves) < (length or 7) and not (
                length and abs(sum(halves) - len(halves)) > length - len(halves)
            ):
                halves.append(self.dice.choice((0, 1, 2, 2)))
            if sum(halves) - len(halves) >= (1 if length else 2):
                return halves

    def scores(self):
        rows = []
        for winner, loser, length in self.played:
            halves = self._results(length)
            won = Decimal(sum(halves)) / 2
            sides = self.dice.sample([(winner, won), (loser, len(halves) - won)], 2)
            rows.append(MatchScore(sides[0][0], sides[1][0], sides[0][1], sides[1][1]))
        return rows

    def games(self):
        """Each match's games. Only a timed match has a label, since nothing else tells where it ends."""
        matches = []
        for number, (winner, loser, length) in enumerate(self.played):
            first = int(winner[1:]) < int(loser[1:])
            matches.append(games := [])
            for at, halves in enumerate(self._results(length)):
                white = first == (at % 2 == 0)
                result = ("0-1", "1/2-1/2", "1-0")[halves if white else 2 - halves]
                pair = (winner, loser) if white else (loser, winner)
                games.append(Game(*pair, result, match="" if length else str(number)))
        return matches
