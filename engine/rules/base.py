"""What the parts of the rules schema share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from math import inf
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ..results import WOMEN_TITLES, Player

UNKNOWN: Literal["?"] = "?"
_QUESTIONS = {
    "woman": "who is a woman",
    "streamer": "who streams",
    "birth_year": "each player's year of birth",
    "rating": "each player's rating",
}


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _time_control(text: str) -> str:
    if text and not re.fullmatch(r"\d{1,3}(\.\d{1,2})?\+\d{1,3}", text):
        raise ValueError('write minutes, a plus sign and the increment in seconds, such as "3+1" or "0.5+0"')
    return text


def pgn_time_control(text: str) -> str:
    """The rules' "3+1" as a game has it: "180+1"."""
    if not text:
        return ""
    minutes, _, increment = text.partition("+")
    seconds = int(Decimal(minutes) * 60)
    return f"{seconds}+{int(increment)}" if int(increment) else str(seconds)


def same_time_control(played: str, required: str) -> bool:
    return played.removesuffix("+0") == pgn_time_control(required)


def _id(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9/-]{0,59}", text):
        raise ValueError('use lower-case letters, digits and hyphens, such as "group-a"')
    return text


def _amount(given: object) -> Decimal | str:
    if given == UNKNOWN:
        return UNKNOWN
    if isinstance(given, bool) or not re.fullmatch(r"\d{1,12}(\.\d{1,2})?", str(given)):
        raise ValueError('write an amount such as 100 or 12.50, or "?" if it is not known')
    return Decimal(str(given))


def span(key: str) -> tuple[int, int]:
    """The first and last place of a table's row: "5-6" or "3"."""
    first, _, last = key.partition("-")
    return int(first), int(last or first)


def _by_place(given: object) -> object:
    return {str(place): amount for place, amount in enumerate(given, 1)} if isinstance(given, list | tuple) else given


def _in_order(table: dict[str, StatedAmount]) -> dict[str, StatedAmount]:
    for key in table:
        if not re.fullmatch(r"[1-9]\d{0,3}(-[1-9]\d{0,3})?", key) or span(key)[0] > span(key)[1]:
            raise ValueError(f'"{key}" is not a place such as "3" or a range such as "5-6"')
    keys = sorted(table, key=span)
    for earlier, later in pairwise(keys):
        if span(later)[0] <= span(earlier)[1]:
            raise ValueError(f'"{earlier}" and "{later}" cover the same place')
    return {key: table[key] for key in keys}


Id = Annotated[str, AfterValidator(_id)]
TimeControl = Annotated[str, AfterValidator(_time_control)]
StatedAmount = Annotated[Decimal | Literal["?"], BeforeValidator(_amount)]
#: What each place gets: a list from first place down, or rows such as {"5-6" = 150}, which pays each of its places.
PlaceTable = Annotated[dict[str, StatedAmount], BeforeValidator(_by_place), AfterValidator(_in_order)]
Origin = Literal["rulebook", "reported", "entered"]
Year = Annotated[int, Field(ge=1900, le=2100)]


class Category(Model):
    """Who a board or a prize is for. With nothing set, it is for everyone."""

    woman: bool = False
    streamer: bool = False
    born_from: Year | None = None
    born_until: Year | None = None
    rating_from: int | None = Field(default=None, gt=0)
    rating_below: int | None = Field(default=None, gt=0)
    unrated: bool = False  # a player with no rating is within those limits

    @model_validator(mode="after")
    def _band(self) -> Self:
        if self.rating_from and self.rating_below and self.rating_from >= self.rating_below:
            raise ValueError(f"nobody is rated {self.rating_from} or more and below {self.rating_below}")
        return self

    @property
    def by_rating(self) -> bool:
        return bool(self.rating_from or self.rating_below)

    @property
    def open(self) -> bool:
        return not (self.woman or self.streamer or self.born_from or self.born_until or self.by_rating)

    @property
    def traits(self) -> list[str]:
        """Its limits that only someone's word can settle, as fields of Player."""
        return [name for name in ("woman", "streamer") if getattr(self, name)]

    def holds(self, player: Player, rating: int | None = None) -> bool | None:
        """Whether the player belongs; None where that is not known."""
        answers: list[bool | None] = []
        born = player.birth_year
        if self.woman:
            answers.append(True if player.woman is None and player.title in WOMEN_TITLES else player.woman)
        if self.streamer:
            answers.append(True if player.streamer is None and player.platform else player.streamer)
        if self.born_from:
            answers.append(None if born is None else born >= self.born_from)
        if self.born_until:
            answers.append(None if born is None else born <= self.born_until)
        if self.by_rating and not (self.unrated and rating is None):
            answers.append(None if rating is None else (self.rating_from or 0) <= rating < (self.rating_below or inf))
        return False if False in answers else None if None in answers else True

    @property
    def fields(self) -> list[str]:
        """The fields of Player that say who belongs."""
        born = ["birth_year"] if self.born_from or self.born_until else []
        return [*self.traits, *born, *(["rating"] if self.by_rating else [])]

    def words(self) -> str:
        """Who belongs: "women born in 2006 or later"."""
        who = " ".join(filter(None, ["women" if self.woman else "", "streamers" if self.streamer else ""])) or "players"
        limits = [
            f"born in {self.born_from} or later" if self.born_from else "",
            f"born in {self.born_until} or earlier" if self.born_until else "",
            f"rated {self.rating_from} or more" if self.rating_from else "",
            f"{'' if self.rating_from else 'rated '}below {self.rating_below}" if self.rating_below else "",
        ]
        return f"{who} {' and '.join(filter(None, limits))}".strip() + " or unrated" * (self.unrated and self.by_rating)


def questions(fields: Iterable[str]) -> str:
    """What has to be known for some categories' fields: "who is a woman and each player's year of birth"."""
    return " and ".join(map(_QUESTIONS.__getitem__, dict.fromkeys(fields)))
