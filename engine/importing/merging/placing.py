"""Which match each saved fact is in, which facts are in none, and keeping them where they were seen.

Everything here knows a fact by its reference, so the results must be numbered.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from ...errors import Notice
from ...evaluation import evaluate
from ...facts.references import numbered
from ...grouping import grouped
from ...matches.match import Match
from ...matches.meetings import is_of_a_match, pin, pinned, round_of
from ...report import Report
from ...results import KIND_OF, Fact, Game, MatchFact, MatchScore, Results
from ...rules.schema import Rules
from ...stages.report import StageReport

_KINDS = ("games", "matches", "bids", "positions", "decisions")


class Misfit(NamedTuple):
    """Facts that have no place, and go together: a match that is no longer played, or a single result."""

    facts: tuple[Fact, ...]
    notice: Notice | None  # why, if the report says


def homes(stage: StageReport) -> dict[str, Match]:
    """The match of each fact that belongs to one, by its reference."""
    return {fact.ref: match for match in stage.matches for fact in match.entered}


def is_due(match: Match) -> bool:
    """Whether the pair's next games belong in it."""
    return all(match.players) and (match.ready or match.missing)


def _left_over(stage: StageReport) -> list[MatchFact]:
    """Results that no match counts, with the bids, positions and decisions of their pair that no match has."""
    if not (stage.draw or stage.all_play_all):
        return []
    facts, home = stage.setting.facts, homes(stage)
    counted = {played.game.ref for match in stage.matches for played in match.games}
    counted |= {game.ref for game in stage.table.games} if stage.table else set()
    results: list[MatchFact] = [game for game in facts.games if game.black and game.ref not in counted]
    results += [score for score in facts.matches if score.ref not in home]
    pairs = {frozenset(fact.players) for fact in results if fact.ref not in home}
    others: tuple[MatchFact, ...] = (*facts.bids, *facts.positions, *filter(is_of_a_match, facts.decisions))
    return results + [f for f in others if f.ref not in home and (pinned(f) or frozenset(f.players) in pairs)]


def misfits(report: Report, stage_id: str) -> list[Misfit]:
    """All that the stage cannot use or objects to, a match at a time."""
    notices = {each.fact.ref: each for each in reversed(report.notices(stage_id)) if each.fact and each.level != "info"}
    left = _left_over(report.stages[stage_id])
    rounds = {frozenset(fact.players): pinned(fact) for fact in left if isinstance(fact, Game | MatchScore)}
    found = []
    for facts in grouped(left, lambda f: (p := frozenset(f.players), pinned(f) or rounds.get(p, ""))).values():
        said = [notices.pop(fact.ref) for fact in facts if fact.ref in notices]
        found.append(Misfit(tuple(facts), said[0] if said else None))
    strays = {each.fact.ref for each in report.strays if each.fact}
    for ref, notice in reversed(notices.items()):
        assert notice.fact
        found.append(Misfit(_strays_like(report, notice.fact) if ref in strays else (notice.fact,), notice))
    return found


def uncounted(report: Report) -> list[tuple[Fact, str]]:
    """The facts of every stage that count for nothing, each with the reason if the report gives one."""
    found: dict[str, tuple[Fact, str]] = {}
    for id, stage in report.stages.items():
        in_no_match = {fact.ref for fact in _left_over(stage)}
        for facts, notice in misfits(report, id):
            is_an_error = notice is not None and notice.level == "error"
            for fact in facts:
                if is_an_error or fact.ref in in_no_match:
                    found[fact.ref] = fact, notice.text if notice else ""
    return list(found.values())


def _strays_like(report: Report, stray: Fact) -> tuple[Fact, ...]:
    """One notice stands for all the facts of a kind that a stage cannot use."""
    stage = getattr(stray, "stage", "")
    return tuple(fact for fact in getattr(report.results, KIND_OF[type(stray)]) if fact.stage == stage)


def kept_in_place(rules: Rules, before: Results, after: Results, stages: Collection[str]) -> Results:
    """`after`, in which facts of these stages stay in the matches where they were seen `before`.

    A correction that reopens a match would otherwise draw in games of the pair's next one. Facts are pinned only if
    some would move, and not if the move mends more than it breaks: then it was the wrong result that misplaced them.
    """
    was, now = (evaluate(rules, results).stages for results in (before, numbered(after, "new")))
    kept = {fact.ref for kind in _KINDS for fact in getattr(after, kind)} - {""}
    for id in stages:
        if _has_moved(was[id], now[id], kept) and _trouble(now[id]) >= _trouble(was[id]):
            after = _pinned(after, was[id])
    return after


def _has_moved(was: StageReport, now: StageReport, kept: Collection[str]) -> bool:
    """Whether one of these facts has left its match, or the games of a match are now read in another order."""
    old, new = ({ref: round_of(match.id) for ref, match in homes(each).items()} for each in (was, now))
    if any(new.get(ref) != round_ for ref, round_ in old.items() if ref in kept):
        return True
    numbers = {played.game.ref: played.number for match in now.matches for played in match.games}
    runs = ([numbers[each.game.ref] for each in match.games if each.game.ref in numbers] for match in was.matches)
    return any(run != sorted(run) for run in runs)


def _trouble(stage: StageReport) -> int:
    return len(_left_over(stage)) + sum(played.wrong_colours for match in stage.matches for played in match.games)


def _pinned(results: Results, stage: StageReport) -> Results:
    """The results with each of the stage's facts tied to its match, and each match's games in playing order."""
    home = homes(stage)
    kinds: dict[str, Any] = {
        kind: [
            fact._replace(match=pin(home[fact.ref])) if fact.ref in home else fact for fact in getattr(results, kind)
        ]
        for kind in _KINDS
    }
    games = kinds["games"]
    places = {game.ref: at for at, game in enumerate(games)}
    runs = [[places[each.game.ref] for each in match.games if each.game.ref in places] for match in stage.matches]
    if any(run != sorted(run) for run in runs):
        order = [at for run in runs for at in run]
        for at, game in zip(sorted(order), [games[at] for at in order], strict=True):
            games[at] = game
    return replace(results, **{kind: tuple(facts) for kind, facts in kinds.items()})
