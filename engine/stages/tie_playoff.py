"""A playoff that the rules do not describe. Its games show its form: a match, an all-play-all or a knockout."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from .. import words
from ..grouping import grouped
from ..ranking.playoff_games import Pair, are_level, is_armageddon, pair_of, plain_scores, players_of
from ..ranking.rank import Step, Wording, order_step
from ..results import Game

#: Players in order, with those whom nothing has parted together.
Order = list[list[str]]

WORDING = Wording("Playoff", "the playoff", "Extra games between players level on points.")


class PlayoffResult(NamedTuple):
    """One pair's games, in words."""

    pairing: str
    summary: str


class TiePlayoff:
    """It orders players who are level on points, and adds no points."""

    def __init__(
        self,
        games: Sequence[Game],
        scores: Mapping[str, int],
        last_draw_is_armageddon: bool = False,
        put_ahead: Sequence[str] = (),
        games_due: int = 0,
    ) -> None:
        """`scores` are those of the stage. An official's `put_ahead` settles what the games leave level.

        `games_due` is how many games a playoff between two is said to have.
        """
        self.games = _in_playing_order(games)
        self.counted = [game for game in self.games if are_level(game, scores)]
        self.not_level = [game for game in self.games if not are_level(game, scores)]
        self.in_progress = any(game.result == "*" for game in self.counted)
        #: Drawn games that end a level match, and would decide it if they were Armageddons.
        self.possible_armageddons: list[Game] = []
        #: For each tie whose playoff has no winner, those who can still win it.
        self.undecided: list[list[str]] = []
        #: The games of each playoff between two whose loser could draw level in a return game.
        self.may_go_on: list[list[Game]] = []
        #: Those at the top of each tie.
        self.leaders: list[str] = []
        self._last_draw_is_armageddon = last_draw_is_armageddon
        self._height: dict[str, int] = {}
        for tie in grouped(self.counted, lambda game: scores[game.white]).values():
            order = self._order(sorted(players_of(tie)), tie)
            if chosen := [name for name in put_ahead if name in order[0]][:1]:
                order[:1] = [chosen, [name for name in order[0] if name not in chosen]]
            if _lacks_a_return_game(tie) and not chosen:
                self.may_go_on.append(tie)
                self.in_progress |= len(tie) < games_due
            self.leaders += order[0]
            if len(order[0]) > 1:
                self.undecided.append(order[0])
            for height, tier in enumerate(reversed(order), 1):
                self._height.update(dict.fromkeys(tier, height))

    @property
    def steps(self) -> list[Step]:
        """Its part in a ranking, which comes before every tiebreak."""
        return [order_step("playoff", WORDING, self._height, "played off")] if self.counted else []

    def results(self, player: str | None = None) -> list[PlayoffResult]:
        """How each pair's games went, or only one player's."""
        matches = grouped(self.counted, pair_of)
        wanted = (games for pair, games in matches.items() if player is None or player in pair)
        return [PlayoffResult(" v ".join(games[0].players), self._summary(games)) for games in wanted]

    def _summary(self, games: Sequence[Game]) -> str:
        halves = plain_scores(games)
        score = "–".join(words.halves(Fraction(each) / 2) for each in sorted(halves.values(), reverse=True))
        if any(game.result == "*" for game in games):
            return "A game is in progress."
        winner = self._winner(games)
        if winner is None:
            return f"Level at {score}."
        if self.in_progress and games in self.may_go_on:
            return f"{winner} leads {score}."
        if len(set(halves.values())) == 1:
            return f"{winner} won by drawing the Armageddon with Black, at {score}."
        return f"{winner} won {score}."

    def _winner(self, games: Sequence[Game]) -> str | None:
        """Who won a match, if anyone has."""
        last, halves = games[-1], plain_scores(games)
        if any(game.result == "*" for game in games):
            return None
        if halves[last.white] != halves[last.black]:
            return max(halves, key=halves.__getitem__)
        if last.result != "1/2-1/2":
            return None
        if last.phase == "armageddon":
            return last.black
        return last.black if self._last_draw_is_armageddon and last in self.possible_armageddons else None

    def _order(self, players: list[str], games: Sequence[Game]) -> Order:
        matches = grouped(games, pair_of)
        if len(players) == 1 or not games:
            return [players]
        if len(players) == 2:
            return self._after_a_match(players, games)
        if all(Pair(pair) in matches for pair in combinations(players, 2)):
            return self._after_an_all_play_all(players, matches)
        return self._after_a_knockout(players, matches)

    def _after_a_match(self, players: list[str], games: Sequence[Game]) -> Order:
        # Games come in twos, for the sake of the colours. One on its own at the end is a decider.
        if self._winner(games) is None and len(games) % 2 and games[-1].result == "1/2-1/2":
            self.possible_armageddons.append(games[-1])
        winner = self._winner(games)
        if winner is None:
            return [players]
        return [[winner], [name for name in players if name != winner]]

    def _after_an_all_play_all(self, players: list[str], matches: Mapping[Pair, list[Game]]) -> Order:
        """By the points from the cycles that all played. Further games part those who are still level."""
        cycles = min(map(len, matches.values()))
        shared = [game for games in matches.values() for game in games[:cycles]]
        further = [game for games in matches.values() for game in games[cycles:]]
        if any(game.result == "*" for game in shared):
            return [players]
        halves = plain_scores(shared)
        if any(not are_level(game, halves) for game in further):
            halves, further = self._matches_won(matches), []
        order: Order = []
        for _, level in sorted(grouped(players, halves.__getitem__).items(), reverse=True):
            order += self._order(level, [game for game in further if game.white in level])
        return order

    def _matches_won(self, matches: Mapping[Pair, list[Game]]) -> dict[str, float]:
        """Where pairs played unequally often and not to break a tie, each pair played a match. Those won count."""
        won = Counter(map(self._winner, matches.values()))
        return {name: won[name] for pair in matches for name in pair}

    def _after_a_knockout(self, players: list[str], matches: Mapping[Pair, list[Game]]) -> Order:
        """By how far each player got. Two who have both lost may play for a lower place."""
        beaten_by: dict[str, str] = {}
        victims: dict[str, list[str]] = {name: [] for name in players}
        won_for_a_place = set()
        for pair, games in matches.items():
            already_out = pair & beaten_by.keys()
            if len(already_out) == 1:
                return [players]  # no knockout, but an all-play-all that is not over
            result = self._after_a_match(sorted(pair), games)
            if len(result) == 1:
                continue
            [winner], [loser] = result
            if already_out:
                won_for_a_place.add(winner)
            else:
                beaten_by[loser] = winner
                victims[winner].append(loser)

        def rounds_from_the_top(name: str) -> int:
            if name not in beaten_by:
                return 0
            winner = beaten_by[name]
            return rounds_from_the_top(winner) + len(victims[winner]) - victims[winner].index(name)

        tiers = grouped(players, lambda name: (rounds_from_the_top(name), name not in won_for_a_place))
        return [tier for _, tier in sorted(tiers.items())]


def _lacks_a_return_game(games: Sequence[Game]) -> bool:
    """Whether two players were level until a last game on its own, which does not say that it is an Armageddon."""
    *earlier, last = games
    were_level = len(earlier) % 2 == 0 and len(set(plain_scores(earlier).values())) < 2
    return len(players_of(games)) == 2 and were_level and last.result in ("1-0", "0-1") and not is_armageddon(last)


def _in_playing_order(games: Sequence[Game]) -> list[Game]:
    """By their times, else by their rounds, else as they are listed."""
    if all(game.end_time for game in games):
        return sorted(games, key=lambda game: game.end_time or 0)
    if all(game.round for game in games):
        return sorted(games, key=lambda game: (game.phase == "armageddon", game.round or 0, game.subround or 0))
    return list(games)
