"""Build a single elimination from its results, with its byes wherever those show them.

A standard bracket has all its byes in the first round. Real ones may have them later, and their files leave out the
matches that were forfeited.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from ..grouping import grouped
from ..matches.meetings import Pair
from ..matches.play import is_odd_game_out
from ..rules.shape import Feed, Round, Shape, knockout_round, shape_from, third_place_round
from ..rules.stages import Bracket
from .listed import ListedMatch

_LAST = 10**6  # sorts after any round


class Rebuilt(NamedTuple):
    shape: Shape
    holders: dict[Feed, str]  # of the seeds' seats
    rounds: dict[Pair, list[str]]  # the id of the round of each match that has a place
    went_on: dict[Pair, str]  # the winner of each match that later ones show to be over


def in_stated_order(matches: Sequence[ListedMatch]) -> list[ListedMatch]:
    """By the rounds that the file gives them, or that they were entered for."""
    stated = _stated_rounds(matches)
    return sorted(matches, key=lambda match: _entered_round(match) or stated.get(match.pair, _LAST))


def in_order_of_wins(matches: Sequence[ListedMatch]) -> tuple[list[ListedMatch], list[str]]:
    """The matches with each loss after all its loser's wins, and the losers whose turns could as well be swapped."""
    ordered: list[ListedMatch] = []
    unsure: list[str] = []
    third_place = _for_third_place(matches)
    waiting = [match for match in matches if match not in third_place]
    while waiting:
        still_to_win = {match.leader for match in waiting}
        ready = [match for match in waiting if match.leader and still_to_win.isdisjoint(match.pair - {match.leader})]
        if not ready:
            break
        wins = Counter(match.leader for match in ready)
        unsure += [loser for match in ready if wins[match.leader] > 1 for loser in match.pair - {match.leader}]
        ordered += ready
        done = {match.pair for match in ready}
        waiting = [match for match in waiting if match.pair not in done]
    return ordered + waiting + third_place, unsure


def _for_third_place(matches: Sequence[ListedMatch]) -> list[ListedMatch]:
    """The match, if any, that a player who lost twice lost to another loser."""
    losers = {match.pair: loser for match in matches if match.leader for loser in match.pair - {match.leader}}
    losses = Counter(losers.values())
    return [match for match in matches if losses[losers.get(match.pair, "")] == 2 and match.leader in losses][-1:]


def rebuild(matches: Sequence[ListedMatch], entrants: Sequence[str], stage: Bracket, stated: bool) -> Rebuilt | None:
    """`matches` are in playing order, one for each pair. With `stated`, None unless the file's rounds can be rounds."""
    winners = _winners(matches)
    main, between_losers = _main_line(matches, winners)
    numbers = _round_numbers(main, winners, stated, stage.late_byes)
    if stated and not _are_rounds(main, len(entrants)):
        return None
    last_match = {player: match for match in matches for player in match.pair}
    went_on = {
        match.pair: winners[match.pair]
        for match in matches
        if match.pair in winners and any(last_match[player] is not match for player in match.pair)
    }
    bracket = _Growing(entrants, main, numbers, winners)
    rounds = bracket.rounds()
    went_on |= bracket.before_a_gap
    placed = {pair: [bracket.ids[number]] for pair, number in numbers.items()}
    if stage.third_place and len(rounds) > 1 and len(rounds[-2].slots) == 2:
        rounds.insert(-1, third_place_round(rounds[-2]))
        placed |= {match.pair: [rounds[-2].id] for match in between_losers}
    holders = {Feed("seed", seed=seed): player for seed, player in enumerate(entrants, 1)}
    return Rebuilt(shape_from(rounds, range(1, len(entrants) + 1)), holders, placed, went_on)


def _winners(matches: Sequence[ListedMatch]) -> dict[Pair, str]:
    """Who leads each match. A level one goes to the player who next meets someone unbeaten."""
    winners = {match.pair: leader for match in matches if (leader := match.leader)}
    lost_at: dict[str, int] = {}
    played: dict[str, list[int]] = {}
    for at, match in enumerate(matches):
        for player in match.pair:
            played.setdefault(player, []).append(at)
            if winners.get(match.pair, player) != player:
                lost_at.setdefault(player, at)

    def goes_on(player: str, after: int) -> bool:
        following = next((at for at in played[player] if at > after), None)
        if following is None:
            return False
        (opponent,) = matches[following].pair - {player}
        return lost_at.get(opponent, following) >= following

    for at, match in enumerate(matches):
        going_on = [] if match.pair in winners else [player for player in match.pair if goes_on(player, at)]
        games = match.games
        if len(going_on) == 1:
            winners[match.pair] = going_on[0]
        elif going_on and is_odd_game_out(len(games)) and games[-1].result == "1/2-1/2":
            winners[match.pair] = games[-1].black  # by drawing an Armageddon
    return winners


def _main_line(matches: Sequence[ListedMatch], winners: dict[Pair, str]) -> tuple[list[ListedMatch], list[ListedMatch]]:
    """The matches between players who have won all of theirs so far, and those between two who have each lost one."""
    main, between_losers = [], []
    beaten: set[str] = set()
    held_up: set[str] = set()  # by a match that is undecided or has no place
    for match in matches:
        if match.pair <= beaten:
            between_losers.append(match)
        elif match.pair & beaten or match.pair & held_up:
            held_up |= match.pair
        else:
            main.append(match)
            if match.pair in winners:
                beaten |= match.pair - {winners[match.pair]}
            else:
                held_up |= match.pair
    return main, between_losers


def _stated_rounds(matches: Sequence[ListedMatch]) -> dict[Pair, int]:
    """Counted from 1, since a file may number its rounds straight through the games: 1 and 2, then 3 and 4."""
    firsts = {match.pair: first for match in matches if (first := match.stated_round)}
    numbers = {first: number for number, first in enumerate(sorted(set(firsts.values())), 1)}
    return {pair: numbers[first] for pair, first in firsts.items()}


def _entered_round(match: ListedMatch) -> int | None:
    if not match.pinned_to:
        return None
    digits = match.pinned_to.removeprefix("R")
    return int(digits) if digits.isdecimal() and len(digits) <= 3 else _LAST


def _are_rounds(main: Sequence[ListedMatch], players: int) -> bool:
    """Whether the file's rounds are the bracket's: nobody has two matches in one, and no more are used than needed."""
    stated = _stated_rounds(main)
    seats = [(player, number) for pair, number in stated.items() for player in pair]
    longest_run = max(_earliest_rounds(main, {}).values(), default=0)
    needed = max(longest_run, (players - 1).bit_length())
    return bool(stated) and len(set(seats)) == len(seats) and max(stated.values()) <= needed


def _listed_rounds(main: Sequence[ListedMatch]) -> dict[Pair, int]:
    """The rounds, if the matches are listed round by round and each round has all who are in it but one bye."""
    players = len({player for match in main for player in match.pair})
    numbers: dict[Pair, int] = {}
    rest = list(main)
    for number in range(1, players.bit_length() + 1):
        matches, rest = rest[: players // 2], rest[players // 2 :]
        if len({player for match in matches for player in match.pair}) < 2 * len(matches):
            return {}
        numbers |= {match.pair: number for match in matches}
        players -= players // 2
    return numbers


def _earliest_rounds(main: Sequence[ListedMatch], given: dict[Pair, int]) -> dict[Pair, int]:
    """Each match in the round that is given for it, or in the first that follows both its players' last."""
    numbers: dict[Pair, int] = {}
    reached: dict[str, int] = {}
    for match in main:
        earliest = 1 + max(reached.get(player, 0) for player in match.pair)
        numbers[match.pair] = max(earliest, given.get(match.pair, 0))
        reached.update(dict.fromkeys(match.pair, numbers[match.pair]))
    return numbers


def _round_numbers(
    main: Sequence[ListedMatch], winners: dict[Pair, str], stated: bool, late_byes: bool
) -> dict[Pair, int]:
    """Where nothing gives a match's round, it is the one before its winner's next, so that byes come first.

    With `late_byes`, it is the first that both its players are free for.
    """
    entered = {match.pair: number for match in main if (number := _entered_round(match)) and number != _LAST}
    given = (_stated_rounds(main) if stated else _listed_rounds(main)) | entered
    numbers = _earliest_rounds(main, given)
    if late_byes:
        return numbers
    next_round: dict[str, int] = {}
    for match in reversed(main):
        winner = winners.get(match.pair, "")
        if match.pair not in given and winner in next_round:
            numbers[match.pair] = next_round[winner] - 1
        next_round.update(dict.fromkeys(match.pair, numbers[match.pair]))
    return numbers


class _Standing(NamedTuple):
    """Someone who is still in, as the bracket is built."""

    feed: Feed
    player: str | None  # None for the winner of a match that is not decided
    came_by: Pair | None = None  # the last match that they played


class _Growing:
    """The bracket, round by round from the first."""

    def __init__(
        self, entrants: Sequence[str], main: Sequence[ListedMatch], numbers: dict[Pair, int], winners: dict[Pair, str]
    ) -> None:
        self._winners = winners
        self._matches_in = grouped(main, lambda match: numbers[match.pair])
        self._last_round = {player: numbers[match.pair] for match in main for player in match.pair}
        self._still_in = [_Standing(Feed("seed", seed=seed), player) for seed, player in enumerate(entrants, 1)]
        self.before_a_gap: dict[Pair, str] = {}  # matches whose winner lost the next one, which is not in the results
        self.ids: dict[int, str] = {}  # of each round, by its number

    def rounds(self) -> list[Round]:
        seats_in: dict[int, list[Feed]] = {}
        for number in count(1):
            if len(self._still_in) < 2:
                break
            if seats := self._play(number):
                seats_in[number] = seats
        rounds = []
        for at, (number, seats) in enumerate(seats_in.items(), 1):
            rounds.append(knockout_round(number, len(seats_in) - at, seats))
            self.ids[number] = rounds[-1].id
        return rounds

    def _play(self, number: int) -> list[Feed]:
        """The seats of one round, two by two. Its winners and those who have a bye are then still in."""
        by_name = {each.player: each for each in self._still_in}
        pairs: list[tuple[_Standing, _Standing, _Standing]] = []  # with who goes on
        for match in self._matches_in.get(number, []):
            one, other = (by_name[player] for player in match.facts[0].players)
            pairs.append((one, other, _Standing(one.feed, self._winners.get(match.pair), match.pair)))
        playing = {each.feed for pair in pairs for each in pair}
        idle = [each for each in self._still_in if each.feed not in playing]
        plays_later = [each for each in idle if self._last_round.get(each.player or "", 0) > number]
        plays_no_more = [each for each in idle if each not in plays_later]

        # A winner who never plays again, in a round that someone else gets past without a game, lost to them.
        dropped_out = [each for each in plays_no_more if each.player and each.came_by]
        plays_later.sort(key=lambda each: each.came_by is None)
        for loser, winner in zip(dropped_out, plays_later, strict=False):
            assert loser.player and loser.came_by
            self.before_a_gap[loser.came_by] = loser.player
            pairs.append((winner, loser, winner))
            plays_no_more.remove(loser)

        # Matches that are still to come bring the field down to a power of two.
        field = len(self._still_in)
        matches_needed = field - 2 ** ((field - 1).bit_length() - 1)
        for one, other in zip(plays_no_more[::2], plays_no_more[1::2], strict=False):
            if len(pairs) < matches_needed:
                pairs.append((one, other, _Standing(one.feed, None)))

        position = {each.feed: at for at, each in enumerate(self._still_in)}
        pairs.sort(key=lambda pair: position[pair[0].feed])
        going_on = {
            one.feed: winner._replace(feed=Feed("winner", f"R{number}-{slot}"))
            for slot, (one, _, winner) in enumerate(pairs, 1)
        }
        gone = {other.feed for _, other, _ in pairs}
        self._still_in = [going_on.get(each.feed, each) for each in self._still_in if each.feed not in gone]
        return [each.feed for one, other, _ in pairs for each in (one, other)]
