"""Which type of event some files are from, where the user has not said."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..facts.roster import Roster
from ..formats.reading import Reading
from ..ranking.playoff_games import plain_scores
from ..results import Results
from ..rules.loader import event_ids, load_rules
from ..rules.own import OWN_EVENTS, SERIES
from ..rules.schema import Rules
from ..rules.stages import rounds_in_a_cycle
from ..words import sentence
from .assemble import assemble
from .assumptions import Assumptions, Option
from .candidates import Candidate, effect_of, outcome_of
from .shapes import games_in
from .sizing import SIZERS, format_in_words
from .stage_choice import suggest_stage
from .suggest import Suggestion, bundled_event, is_series, misfit, series_event
from .unranked import is_league_of_matches
from .weeks import by_week

AUTO = "auto"
EVENT = "event"  # the assumption's id
QUESTION = "What kind of event is this?"
_NONE_FITS = "The results fit no kind of event exactly."


class BetterType(NamedTuple):
    event: str
    why: str  # the chosen one does not suit, in a sentence


def better_type(rules: Rules, readings: Sequence[Reading], objected: bool = False) -> BetterType | None:
    """Another type for files that do not suit these rules. `objected` says that the user has been told why already."""
    has_leaderboard = any(stage.format == "leaderboard" for stage in rules.stages)
    if is_series(readings):
        if has_leaderboard:
            return None
        why = f"These files are of {len(by_week(readings))} tournaments, and {rules.name} is one."
        return BetterType(series_event(readings), why)
    is_leaderboard = all(stage.format == "leaderboard" for stage in rules.stages)
    if not (objected or is_leaderboard):
        return None
    assumptions = Assumptions()
    try:
        event = choose_event(readings, assemble(readings, skipped=[]), assumptions, None)
    except InputError:
        return None
    if event == rules.id or assumptions.made[-1].cause.startswith(_NONE_FITS):
        return None
    return BetterType(event, f"These files are of one tournament, and {rules.name} adds up many." * is_leaderboard)


def choose_event(
    readings: Sequence[Reading], results: Results, assumptions: Assumptions, day: datetime.date | None
) -> str:
    """The id of a bundled event or of a plain format. `results` are the readings, joined."""
    options = _options(readings, results, assumptions, day)
    passing = [option for option in options if not option.failures]
    cause = "The results fit more than one kind of event." if len(passing) > 1 else ""
    if not passing:
        cause = f"{_NONE_FITS} {options[0].failures[0]}"
    options = passing or options
    answer = assumptions.answers.get(EVENT, "")
    if answer in (*OWN_EVENTS, *event_ids()) and all(option.answer != answer for option in options):
        options.append(Option(answer, OWN_EVENTS.get(answer) or _name(load_rules(answer)), answer))
    return assumptions.choose(EVENT, QUESTION, options, scope="rules", cause=cause)


def _options(
    readings: Sequence[Reading], results: Results, assumptions: Assumptions, day: datetime.date | None
) -> list[Option[str]]:
    """The plain formats, then any bundled event. Only an event that the files name in full stands alone."""
    if is_series(readings):
        event = series_event(readings)
        return [Option(event, "A season" if event == SERIES else _name(load_rules(event)), event)]
    suggestion = bundled_event(readings, results)
    bundled = _bundled_option(suggestion, readings) if suggestion else None
    if suggestion and bundled and suggestion.certain and not bundled.failures:
        return [bundled]
    plain = _plain_options(results, assumptions, day)
    plain_fits = any(not option.failures for option in plain)
    if suggestion and bundled and suggestion.certain:  # some results do not fit, which is no proof of another event
        return [replace(bundled, failures=()), *plain]
    if bundled and (not bundled.failures or not plain_fits):
        return [*plain, bundled]
    if not plain:
        raise InputError("These files do not say what kind of event they are from. Choose the event type.")
    return plain


def _name(rules: Rules) -> str:
    return f"{rules.name}, {rules.season}"


def _bundled_option(suggestion: Suggestion, readings: Sequence[Reading]) -> Option[str] | None:
    """None if the files have another format, size or time control."""
    rules = load_rules(suggestion.event)
    stages = {reading.name: suggest_stage(rules, reading) for reading in readings}
    for stage in set(stages.values()):
        if misfit(rules, stage, [reading for reading in readings if stages[reading.name] == stage]):
            return None
    results = assemble(readings, stages, rules=rules, skipped=[])
    report = Candidate(rules, results, stage=stages[readings[0].name]).report
    errors = [notice.text for notice in report.notes() if notice.level == "error"]
    outcome = f"{outcome_of(report)}, with this event's rules and prizes"
    return Option(rules.id, _name(rules), rules.id, outcome, errors)


def _plain_options(results: Results, assumptions: Assumptions, day: datetime.date | None) -> list[Option[str]]:
    """Those that fit or, if none does, all of them, with the one that counts the most results first."""
    if results.rushes:
        return []
    candidates = {}
    for event, sizer in SIZERS.items():
        try:
            candidates[event] = sizer(results, Assumptions(assumptions.answers), day)
        except InputError:
            continue  # such as a field that is too large for the format
    fitting = _fitting(candidates, results)
    if len(fitting) == 1:
        return [Option(fitting[0], sentence(format_in_words(fitting[0])), fitting[0])]
    if fitting:
        return [_as_option(event, candidates[event], ()) for event in fitting]
    options = []
    for event in sorted(candidates, key=lambda event: _errors(candidates[event])):
        if event != "arena":
            options.append(_as_option(event, candidates[event], candidates[event].failures))
    return options


def _as_option(event: str, candidate: Candidate, failures: Sequence[str]) -> Option[str]:
    report = candidate.report
    return Option(event, sentence(format_in_words(event)), event, outcome_of(report), failures, effect_of(report))


def _errors(candidate: Candidate) -> int:
    return sum(notice.level == "error" for notice in candidate.report.notes())


def _fitting(candidates: dict[str, Candidate], results: Results) -> list[str]:
    """The formats whose shape the results have. Some shapes rule out others that their own checks would allow."""
    fitting = [event for event, candidate in candidates.items() if not candidate.failures]
    stated = _stated_format(results)
    if stated in fitting:
        return [stated]
    if not (results.games or results.matches):
        return _fitting_a_table(fitting, results)
    if "match" in fitting:
        return ["match"]
    opponents = _opponent_counts(results)
    is_knockout = "knockout" in fitting or "double-elimination" in fitting
    if "knockout" in fitting:
        fitting = _without(fitting, "double-elimination")  # nobody has played on after a loss
    if is_knockout and _some_have_gone_out(opponents):
        return _without(fitting, "swiss", "round-robin", "arena")
    if results.plan.system == "teams" or is_league_of_matches(results):
        return ["round-robin" if "round-robin" in candidates and results.plan.system != "teams" else "swiss"]
    if "round-robin" in fitting and (_has_rounds_for_all_to_meet(results, opponents) or _ignores_scores(results)):
        return ["round-robin"]
    if any(game.round for game in results.games) or (len(fitting) > 1 and not _has_times(results)):
        fitting = _without(fitting, "arena")
    return fitting


def _without(events: Sequence[str], *unwanted: str) -> list[str]:
    return [event for event in events if event not in unwanted]


def _stated_format(results: Results) -> str:
    """As the source gives it. The sites have "Arena" in the name of every arena."""
    if any("arena" in game.event.casefold().replace("-", " ").split() for game in results.games[:1]):
        if not results.games[0].round:
            return "arena"
    return results.plan.system.replace("_", "-")


def _fitting_a_table(fitting: Sequence[str], results: Results) -> list[str]:
    """Standings, or a list of players, keep their order under any format. Only an arena's scores outgrow the field."""
    if not (results.standings or results.players or results.entries):
        return []
    top_score = max((row.score for row in results.standings), default=0)
    if top_score >= len(results.standings) > 0 and not any(row.after_round for row in results.standings):
        return [event for event in ("swiss", "arena") if event in fitting]
    return ["swiss"] if "swiss" in fitting else [event for event in fitting if event == "arena"]


def _has_times(results: Results) -> bool:
    return any(game.start_time is not None or game.end_time is not None for game in results.games)


def _opponent_counts(results: Results) -> Counter[str]:
    """How many different players each has met."""
    spelling = Roster(results).spelling
    pairs = {game.players for game in results.games if game.black} | {match.players for match in results.matches}
    distinct = {frozenset(map(spelling, pair)) for pair in pairs}
    return Counter(player for pair in distinct for player in pair)


def _has_rounds_for_all_to_meet(results: Results, opponents: Counter[str]) -> bool:
    """No Swiss is that long."""
    players = len(opponents)
    if results.plan.rounds and results.plan.rounds % rounds_in_a_cycle(max(2, players)) == 0:
        return True
    return max(opponents.values(), default=0) == players - 1


def _ignores_scores(results: Results) -> bool:
    """The second round of a Swiss pairs equal scores, but for one pair between each two groups of them."""
    games = games_in(results)
    scores = plain_scores([game for game in games if game.round == 1])
    second_round = [game for game in games if game.round == 2 and game.white in scores and game.black in scores]
    unequal = sum(scores[game.white] != scores[game.black] for game in second_round)
    return unequal >= len(set(scores.values())) > 0


def _some_have_gone_out(opponents: Counter[str]) -> bool:
    """In a Swiss or a round robin all play on, so that nobody is more than one opponent behind but for one bye."""
    most = max(opponents.values(), default=0)
    return sum(count < most for count in opponents.values()) > 1
