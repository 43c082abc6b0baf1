"""The checks on "this table follows round N". Each gives a sentence if it fails, and nothing if it passes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from .. import words
from ..facts.snapshots import Snapshot, most_have_scored
from ..results import Game, Standing
from ..rules.stages import RoundRobin, Swiss
from ..stages.known_scores import games_missing_from, points_of_a_game, scores_after


class TableChecks:
    """One table, against what else is known of its stage. A player has one spelling throughout."""

    def __init__(
        self,
        rows: Sequence[Standing],
        stage: Swiss | RoundRobin,
        earlier: Sequence[Snapshot],
        games: Sequence[Game],
        midway: Snapshot | None = None,
    ) -> None:
        """`earlier` are tables of whole rounds, and `midway` is one from the round in play."""
        self._rows = rows
        self._stage = stage
        self._earlier = earlier
        self._games = games
        self._midway = midway
        self._scores = {row.player: row.score for row in rows}
        self._known: dict[int, dict[str, float]] = {}

    @property
    def fewest_rounds(self) -> int:
        """That can hold the highest score, and each player's wins and draws."""
        for_the_score = ceil(max(self._scores.values()) / self._stage.most_in_a_round)
        for_the_games = max((row.wins or 0) + (row.draws or 0) for row in self._rows)
        return max(1, for_the_score, ceil(for_the_games / self._stage.games_per_round))

    def failures(self, number: int) -> list[str]:
        found = [
            self.leader_is_too_low(number),
            self._against_the_whole_group(number),
            self._against_the_round_before(number),
            self._against_perfect_scores(number),
            self._against_later_rounds(number),
            self._against_the_round_in_play(number),
        ]
        return [failure for failure in found if failure]

    def leader_is_too_low(self, number: int) -> str:
        """Somebody has at least the average score, which is half of the points."""
        top = max(self._scores.values())
        has_the_leader = any(row.rank == 1 for row in self._rows)
        rests = self._stage.format == "round_robin" and self._stage.size % 2
        played = number - self._stage.cycles if self._stage.format == "round_robin" and rests else number
        if has_the_leader and number > self.fewest_rounds and 2 * top < played * self._least_on_a_board:
            return f"The leader would have more than {_points(top)} after round {number}."
        return ""

    def adds_up_to(self, number: int) -> bool:
        """Whether the scores are exactly what these players would have from so many rounds among themselves."""
        bye = float(self._stage.scoring.bye) if self._stage.format == "swiss" and len(self._scores) % 2 else 0
        in_a_round = self._boards * self._least_on_a_board + bye * self._stage.games_per_round
        return sum(self._scores.values()) == number * in_a_round

    def unfinished(self, number: int) -> str:
        """What proves that the table holds only a part of this round."""
        pairings = [game for game in self._games if game.round == number]
        if not pairings:
            return ""
        missing = games_missing_from(self._rows, self._known_after(number - 1), pairings, self._stage)
        if missing:
            return f"The table does not hold the result of {missing[0].white}–{missing[0].black}."
        return ""

    def seems_unfinished(self, number: int) -> str:
        """A reason to think so, which is not proof."""
        if self._is_whole_group and sum(self._scores.values()) < number * self._boards * self._least_on_a_board:
            return f"The table has fewer points than {words.count(number, 'whole round')} would give."
        if not self._have_leaders_scored(number):
            return f"Most of the leaders have not scored in round {number}."
        without_result = [game for game in self._games if game.round == number and game.result == "*"]
        if without_result and not self._known_after(number - 1):
            return f"Round {number} has {words.count(len(without_result), 'game')} with no result."
        return ""

    def _against_the_whole_group(self, number: int) -> str:
        """Each round of a round robin gives out a known number of points."""
        if not self._is_whole_group:
            return ""
        total = sum(self._scores.values())
        most = number * self._boards * max(points_of_a_game(self._stage.scoring))
        least_before = (number - 1) * self._boards * self._least_on_a_board
        if least_before < total <= most:
            return ""
        return f"The scores add up to {_points(total)}, which does not fit round {number}."

    def _against_the_round_before(self, number: int) -> str:
        """Since the last known scores, nobody has lost points or won more than every game."""
        start = self._last_known_round(number)
        if start == number and self._may_finish(number):
            start = self._last_known_round(number - 1)
        gains = self._gains(self._known_after(start)) if start else {}
        if not gains:
            return ""
        played = number - start
        for name, gain in gains.items():
            if not 0 <= gain <= played * self._stage.most_in_a_round:
                was = _points(self._scores[name] - gain)
                return f"{name} had {was} after round {start}, and has {_points(self._scores[name])} here."
        # The leaders play each other, so they average half. The best is above that, unless all did alike.
        best, half = max(gains.values()), played * self._least_on_a_board / 2
        all_did_alike = len(set(gains.values())) == 1
        too_slow = best < half if all_did_alike else best <= half
        if (played > 1 and too_slow) or (played == 1 and not best):
            return f"Nobody has scored more than {_points(best)} since round {start}."
        return ""

    def _against_perfect_scores(self, number: int) -> str:
        """Early in a large Swiss, one table after another lists only players who have won every game."""
        if not self._earlier or number <= self.fewest_rounds:
            return ""
        win = float(self._stage.scoring.win)
        before = self._earlier[-1]
        were_perfect = all(row.score == (before.after_round or 0) * win for row in before.rows)
        are_perfect = all(score == self.fewest_rounds * win for score in self._scores.values())
        if were_perfect and are_perfect and before.after_round == self.fewest_rounds - 1:
            return f"The leaders play each other, so one of them would have more after round {number}."
        return ""

    def _may_finish(self, number: int) -> bool:
        """A table from late in a round looks like a whole one. This one may add that round's last few results."""
        if not any(table.after_round == number for table in self._earlier):
            return False
        gains = self._gains(self._known_after(number)).values()
        are_of_one_game = all(0 <= gain <= self._stage.most_in_a_round for gain in gains)
        has_next_pairings = any(game.round == number + 1 for game in self._games)
        return are_of_one_game and not has_next_pairings and not self._have_leaders_scored(number + 1)

    def _have_leaders_scored(self, number: int) -> bool:
        """They play each other, so half of them or more score in a whole round."""
        half = (number - 1) * self._least_on_a_board / 2
        leaders = {name: score for name, score in self._known_after(number - 1).items() if score > half}
        return most_have_scored(list(self._gains(leaders).values()))

    def _against_later_rounds(self, number: int) -> str:
        """No score is higher than it is known to have been later."""
        for later in (each for each in self._known_rounds if each > number):
            for name, gain in self._gains(self._known_after(later)).items():
                if gain > 0:
                    return f"{name} had fewer points after round {later}."
        return ""

    def _against_the_round_in_play(self, number: int) -> str:
        if not self._midway:
            return ""
        start = self._midway.after_round or 0
        gains = self._gains({row.player: row.score for row in self._midway.rows}).values()
        most = max(0, number - start + 1) * self._stage.most_in_a_round
        if max(gains, default=0) > most or (number > start and min(gains, default=0) < 0):
            return f"The scores do not follow from those during round {start}."
        return ""

    @property
    def _known_rounds(self) -> list[int]:
        rounds = {table.after_round for table in self._earlier} | {game.round for game in self._games}
        return sorted(each for each in rounds if each)

    def _last_known_round(self, number: int) -> int:
        """The last, up to this one, after which some of the table's players have a known score. Else 0."""
        known = (each for each in self._known_rounds if each <= number and self._gains(self._known_after(each)))
        is_whole = (each for each in known if not self.unfinished(each))
        return max(is_whole, default=0)

    def _known_after(self, number: int) -> dict[str, float]:
        if number not in self._known:
            self._known[number] = scores_after(number, self._earlier, self._games, self._stage.scoring)
        return self._known[number]

    def _gains(self, before: Mapping[str, float]) -> dict[str, float]:
        return {name: score - before[name] for name, score in self._scores.items() if name in before}

    @property
    def _is_whole_group(self) -> bool:
        return self._stage.format == "round_robin" and len(self._scores) == self._stage.size

    @property
    def _boards(self) -> int:
        return len(self._scores) // 2

    @property
    def _least_on_a_board(self) -> float:
        """That two players score between them in a round."""
        return min(points_of_a_game(self._stage.scoring)) * self._stage.games_per_round


def _points(score: float) -> str:
    return words.halves(Fraction(score))
