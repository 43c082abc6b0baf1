"""Invented events of every format, each with its true result. Nothing here uses the engine."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

FIRST_NAMES = "Ada Ben Chloé Dee Eli Fay Gus Hana Inés Jon Kit Léa Max Nia Oto Pia"
SURNAMES = "Ashby Brook Crane Dunmore Elwood Farrow Gömez Holt Irwin Jarvis Keane Lund Muñiz North Orr Pike"
NAMES = [f"{last}, {first}" for first, last in zip(FIRST_NAMES.split(), SURNAMES.split(), strict=True)]
WHITE_SCORES = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}
SLOW, FAST = "900+10", "180+2"


class Played(NamedTuple):
    white: str
    black: str | None  # None for a full-point bye
    result: str
    round: int | None = None
    number: int | None = None  # of the game within its round's match
    time_control: str = SLOW
    seconds: tuple[int, int] | None = None  # into an arena, at its start and its end

    def score(self, player):
        if self.result == "*" or player not in (self.white, self.black):
            return 0
        return WHITE_SCORES[self.result] if player == self.white else 1 - WHITE_SCORES[self.result]


@dataclass
class Event:
    type: str
    players: list[str]
    games: list[Played]
    finished: bool
    points: dict[str, float] | None = None  # None in a bracket
    winners: set[str] = field(default_factory=set)  # first place is among these; tiebreaks may choose
    places: dict[str, int | None] | None = None  # in a bracket; None for those who are still in
    rounds: int | None = None  # as planned
    cycles: int = 1
    games_per_round: int = 1
    has_playoff: bool = False


def swiss(rng, finished, games_per_round=1):
    wants_playoff = finished and games_per_round == 1 and rng.random() < 0.4
    while True:
        size = rng.randint(8, 16) if games_per_round == 1 else rng.choice([8, 10, 12])
        players, rounds, games = rng.sample(NAMES, size), rng.randint(4, 5), []
        for number in range(1, 1 + (rounds if finished else rng.randint(2, rounds - 1))):
            games += _swiss_round(rng, players, games, number, games_per_round)
        event = _table("swiss", players, games, finished, rounds=rounds, games_per_round=games_per_round)
        if not wants_playoff:
            return event
        if len(event.winners) == 2:
            return _with_playoff(rng, event)


def two_game_swiss(rng, finished):
    return swiss(rng, finished, games_per_round=2)


def round_robin(rng, finished, cycles=1):
    wants_playoff = finished and rng.random() < 0.4
    while True:
        players = rng.sample(NAMES, rng.randint(5, 10) if cycles == 1 else rng.randint(4, 6))
        schedule = _circle(players)
        in_a_cycle = len(schedule)
        if cycles == 2:
            schedule += [[(black, white) for white, black in pairs] for pairs in schedule]
        rounds = len(schedule)
        if not finished:  # within the last cycle, since nothing tells a whole cycle from a whole event
            schedule = schedule[: rng.randint(max(2, rounds - in_a_cycle + 1), rounds - 1)]
        games = [Played(*pair, _result(rng), number) for number, pairs in enumerate(schedule, 1) for pair in pairs]
        event = _table("round-robin", players, games, finished, rounds=rounds, cycles=cycles)
        if not wants_playoff:
            return event
        if len(event.winners) == 2:
            return _with_playoff(rng, event)


def double_round_robin(rng, finished):
    return round_robin(rng, finished, cycles=2)


def match(rng, finished):
    players = rng.sample(NAMES, 2)
    _, games = _match(rng, *players, length=rng.choice([4, 6, 8, 12]))
    games = [game._replace(round=game.number, number=None) for game in games]
    return _table("match", players, games if finished else games[: len(games) // 2 + 1], finished)


def knockout(rng, finished):
    """The top seeds have byes unless the field fills the bracket. The final may be longer than other matches."""
    players = rng.sample(NAMES, rng.choice([4, 6, 7, 8, 11, 13, 16] + [5] * finished))
    length = rng.choice([1, 2, 2, 4])
    final_length = rng.choice([length, length, 2 * length])
    seats = [players[seed] if seed < len(players) else None for seed in _seed_order(len(players))]
    rounds = len(seats).bit_length() - 1
    games, places = [], dict.fromkeys(players)
    for number in range(1, 1 + (rounds if finished else rng.randint(1, rounds - 1))):
        winners = []
        for one, other in zip(seats[::2], seats[1::2], strict=True):
            if other is None:
                winners.append(one)
                continue
            winner, played = _match(rng, one, other, final_length if number == rounds else length, number)
            winners.append(winner)
            places[other if winner == one else one] = len(seats) // 2 + 1
            games += played
        seats = winners
    if finished:
        places[seats[0]] = 1
    else:  # those with a bye are in no file until they play
        places = {name: place for name, place in places.items() if any(name in game[:2] for game in games)}
    return Event("knockout", list(places), games, finished, winners=set(seats), places=places)


def double_elimination(rng, finished):
    """Its games have no rounds, and come in the order of play. Losers drop in crosswise, to put off rematches."""
    players = rng.sample(NAMES, rng.choice([4, 8]))
    length = rng.choice([1, 2, 4])
    games, places = [], dict.fromkeys(players)

    def play(pairs, losers_place=None):
        winners, losers = [], []
        for one, other in pairs:
            winner, played = _match(rng, one, other, length)
            games.extend(game._replace(number=None) for game in played)
            winners.append(winner)
            losers.append(other if winner == one else one)
        if losers_place:
            places.update(dict.fromkeys(losers, losers_place))
        return winners, losers

    def neighbours(names):
        return zip(names[::2], names[1::2], strict=True)

    upper, lower = play(neighbours([players[seed] for seed in _seed_order(len(players))]))
    while len(upper) > 1:
        lower, _ = play(neighbours(lower), len(upper) + len(lower) // 2 + 1)
        upper, dropped = play(neighbours(upper))
        lower, _ = play(zip(reversed(dropped), lower, strict=True), len(upper) + len(lower) + 1)
        if not finished:  # any earlier, four players would have played just what a knockout with a third place does
            return Event("double-elimination", players, games, finished, places=places)
    [winner], [loser] = play([(upper[0], lower[0])])
    if winner != upper[0]:
        [winner], [loser] = play([(winner, loser)])
    places.update({winner: 1, loser: 2})
    return Event("double-elimination", players, games, finished, winners={winner}, places=places)


def arena(rng, finished):
    """Whoever is free is paired. Wins in a row score 2, 3 and then 4 each, and a draw scores 1."""
    players = rng.sample(NAMES, rng.randint(6, 10))
    free_at = {name: rng.randint(0, 20) for name in players}
    now, games = 3600 if finished else 1500, []
    while True:
        first, *waiting = sorted(players, key=free_at.get)
        white, black = rng.sample([first, rng.choice(waiting[:2])], 2)
        start = max(free_at[white], free_at[black]) + 2
        end = start + rng.randint(100, 360)
        if start >= now or (finished and end > now):
            break
        games.append(Played(white, black, _result(rng) if end <= now else "*", None, None, "180", (start, end)))
        free_at[white] = free_at[black] = end
    points, streaks = dict.fromkeys(players, 0), Counter()
    for game in (game for game in games if game.result != "*"):
        for name in (game.white, game.black):
            streaks[name] = streaks[name] + 1 if game.score(name) == 1 else 0
            points[name] += min(streaks[name] + 1, 4) if streaks[name] else 2 * game.score(name)
    return Event("arena", players, games, finished, points, _leaders(points))


FORMATS = {
    make.__name__: make
    for make in (swiss, two_game_swiss, round_robin, double_round_robin, match, knockout, double_elimination, arena)
}


def _result(rng):
    return rng.choice(["1-0", "1-0", "0-1", "0-1", "1/2-1/2"])


def _points(players, games):
    return {name: sum(game.score(name) for game in games) for name in players}


def _leaders(points):
    return {name for name, score in points.items() if score == max(points.values())}


def _table(type, players, games, finished, **more):
    points = _points(players, games)
    return Event(type, players, games, finished, points, _leaders(points), **more)


def _with_playoff(rng, event):
    """Faster games, in rounds that are numbered on from the event's. They decide first place and add no points."""
    winner, games = _match(rng, *sorted(event.winners), length=2)
    event.games += [game._replace(round=event.rounds + game.number, number=None, time_control=FAST) for game in games]
    event.winners, event.has_playoff = {winner}, True
    return event


def _match(rng, one, other, length, round=None):
    """It stops once it is decided. A level one goes on with faster pairs of games, or single games if it was one."""
    games, planned = [], length
    while True:
        number = len(games) + 1
        white, black = (one, other) if number % 2 else (other, one)
        games.append(Played(white, black, _result(rng), round, number, SLOW if number <= length else FAST))
        lead = sum(game.score(one) - game.score(other) for game in games)
        if abs(lead) > planned - number:
            return (one if lead > 0 else other), games
        if number == planned:
            planned += min(length, 2)


def _swiss_round(rng, players, earlier, number, games_per_round):
    points = _points(players, earlier)
    order = sorted(players, key=lambda name: -points[name])
    games = []
    if len(order) % 2:
        had_a_bye = {game.white for game in earlier if game.black is None}
        resting = next(name for name in reversed(order) if name not in had_a_bye)
        order.remove(resting)
        games.append(Played(resting, None, "1-0", number))
    whites = Counter(game.white for game in earlier)
    for pair in _pairs(order, {frozenset(game[:2]) for game in earlier}):
        white, black = sorted(pair, key=whites.__getitem__)
        if games_per_round == 1:
            games.append(Played(white, black, _result(rng), number))
        else:
            games += [Played(white, black, _result(rng), number, 1), Played(black, white, _result(rng), number, 2)]
    return games


def _pairs(order, met):
    """Each with the nearest below whom they have not met. None if that cannot be done."""
    if not order:
        return []
    first, *others = order
    for opponent in others:
        if frozenset((first, opponent)) not in met:
            rest = _pairs([name for name in others if name != opponent], met)
            if rest is not None:
                return [(first, opponent), *rest]
    return None


def _circle(players):
    """The rounds of one cycle, by turning all seats but the first."""
    seats = [*players, None] if len(players) % 2 else list(players)
    rounds = []
    for number in range(len(seats) - 1):
        pairs = [(seats[at], seats[-1 - at]) for at in range(len(seats) // 2)]
        if number % 2:
            pairs[0] = pairs[0][::-1]
        rounds.append([pair for pair in pairs if None not in pair])
        seats = [seats[0], seats[-1], *seats[1:-1]]
    return rounds


def _seed_order(players):
    """0, 3, 1, 2 for four seats: the best meets the worst."""
    order = [0]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order
