"""Joining two people's edits of the same revision, where they touch different facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from ..results import Fact, Game, Results
from .describe import describe, describe_change
from .errors import Conflict
from .splices import Edit, Splice, difference, replay
from .subjects import Subjects


def rebase(base: Results, mine: Results, theirs: Results) -> Results:
    """Both edits of `base` together, with their additions ahead of mine."""
    my_edit, their_edit = difference(base, mine), difference(base, theirs)
    if not my_edit:
        return theirs
    subjects = Subjects(mine.players + theirs.players)
    joined: Edit = dict(their_edit)
    for kind, splices in my_edit.items():
        others = their_edit.get(kind, [])
        same_corrections = {splice for splice in others if len(splice.old) >= len(splice.new)}
        splices = [splice for splice in splices if splice not in same_corrections]
        _refuse_same_addition(splices, others, subjects)
        joined[kind] = _interleave(splices, others, subjects)
    return replay(base, [joined])


def conflict(what: str) -> Conflict:
    return Conflict(f"Someone else has just {what}. Your change was not saved: check the event and try again.")


def _interleave(mine: Sequence[Splice], theirs: Sequence[Splice], subjects: Subjects) -> list[Splice]:
    taken = {splice.at + step: splice for splice in theirs for step in range(len(splice.old))}
    for splice in mine:
        for at, old in enumerate(splice.old, splice.at):
            if at in taken:
                raise conflict(_what_became_of(old, taken[at], subjects))
    joined, end = [], 0
    for splice in sorted([*theirs, *mine], key=lambda splice: (splice.at, bool(splice.old))):
        joined.append(splice._replace(at=max(splice.at, end)))
        end = joined[-1].at + len(splice.old)
    return joined


def _what_became_of(old: Fact, splice: Splice, subjects: Subjects) -> str:
    successors = [new for new in splice.new if _slot(new, subjects) == _slot(old, subjects)]
    if len(splice.old) == len(splice.new):
        successors.insert(0, splice.new[splice.old.index(old)])
    return f"changed “{describe_change(old, successors[0])}”" if successors else f"removed “{describe(old)}”"


def _refuse_same_addition(mine: Sequence[Splice], theirs: Sequence[Splice], subjects: Subjects) -> None:
    if not mine or not theirs:
        return
    my_rounds: dict[Hashable, set[int | None]] = {}
    for subject, round_ in _additions(mine, subjects):
        my_rounds.setdefault(subject, set()).add(round_)
    for (subject, round_), fact in _additions(theirs, subjects).items():
        if subject in my_rounds and (round_ is None or my_rounds[subject] & {round_, None}):
            raise conflict(f"entered “{describe(fact)}”")


def _additions(splices: Sequence[Splice], subjects: Subjects) -> dict[tuple[Hashable, int | None], Fact]:
    """The facts that are more than a new version of an old one."""
    replaced = Counter(_slot(old, subjects) for splice in splices for old in splice.old)
    added = {}
    for splice in splices:
        for new in splice.new:
            slot = _slot(new, subjects)
            replaced[slot] -= 1
            if replaced[slot] < 0:
                added[slot] = new
    return added


def _slot(fact: Fact, subjects: Subjects) -> tuple[Hashable, int | None]:
    return subjects.of(fact), fact.round if isinstance(fact, Game) else None
