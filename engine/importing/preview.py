"""What adding some files will do to an event, in words, before it is done."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from .. import words
from ..evaluation import evaluate
from ..facts.describe import describe_all
from ..facts.references import numbered
from ..facts.roster import names_in
from ..grouping import grouped
from ..matches.match import Match
from ..report import Report
from ..results import Assumption, Fact, Game, MatchScore, Results
from ..rules.schema import Rules
from .candidates import outcome_of
from .merging.placing import uncounted
from .pipeline import Addition

_NOT_SAVED = 10**9  # stands for the revision that new facts will be saved in


class Preview(NamedTuple):
    report: Report  # the event afterwards
    outcome: str  # who will lead or win; empty where that says nothing
    matches: list[str]  # a line for each match that gets results
    uncounted: int  # results that will count for nothing, and do not already
    why_uncounted: list[str]
    new_names: list[str]


def preview(before: Report, rules: Rules, results: Results, stage: str | None = None) -> Preview:
    """`rules` and `results` are the event's once the files are added."""
    after = evaluate(rules, numbered(results, _NOT_SAVED), stage)
    already = {fact.ref for fact, _ in uncounted(before)}
    lost = [(fact, why) for fact, why in uncounted(after) if fact.ref not in already]
    return Preview(after, _outcome(after), list(_matches(after)), len(lost), _reasons(lost), _new_names(before, after))


def raised_by(addition: Addition, before: Report, answered: Collection[str]) -> list[Assumption]:
    """The assumptions that these files bring, apart from those that the event had already."""
    earlier = {each.id for each in before.results.assumptions}
    about_the_files = {each.id for each in addition.made if each.scope == "files"}
    return [
        each
        for each in addition.apply().results.assumptions
        if each.id not in earlier or each.id in about_the_files or each.id in answered
    ]


def _is_new(fact: Fact) -> bool:
    return fact.ref.startswith(f"{_NOT_SAVED}.")


def _outcome(after: Report) -> str:
    stage = after.stage()
    has_a_leader = any(row.place == 1 for row in stage.rows) and (stage.over or not stage.draw)
    return f"Afterwards: {outcome_of(after)}." if has_a_leader else ""


def _matches(after: Report) -> Iterator[str]:
    for stage in after.stages.values():
        for match in stage.matches if stage.draw else ():
            games = sum(_is_new(played.game) for played in match.games)
            if games or (match.stated and _is_new(match.stated)):
                gets = words.count(games, "game") if games else "its score"
                yield f"{match.round}, {' v '.join(match.names)}, gets {gets}. {_standing(match)}".strip()


def _standing(match: Match) -> str:
    if match.winner:
        return " ".join(filter(None, [match.winner, "wins", match.score_for(match.winner), match.how])) + "."
    if match.score:
        return f"It stands at {match.score_for(match.names[0])}."
    return ""


def _reasons(lost: list[tuple[Fact, str]]) -> list[str]:
    """A line for each pair and reason."""

    def group(each: tuple[Fact, str]) -> tuple[frozenset[str], str]:
        fact, why = each
        return frozenset(fact.players if isinstance(fact, Game | MatchScore) else ()), why

    return [why or describe_all([fact for fact, _ in facts]) for (_, why), facts in grouped(lost, group).items()]


def _new_names(before: Report, after: Report) -> list[str]:
    """An event that has nobody yet has no name to mistake."""
    known = set(map(after.roster.spelling, names_in(before.results)))
    everyone = dict.fromkeys(map(after.roster.spelling, names_in(after.results)))
    return [name for name in everyone if name not in known] if known else []
