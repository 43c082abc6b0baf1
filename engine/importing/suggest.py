"""Which event and stage some files are likely to belong to, and a warning when the chosen one does not fit."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import words
from ..formats.reading import Reading
from ..rules.base import pgn_time_control
from ..rules.loader import event_ids, load_rules
from ..rules.own import OWN_EVENTS, SERIES
from ..rules.schema import Rules
from ..rules.stages import Bracket, Leaderboard, RoundRobin, Stage, Swiss
from ..rules.wording.summary import FORMAT_WORDS, clock_words, time_controls
from .assemble import assemble
from .profile import Profile, profile_of
from .stage_choice import fit_of, in_season, names_of, plain_words
from .weeks import by_week


class Suggestion(NamedTuple):
    event: str  # its id
    reason: str
    named: bool = False  # by the files themselves, rather than guessed from their shape


def suggest_event(readings: Sequence[Reading]) -> Suggestion | None:
    """The bundled event that the files name, else the one that their results are most like, else a plain format."""
    events = [load_rules(id) for id in event_ids()]
    profile, date = _profile(readings), _date(readings)
    cells = {cell for each in readings for cell in _stages_in(each)}

    def merit(rules: Rules) -> tuple[bool, bool, int, bool, int]:
        known = all(rules.stage_named(cell) for cell in cells)
        fit = max(2 * fit_of(rules, stage, profile) + (stage is rules.stage()) for stage in rules.stages)
        return known, in_season(rules, date), fit, rules.source == "rulebook", -len(rules.stages)

    keyword, named = _named(events, readings)
    if profile.format == "leaderboard":
        named = [rules for rules in named if any(isinstance(stage, Leaderboard) for stage in rules.stages)]
        if profile.own or not (named or cells):
            return _suggest_series(events, readings, profile)
    elif profile.own:  # an arbiter's "Grand Prix" is not Chess.com's
        named = [rules for rules in named if any(stage.format == profile.format for stage in rules.stages)]
    if named:
        best = max(named, key=merit)
        when = f", and its {best.season} rules suit the date best" if len(named) > 1 and date and merit(best)[1] else ""
        return Suggestion(best.id, f"The name says “{keyword}”{when}.", named=True)
    if cells and (staged := [rules for rules in events if all(rules.stage_named(cell) for cell in cells)]):
        best = max(staged, key=merit)
        return Suggestion(best.id, f"It has the stages that the files name: {words.listing(sorted(cells), 4)}.")
    alike = [rules for rules in events if any(stage.format == profile.format for stage in rules.stages)]
    if not alike or (profile.own and profile.format == "bracket"):
        return None
    best, plain = max(alike, key=merit), profile.format.replace("_", "-")
    own = profile.own or any(each.kind in ("trf", "crosstable") for each in readings)
    if plain in OWN_EVENTS and (own or all(misfit(best, stage.id, readings) for stage in best.stages)):
        return Suggestion(plain, f"The results look like {_in_words(profile)}.")
    return Suggestion(best.id, f"The results look like {_in_words(profile)}.")


def _suggest_series(events: Sequence[Rules], readings: Sequence[Reading], profile: Profile) -> Suggestion:
    """A bundled leaderboard only for the weeks that it adds up, since it pays them that event's prizes."""
    weekly, dates = {each.id for each in weekly_events(readings)}, [each.date for each in readings if each.date]
    for rules in events:
        board = rules.stage()
        inside = sum(in_season(rules, date) for date in dates)
        if isinstance(board, Leaderboard) and weekly.intersection(board.event_rules) and 10 * inside > 9 * len(dates):
            return Suggestion(rules.id, f"The results look like {_in_words(profile)}.")
    return Suggestion(SERIES, f"The results look like {_in_words(profile)}.")


def weekly_events(readings: Sequence[Reading]) -> list[Rules]:
    """The bundled events of one stage that every week names: one event, in each season that is known."""
    events = [rules for rules in map(load_rules, event_ids()) if len(rules.stages) == 1]
    played = [each for each in readings if each.results.games or each.results.standings]
    named = [_named(events, own)[1] for _, own in by_week(played)] if played else [[]]
    return named[0] if all(each == named[0] for each in named) else []


def misfit(rules: Rules, stage: str | None, readings: Sequence[Reading]) -> str:
    """A warning if the files do not look like this stage of this event, else nothing."""
    chosen = rules.stage(stage)
    own = [each for each in readings if not _stages_in(each)]
    if chosen.format == "tour" or not own:
        return ""
    profile, title = _profile(own), rules.name
    if len(rules.stages) > 1:
        title = f"{chosen.title} of {title}"
    if _unlike(chosen, profile):
        return f"These results look like {_in_words(profile)}, but {title} is {FORMAT_WORDS[chosen.format]}."
    if isinstance(chosen, Bracket | RoundRobin) and profile.players > chosen.size * (2 if profile.teams else 1):
        return f"These results have {profile.players:,} players, but {title} has room for {chosen.size}."
    if isinstance(chosen, Swiss) and profile.planned_rounds not in (0, chosen.rounds):
        planned = words.count(profile.planned_rounds, "round")
        return f"These results are of an event of {planned}, but {title} has {chosen.rounds}."
    if not isinstance(chosen, Leaderboard) and (other := _named_instead(rules, own)):
        return f"The name or date of these results points to {other.name}, not {rules.name}."
    allowed = time_controls(rules, chosen)
    if profile.time_control and allowed and profile.time_control not in map(pgn_time_control, allowed):
        wanted = words.listing(allowed, joint="or")
        return f"Most of these games are at {clock_words(profile.time_control)}, but {title} is played at {wanted}."
    return ""


def _stages_in(reading: Reading) -> set[str]:
    results = reading.results
    kinds = (results.games, results.matches, results.standings, results.rushes)
    return {fact.stage for facts in kinds for fact in facts if fact.stage}


def _profile(readings: Sequence[Reading]) -> Profile:
    return profile_of(assemble(readings, skipped=[]))


def _unlike(stage: Stage, profile: Profile) -> bool:
    """Whether the shape rules the format out. A few games could be the start of anything."""
    if not profile.format or profile.format == stage.format:
        return False
    if "rush" in (profile.format, stage.format) or profile.format == "leaderboard":
        return profile.puzzles or stage.format != "rush"
    if stage.format in ("swiss", "leaderboard"):
        all_play_all = (
            profile.format == "round_robin" and profile.players > 5 and getattr(stage, "rounds", 0) > profile.players
        )
        return profile.format in ("arena", "bracket") or all_play_all
    if stage.format == "arena":
        return profile.format == "swiss" and profile.rounds > 2 and profile.players > 2 * profile.rounds
    return profile.format in ("swiss", "arena") and profile.players > 2 * getattr(stage, "size", 0)


def _named_instead(rules: Rules, readings: Sequence[Reading]) -> Rules | None:
    """The event that the titles point to. One word, such as "games", is not worth loading every event for."""
    date = _date(readings)
    if rules.id not in event_ids() or not any(re.search("[a-z] [a-z]", plain_words(each.title)) for each in readings):
        return None
    if _named([rules], readings)[1] and in_season(rules, date) and len(rules.keywords) == 1:
        return None
    named = _named([load_rules(id) for id in event_ids()], readings)[1]
    current = [each for each in named if in_season(each, date)] or named
    return current[0] if current and rules.id not in (each.id for each in current) else None


def _named(events: Iterable[Rules], readings: Sequence[Reading]) -> tuple[str, list[Rules]]:
    """The longest keyword in the files' titles and names, and the events that have it."""
    texts = {names_of(each) for each in readings}
    found = [(word, rules) for rules in events for word in rules.keywords if any(plain_words(word) in t for t in texts)]
    longest = max((word for word, _ in found), key=len, default="")
    return longest, [rules for word, rules in found if word == longest]


def _date(readings: Sequence[Reading]) -> datetime.date | None:
    """The middle one of the files' dates, else the end of the year that a title gives."""
    if dates := sorted(each.date for each in readings if each.date):
        return dates[len(dates) // 2]
    years = Counter(year for each in readings for year in re.findall(r" (20[0-9]{2})(?= )", plain_words(each.title)))
    return datetime.date(int(years.most_common(1)[0][0]), 12, 31) if years else None


def _in_words(profile: Profile) -> str:
    if profile.format == "leaderboard":
        return f"a series of {profile.tournaments:,} tournaments"
    number = profile.planned_rounds or (0 if profile.own else profile.rounds)  # an organiser may have more to come
    rounds = f" of {words.count(number, 'round')}" if profile.format == "swiss" and number else ""
    pace = f" at {clock_words(profile.time_control)}" if profile.time_control else ""
    return f"{FORMAT_WORDS[profile.format]}{rounds}{pace}"
