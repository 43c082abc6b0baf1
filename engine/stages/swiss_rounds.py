"""The round of each game of a Swiss, where a file gives none or a wrong one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from ..facts.timeline import unwrap
from ..grouping import grouped
from ..ranking.playoff_games import (
    are_level,
    is_faster,
    is_repeat,
    late_rounds,
    may_be_repeat,
    pair_of,
    plain_scores,
    players_of,
    usual_time_control,
)
from ..results import FORFEITS, Game


class Numbered(NamedTuple):
    games: list[Game]
    by: Literal["times", "dates"]


def number_rounds(games: Sequence[Game], per_round: int = 1) -> Numbered | None:
    """The games with rounds from their times, or else from their dates. None if they have neither."""
    timed = unwrap(games)
    for clock in ("start_time", "end_time"):
        times = list(map(attrgetter(clock), timed))
        if None not in times:
            order = sorted(range(len(games)), key=times.__getitem__)
            return Numbered(_fill_rounds(games, [[at] for at in order], per_round), "times")
    if all(game.day and not game.round for game in games):
        days = grouped(range(len(games)), lambda at: games[at].day)
        return Numbered(_fill_rounds(games, [days[day] for day in sorted(days)], per_round), "dates")
    return None


def _fill_rounds(games: Sequence[Game], sessions: Sequence[Sequence[int]], per_round: int) -> list[Game]:
    """A round goes on until somebody has played in it already. Then a new one begins with that session.

    Each session holds the indexes of games that began together, as far as is known.
    """
    numbered, number = list(games), 1
    played: Counter[str] = Counter()
    for session in sessions:
        someone_again = any(played[name] >= per_round for at in session for name in games[at].players if name)
        for at in session:
            names = [name for name in games[at].players if name]
            begins_a_round = someone_again or any(played[name] >= per_round for name in names)
            own_number = games[at].round or number + begins_a_round
            if own_number != number:
                number, played = own_number, Counter()
            someone_again = False
            played.update(names)
            numbered[at] = games[at]._replace(round=number)
    return numbered


@dataclass
class Mended:
    """A Swiss's games, after those that did not fit their rounds were dealt with."""

    seated: list[Game] = field(default_factory=list)  # each in a round of its own, with those that were moved
    moved: list[tuple[Game, int]] = field(default_factory=list)  # as given, and the round that they were moved to
    repeats: list[Game] = field(default_factory=list)
    playoff: list[Game] = field(default_factory=list)  # it counted its rounds from 1 again
    unplaced: list[Game] = field(default_factory=list)

    @property
    def strays(self) -> list[Game]:
        return [*(game for game, _ in self.moved), *self.repeats, *self.unplaced]


def mend_rounds(games: Sequence[Game], per_round: int = 1) -> Mended:
    """Find the games that clash with another, or whose round is missing or lies apart from all the rest.

    Such a game is a repeat, or belongs in a round that both of its players lack, or is a playoff's.
    """
    late = late_rounds(games)
    if late and late.certain:  # a playoff's own rounds may hold any number of games
        in_playoff = set(late.games)
        mended = _mend([game for game in games if game not in in_playoff], per_round)
        mended.seated += late.games
        return mended
    return _mend(games, per_round)


def _mend(games: Sequence[Game], per_round: int) -> Mended:
    rounds = _Rounds(games, per_round)
    usual = usual_time_control(games)
    strays = []
    for at in rounds.by_claim(usual):
        if rounds.has_room(games[at], games[at].round):
            rounds.seat(at, games[at].round or 0)
        else:
            strays.append(at)
    rounds.allow_for_a_mislabelled_last_round([games[at] for at in strays])

    mended = Mended()
    by_pair = grouped((games[at] for at in rounds.number_of), pair_of)
    left = []
    for at in sorted(strays):
        game = games[at]
        own_games = by_pair.get(pair_of(game), [])
        pair_is_complete = sum(other.result not in FORFEITS for other in own_games) >= per_round
        if any(is_repeat(game, other) for other in own_games):
            mended.repeats.append(game)
        elif is_faster(game, usual) or pair_is_complete or not rounds.find_room(at):
            left.append(game)
    for at, number in sorted(rounds.number_of.items()):
        game = games[at]
        mended.seated.append(game if number == game.round else game._replace(round=number))
        if number != game.round:
            mended.moved.append((game, number))

    scores = plain_scores(mended.seated)
    for game in left:
        between_leaders = are_level(game, scores) and scores[game.white] == max(scores.values())
        in_playoff = between_leaders or (are_level(game, scores) and is_faster(game, usual))
        if in_playoff:
            mended.playoff.append(game)
        elif any(may_be_repeat(game, other) for other in by_pair.get(pair_of(game), ())):
            mended.repeats.append(game)  # since a Swiss pairs nobody twice
        else:
            mended.unplaced.append(game)
    return mended


class _Rounds:
    """Who has which games in each round. Games are known by their indexes."""

    def __init__(self, games: Sequence[Game], per_round: int) -> None:
        self._games, self._per_round = games, per_round
        self._last = _last_round(games)
        self._seats: dict[tuple[str, int], list[int]] = {}
        self.number_of: dict[int, int] = {}

    def by_claim(self, usual: str) -> list[int]:
        """The games, with those first that are the least likely to be in the wrong round."""
        games = self._games
        rows = Counter((name, game.round) for game in games for name in game.players if name)

        def claim(at: int) -> tuple[bool, int, str]:
            game = games[at]
            overbooked = sum(rows[name, game.round] > self._per_round for name in game.players)
            return is_faster(game, usual), overbooked, game.day

        return sorted(range(len(games)), key=claim)

    def allow_for_a_mislabelled_last_round(self, strays: Sequence[Game]) -> None:
        """Where most players have the last round twice, there is one more round."""
        twice = players_of(game for game in strays if game.round == self._last)
        everyone = players_of(game for game in self._games if game.round == self._last)
        if 2 * len(twice) > len(everyone) and self._last > 1:
            self._last += 1

    def _blockers(self, game: Game, number: int) -> set[int]:
        blockers: set[int] = set()
        for name in filter(None, game.players):
            seated = self._seats.get((name, number), [])
            same_pair = all(pair_of(self._games[at]) == pair_of(game) for at in seated)
            if len(seated) >= self._per_round or not same_pair:
                blockers.update(seated)
        return blockers

    def has_room(self, game: Game, number: int | None) -> bool:
        if not number or (number > self._last and game.black):
            return False
        return not self._blockers(game, number)

    def seat(self, at: int, number: int) -> None:
        for name in filter(None, self._games[at].players):
            if at in self.number_of:
                self._seats[name, self.number_of[at]].remove(at)
            self._seats.setdefault((name, number), []).append(at)
        self.number_of[at] = number

    def find_room(self, at: int) -> bool:
        """Seat a game in a round that both players lack, or else move the one game that is in its way."""
        game = self._games[at]
        if number := self._free_round(game):
            self.seat(at, number)
            return True
        blockers = self._blockers(game, game.round or 0)
        if len(blockers) != 1 or not game.round:
            return False
        [blocker] = blockers
        if pair_of(self._games[blocker]) == pair_of(game) or not (number := self._free_round(self._games[blocker])):
            return False
        self.seat(blocker, number)
        self.seat(at, game.round)
        return True

    def _free_round(self, game: Game) -> int | None:
        """Of several, the one that was played on the game's day, and else the nearest to its number."""
        if not game.black:
            return None
        free = [number for number in range(1, self._last + 1) if not self._blockers(game, number)]
        same_day = {number for at, number in self.number_of.items() if self._games[at].day == game.day} if free else ()
        return min(free, key=lambda number: (number not in same_day, abs(number - (game.round or 0))), default=None)


def _last_round(games: Sequence[Game]) -> int:
    """The last round, without a lone game beyond it whose two players both lack an earlier one."""
    rounds = grouped((game for game in games if game.round), lambda game: game.round or 0)
    numbers = sorted(number for number in rounds if any(game.black for game in rounds[number]))
    while len(numbers) > 1 and len(rounds[numbers[-1]]) == 1 and len(rounds[numbers[-2]]) > 1:
        [lone] = rounds[numbers[-1]]
        is_a_rematch = sum(pair_of(game) == pair_of(lone) for game in games) > 1
        has_a_free_round = any(pair_of(lone).isdisjoint(players_of(rounds[number])) for number in numbers[:-1])
        if is_a_rematch or is_faster(lone, usual_time_control(games)) or not has_a_free_round:
            break
        numbers.pop()
    return numbers[-1] if numbers else 0
