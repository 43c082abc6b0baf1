"""What a channel's desk has chosen. It is stored as JSON, so a new field needs a default."""

from collections.abc import Callable, Container
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from engine.memory import kept

from ..shell import library
from .options import LIMITS, Options

MOST_PRESETS, _MOST_CLOCKS, _MOST_SETTINGS = 24, 16, 60


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Shot(_Stored):
    """A scene of an event, with all that is chosen for it."""

    event: str  # a preset's is empty if it suits whichever event is on the desk
    scene: str = "standings"
    stated: dict[str, str | int | tuple[str, ...]] = {}  # the options that are not at their defaults

    @property
    def options(self) -> Options:
        return Options(**{"place": "corner", **self.stated})  # type: ignore[arg-type]

    def given(self, **options: str | int | tuple[str, ...]) -> "Shot":
        return self.model_copy(update={"stated": self.stated | options})


class Clock(NamedTuple):
    """A match's clock, as it was set at one moment."""

    at: float
    left: float  # seconds
    running: bool
    segment: int = 0
    label: str = ""  # of that segment

    def left_at(self, moment: float) -> float:
        return max(0, self.left - (moment - self.at)) if self.running else self.left


class Desk(_Stored):
    version: Literal[1] = 1
    name: str = "My channel"
    title: str = ""  # shown on air
    accent: str = Options().accent
    panel: str = Options().panel
    logo: str = ""  # its digest
    delay: int | None = None  # None for the one that each event requires
    preview: Shot | None = None
    on_air: tuple[Shot, ...] = ()  # several take turns
    since: float = 0
    turn: int = 20  # seconds for each of those
    presets: dict[str, Shot] = {}
    rotation: tuple[str, ...] = ()  # the names of presets
    #: Each clock's last settings, since a channel that is delayed shows an earlier one.
    clocks: dict[str, tuple[Clock, ...]] = {}

    def showing(self, now: float, events: Container[str]) -> Shot | None:
        """`events` are those that still exist. A shot of any other loses its turn, unless nothing else is left."""
        shots = [shot for shot in self.on_air if shot.event in events] or self.on_air
        return shots[int((now - self.since) // self.turn) % len(shots)] if shots else None

    def options_for(self, shot: Shot) -> Options:
        return shot.options._replace(accent=self.accent, panel=self.panel, delay=self.delay)

    def clock(self, event: str, name: str, moment: float) -> Clock | None:
        return next((each for each in reversed(self.clocks.get(f"{event} {name}", ())) if each.at <= moment), None)

    def with_clock(self, event: str, name: str, clock: Clock) -> "Desk":
        others = dict(self.clocks)
        earlier = others.pop(key := f"{event} {name}", ())
        past = sum(each.at < clock.at - LIMITS["delay"][1] for each in earlier)
        settings = (*earlier[max(0, past - 1) :], clock)[-_MOST_SETTINGS:]
        return self.but(clocks=dict([*others.items(), (key, settings)][-_MOST_CLOCKS:]))

    def but(self, **changed: object) -> "Desk":
        return self.model_copy(update=changed)


@kept(4, lambda desk: 10 * len(desk.model_dump_json()))
def read_desk(stored: str) -> Desk:
    return Desk.model_validate_json(stored)


def change_desk(channel: str, edit: Callable[[Desk], Desk], logo: bytes | None = None) -> None:
    library.store().channels.change(channel, lambda stored: edit(read_desk(stored)).model_dump_json(), logo)
