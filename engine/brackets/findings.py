"""What there is to say of a draw: the results that have no place in it, and the parts of it that are guesses."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from .. import words
from ..doubts import EVERY_PLACE, Doubt
from ..errors import Notice
from ..matches.match import Match
from ..matches.meetings import Cursor, Pair, after_the_end, pinned
from ..results import Decision, Game, MatchScore
from .draw import Draw
from .pairing import is_expected


def notices_of(draw: Draw) -> list[Notice]:
    return [*draw.notices, *_pairings(draw), *_picks(draw), *_leftovers(draw)]


def doubts_of(draw: Draw) -> list[Doubt]:
    return [*_gaps(draw), *_guesses(draw), *_forfeits(draw)]


def _unseeded(draw: Draw) -> list[str]:
    return [player for player in draw.seated.values() if player not in draw.seeds]


def _players(matches: Sequence[Match]) -> list[str]:
    return list(dict.fromkeys(player for match in matches for player in match.players if player))


def _pairings(draw: Draw) -> Iterator[Notice]:
    if draw.stage.seeding == "none" or draw.stage.shape == "match":
        return
    if _unseeded(draw):
        how = "is rebuilt from who played whom" if draw.meetings.queues else "takes the players as they are listed"
        yield Notice("info", f"Seeds are missing, so the bracket {how}.")
    elif odd := _odd(draw, picks=False):
        which = words.listing((f"{' v '.join(match.names)} ({match.round.lower()})" for match in odd), 4)
        yield Notice("info", f"These pairings differ from the seeds' and are followed: {which}.")


def _odd(draw: Draw, picks: bool) -> list[Match]:
    nodes = (node for node in draw.nodes if node.match.facts and node.round.picks == picks)
    return [node.match for node in nodes if not is_expected(node.round, node.feeds)]


def _picks(draw: Draw) -> Iterator[Notice]:
    pairs = {Pair(match.names) for match in draw.matches if not (match.assumed or match.guessed)}
    for pick in (each for each in draw.facts.picks if Pair((each.player, each.opponent)) not in pairs):
        rivals = (each.player for each in draw.facts.picks if each.opponent == pick.opponent)
        first = next((name for name in rivals if Pair((name, pick.opponent)) in pairs), None)
        why = f"is refused, as {first} has picked them" if first else "is not one that the bracket allows now"
        yield Notice("warning", f"{pick.player}'s pick of {pick.opponent} {why}.", pick)


def _gaps(draw: Draw) -> Iterator[Doubt]:
    """Without seeds, the round of a match follows only from the matches before it, so all of those must be there."""
    id, known, size = draw.stage.id, len(draw.seated), sum(not seat.empty for seat in draw.seats)
    remedy = "Add the results that are missing" + (", or say that nobody else plays." if known < size else ".")
    if missing := [match for match in draw.matches if match.missing]:
        where = draw.stage.title if len(draw.rules.stages) > 1 else "the bracket"
        which = words.listing((f"{' v '.join(filter(None, m.players))} {m.in_round}" for m in missing), 4)
        what = (
            f"At least {words.count(len(missing), 'match is', 'matches are')} missing from {where}: later "
            f"results show that there was one for {which}."
        )
        yield Doubt("missing_matches", what + _lookalikes(draw, _players(missing)), remedy, id, (), EVERY_PLACE)
    elif draw.shrunk:
        what = f"These results fit only a bracket of {known}, not of {size}. Matches may be missing."
        yield Doubt("missing_matches", what, remedy, id, (), EVERY_PLACE)
    elif known < size:
        loose = set(_unseeded(draw))
        if any(m.winner and m.facts and loose >= set(m.names) and not _is_pinned(m) for m in draw.matches):
            what = (
                f"Only {known} of the {size} players are known, without seeds, so the round of each match is a guess."
            )
            yield Doubt("rounds", what, "Enter the seeds, or add the rest of the first round.", id, (), EVERY_PLACE)


def _is_pinned(match: Match) -> bool:
    return any(pinned(fact) for fact in match.facts if isinstance(fact, Game | MatchScore | Decision))


def _lookalikes(draw: Draw, players: Sequence[str]) -> str:
    for player in players:
        if alike := _alike(draw, player, {name for match in draw.path(player) for name in match.names}):
            return f" Or {player} and {alike} are one player."
    return ""


def _alike(draw: Draw, name: str, but: set[str] | Pair) -> str:
    return next(iter(get_close_matches(name, sorted(set(draw.holders.values()) - but), 1, 0.75)), "")


def _guesses(draw: Draw) -> Iterator[Doubt]:
    id = draw.stage.id
    for match in _odd(draw, picks=True) if not _unseeded(draw) else ():
        what = f"{' v '.join(match.names)} is not a pairing that the picks of {match.round.lower()} allow. It counts."
        yield Doubt("pairing", what, "Correct the result or the seeds.", id, match.names, EVERY_PLACE)
    if guessed := [match for match in draw.matches if match.guessed]:
        panel = draw.stage.seeding == "none" or not _unseeded(draw)
        what = f"Who meets whom {guessed[0].in_round} is not known{'' if panel else ' without seeds'}."
        yield Doubt("seeds", what, f"Enter the pairings{'' if panel else ' or the seeds'}.", id, _players(guessed))
    if pickers := [match.names[0] for match in draw.matches if match.assumed and match.players[0]]:
        what = f"No pick is entered for {words.listing(pickers, 4)}, so the lowest-ranked opponent left is assumed."
        yield Doubt("pick", what, "Enter the picks.", id, pickers)


def _forfeits(draw: Draw) -> Iterator[Doubt]:
    for match in (each for each in draw.matches if each.void or each.early_forfeit):
        pair, id = f"{' v '.join(match.names)} ({match.round.lower()})", draw.stage.id
        places = range(1, 1 + max(dict(draw.shape.places.values())[draw.outlook(name)[1]] for name in match.names))
        if match.void:
            what = f"Both players forfeited {pair}, so it has no winner."
            yield Doubt("double_forfeit", what, "An official must name one.", id, match.names, places)
        elif timed := match.timed:
            last = sum(segment.minutes for segment in timed.segments) - (timed.forfeit_from or 0)
            what = (
                f"{match.forfeited} forfeited {pair}. Only its last {words.number(last)} minutes allow that, and its "
                "games stop sooner."
            )
            yield Doubt("forfeit", what, "Add the games that are missing, or take it back.", id, match.names, places)


def _leftovers(draw: Draw) -> Iterator[Notice]:
    """Results with a stranger in them come first, then the earliest, since the rest often follow from those."""
    inside, queues, cursors = set(draw.holders.values()), draw.meetings.queues, draw.cursors
    for pair in sorted(queues, key=lambda p: (p <= inside, queues[p].turn(cursors.get(p, Cursor())) or 0)):
        left = queues[pair].left(cursors.get(pair, Cursor()))
        games = [fact for fact in left if isinstance(fact, Game)]
        if left and pair in cursors and len(games) == len(left) and not any(map(pinned, games)):
            yield after_the_end(games)
        elif left:
            named = [*games[:1], *(fact for fact in left if not isinstance(fact, Game))]
            yield from (Notice("error", _misfit(draw, fact, pair), fact) for fact in named)


def _misfit(draw: Draw, fact: Game | MatchScore | Decision, pair: Pair) -> str:
    names = fact.players
    start = f"{' v '.join(names)} does not fit {draw.stage.title}"
    for name in (each for each in names if each not in draw.holders.values()):
        full, alike = len(draw.seated) >= sum(not seat.empty for seat in draw.seats), _alike(draw, name, pair)
        if not (full or alike):
            return f"{start}: no match brings {name} this far, so an earlier one is missing. Add it."
        taken = "its seats are all taken" if full else "no open seat leads there"
        spelling = f"Check the spelling against {alike}" if alike else "Check the spelling"
        return f"{start}: {name} is not in the bracket, and {taken}. {spelling}, or enter a replacement."
    for name in names:
        last = next((match for match in reversed(draw.matches) if name in match.players), None)
        if name in draw.places and last:
            if last.winner == name:
                return f"{start}: {name} had no match left to play."
            return f"{start}: {name} was knocked out by {last.winner} ({last.round.lower()})."
    due = [m for m in draw.matches if not m.winner and set(m.players) & pair]
    if met := next((m for m in due if set(m.players) == pair and pinned(fact)), None):
        return f"{start}: this is from {fact.match[1:]}, and their match in {met.id} is not decided."
    first = words.listing(f"{m.id} ({m.names[0]} v {m.names[1]})" for m in due)
    return f"{start}: {first} must be decided first, and a result is missing there."
