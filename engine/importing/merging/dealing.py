"""A file's games set beside a bracket's matches that were entered by hand, match by match and game by game.

Such games have nothing to be known by but their match and their number in it, and their colours may be wrong.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from ...evaluation import evaluate
from ...matches.match import Match, Played
from ...matches.meetings import pin, pinned, round_of
from ...matches.outcome import trial
from ...matches.play import MatchRecord
from ...matches.scores import agrees
from ...results import FLIPPED, Decision, Game, Results
from ...stages.report import StageReport
from .evidence import agree, differing, marks
from .identity import Identity
from .placing import misfits


class Dealt(NamedTuple):
    """What becomes of one pair's games. Each is named by its reference."""

    same: dict[str, str]  # each of the file's, with the one that is held
    labels: dict[str, str]  # the pin for each that is new
    lapsed: list[Decision]


class Dealing:
    def __init__(self, held: Results, told: Sequence[Game], stage: str, identity: Identity) -> None:
        assert identity.rules
        self._identity, self._told = identity, told
        self._stage: StageReport = evaluate(identity.rules, held).stages[stage]
        elsewhere = {
            kind: tuple(fact for fact in getattr(held, kind) if identity.scope(fact)[0] != stage)
            for kind in ("games", "matches")
        }
        decisions = tuple(each for each in held.decisions if identity.scope(each)[0] != stage or each.kind == "replace")
        alone = replace(held, games=(*elsewhere["games"], *told), matches=elsewhere["matches"], decisions=decisions)
        report = evaluate(identity.rules, alone)
        self._alone = report.stages[stage]
        self._several = len({identity.pair(*game.players) for game in told}) > 1
        self._whole = not any(isinstance(each.facts[0], Game) for each in misfits(report, stage))

    def deal(self, games: Sequence[Game], sure: Mapping[str, str], further: bool) -> Dealt:
        """`games` are the file's of one pair, and `sure` those of them that are known to be games that are held."""
        pair, dealt = self._identity.pair(*games[0].players), Dealt({}, {}, [])
        matches = self._matches_of(pair)
        if further:
            due = next((each for each in matches if each.ready and any(each is m for m in self._stage.matches)), None)
            return dealt._replace(labels={game.ref: pin(due) for game in games}) if due else dealt
        by_ref = {game.ref: game for game in games}
        runs = {
            round_of(match.id): [by_ref[played.game.ref] for played in match.games]
            for match in self._alone.matches
            if match.games and self._is_of(match, pair)
        }
        placed = sum(map(len, runs.values())) == len(games)
        for match, run in self._sides(matches, runs if placed else {"": list(games)}, sure):
            same = self._beside(match, run, sure)
            if same is None:
                continue
            dealt.same.update(same)
            new = [game for game in run if game.ref not in same and game.ref not in sure]
            if placed or not match.facts:
                dealt.labels.update({game.ref: pin(match) for game in new})
            if self._shows_its_end(run):
                dealt.lapsed.extend(f for f in match.facts if isinstance(f, Decision) and f.kind == "running")
        return dealt

    def _matches_of(self, pair: tuple[str, str]) -> list[Match]:
        """The pair's matches in order, with the games that no longer count, and those that no longer take place."""
        assert self._stage.draw
        matches = {round_of(each.id): each for each in self._stage.matches if self._is_of(each, pair)}
        counted = {played.game.ref for match in matches.values() for played in match.games}
        for game in self._stage.setting.facts.games:
            if game.ref not in counted and self._identity.pair(*game.players) == pair and (round_ := pinned(game)):
                match = matches.get(round_) or Match(game.match[1:], "", self._stage.matches[0].rules, game.players)
                more = Played(game, "", None, "", True, number=len(match.every_game) + 1)
                matches[round_] = replace(match, games=[*match.games, more], facts=[*match.facts, game])
        order = {each.id: at for at, each in enumerate(self._stage.draw.shape.rounds)}
        return sorted(matches.values(), key=lambda match: order.get(round_of(match.id), len(order)))

    def _sides(
        self, matches: Sequence[Match], runs: Mapping[str, Sequence[Game]], sure: Mapping[str, str]
    ) -> list[tuple[Match, Sequence[Game]]]:
        """Each match with the file's games for it. `runs` has those by round, or under "" if the file cannot say."""
        by_round, first = {round_of(match.id): match for match in matches}, next(iter(runs))
        if self._whole and first in by_round and (len(runs) > 1 or self._several):
            return [(by_round[round_], run) for round_, run in runs.items() if round_ in by_round]
        start = self._start(matches, runs[first], sure, trusted=self._whole and bool(first))
        if first:
            return list(zip(matches[start:], runs.values(), strict=False))
        sides: list[tuple[Match, Sequence[Game]]] = []
        rest = runs[first]
        for match, following in zip(matches[start:], [*matches[start + 1 :], None], strict=False):
            length = len(match.every_game) if following and following.facts and match.games else len(rest)
            sides += [(match, rest[:length])] if rest else []
            rest = rest[length:]
        return sides

    def _is_of(self, match: Match, pair: tuple[str, str]) -> bool:
        return all(match.players) and self._identity.pair(*match.names) == pair

    def _shows_its_end(self, run: Sequence[Game]) -> bool:
        """Whether the file can say if a match's time is up. That its games stop is no sign of it."""
        if (last := run[-1]).phase or last.end_time or last.start_time or (self._several and self._alone.over):
            return True
        later = self._told[next(at for at, game in enumerate(self._told) if game.ref == last.ref) + 1 :]
        players = set(self._identity.pair(*last.players))
        return any(players.intersection(self._identity.pair(*game.players)) for game in later)

    def _start(self, matches: Sequence[Match], run: Sequence[Game], sure: Mapping[str, str], trusted: bool) -> int:
        """Which of the pair's matches the file begins with. A file of later rounds alone cannot say so itself."""
        agreement = {at: self._agreement(match, run, sure) for at, match in enumerate(matches) if match.facts}
        best = max(
            (at for at in agreement if agreement[at] is not None), key=lambda at: agreement[at] or 0, default=None
        )
        due = max(agreement, default=-1) + 1
        enough = 0 if due == len(matches) else 0.5 if trusted else 1
        return best if best is not None and (agreement[best] or 0) >= enough else due

    def _agreement(self, match: Match, run: Sequence[Game], sure: Mapping[str, str]) -> float | None:
        """The share of what both say of the match in which they agree. None if the games are plainly other ones."""
        if (same := self._beside(match, run, sure)) is None:
            return None
        held, told = {each.game.ref: each.game for each in match.games}, {game.ref: game for game in run}
        votes = [agree(held[our], told[their], self._identity) for their, our in same.items()]
        votes += [True for game in run if sure.get(game.ref) in held]
        if match.stated:
            blank = Match(match.id, match.round, match.rules, match.players)
            spelt = {self._identity.person(name): name for name in match.names}
            names = ((spelt[self._identity.person(name)] for name in game.players) for game in run)
            games = [Game(next(both), next(both), game.result) for both, game in zip(names, run, strict=True)]
            votes.append(agrees(match.stated, trial(blank, self._stage.stage, MatchRecord(games))[0]))
        return sum(votes) / len(votes) if votes else 0

    def _beside(self, match: Match, run: Sequence[Game], sure: Mapping[str, str]) -> dict[str, str] | None:
        """The run's games by their numbers in the match, unless some mark shows them to be other games."""
        known = set(sure.values())
        held = [played for played in match.games if played.game.ref not in known]
        told = {number: game for number, game in self._numbered(match, run) if game.ref not in sure}
        pairs = [(played.game, told[played.number]) for played in held if played.number in told]
        apart = [differing(marks(ours, self._identity), marks(theirs, self._identity)) for ours, theirs in pairs]
        if any(each - {"white", "slot"} for each in apart):
            return {} if known.intersection(played.game.ref for played in match.games) else None
        if any(apart) and (among := self._among(held, list(told.values()))):
            return among
        return {theirs.ref: ours.ref for ours, theirs in pairs}

    def _numbered(self, match: Match, run: Sequence[Game]) -> Iterable[tuple[int, Game]]:
        """A run begins with the match, unless it says otherwise, or is the match's own games around a typed score."""
        following, own = len(match.every_game) + 1, [each.number for each in match.games]
        same = all(agree(each.game, game, self._identity) for each, game in zip(match.games, run, strict=False))
        after_score = [each.number for each in match.games if each.game.after_score][:1]
        if match.unseen and (
            any(game.after_score for game in run) or (same and len(run) < min(after_score, default=0))
        ):
            return zip(chain(own, count(following)), run, strict=False)
        if run[0].phase:
            return enumerate(
                run, next((each.number for each in match.games if each.game.phase == run[0].phase), following)
            )
        numbers = [game.subround or 0 for game in run]
        counted = numbers == list(range(numbers[0], numbers[0] + len(run))) and (len(run) > 1 or numbers == [following])
        return enumerate(run, numbers[0] if counted and numbers[0] else 1)

    def _among(self, held: Sequence[Played], told: Sequence[Game]) -> dict[str, str]:
        """Where a game was taken out of the match, the rest are all in the file, in their order."""
        found, rest = {}, iter(told)
        for played in held:
            if not (game := next((each for each in rest if agree(played.game, each, self._identity)), None)):
                return {}
            found[game.ref] = played.game.ref
        return found if len(held) < len(told) and not self._only_turned(held, told) else {}

    def _only_turned(self, held: Sequence[Played], told: Sequence[Game]) -> bool:
        """Whether game for game the same player won, and only the colours are the other way round."""
        return all(
            FLIPPED[ours.game.result] == theirs.result and not agree(ours.game, theirs, self._identity)
            for ours, theirs in zip(held, told, strict=False)
        )
