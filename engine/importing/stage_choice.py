"""Which stage of an event a file belongs to."""

import datetime
import re
from collections.abc import Iterable, Sequence

from ..facts.dates import without_date
from ..formats.collector import file_name
from ..formats.reading import Reading
from ..grouping import grouped
from ..rules.base import pgn_time_control
from ..rules.loader import load_rules
from ..rules.schema import Rules
from ..rules.stages import Leaderboard, Stage
from ..rules.wording.summary import time_controls
from .profile import Profile, profile_of

_SPELLINGS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "div": "division", "under": "u", "playin": "play in"}


def suggest_stages(rules: Rules, readings: Sequence[Reading], in_view: str = "") -> dict[str, str]:
    """Each file's stage, by the file's name. One that points nowhere in particular goes to the stage in view."""
    stages = weeks_of_leaderboard(rules, readings)
    default = rules.stage().id
    for reading in readings:
        if reading.name not in stages:
            stage = suggest_stage(rules, reading)
            stages[reading.name] = in_view if in_view and stage == default else stage
    return {reading.name: stages[reading.name] for reading in readings}


def weeks_of_leaderboard(rules: Rules, readings: Sequence[Reading]) -> dict[str, str]:
    """The leaderboard of each file that is one of its weekly events, by the file's name.

    Such a file names the weekly event, or has the same name as a file of another day. It goes to the leaderboard
    whatever its date, since the leaderboard sets aside the events that are outside its dates.
    """
    boards = [stage for stage in rules.stages if isinstance(stage, Leaderboard)]
    others = [stage for stage in rules.stages if not isinstance(stage, Leaderboard)]
    if not (boards and others):
        return {}
    board = boards[0]  # the boards of an event share their results
    keywords = [keyword for event in board.event_rules for keyword in load_rules(event).keywords]
    dated = [each for each in readings if each.date and not any(_named(stage, names_of(each)) for stage in others)]
    weeks = {}
    for same_name in grouped(dated, _name_without_date).values():
        is_series = len({reading.date for reading in same_name}) > 1
        for reading in same_name:
            names_the_weekly_event = _longest(names_of(reading), keywords) > 0
            if names_the_weekly_event or (is_series and profile_of(reading.results).format == "swiss"):
                weeks[reading.name] = board.id
    return weeks


def _name_without_date(reading: Reading) -> str:
    return plain_words(without_date(reading.title or file_name(reading.name)))


def suggest_stage(rules: Rules, reading: Reading) -> str:
    """The stage that the title or the file's name names, else the one that the results fit best, else the default."""
    text = names_of(reading)
    profile = profile_of(reading.results)
    is_dated_swiss = profile.format == "swiss" and profile.tournaments > 0

    def merit(stage: Stage) -> tuple[int, int, bool, int, bool]:
        by_name = _named(stage, text)
        by_section = _longest(text, [stage.id.rpartition("/")[0], stage.section])
        is_its_week = isinstance(stage, Leaderboard) and is_dated_swiss and in_season(stage, reading.date)
        named = by_name + by_section if by_name else 0
        return named, by_section, is_its_week, fit_of(rules, stage, profile), stage is rules.stage()

    return max(rules.stages, key=merit).id


def _named(stage: Stage, text: str) -> int:
    """The length of the stage's longest name in the text, or 0."""
    return _longest(text, [stage.id, stage.id.rpartition("/")[2], stage.label])


def fit_of(rules: Rules, stage: Stage, profile: Profile) -> int:
    if stage.format != profile.format:
        return 0
    size = getattr(stage, "size", None)
    return (
        10
        + 8 * (profile.puzzles == (stage.variant == "puzzles"))
        + 4 * (profile.chess960 == (stage.variant == "chess960"))
        + 4 * (profile.teams == getattr(stage, "teams", False))
        + 3 * (profile.time_control in map(pgn_time_control, time_controls(rules, stage)))
        + (profile.rounds == getattr(stage, "rounds", None))
        + 2 * (size is None or profile.players <= size)
        + (profile.players == size)
    )


def names_of(reading: Reading) -> str:
    return plain_words(reading.title) + "|" + plain_words(file_name(reading.name))


def plain_words(text: str) -> str:
    """Words between single spaces, with one spelling for "Div. II", "division_2" and "Division2"."""
    return f" {' '.join(_SPELLINGS.get(word, word) for word in re.findall('[a-z]+|[0-9]+', text.casefold()))} "


def _longest(text: str, names: Iterable[str]) -> int:
    return max((len(name) for name in map(plain_words, names) if name.strip() and name in text), default=0)


def in_season(dated: Rules | Stage, date: datetime.date | None) -> bool:
    first, last = getattr(dated, "first_day", None), getattr(dated, "last_day", None)
    return date is None or (first or date) <= date <= (last or date)
