"""Which type of event some files are from, where the user has not said."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..formats.reading import Reading
from ..grouping import grouped
from ..results import Assumption
from ..rules.loader import event_ids, load_rules
from ..rules.own import OWN_EVENTS
from ..rules.schema import Rules
from ..words import sentence
from .assemble import assemble
from .assumptions import Assumptions, Option
from .candidates import Candidate, effect_of, outcome_of
from .plain_format import fitting_formats
from .sizing import SIZERS, Sizing, format_in_words
from .stage_choice import suggest_stages
from .suggest import bundled_event, is_series, misfit, series_event
from .weeks import by_week

AUTO = "auto"
EVENT = "event"  # the assumption's id
QUESTION = "What kind of event is this?"


class BetterType(NamedTuple):
    event: str
    why: str  # the chosen one does not suit, in a sentence


def better_type(rules: Rules, readings: Sequence[Reading], objected: bool = False) -> BetterType | None:
    """Another type for files that do not suit these rules. `objected` says that the user has been told why already."""
    leaderboards = [stage for stage in rules.stages if stage.format == "leaderboard"]
    if is_series(readings):
        if leaderboards:
            return None
        why = f"These files are of {len(by_week(readings))} tournaments, and {rules.name} is one."
        return BetterType(series_event(readings), why)
    only_adds_up_events = len(leaderboards) == len(rules.stages)
    if not (objected or only_adds_up_events):
        return None
    options = _options(readings, Sizing(assemble(readings, skipped=[]), {}, None))
    fitting = [option.answer for option in options if not option.failures]
    if not fitting or rules.id in fitting:
        return None
    why = f"These files are of one tournament, and {rules.name} adds up many." if only_adds_up_events else ""
    return BetterType(fitting[0], why)


def choose_event(readings: Sequence[Reading], sizing: Sizing, assumptions: Assumptions) -> str:
    """The id of a bundled event or of a plain format. `sizing` holds the readings, joined."""
    return _choose(_options(readings, sizing), assumptions, can_be_plain=not is_series(readings))


def choose_plain_format(sizing: Sizing, assumptions: Assumptions) -> str:
    """For a saved event, whose later results may show what its first did not."""
    return _choose(_plain_options(sizing), assumptions, can_be_plain=True)


def stated_format(event: str) -> Assumption:
    """The record that rules of a plain format were sized by the files, so that they can grow with later ones."""
    return Assumption(EVENT, QUESTION, event, tuple(SIZERS), "stated", tuple(map(_name, SIZERS)), scope="rules")


def _choose(options: list[Option[str]], assumptions: Assumptions, can_be_plain: bool) -> str:
    answer = assumptions.answers.get(EVENT, "")
    if answer in (*OWN_EVENTS, *event_ids()) and all(option.answer != answer for option in options):
        options.append(Option(answer, _name(answer), answer))
    if not options:
        raise InputError("These files do not say what kind of event they are from. Choose the event type.")
    fitting = [option for option in options if not option.failures]
    cause = ""
    if not fitting:
        cause = f"The results fit no kind of event exactly. {options[0].failures[0]}"
    elif len(fitting) > 1:
        cause = "The results fit more than one kind of event."
        options = fitting
    elif can_be_plain:  # the others are listed, so that the answer can be changed
        others = [event for event in SIZERS if event != fitting[0].answer]
        options = [*fitting, *(Option(event, _name(event), event, failures=["It does not fit."]) for event in others)]
    return assumptions.choose(EVENT, QUESTION, options, scope="rules", cause=cause)


def _options(readings: Sequence[Reading], sizing: Sizing) -> list[Option[str]]:
    """The plain formats, then any bundled event. Only an event that the files name for certain stands alone."""
    if is_series(readings):
        event = series_event(readings)
        return [Option(event, _name(event), event)]
    suggestion = bundled_event(readings, sizing.results)
    bundled = _bundled_option(suggestion.event, readings) if suggestion else None
    if not (suggestion and bundled):
        return _plain_options(sizing)
    if not suggestion.certain:
        return [*_plain_options(sizing), bundled]
    if not bundled.failures:
        return [bundled]
    return [replace(bundled, failures=()), *_plain_options(sizing)]  # a slip is no proof of another event


def _name(event: str) -> str:
    if event in OWN_EVENTS:
        return sentence(format_in_words(event))
    rules = load_rules(event)
    return f"{rules.name}, {rules.season}"


def _bundled_option(event: str, readings: Sequence[Reading]) -> Option[str] | None:
    """None if the files have another format, size or time control."""
    rules = load_rules(event)
    stages = suggest_stages(rules, readings)
    for stage, files in grouped(readings, lambda reading: stages[reading.name]).items():
        if misfit(rules, stage, files):
            return None
    results = assemble(readings, stages, rules=rules, skipped=[])
    candidate = Candidate(rules, results, stage=stages[readings[0].name])
    outcome = f"{outcome_of(candidate.report)}, with this event's rules and prizes"
    return Option(event, _name(event), event, outcome, candidate.errors)


def _plain_options(sizing: Sizing) -> list[Option[str]]:
    """Those that fit or, if none does, all of them, with the one that counts the most results first."""
    results = sizing.results
    if results.rushes:
        return []
    fitting = fitting_formats(sizing)
    if fitting:
        return [_as_option(event, sizing.candidate(event), ()) for event in fitting]
    if not (results.games or results.matches):
        return []
    events = (event for event in SIZERS if event not in ("match", "arena"))
    candidates = {event: sizing.candidate(event) for event in events if sizing.is_possible(event)}
    in_order = sorted(candidates, key=lambda event: len(candidates[event].errors))
    return [_as_option(event, candidates[event], candidates[event].failures) for event in in_order]


def _as_option(event: str, candidate: Candidate, failures: Sequence[str]) -> Option[str]:
    report = candidate.report
    return Option(event, _name(event), event, outcome_of(report), failures, effect_of(report))
