"""The few ways to read a bracket's results, the plainest first. The first in which they all fit is the one used."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from ..matches.match import Match
from ..matches.meetings import Meetings, Pair, pinned
from ..matches.outcome import trial
from ..matches.play import MatchRecord
from ..matches.scores import ending
from ..results import Game, MatchScore
from ..rules.schema import Rules
from ..rules.shape import Feed, Round, Shape, match_kind, shape_of
from ..rules.stages import Bracket
from .fit import Attempt
from .listed import ListedMatch, listed_matches
from .rebuild import in_order_of_wins, in_stated_order, rebuild
from .timetable import Timetable

_BACKWARDS = "The results are not in playing order, and are read from the last to the first."
_REORDERED = "The results are not in playing order, and are read in an order that fits."


class Attempts:
    def __init__(
        self,
        rules: Rules,
        stage: Bracket,
        meetings: Meetings,
        seeds: dict[str, int],
        unseeded: Sequence[str],
        empty: set[int],
    ) -> None:
        """`unseeded` are the entrants who have no seed, and `empty` the seeds that nobody will take."""
        self._stage, self._meetings, self._empty = stage, meetings, empty
        self._rules = rules
        self._possible: dict[tuple[str, int, int], bool] = {}  # for a kind of match and a score in half points
        named = [player for pair in meetings.queues for player in sorted(pair)]
        floating = list(dict.fromkeys(player for player in [*unseeded, *named] if player not in seeds))
        holders = {Feed("seed", seed=seed): player for player, seed in seeds.items()}
        self._open_seats = sorted(set(range(1, stage.size + 1)) - empty - set(seeds.values()))
        self._as_listed = Attempt(shape_of(stage, empty), meetings, holders, floating)
        has_free_byes = stage.free_byes and stage.shape == "single" and not seeds
        self._can_be_rebuilt = has_free_byes and bool(named) and len(floating) == len(self._open_seats)

    def __iter__(self) -> Iterator[Attempt]:
        as_listed, floating = self._as_listed, self._as_listed.floating
        yield from self.as_listed()
        if self._rebuilt(stated=True) and len({game.round for game in self._meetings.facts.games}) > 1:
            return  # a result that contradicts its rounds is a slip, which no other order may explain away
        yield from self._in_other_orders(as_listed)
        if not self._meetings.queues:
            return
        if 0 < len(floating) <= len(self._open_seats) and not self._can_be_rebuilt:
            yield as_listed._replace(bridging=True)
        if len(floating) < len(self._open_seats):
            smaller = shape_of(self._stage, {*self._empty, *self._open_seats[len(floating) :]})
            yield from self._in_listed_order(as_listed._replace(shape=smaller, shrunk=True))
            yield from self._in_other_orders(as_listed._replace(shape=smaller, shrunk=True))

    def as_listed(self) -> Iterator[Attempt]:
        """Those that take the results to be complete and in order."""
        if by_stated_rounds := self._rebuilt(stated=True):
            yield by_stated_rounds
        if self._stage.late_byes:
            yield from self._rebuilt_in_any_order()
        yield from self._in_listed_order(self._as_listed)
        if rebuilt := self._rebuilt(stated=False):
            yield rebuilt

    def last_resort(self) -> Attempt:
        """For results that fit in no way: it takes all that it can, and leaves the rest to be named."""
        return self._rebuilt(stated=True) or self._rebuilt(stated=False) or self._as_listed._replace(in_order=False)

    def _in_listed_order(self, attempt: Attempt) -> Iterator[Attempt]:
        yield attempt
        if self._meetings.absent:
            yield attempt._replace(walkovers_first=False)
        if _has_byes(attempt.shape) and attempt.floating:
            yield from self._timetabled(attempt, in_order=True)
        games = self._meetings.facts.games
        says_its_order = any(game.round or game.end_time or pinned(game) for game in games)
        if games and not says_its_order and len(self._meetings.queues) > 1:
            yield self._backwards(attempt)  # if that counts every game, it is better than leaving some out
        yield attempt._replace(lenient=True)

    def _backwards(self, attempt: Attempt) -> Attempt:
        facts = self._meetings.facts
        games = facts.games if any(map(pinned, facts.games)) else facts.games[::-1]  # pinned ones are in playing order
        return attempt._replace(meetings=self._reordered(games, facts.matches[::-1]), note=_BACKWARDS)

    def _in_other_orders(self, attempt: Attempt) -> Iterator[Attempt]:
        facts = self._meetings.facts
        if facts.games and all(game.round for game in facts.games):
            by_round = sorted(facts.games, key=lambda game: (game.round, game.subround or 0))
            yield attempt._replace(meetings=self._reordered(by_round, facts.matches))
        backwards = self._backwards(attempt)
        # Seeds say who meets whom in any order. Games are turned round only if they fit no other way.
        by_pairs = attempt._replace(in_order=False)
        if facts.games and not attempt.floating:
            yield by_pairs
        yield backwards
        if _has_byes(attempt.shape) and attempt.floating:
            yield from self._timetabled(backwards, in_order=True)
        yield from self._rebuilt_backwards()
        if not attempt.floating:
            yield by_pairs
        yield from self._timetabled(attempt._replace(note=_REORDERED), in_order=False)
        yield by_pairs._replace(lenient=True)

    def _reordered(self, games: Sequence[Game], scores: Sequence[MatchScore]) -> Meetings:
        facts = replace(self._meetings.facts, games=tuple(games), matches=tuple(scores))
        return Meetings(self._stage, facts, self._meetings.absent)

    def _timetabled(self, attempt: Attempt, in_order: bool) -> Iterator[Attempt]:
        """The attempt with each match's round worked out, if every match can have one."""
        rematches = self._stage.shape in ("double", "split")
        matches = listed_matches(attempt.meetings, rematches)
        yield from self._with_rounds(attempt, matches, in_order)
        if rematches and not in_order:
            parted = [part for match in matches for part in self._parted(match)]
            if len(parted) > len(matches):
                yield from self._with_rounds(attempt, parted, in_order)

    def _parted(self, match: ListedMatch) -> list[ListedMatch]:
        """Results that are listed by pair run two matches together. Part them where the stage's usual match ends."""
        games, parts = match.games, []
        if len(games) < len(match.facts):
            return [match]
        while games:
            blank = Match("", "", self._rules.matches[self._stage.match], games[0].players)
            _, used = trial(blank, self._stage, MatchRecord(games))
            parts.append(match._replace(facts=games[: used or None]))
            games = games[used:] if used else []
        return parts

    def _with_rounds(self, attempt: Attempt, matches: Sequence[ListedMatch], in_order: bool) -> Iterator[Attempt]:
        seats = {player: feed for feed, player in attempt.holders.items()}
        timetable = Timetable(attempt.shape, matches, seats, in_order)
        positions = timetable.solve(self._could_be_in)
        if not positions:
            return
        rounds: dict[Pair, list[str]] = {}
        for match, position in zip(matches, positions, strict=True):
            rounds.setdefault(match.pair, []).append(attempt.shape.rounds[position].id)
        if in_order:
            yield attempt._replace(rounds=rounds)
            return
        in_playing_order = [matches[at] for at in sorted(range(len(matches)), key=positions.__getitem__)]
        facts = [fact for match in in_playing_order for fact in match.facts]
        games = [fact for fact in facts if isinstance(fact, Game)]
        meetings = self._reordered(games, [fact for fact in facts if isinstance(fact, MatchScore)])
        meetings.notices = attempt.meetings.notices
        if not attempt.floating:  # seeds may tell what the wins and losses alone do not
            yield attempt._replace(meetings=meetings, in_order=False)
        yield attempt._replace(meetings=meetings, rounds=rounds, unsure=timetable.placed_by_chance(positions))

    def _could_be_in(self, match: ListedMatch, round_: Round) -> bool:
        """Whether the match was entered for that round, or else has a score that the round's matches can end on."""
        if match.pinned_to:
            return match.pinned_to == round_.id
        score = next((fact for fact in match.facts if isinstance(fact, MatchScore)), None)
        if score is None or score.score_a is None or score.score_b is None:
            return True
        key = match_kind(self._stage, round_), int(2 * score.score_a), int(2 * score.score_b)
        if key not in self._possible:
            self._possible[key] = ending(self._rules.matches[key[0]], key[1:]).state != "impossible"
        return self._possible[key]

    def _rebuilt(self, stated: bool) -> Attempt | None:
        """The bracket that the results themselves make, by the rounds that they state or else by their order."""
        if not self._can_be_rebuilt:
            return None
        matches: Sequence[ListedMatch] = listed_matches(self._meetings, rematches=False)
        if stated or all(match.pinned_to for match in matches):
            matches = in_stated_order(matches)
        return self._rebuilt_from(matches, stated)

    def _rebuilt_backwards(self) -> Iterator[Attempt]:
        if self._can_be_rebuilt and not any(queue.pinned for queue in self._meetings.queues.values()):
            matches = listed_matches(self._meetings, rematches=False)
            if rebuilt := self._rebuilt_from(matches[::-1], stated=False):
                yield rebuilt._replace(note=_BACKWARDS)

    def _rebuilt_in_any_order(self) -> Iterator[Attempt]:
        """As listed, backwards, or else in an order that the wins and losses allow."""
        as_listed = self._rebuilt(stated=False)
        if as_listed is None:
            return
        yield as_listed
        if self._rebuilt(stated=True):
            return  # a result that contradicts its rounds is a slip
        yield from self._rebuilt_backwards()
        matches, unsure = in_order_of_wins(listed_matches(self._meetings, rematches=False))
        if rebuilt := self._rebuilt_from(matches, stated=False):
            yield rebuilt._replace(note=_REORDERED, unsure=unsure)

    def _rebuilt_from(self, matches: Sequence[ListedMatch], stated: bool) -> Attempt | None:
        rebuilt = rebuild(matches, self._as_listed.floating, self._stage, stated)
        if rebuilt is None:
            return None
        meetings = copy(self._meetings)
        meetings.went_on = rebuilt.went_on
        return Attempt(
            rebuilt.shape, meetings, rebuilt.holders, (), rounds=rebuilt.rounds, bridging=True, by_stated_rounds=stated
        )


def _has_byes(shape: Shape) -> bool:
    """Whether the players do not all begin in the same round."""
    return len({round_.id for feed, round_ in shape.onward.items() if feed.kind == "seed"}) > 1
