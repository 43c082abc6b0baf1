"""Results as a knockout or as one match: the plain rules for them, and the checks that they fail."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from .. import words
from ..brackets.draw import Draw
from ..brackets.listed import listed_matches
from ..brackets.round_order import has_inferred_rounds
from ..facts.roster import Roster
from ..grouping import grouped
from ..matches.match import UNSEEN_TIEBREAK, Match
from ..matches.meetings import Cursor, Meetings
from ..results import Results
from ..rules.own import MATCH_RULES, OWN_EVENTS, own_rules, seats_needed
from ..rules.schema import Rules
from ..rules.shape import round_keys
from ..rules.stages import LARGEST_BRACKET, Bracket
from .assumptions import Assumptions, Option
from .candidates import Candidate
from .knockout_byes import are_byes_late
from .match_length import (
    QUESTION,
    UNKNOWN,
    Format,
    ask_whether_over,
    games_by_the_closest_win,
    games_in_a_round,
    leads_in,
    may_go_on,
    with_tiebreaks,
)

_OTHER_SYSTEMS = {"swiss": "a Swiss", "round_robin": "a round robin", "arena": "an arena", "teams": "a team event"}
_FINALS = ("final", "grand-final", "reset")
#: Whoever leads after a pair's last game wins, which is enough to find out who met whom in which round.
_FIRST_LOOK = Format(games=1)
#: What one wrong result and a match for third place can account for. Up to that, a bracket can name the slip.
_SLIPS = 2


def size_match(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain rules for one match. Nothing in its games shows that it is over, so that is asked unless it is stated."""
    event = _Event("match", results, day, shape="match", size=2)
    players = seats_needed(results)
    if players > 2:
        return event.failing(f"A match has two players, and these results have {players}.")
    return _one_match(event, assumptions)


def size_knockout(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain knockout rules for these results. Its failures say why they may be no knockout."""
    if _is_one_match(results):
        match = _one_match(_Event("knockout", results, day, shape="match", size=2), assumptions)
        return _with_failures(match, ["Two players make a match, and not a bracket."])
    event = _Event("knockout", results, day, free_byes=True)
    if failure := _too_much_play(event, lives=1):
        return event.failing(failure)
    first_look = event.tried(_FIRST_LOOK)
    if _has_a_match_too_many(event) or first_look.errors:
        with_third_place = event.changed(third_place=True)
        second_look = with_third_place.tried(_FIRST_LOOK)
        if any(match.key == "third-place" and match.facts for match in _draw_of(second_look).matches):
            event, first_look = with_third_place, second_look
    if has_inferred_rounds(_draw_of(first_look)):
        with_late_byes = event.changed(late_byes=True)
        second_look = with_late_byes.tried(_FIRST_LOOK)
        if are_byes_late(_draw_of(first_look), _draw_of(second_look), assumptions):
            event, first_look = with_late_byes, second_look
    chosen = _with_match_lengths(event, _draw_of(first_look), assumptions)
    return _with_failures(chosen, _failures_of(chosen) or _rematch(_draw_of(chosen)))


def size_double_elimination(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain double-elimination rules for these results. Its failures say why they may be of another format."""
    event = _Event("double-elimination", results, day)
    if failure := _too_much_play(event, lives=2):
        return event.failing(failure)
    first_look = event.tried(_FIRST_LOOK)
    if _failures_of(first_look):
        larger = (event.changed(size=size) for size in _sizes_with_open_seats(event))
        event = next((each for each in larger if not _failures_of(each.tried(_FIRST_LOOK))), event)
        first_look = event.tried(_FIRST_LOOK)
    # Where the grand final ends and its reset begins depends on how long the matches before it were.
    second_look = event.tried(*_formats_in(_draw_of(first_look), leave_out=("grand-final", "reset")))
    chosen = _with_match_lengths(event, _draw_of(second_look), assumptions)
    chosen = _ask_about_the_reset(chosen, assumptions)
    return _with_failures(chosen, _failures_of(chosen) or _no_second_life(chosen, day))


class _Event:
    """Results with a plain bracket for them, whose matches have no format yet."""

    def __init__(self, id: str, results: Results, day: datetime.date | None, **settings: Any) -> None:
        self.id, self.results, self.day = id, results, day
        self.settings = {"size": min(seats_needed(results), LARGEST_BRACKET)} | settings
        self._rules = own_rules(id, Results(plans=results.plans), None, day)
        stage = self._rules.stage().model_copy(update=self.settings)
        assert isinstance(stage, Bracket)
        self.stage = stage
        self._tried: list[Candidate] = []

    @cached_property
    def meetings(self) -> Meetings:
        return Meetings(self.stage, Roster(self.results).respell(self.results, {}))

    def changed(self, **settings: Any) -> "_Event":
        return _Event(self.id, self.results, self.day, **(self.settings | settings))

    def tried(self, usual: Format, by_round: Mapping[str, Format] | None = None) -> Candidate:
        """The event with matches of the usual format, except in the rounds that have their own."""
        any_score = bool(self.results.matches)
        known_rounds = round_keys(self.stage)
        others = {key: format for key, format in (by_round or {}).items() if format != usual and key in known_rounds}
        ids = {usual: MATCH_RULES}
        for key, format in others.items():
            ids.setdefault(format, key)
        matches = {key: ids[format] for key, format in others.items()}
        stage = self.stage.model_copy(update={"matches": matches, "may_be_drawn": usual.may_be_drawn})
        match_rules = {id: format.as_rules(any_score) for format, id in ids.items()}
        rules = self._rules.model_copy(update={"stages": (stage,), "matches": match_rules})
        if all(candidate.rules != rules for candidate in self._tried):  # so that the same rules are ranked once
            self._tried.append(Candidate(rules, self.results))
        return next(candidate for candidate in self._tried if candidate.rules == rules)

    def failing(self, failure: str) -> Candidate:
        return _with_failures(self.tried(_FIRST_LOOK), [failure])


def _with_failures(candidate: Candidate, failures: Sequence[str]) -> Candidate:
    candidate.failures = tuple(failures)
    return candidate


def _draw_of(candidate: Candidate) -> Draw:
    stage = candidate.report.stage()
    assert isinstance(stage.stage, Bracket)
    return stage.draw or stage.setting.draw(stage.stage, stage.setting.seats)  # published places alone have none


def _is_one_match(results: Results) -> bool:
    return bool(results.games or results.matches) and seats_needed(results) == 2


def _is_over_by_its_source(results: Results) -> bool | None:
    """What an official, the source or a game in progress says of whether play is over. None if nothing says."""
    said = [each.kind for each in results.decisions if each.kind in ("running", "final") and not each.player]
    if any(game.result == "*" for game in results.games):
        return False
    if said:
        return said[-1] == "final"
    return results.plan.state == "finished" if results.plan.state else None


def _one_match(event: _Event, assumptions: Assumptions) -> Candidate:
    results = event.results
    unknown = event.tried(UNKNOWN)
    match = next(iter(_draw_of(unknown).matches), None)
    if match is None or not match.facts:
        return _with_failures(unknown, ["There are no games."])
    leads = leads_in(match)
    if match.winner or not leads:
        return unknown
    if QUESTION not in assumptions.answers:
        is_over = _is_over_by_its_source(results)
        planned = results.plan.rounds or 0
        if is_over:
            return event.tried(Format(len(leads), may_be_drawn=leads[-1] == 0))
        if planned >= len(match.games):
            as_planned = event.tried(Format(planned))
            if planned > len(leads) or leads[-1] != 0:
                return as_planned
        if is_over is False:
            return unknown
    return ask_whether_over(match, event.tried, assumptions, may_be_drawn=True)


def _too_much_play(event: _Event, lives: int) -> str:
    """Why no bracket can hold these results, as far as counting shows. It is quick for an event of any size."""
    results, name = event.results, OWN_EVENTS[event.id].lower()
    players = seats_needed(results)
    if players > LARGEST_BRACKET:
        return f"A {name} has {LARGEST_BRACKET} players at most, and these results have {players}."
    pairs = event.meetings.queues
    if len(pairs) > lives * players:
        return f"{len(pairs)} pairs of players meet, which is too many for a {name} of {players}."
    opponents = Counter(player for pair in pairs for player in pair)
    if lives == 1 and len(pairs) > 1 and min(opponents.values()) > 1 and players > 4:
        return "Nobody is out after one match."
    return _draws_that_settle_nothing(event) or _losers_who_play_on(event, lives)


def _draws_that_settle_nothing(event: _Event) -> str:
    """A pair's only game is drawn, and both play in later rounds. One such pair may lack its tiebreak."""
    queues = event.meetings.queues.values()
    by_round = sorted((game for queue in queues for game in queue.games), key=lambda game: game.round or 0)
    last_round = {player: game.round or 0 for game in by_round for player in game.players}
    only_games = [queue.games[0] for queue in queues if queue.games and len(queue.left(Cursor())) == 1]
    drawn = [game for game in only_games if game.result == "1/2-1/2" and game.round]
    drawn = [game for game in drawn if all(last_round[player] > (game.round or 0) for player in game.players)]
    if len(drawn) <= _SLIPS:
        return ""
    return f"{drawn[0].white} drew with {drawn[0].black}, and both played on with no tiebreak."


def _losers_who_play_on(event: _Event, lives: int) -> str:
    """Players who lose more matches than they can, in whatever order the results are."""
    losses: Counter[str] = Counter()
    for match in listed_matches(event.meetings, rematches=False):
        if match.leader:
            losses.update(match.pair - {match.leader})
    too_many = [player for player, count in losses.items() if count > lives]
    if len(too_many) <= _SLIPS:
        return ""
    return f"{words.listing(too_many, 3)} each lose to more than {words.count(lives, 'opponent')}."


def _has_a_match_too_many(event: _Event) -> bool:
    """Each match puts one player out, so there are fewer matches than players unless one is for third place."""
    pairs = event.meetings.queues
    return len(pairs) >= len({player for pair in pairs for player in pair}) > 0


def _sizes_with_open_seats(event: _Event) -> list[int]:
    """What a double elimination's field may be, early on, when those with a bye are not in its results yet.

    A first round of five matches is that of 13 players, or of 21, who are five more than a power of two.
    """
    named = event.stage.size
    full = 1 << (named - 1).bit_length()
    seen: set[str] = set()
    first_round = 0
    for match in listed_matches(event.meetings, rematches=True):
        if not seen.isdisjoint(match.pair):
            break
        seen |= match.pair
        first_round += 1
    sizes = [full, full // 2 + first_round, full + first_round]
    return [size for size in dict.fromkeys(sizes) if named < size <= LARGEST_BRACKET]


def _failures_of(candidate: Candidate) -> list[str]:
    results, draw = candidate.results, _draw_of(candidate)
    if results.plan.system in _OTHER_SYSTEMS:
        return [f"The file says that it is {_OTHER_SYSTEMS[results.plan.system]}."]
    if not (results.games or results.matches):
        return ["There are no games and no match scores."]
    failures = candidate.errors[:1]
    for match in draw.matches:
        if match.missing and draw.stage.shape == "double":
            failures.append(f"A match is missing {match.in_round}.")
        if match.manner == UNSEEN_TIEBREAK and len(match.games) == 1:
            failures.append(f"{match.winner} drew with {match.loser}, and played on with no tiebreak.")
    return failures[:1]


def _rematch(draw: Draw) -> list[str]:
    """Two players who meet again after playing others, both as the games are listed and by their rounds."""
    by_round = sorted(draw.facts.games, key=lambda game: game.round or 0)
    orders = [Meetings(draw.stage, replace(draw.facts, games=tuple(games))) for games in (draw.facts.games, by_round)]
    for pair in orders[0].queues:
        if all(order.queues[pair].breaks for order in orders):
            return [f"{words.listing(sorted(pair))} meet again after playing others."]
    return []


def _no_second_life(candidate: Candidate, day: datetime.date | None) -> list[str]:
    """A single elimination also fits as a double one whose losers have yet to play. Say so after its first round."""
    draw = _draw_of(candidate)
    played = [node for node in draw.nodes if node.match.facts]
    if draw.stage.size == 2:
        return ["Two players make a match, and not a bracket."]
    rounds = {node.round.id for node in played}
    losers_matches = [node for node in played if node.round.side != "winners"]
    if len(rounds) > 1 and not losers_matches:
        return ["Nobody plays again after losing a match."]
    if len(losers_matches) == 1:
        single = size_knockout(candidate.results, Assumptions(), day)
        if not single.failures and all(match.facts for match in _draw_of(single).matches):
            return ["The only match between losers is one for third place."]
    return []


def _formats_in(draw: Draw, leave_out: Sequence[str] = ()) -> tuple[Format, dict[str, Format]]:
    """The format of the first round, and of each round by its key. No round is shorter than the one before it."""
    played = [match for match in _played_out(draw) if match.key not in leave_out]
    all_over = _seen_to_be_over(draw, played)
    over_ids = {match.id for match in all_over}
    longest = max((len(leads_in(match)) for match in played), default=0)
    longest = max(longest, sum(len(match.games) for match in draw.matches if match.key in leave_out))
    by_round = grouped(played, lambda match: match.key)
    games_so_far: dict[str, int] = {}  # on each side of the bracket
    formats: dict[str, Format] = {}
    for round_ in draw.shape.rounds:
        side = {"grand-final": "winners", "reset": "losers"}.get(round_.key, round_.side)
        over = [match for match in by_round.get(round_.key, []) if match.id in over_ids]
        others = [match for match in by_round.get(round_.key, []) if match.id not in over_ids]
        before = games_so_far.get(side, 1)
        games = games_in_a_round(over, others, at_least=before) or games_in_a_round(over, others, at_least=1)
        if games and games > before and len(others) == 1 and not over:
            longest = len(leads_in(others[0]))
            games = longest + longest % 2  # a final with a length of its own, in which a level score says nothing
        if games is None:
            games = games_by_the_closest_win(over or others)
        elif round_.key != "third-place":
            games_so_far[side] = games
        formats[round_.key] = with_tiebreaks(games, all_over, others, longest)
    return next(iter(formats.values()), _FIRST_LOOK), formats


def _with_match_lengths(event: _Event, draw: Draw, assumptions: Assumptions) -> Candidate:
    """Each round's length is read from its matches. Whether the very last match is over may have to be asked."""
    usual, formats = _formats_in(draw)
    as_read = event.tried(usual, formats)
    if left_open := _matches_in_question(_draw_of(as_read)):
        ended = formats | {match.key: _FIRST_LOOK for match in left_open}
        if _are_over(left_open, event, assumptions):
            formats, as_read = ended, event.tried(usual, ended)
    last = _deciding_match(_draw_of(as_read))
    if last is None:
        return as_read

    def tried(format: Format) -> Candidate:
        keeps_its_format = last.winner and format == Format(len(leads_in(last)))
        return as_read if keeps_its_format else event.tried(usual, formats | {last.key: format})

    other_lengths = {format.games for key, format in formats.items() if key != last.key}
    has_its_own_length = formats[last.key].games not in other_lengths
    if QUESTION not in assumptions.answers:
        is_over = _is_over_by_its_source(event.results)
        leads = leads_in(last)
        may_be_armageddon = leads[-1] == 0 and len(leads) % 2 == 1 and len(leads) > 1
        if is_over and leads[-1] != 0:
            return tried(Format(len(leads)))
        if is_over is False:
            return tried(UNKNOWN) if has_its_own_length else as_read
        if last.armageddon or (leads[-1] == 0 and not may_be_armageddon):
            return as_read
    shown_to_be_over = bool(last.winner) and not may_go_on(last, _lengths_up_to(last, formats))
    seems_short = not last.winner and not has_its_own_length and _rounds_have_lengths(draw)
    return ask_whether_over(
        last, tried, assumptions, may_be_drawn=False, shown_to_be_over=shown_to_be_over, seems_short=seems_short
    )


def _lengths_up_to(final: Match, formats: Mapping[str, Format]) -> list[int]:
    """The number of games in the rounds that lead up to this final, and last in the final itself."""
    games = {key: format.games or 1 for key, format in formats.items()}
    if final.key == "final":
        return [games[key] for key in ("quarterfinal", "semifinal", "final") if key in games]
    longest = max((count for key, count in games.items() if key not in _FINALS), default=games[final.key])
    return [longest, max(longest, games[final.key])]


def _matches_in_question(draw: Draw) -> list[Match]:
    """Matches before the final that have a leader and no winner, where the event's lengths cannot be trusted to say.

    That is so where matches that are over have no one length, as timed ones do not, and once the final is over.
    """
    if _rounds_have_lengths(draw) and not (draw.matches and draw.matches[-1].winner):
        return []
    stopped = [match for match in _played_out(draw) if match.ready and match.next and match.key not in _FINALS]
    return [match for match in stopped if leads_in(match)[-1] != 0]


def _are_over(matches: Sequence[Match], event: _Event, assumptions: Assumptions) -> bool:
    stated = _is_over_by_its_source(event.results)
    if stated is not None:
        return stated
    leads = [(match.names[leads_in(match)[-1] < 0], match) for match in matches]
    scores = words.listing((f"{player} {match.score_for(player)}" for player, match in leads), 3)
    options = [
        Option("over", "Yes, whoever leads has won", True, f"Won: {scores}"),
        Option("more", "No, more games are to come", False, f"Leading: {scores}"),
    ]
    cause = f"Nothing shows whether play has ended in {words.listing((match.label for match in matches), 3)}."
    question = "Is that match over?" if len(matches) == 1 else "Are those matches over?"
    return assumptions.choose("last_matches", question, options, scope="rules", cause=cause)


def _played_out(draw: Draw) -> list[Match]:
    """The matches that only their games tell of."""
    return [match for match in draw.matches if leads_in(match) and not (match.stated or match.forfeited)]


def _rounds_have_lengths(draw: Draw) -> bool:
    """Whether in each round the matches that are over fit one number of games."""
    by_round = grouped(_seen_to_be_over(draw, _played_out(draw)), lambda match: match.key)
    return all(games_in_a_round(matches, [], at_least=1) for matches in by_round.values())


def _seen_to_be_over(draw: Draw, matches: Sequence[Match]) -> list[Match]:
    """Those of these matches after which one of the players had another."""
    last_match = {player: match for match in draw.matches if match.facts for player in match.names}
    return [match for match in matches if any(last_match[player] is not match for player in match.names)]


def _deciding_match(draw: Draw) -> Match | None:
    """The final, the grand final or its reset, if it is the last match so far and only its games tell of it."""
    finals = [match for match in draw.matches if match.key in _FINALS and match.facts]
    return finals[-1] if finals and any(match is finals[-1] for match in _played_out(draw)) else None


def _ask_about_the_reset(candidate: Candidate, assumptions: Assumptions) -> Candidate:
    """Results that stop when the player from the losers side has won the grand final may be complete, or not."""
    draw = _draw_of(candidate)
    if not draw.matches or draw.matches[-1].key != "reset" or draw.matches[-1].facts:
        return candidate
    matches = {key: id for key, id in draw.stage.matches.items() if key != "reset"}
    stage = draw.stage.model_copy(update={"grand_final": "single", "matches": matches})
    rules: Rules = candidate.rules.model_copy(update={"stages": (stage,)})
    options = [
        replace(candidate.as_option("reset", "Yes, they play again"), outcome="One more match decides"),
        Candidate(rules, candidate.results).as_option("single", "No, the grand final was the last match"),
    ]
    final = draw.matches[-2]
    cause = f"{final.winner} won the grand final, and {words.listing(final.names)} have each lost one match."
    return assumptions.choose("grand_final", "Is there a second final?", options, scope="rules", cause=cause)
