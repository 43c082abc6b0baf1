"""Whether a file tells again what is held, or goes on from it, where only the order of its facts can say.

The file as a whole is asked first, since one like game proves little and a run of them much. Then the rules are: a
game for which the pair has no match left cannot be a further one.
"""

from collections.abc import Callable, Collection, Hashable, Sequence

from ...evaluation import evaluate
from ...grouping import grouped
from ...matches.match import Match
from ...matches.meetings import pinned
from ...results import Award, Bid, Fact, Game, MatchScore, Results, Rush
from ...rules.schema import Rules
from .counterparts import Counterparts
from .evidence import agree, is_open, says, told_apart
from .identity import Identity
from .placing import homes, misfits

_SHORTEST_OVERLAP = 3  # facts at the end of what is held and the start of a file, to be no coincidence


def retold(held: Sequence[Fact], told: Sequence[Fact], found: Counterparts, identity: Identity) -> dict[int, int]:
    """The pairs by order, if the file as a whole shows that they hold; else none. Both lists are of one scope."""
    if len(told) == 1:
        return _lone(held, told[0], found.by_order[0], identity)
    pairs = found.sure | found.by_order
    compared = len(found.sure) + len(in_turn := _in_turn(held, told, found, identity))
    wrong = sum(not agree(held[our], told[their], identity) for their, our in (found.sure | in_turn).items())
    mostly = wrong <= max(not _named_apart(held[-1], told[0]), compared // 4) and wrong < compared
    covered = 4 * len(pairs) >= 3 * min(len(held), len(told)) or _same_rounds(held, told, len(pairs), identity)
    if (mostly and covered) or _same_pairings(held, told, identity):
        return found.by_order
    run, taken = _run(held, told, identity), set(found.sure.values())
    if len({identity.of(told[at]) for at in run}) == 1:  # within one match, a short run is often chance
        whole = len(run) == len(told) and not (len(run) < 4 and _has_limited_room(told[0], identity))
        if not whole and len(run) <= max(compared - wrong, _SHORTEST_OVERLAP):
            return {}
    return {their: our for their, our in run.items() if their not in found.sure and our not in taken}


def _named_apart(old: Fact, new: Fact) -> bool:
    """Whether the two are from files of different names, so that one is less likely to be a correction of the other."""
    return len({getattr(fact, "event", "") for fact in (old, new)} - {""}) == 2


def _same_pairings(held: Sequence[Fact], told: Sequence[Fact], identity: Identity) -> bool:
    """Whether various pairs meet in the same order in both, whatever the results."""
    alike = [
        subject for one, other in zip(held, told, strict=False) if (subject := identity.of(one)) == identity.of(other)
    ]
    games = isinstance(told[0], Game) and len(alike) >= _SHORTEST_OVERLAP and len(set(alike)) > 1
    return games and 4 * len(alike) >= 3 * min(len(held), len(told))


def _lone(held: Sequence[Fact], fact: Fact, paired: int, identity: Identity) -> dict[int, int]:
    """A file of one fact repeats the first that is held, one of the same round, or one from a file of its own name."""
    name = getattr(fact, "event", None)
    named = [at for at, each in enumerate(held) if getattr(each, "event", None) == name]
    if name is None or (len(named) > 1 and _has_limited_room(fact, identity)):  # the tournament's name, not a file's
        named = named[-1:] if name is None else []
    places = [*named, *([paired] if paired == 0 or getattr(fact, "round", None) else ())]
    if len(held) == 1 and agree(held[0], fact, identity):
        return {0: 0}
    return next(({0: at} for at in places if _is(held[at], fact, identity)), {})


def _is(one: Fact, other: Fact, identity: Identity) -> bool:
    alike = identity.of(one) == identity.of(other) and agree(one, other, identity)
    return alike and not told_apart(one, other, identity)


def _in_turn(held: Sequence[Fact], told: Sequence[Fact], found: Counterparts, identity: Identity) -> dict[int, int]:
    """Each subject's facts paired from the first on. Pairs that were chosen for agreeing would prove nothing."""
    if isinstance(told[0], Rush | Award):
        return found.by_order

    def turns(facts: Sequence[Fact], settled: Collection[int]) -> dict[Hashable, list[int]]:
        def key(at: int) -> Hashable:
            return identity.of(facts[at]), identity.person(getattr(facts[at], "white", ""))

        return grouped((at for at in range(len(facts)) if at not in settled), key)

    ours, pairs = turns(held, set(found.sure.values())), dict[int, int]()
    for key, theirs in turns(told, found.sure).items():
        if any(at in found.by_order for at in theirs):
            pairs.update(zip(theirs, ours.get(key, ()), strict=False))
    return pairs


def _same_rounds(held: Sequence[Fact], told: Sequence[Fact], paired: int, identity: Identity) -> bool:
    """Without rules: in two tellings of one tournament, those who are in a round of both had the same opponents."""
    if identity.rules:
        return False
    ours, theirs = (
        {
            (g.round, identity.person(name))
            for g in side
            if isinstance(g, Game) and g.round
            for name in g.players
            if name
        }
        for side in (held, told)
    )
    return 0 < len(ours & theirs) < 4 * paired


def _run(held: Sequence[Fact], told: Sequence[Fact], identity: Identity) -> dict[int, int]:
    """Where the file begins in the midst of what is held, and says the same up to the end of either."""
    first = says(told[0], identity)
    for start in (at for at, fact in enumerate(held) if says(fact, identity) == first):
        length = min(len(told), len(held) - start)
        long_enough = length - is_open(held[start + length - 1]) >= min(len(told), _SHORTEST_OVERLAP)
        if long_enough and all(_is(held[start + at], told[at], identity) for at in range(length)):
            return {at: start + at for at in range(length)}
    return {}


def _is_by_hand(fact: Fact) -> bool:
    """Such a fact is likely to come in a file too. A file's games have the name of their event, or of the file."""
    return isinstance(fact, Game | MatchScore | Bid) and bool(pinned(fact) or getattr(fact, "event", None) == "")


def repeats(
    pairs: Sequence[tuple[Fact, Fact]],
    sure: int,
    fresh: Sequence[Fact],
    tryout: Callable[..., "Tryout"],
    identity: Identity,
) -> bool:
    """Whether one subject's facts are those they are paired with, though the file as a whole does not show it.

    So many more of the subject's are `sure` to be held, and `fresh` are the file's facts that are sure to be new.
    Between a conflict and a doubled game, this chooses the conflict, which someone is asked about.
    """
    held, told = zip(*pairs, strict=True)
    by_hand, agreeing = all(map(_is_by_hand, held)), sum(agree(*pair, identity) for pair in pairs)
    if agreeing == len(pairs) and (by_hand or isinstance(held[0], Rush | Award | Bid)):
        return True
    if not _has_limited_room(held[0], identity):
        return by_hand
    if all(map(tryout().opens_a_match, told)):
        return not fresh and agreeing == len(pairs) - 1 > 1  # a rematch, or the match with one game corrected
    if by_hand or (2 * (agreeing + sure) >= len(pairs) + sure > 1 and not _named_apart(*pairs[0])):
        return True
    own = [each for each in fresh if identity.of(each) == identity.of(told[0])]
    if all(tryout().fits(each) for each in fresh if each not in own):
        return not all(map(tryout().fits, (*told, *own)))
    # Either these throw the rest of the file out, or what leads up to the file is missing.
    return agreeing == len(pairs) > 1 or all(map(tryout(alone=True).fits, (*told, *fresh)))


def _has_limited_room(fact: Fact, identity: Identity) -> bool:
    """Whether the rules can show that there is no place for another such fact."""
    if isinstance(fact, Game | MatchScore | Bid):
        return identity.format(fact) in ("bracket", "round_robin", "swiss")
    return isinstance(fact, Award) and identity.rules is not None


class Tryout:
    """The event with a file's facts added as further ones. All must have references."""

    def __init__(self, rules: Rules, results: Results, stage: str, added: Collection[str]) -> None:
        report = evaluate(rules, results)
        self._added, self._homes = added, homes(report.stages[stage])
        self._left = {
            fact.ref for each in misfits(report, stage) for fact in each.facts if not self._only_remarked(fact)
        }

    def _only_remarked(self, fact: Fact) -> bool:
        match = self._homes.get(fact.ref)
        return bool(match and fact == match.stated and not match.clash)

    def fits(self, fact: Fact) -> bool:
        match = self._homes.get(fact.ref)
        if fact.ref in self._left or (isinstance(fact, Bid) and not (match and self._is_tried(match, fact))):
            return False
        wrong = {played.game.ref: played.wrong_colours for played in match.games} if match else {}
        held = [each for ref, each in wrong.items() if ref not in self._added]
        return not (held and wrong.get(fact.ref) and not held[-1])

    @staticmethod
    def _is_tried(match: Match, bid: Bid) -> bool:
        return bool(
            match.auction and any(each and each.ref == bid.ref for pair in match.auction.tries for each in pair)
        )

    def opens_a_match(self, fact: Fact) -> bool:
        """Whether it finds a match of its own, which no result that is held is part of."""
        match = self._homes.get(fact.ref)
        beside = (each.ref for each in (match.facts if match else ()) if isinstance(each, type(fact)))
        return match is not None and self.fits(fact) and all(ref in self._added for ref in beside)
