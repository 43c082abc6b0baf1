"""What there is to say of a draw: the results that have no place in it, and the parts of it that are guesses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from .. import words
from ..doubts import EVERY_PLACE, Doubt
from ..errors import Notice
from ..matches.match import Match
from ..matches.meetings import Cursor, Pair, after_the_end, pinned
from ..results import FLIPPED, Decision, Game, MatchScore, Results
from .draw import Draw
from .pairing import is_expected
from .round_order import has_inferred_rounds, has_usual_byes, is_listed_by_round

_MOST_EXPLAINED = 50  # of the results that do not fit; finding a reason takes a search through the bracket


def notices_of(draw: Draw) -> list[Notice]:
    return [*draw.notices, *_pairings(draw), *_picks(draw), *_walkovers(draw), *_leftovers(draw)]


def doubts_of(draw: Draw) -> list[Doubt]:
    return [*_gaps(draw), *_guesses(draw), *_forfeits(draw), *_order(draw), *_late_games(draw)]


def uncounted_games(draw: Draw) -> list[Game]:
    """Those that no match counts. Each is covered by an error, or by the doubt about late games."""
    counted = Counter(id(played.game) for match in draw.matches for played in match.games)
    left = []
    for game in draw.facts.games:
        if counted[id(game)]:
            counted[id(game)] -= 1
        elif game.black:
            left.append(game)
    return left


def _late_games(draw: Draw) -> Iterator[Doubt]:
    """Games beyond the end of a match may mean that it was longer than the rules say, and had another winner."""
    notices = [*draw.notices, *_after_the_end(draw)]
    late = [each for each in notices if each.level == "warning" and isinstance(each.fact, Game)]
    if late:
        more = f" The same goes for {words.count(len(late) - 1, 'more match', 'more matches')}." if late[1:] else ""
        remedy = "Change the length of a match under Manage, Settings, or remove what is no part of the event."
        yield Doubt("misfit", late[0].text + more, remedy, draw.stage.id, (), EVERY_PLACE, quotes=late[0].text)


def _order(draw: Draw) -> Iterator[Doubt]:
    if draw.unsure:
        who = words.listing(draw.unsure, 3)
        what = f"The results are not in playing order. Only that can tell the places of some players, such as {who}."
        remedy = "List the results in the order in which they were played."
        yield Doubt("rounds", what, remedy, draw.stage.id, draw.unsure, EVERY_PLACE)
    elif has_inferred_rounds(draw) and not (has_usual_byes(draw) or is_listed_by_round(draw)):
        what = "The results have no round numbers and are not in playing order, so the lower places are a guess."
        remedy = "Give each result its round, or list the results round by round."
        yield Doubt("rounds", what, remedy, draw.stage.id, (), EVERY_PLACE)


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
    if missing := [match for match in draw.matches if match.missing and not _is_taken_as_forfeited(draw, match)]:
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


def _is_taken_as_forfeited(draw: Draw, match: Match) -> bool:
    """Files leave out a forfeited match. Once a rebuilt bracket has its final, the places are the same either way."""
    is_rebuilt = draw.meetings.went_on is not None
    return match.missing and is_rebuilt and all(match.players) and bool(draw.matches[-1].facts)


def _walkovers(draw: Draw) -> Iterator[Notice]:
    for match in draw.matches:
        if _is_taken_as_forfeited(draw, match):
            yield Notice("info", f"{match.loser} has no games {match.in_round}, and is taken to have gone out there.")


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
    errors = 0
    for pair in sorted(queues, key=lambda p: (p <= inside, queues[p].turn(cursors.get(p, Cursor())) or 0)):
        left = queues[pair].left(cursors.get(pair, Cursor()))
        games = [fact for fact in left if isinstance(fact, Game)]
        if _came_after_the_end(draw, pair):
            yield after_the_end(games)
            continue
        for fact in [*games[:1], *(fact for fact in left if not isinstance(fact, Game))]:
            errors += 1
            text = _misfit(draw, fact, pair) if errors <= _MOST_EXPLAINED else f"{_does_not_fit(draw, fact)}."
            slip = _slip_before(draw, pair) if errors == 1 else ""
            yield Notice("error", f"{text} {slip}".strip(), fact)


def _came_after_the_end(draw: Draw, pair: Pair) -> bool:
    """Whether all that is left of the pair's results is games that go on from a match of theirs."""
    if pair not in draw.cursors:
        return False
    left = draw.meetings.queues[pair].left(draw.cursors[pair])
    if not left or any(pinned(fact) or not isinstance(fact, Game) for fact in left):
        return False
    return not any(set(match.players) == pair and match.rules.counts_every_game for match in draw.matches)


def _after_the_end(draw: Draw) -> Iterator[Notice]:
    for pair, cursor in draw.cursors.items():
        if _came_after_the_end(draw, pair):
            yield after_the_end(draw.meetings.queues[pair].games[cursor.games :])


def _slip_before(draw: Draw, pair: Pair) -> str:
    """The last result of one of these two players, if all would fit with it the other way round."""
    for player in sorted(pair):
        for match in [match for match in draw.path(player) if match.winner and match.facts][-2:]:
            if draw.fits_with(_with_the_other_winner(draw, match)):
                result = " ".join(filter(None, [f"{match.winner} beat {match.loser}", match.score_for(match.winner)]))
                return f"Check that {result} {match.in_round}: everything fits if {match.loser} won."
    return ""


def _with_the_other_winner(draw: Draw, match: Match) -> Results:
    its_own = set(map(id, match.facts))
    games = (game._replace(result=FLIPPED[game.result]) if id(game) in its_own else game for game in draw.facts.games)
    scores = (
        score._replace(score_a=score.score_b, score_b=score.score_a, winner=score.winner and (match.loser or ""))
        if id(score) in its_own
        else score
        for score in draw.facts.matches
    )
    return replace(draw.facts, games=tuple(games), matches=tuple(scores))


def _does_not_fit(draw: Draw, fact: Game | MatchScore | Decision) -> str:
    return f"{' v '.join(fact.players)} does not fit {draw.stage.title}"


def _misfit(draw: Draw, fact: Game | MatchScore | Decision, pair: Pair) -> str:
    names = fact.players
    start = _does_not_fit(draw, fact)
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
