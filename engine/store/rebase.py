"""Joining two people's edits of the same revision, where they touch different facts."""

from collections.abc import Hashable, Sequence

from ..facts.describe import describe, describe_update
from ..importing.merging.identity import Identity
from ..results import Fact, Game, Results
from .errors import Conflict
from .splices import Delta, Splice, apply_deltas, difference


def rebase(base: Results, mine: Results, theirs: Results) -> Results:
    """Both edits of `base` together, with their additions ahead of mine."""
    my_edit, their_edit = difference(base, mine), difference(base, theirs)
    if not my_edit:
        return theirs
    identity = Identity(mine.players + theirs.players)
    joined: Delta = dict(their_edit)
    for kind, splices in my_edit.items():
        others = their_edit.get(kind, [])
        same_corrections = {splice for splice in others if len(splice.old) >= len(splice.new)}
        splices = [splice for splice in splices if splice not in same_corrections]
        if kind == "figures":  # a box that is read twice gives its amount twice
            said = {new[:-1] for splice in others for new in splice.new}
            splices = [each._replace(new=tuple(f for f in each.new if f.ref or f[:-1] not in said)) for each in splices]
        _refuse_same_addition(splices, others, identity)
        joined[kind] = _interleave(splices, others)
    return apply_deltas(base, [joined])


def conflict(what: str) -> Conflict:
    return Conflict(f"Someone else has just {what}. Your change was not saved: check the event and try again.")


def _interleave(mine: Sequence[Splice], theirs: Sequence[Splice]) -> list[Splice]:
    taken = {splice.at + step for splice in theirs for step in range(len(splice.old))}
    for splice in mine:
        for at, old in enumerate(splice.old, splice.at):
            if at in taken:
                raise conflict(_what_became_of(old, theirs))
    joined, end = [], 0
    for splice in sorted([*theirs, *mine], key=lambda splice: (splice.at, bool(splice.old))):
        joined.append(splice._replace(at=max(splice.at, end)))
        end = joined[-1].at + len(splice.old)
    return joined


def _what_became_of(old: Fact, splices: Sequence[Splice]) -> str:
    now = next((new for splice in splices for new in splice.new if new.ref == old.ref), None)
    if now == old:
        return f"moved “{describe(old)}”"
    return f"changed “{describe_update(old, now)}”" if now else f"removed “{describe(old)}”"


def _refuse_same_addition(mine: Sequence[Splice], theirs: Sequence[Splice], identity: Identity) -> None:
    if not mine or not theirs:
        return
    my_rounds: dict[Hashable, set[int | None]] = {}
    for subject, round_ in _additions(mine, identity):
        my_rounds.setdefault(subject, set()).add(round_)
    for (subject, round_), fact in _additions(theirs, identity).items():
        if subject in my_rounds and (round_ is None or my_rounds[subject] & {round_, None}):
            raise conflict(f"entered “{describe(fact)}”")


def _additions(splices: Sequence[Splice], identity: Identity) -> dict[tuple[Hashable, int | None], Fact]:
    """The facts that are more than a new version of an old one."""
    corrected = {old.ref for splice in splices for old in splice.old}
    return {_slot(new, identity): new for splice in splices for new in splice.new if new.ref not in corrected}


def _slot(fact: Fact, identity: Identity) -> tuple[Hashable, int | None]:
    return identity.of(fact), fact.round if isinstance(fact, Game) else None
