"""Which stage of an event a file belongs to."""

import datetime
import re
from collections.abc import Iterable

from ..formats.collector import file_name
from ..formats.reading import Reading
from ..rules.base import pgn_time_control
from ..rules.schema import Rules
from ..rules.stages import Leaderboard, Stage
from ..rules.wording.summary import time_controls
from .profile import Profile, profile_of

_SPELLINGS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "div": "division", "under": "u", "playin": "play in"}


def suggest_stage(rules: Rules, reading: Reading) -> str:
    """The stage that the title or the file's name names, else the one that the results fit best, else the default."""
    text, profile, default = names_of(reading), profile_of(reading.results), rules.stage()

    def merit(stage: Stage) -> tuple[int, int, int, bool]:
        section, _, id = stage.id.rpartition("/")
        named = _longest(text, [stage.id, id, stage.label]), _longest(text, [section, stage.section])
        weekly = isinstance(stage, Leaderboard) and profile.format == "swiss" and profile.tournaments > 0
        fit = 100 if weekly and in_season(stage, reading.date) else fit_of(rules, stage, profile)
        return (named[0] + named[1] if named[0] else 0), named[1], fit, stage is default

    return max(rules.stages, key=merit).id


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
