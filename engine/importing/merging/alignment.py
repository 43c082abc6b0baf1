"""Which of a pair's matches in a bracket a file's games belong to, and which saved game each of them is.

This is for a pair with results that were entered by hand, or with several matches. Games entered by hand have nothing
to be known by but their match and their number in it, and their colours may be wrong.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple, cast

from ... import words
from ...evaluation import evaluate
from ...facts.provenance import is_edited
from ...matches.match import Match, Played
from ...matches.meetings import pin, pinned, round_of
from ...matches.outcome import trial
from ...matches.play import MatchRecord
from ...matches.scores import agrees, goes_beyond
from ...results import FLIPPED, Decision, Fact, Game, MatchScore
from .evidence import agree, differing, is_open, marks
from .index import FactSlot, Index, Pairs
from .placing import is_due
from .ways import MORE, NEXT, SAME, Dilemma, Sequel, Way


class _Fit(NamedTuple):
    """A way to take a pair's games, beginning with one of their matches."""

    way: Way
    match: Match
    contradictions: int
    makes_the_score: bool = False  # the games add up to the score that was given for the match
    is_certain: bool = False
    last: Match | None = None  # the last of the pair's matches that gets or repeats a game


class Alignment:
    def __init__(self, index: Index, stage: str, incoming: Mapping[int, Fact], live: bool = False) -> None:
        """`incoming` are all the file's games of the stage, or all its scores. It is `live` if it is followed."""
        assert index.identity.rules
        self._live = live
        self._identity, self._rules, self._incoming = index.identity, index.identity.rules, incoming
        self._games = cast(Mapping[int, Game], incoming)
        self._saved, self._slot_of = index.numbered()
        self._stage = evaluate(self._rules, self._saved).stages[stage]
        self._has_other_pairs = len(set(map(self._identity.of, incoming.values()))) > 1

    def matches_of(self, fact: Fact) -> list[Match]:
        """The pair's matches in order, with the games that no longer count, and those that no longer take place."""
        pair = self._pair_of(fact)
        matches = {
            round_of(match.id): match
            for match in self._stage.matches
            if all(match.players) and not match.guessed and self._identity.pair(*match.names) == pair
        }
        counted = {played.game.ref for match in matches.values() for played in match.games}
        for game in self._stage.setting.facts.games:
            round_id = pinned(game)
            if round_id and game.ref not in counted and self._pair_of(game) == pair:
                match = matches.get(round_id) or Match(game.match[1:], "", self._stage.matches[0].rules, game.players)
                extra = Played(game, "", None, "", True, number=len(match.every_game) + 1)
                matches[round_id] = replace(match, games=[*match.games, extra], facts=[*match.facts, game])
        assert self._stage.draw
        order = {each.id: at for at, each in enumerate(self._stage.draw.shape.rounds)}
        return sorted(matches.values(), key=lambda match: order.get(round_of(match.id), len(order)))

    def for_games(self, positions: Sequence[int], known: Pairs, pinning: bool) -> Dilemma:
        """The ways to take one pair's games. `known` are those of the file that are surely saved already.

        Without `pinning`, new games are left to find their match by their order, as the saved ones do.
        """
        games = [self._games[at] for at in positions]
        matches = self.matches_of(games[0])
        known = {at: known[at] for at in positions if at in known}
        due = next(filter(self._takes_more, matches), None)
        tried = (self._fit(matches[start:], positions, known) for start in range(len(matches)))
        fits = [fit for fit in tried if fit]
        more = self._as_more_games([at for at in positions if at not in known], due)
        if not pinning:
            for way in (more, *(fit.way for fit in fits)):
                way.pins, way.sequels = {}, []
        if known:
            return Dilemma(games, [fits[0].way if fits else more])
        certain = [fit for fit in fits if fit.is_certain]
        if len(certain) == 1:
            dilemma = Dilemma(games, [certain[0].way])
        else:
            can_be_more = due is not None or self._has_other_pairs or not fits or not pinning
            dilemma = self._dilemma(games, fits, more if can_be_more else None, due, len(matches))
        likeliest = next((fit for fit in fits if fit.way is dilemma.ways[0]), None)
        return self._with_time_up(dilemma, likeliest) if likeliest and pinning else dilemma

    def for_score(self, at: int) -> Dilemma:
        """The ways to take the only score that a file has for a pair."""
        score = cast(MatchScore, self._incoming[at])
        matches = self.matches_of(score)
        fits = [self._fit_score(match, at, score) for match in matches if _has_results(match)]
        due = next((match for match in matches if self._takes_more(match) and not _has_results(match)), None)
        more = Way(MORE, _name(due), pins={at: pin(due)}) if due else None
        return self._dilemma([score], fits, more, due, len(matches))

    def _dilemma(
        self, facts: Sequence[Fact], fits: Sequence[_Fit], more: Way | None, due: Match | None, matches: int
    ) -> Dilemma:
        """The ways in order. A match that is yet to begin is likelier than an old one that the file contradicts."""

        def is_likely(fit: _Fit) -> bool:
            return not fit.way.failure and (fit.way.is_exact or fit.makes_the_score or fit.match.ready)

        fits = sorted(fits, key=lambda fit: (not is_likely(fit), bool(fit.way.failure), fit.contradictions))
        ways = [fit.way for fit in fits]
        if ways:
            ways[0].answer = SAME
        if more:
            is_new_match = due is not None and not _has_results(due)
            ways.insert(sum(map(is_likely, fits)) if is_new_match else len(ways), more)
        if matches == 1:
            for way in ways:
                way.label = ""
        return Dilemma(facts, ways, which_match=matches > 1)

    def _with_time_up(self, dilemma: Dilemma, fit: _Fit) -> Dilemma:
        """Where a file repeats a running match and goes on, nobody may have said that its time was up.

        If the pair would then play again, as in a reset, the further games may be of either match.
        """
        match, going_on = fit.last, fit.way
        if self._live or match is None or not (match.timed and match.games and going_on.is_exact):
            return dilemma
        timers = self._timers(match)
        repeated = {self._slot_of[played.game.ref] for played in match.games}
        if not timers or not repeated <= set(going_on.pairs.values()):
            return dilemma
        last_saved = max(going_on.pairs)
        further = [at for at, label in going_on.pins.items() if label == pin(match) and at > last_saved]
        following = self._due_once_over(match, timers) if further else None
        if following is None or self._shows_time_left(match, going_on, further):
            return dilemma
        time_up = replace(
            going_on,
            answer=NEXT,
            label=f"{match.round}, then {words.count(len(further), 'game')} {following.in_round}",
            pins={at: label for at, label in going_on.pins.items() if at not in further},
            sequels=[Sequel(further, frozenset({match.id})), *going_on.sequels],
            stopped_timers=[slot for slot in going_on.stopped_timers if slot not in timers],
            ended_timers=timers,
        )
        going_on.answer, going_on.label = SAME, f"{match.round}, which goes on"
        # A match whose last game came from a file was running in that file, which has most likely just grown.
        was_left_by_hand = not match.games[-1].game.source or is_edited(match.games[-1].game.source)
        both = [time_up, going_on] if was_left_by_hand else [going_on, time_up]
        return Dilemma(dilemma.facts, [*both, *dilemma.ways[1:]], which_match=True, about_a_timer=True)

    def _due_once_over(self, match: Match, timers: Sequence[FactSlot]) -> Match | None:
        """The match that the same pair would play next, if this one's time were up."""
        decisions = tuple(
            each._replace(kind="final") if self._slot_of[each.ref] in timers else each for each in self._saved.decisions
        )
        stage = evaluate(self._rules, replace(self._saved, decisions=decisions)).stages[self._stage.stage.id]
        others = (each for each in stage.matches if each.id != match.id and is_due(each))
        return next((each for each in others if set(each.names) == set(match.names)), None)

    def _shows_time_left(self, match: Match, way: Way, further: Sequence[int]) -> bool:
        """Whether the file's times or phases put all the further games into the match."""
        of_the_match = [at for at, slot in way.pairs.items() if self._is_in(slot, [match])]
        games = [self._games[at] for at in sorted([*of_the_match, *further])]
        return _is_timed(games[-1]) and self._played(match, games)[1] == len(games)

    def _fit(self, matches: Sequence[Match], positions: Sequence[int], known: Pairs) -> _Fit | None:
        """The games laid beside these matches in turn. None if they cannot begin with the first of them."""
        first = matches[0]
        way = Way(round_of(first.id), _name(first))
        rest, over = list(positions), set[str]()
        makes_the_score, last = False, None
        for match, following in zip(matches, [*matches[1:], None], strict=True):
            if not rest or not _has_results(match):
                break
            numbers = self._numbers(match, rest, known)
            from_its_start = numbers[0] == 1
            length = self._length(match, rest, following) if from_its_start else self._rest_of(match, numbers)
            run = dict(zip(numbers, rest[:length], strict=False))
            pairs = self._beside(match, run, known)
            if pairs is None:
                break
            way.pairs.update(pairs)
            way.pins.update({at: pin(match) for at in run.values() if at not in pairs and at not in known})
            if from_its_start or not match.ready:
                over.add(match.id)
            if from_its_start and match.stated and not match.unseen:
                games = [self._games[at] for at in run.values()]
                way.failure = way.failure or self._clash(match, match.stated, games)
                makes_the_score = makes_the_score or self._makes(match, match.stated, games)
            if run:
                last = match
                way.stopped_timers += self._stopped_timers(match, rest[length - 1])
            rest = rest[length:]
        if len(rest) == len(positions) or any(at in known and self._is_in(known[at], matches) for at in rest):
            return None
        way.sequels = self._sequels([at for at in rest if at not in known], matches[-1], frozenset(over))
        contradictions = sum(not agree(slot.fact, self._games[at], self._identity) for at, slot in way.pairs.items())
        way.is_exact = bool(way.pairs) and not contradictions and not way.failure
        finishes_a_game = any(is_open(slot.fact) for slot in way.pairs.values())
        repeats_it_whole = bool(first.winner and first.games) and len(way.pairs) >= len(first.games)
        goes_on = len(matches) > 1 and len(positions) > len(first.every_game)
        is_certain = way.is_exact and (finishes_a_game or (repeats_it_whole and goes_on))
        return _Fit(way, first, contradictions, makes_the_score, is_certain, last)

    def _fit_score(self, match: Match, at: int, score: MatchScore) -> _Fit:
        way = Way(round_of(match.id), _name(match))
        if match.stated:
            way.pairs[at] = self._slot_of[match.stated.ref]
            is_the_same = agree(match.stated, score, self._identity)
            return _Fit(way, match, int(not is_the_same), is_the_same)
        way.pins[at] = pin(match)
        one, other, winner = (self._as_in(match, name) for name in (*score.players, score.winner))
        if not agrees(score._replace(player_a=one, player_b=other, winner=winner), match):
            way.failure = f"The score does not fit the games {match.in_round}."
        return _Fit(way, match, bool(way.failure), not way.failure)

    def _as_more_games(self, positions: Sequence[int], due: Match | None) -> Way:
        if due is None:
            return Way(MORE, "A later match", sequels=[Sequel(sitting) for sitting in self._sittings(positions)])
        sequels = self._sequels(positions, due, frozenset())
        label = f"More games {due.in_round}" if _has_results(due) else _name(due)
        stopped = self._stopped_timers(due, sequels[0].positions[-1]) if sequels else []
        return Way(MORE, label, sequels=sequels, stopped_timers=stopped)

    def _sequels(self, positions: Sequence[int], match: Match, over: frozenset[str]) -> list[Sequel]:
        """A timer does not show in the games, so only play against someone else ends a timed match."""
        runs = self._sittings(positions) if match.timed else [list(positions)]
        return [Sequel(run, over) for run in runs if run]

    def _sittings(self, positions: Sequence[int]) -> list[list[int]]:
        """A pair's games, parted wherever one of the two plays someone else in between."""
        sittings: list[list[int]] = []
        for at in positions:
            if not sittings or self._plays_on(sittings[-1][-1], before=at):
                sittings.append([])
            sittings[-1].append(at)
        return sittings

    def _plays_on(self, at: int, before: int | None = None) -> bool:
        """Whether a player of this game meets someone else later in the file."""
        pair = self._pair_of(self._games[at])
        for later in range(at + 1, max(self._games) + 1 if before is None else before):
            other = self._pair_of(self._games[later]) if later in self._games else pair
            if other != pair and set(pair).intersection(other):
                return True
        return False

    def _numbers(self, match: Match, positions: Sequence[int], known: Pairs) -> list[int]:
        """The number that each game would have in the match. They begin with 1, unless something says otherwise."""
        games = [self._games[at] for at in positions]
        next_number = len(match.every_game) + 1

        def counted_from(first: int) -> list[int]:
            return list(range(first, first + len(games)))

        number_of = {self._slot_of[played.game.ref]: played.number for played in match.games}
        for offset, at in enumerate(positions):
            if at in known and known[at] in number_of:
                return counted_from(max(1, number_of[known[at]] - offset))
        if match.unseen and self._are_those_after_the_score(match, games):
            numbers = chain((played.number for played in match.games), count(next_number))
            return [next(numbers) for _ in games]
        if games[0].phase:
            in_that_phase = (played.number for played in match.games if played.game.phase == games[0].phase)
            return counted_from(next(in_that_phase, next_number))
        subrounds = [game.subround or 0 for game in games]
        # One subround alone may be a board's number, unless it is the very number that is due.
        if subrounds[0] and subrounds == counted_from(subrounds[0]) and (len(games) > 1 or subrounds == [next_number]):
            return subrounds
        return counted_from(1)

    def _are_those_after_the_score(self, match: Match, games: Sequence[Game]) -> bool:
        """Whether the file has only the games that were entered around a typed score, and not those that it covers."""
        if any(game.after_score for game in games):
            return True
        first_after = next((played.number for played in match.games if played.game.after_score), 0)
        side_by_side = zip(match.games, games, strict=False)
        return len(games) < first_after and all(agree(saved.game, game, self._identity) for saved, game in side_by_side)

    def _length(self, match: Match, positions: Sequence[int], following: Match | None) -> int:
        """How many of these games, which begin with its first, belong to the match."""
        if not match.timed:
            played, used = self._played(match, [self._games[at] for at in positions])
            return used if played.winner and (following or self._has_other_pairs or match.ready) else len(positions)
        sitting, *later_sittings = self._sittings(positions)
        score = match.score
        saved_length = max(len(match.every_game), int(sum(score)) if score else 0)
        if match.winner and following and saved_length and not later_sittings:
            return min(saved_length, len(sitting))
        return len(sitting)

    @staticmethod
    def _rest_of(match: Match, numbers: Sequence[int]) -> int:
        """How many of some games, which begin in the middle of a match, are no later than its saved ones."""
        if match.stated and match.winner and not match.games:
            return len(numbers)
        return sum(number <= len(match.every_game) for number in numbers)

    def _beside(self, match: Match, run: Mapping[int, int], known: Pairs) -> Pairs | None:
        """The saved game with each one's number. None if some mark shows them to be other games.

        `run` gives the position in the file for each number in the match.
        """
        if any(at in known and self._is_elsewhere(known[at], match) for at in run.values()):
            return None
        in_match = {played.number: self._slot_of[played.game.ref] for played in match.games}
        saved = {number: slot for number, slot in in_match.items() if slot not in known.values()}
        unknown = {number: at for number, at in run.items() if at not in known}
        pairs = {at: saved[number] for number, at in unknown.items() if number in saved}
        apart: set[str] = set()
        for at, slot in pairs.items():
            apart |= differing(marks(slot.fact, self._identity), marks(self._games[at], self._identity))
        if apart - {"white", "slot"}:
            return {} if len(saved) < len(in_match) else None
        if apart:
            return self._with_gaps(list(saved.values()), list(unknown.values())) or pairs
        return pairs

    def _with_gaps(self, saved: Sequence[FactSlot], positions: Sequence[int]) -> Pairs:
        """Where a game was taken out of the match, the rest are all in the file, in their order."""
        if len(saved) >= len(positions) or self._only_colours_differ(saved, positions):
            return {}
        pairs: Pairs = {}
        remaining = iter(positions)
        for slot in saved:
            found = next((at for at in remaining if agree(slot.fact, self._games[at], self._identity)), None)
            if found is None:
                return {}
            pairs[found] = slot
        return pairs

    def _only_colours_differ(self, saved: Sequence[FactSlot], positions: Sequence[int]) -> bool:
        """Whether game for game the same player won, with the other colour."""
        for slot, at in zip(saved, positions, strict=False):
            game = self._games[at]
            if FLIPPED[cast(Game, slot.fact).result] != game.result or agree(slot.fact, game, self._identity):
                return False
        return True

    def _clash(self, match: Match, score: MatchScore, games: Sequence[Game]) -> str:
        """Why these cannot be games of a match with this score. Empty if they can, though they may not be all."""
        played, _ = self._played(match, games)
        finished = [each.game for each in played.games if each.halves]
        may_be_a_part = bool(match.timed) and (score.score_a is None or goes_beyond(score, finished))
        if agrees(score, played) or may_be_a_part:
            return ""
        return f"The games do not fit the score {match.in_round}."

    def _makes(self, match: Match, score: MatchScore, games: Sequence[Game]) -> bool:
        played, _ = self._played(match, games)
        return played.halves == match.halves if score.score_a is not None else played.winner == match.winner

    def _played(self, match: Match, games: Sequence[Game]) -> tuple[Match, int]:
        """The match as these games alone make it, and how many of them it takes."""
        blank = Match(match.id, match.round, match.rules, match.players, match.key, match.seeds, higher=match.higher)
        respelt = [
            game._replace(white=self._as_in(match, game.white), black=self._as_in(match, game.black)) for game in games
        ]
        return trial(blank, self._stage.stage, MatchRecord(respelt))

    def _stopped_timers(self, match: Match, last: int) -> list[FactSlot]:
        """The match's mark that it is running, if the file can say that its time is up. That games stop is no sign."""
        timers = self._timers(match)
        if not timers:
            return []
        if _is_timed(self._games[last]) or self._plays_on(last) or (self._has_other_pairs and self._is_a_whole_bracket):
            return timers
        return []

    def _timers(self, match: Match) -> list[FactSlot]:
        running = (fact for fact in match.facts if isinstance(fact, Decision) and fact.kind == "running")
        return [self._slot_of[fact.ref] for fact in running]

    @cached_property
    def _is_a_whole_bracket(self) -> bool:
        """Whether the file's games, in place of all that is saved of the stage, play it to its end."""
        stage, saved = self._stage.stage.id, self._saved

        def is_elsewhere(fact: Fact) -> bool:
            return self._identity.scope(fact)[0] != stage

        alone = replace(
            saved,
            games=(*filter(is_elsewhere, saved.games), *self._games.values()),
            matches=tuple(filter(is_elsewhere, saved.matches)),
            decisions=tuple(each for each in saved.decisions if is_elsewhere(each) or each.kind == "replace"),
        )
        return evaluate(self._rules, alone).stages[stage].over

    def _takes_more(self, match: Match) -> bool:
        return is_due(match) and any(match.id == each.id for each in self._stage.matches if is_due(each))

    def _is_in(self, slot: FactSlot, matches: Sequence[Match]) -> bool:
        return any(self._slot_of[played.game.ref] is slot for match in matches for played in match.games)

    def _is_elsewhere(self, slot: FactSlot, match: Match) -> bool:
        return self._is_in(slot, self._stage.matches) and not self._is_in(slot, [match])

    def _pair_of(self, fact: Fact) -> tuple[str, str]:
        return self._identity.pair(*cast(Game | MatchScore, fact).players)

    def _as_in(self, match: Match, name: str) -> str:
        """A name as the match spells it."""
        person = self._identity.person
        return next((each for each in match.names if person(each) == person(name)), name)


def _has_results(match: Match) -> bool:
    return bool(match.games or (match.stated and (match.stated.winner or match.stated.score_a is not None)))


def _is_timed(game: Game) -> bool:
    return bool(game.phase or game.end_time or game.start_time)


def _name(match: Match) -> str:
    return match.round or "A match that no longer takes place"
