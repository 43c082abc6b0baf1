"""What a browser source should show just now: a picture, dressed in its link's or its channel's look."""

import time
from collections.abc import Collection
from concurrent.futures import Future
from typing import NamedTuple

from markupsafe import Markup

from engine.errors import InputError
from engine.store.errors import NO_CHANNEL, NO_EVENT, UnknownEvent
from engine.store.events import Head

from ..shell import library
from ..shell.replies import tagged
from ..ui.markup import classes, tag
from .desk import Clock, Desk, read_desk
from .making import Job, Picture, latest
from .options import Options
from .palette import palette
from .pictures import About, moment_of, scene_job, stakes_job


class Link(NamedTuple):
    event: str
    scene: str
    options: Options


class Air(NamedTuple):
    channel: str
    preview: bool = False


Source = Link | Air


class Frame(NamedTuple):
    link: Link | None = None  # None while nothing is on air
    picture: Picture = Picture(b"", "", About())
    title: str = ""
    logo: str = ""  # its address
    clock: Clock | None = None
    delay: int = 0

    @property
    def etag(self) -> str:
        look = self.link and self.link.options._replace(delay=0)
        return tagged(repr((look, self.picture.etag, self.title, self.logo, self.clock, self.clock and self.delay)))[1]

    def markup(self) -> Markup:
        """A running clock is given as it stands now, and the page counts on from there."""
        if not (self.link and self.picture.body):
            return Markup()
        options, clock = self.link.options, None
        if self.clock:
            left = f"{self.clock.left_at(time.time() - self.delay):.2f}"
            face = tag("b", data_left=left, data_running="" if self.clock.running else None)
            label = " · ".join(filter(None, [self.clock.label, "" if self.clock.running else "paused"]))
            clock = tag("div.clock", face, tag("small", label))
        panel = tag(
            f"section.panel.{self.picture.more.kind}",
            tag("img.logo", src=self.logo, alt="") if self.logo else None,
            tag("p.channel", self.title) if self.title else None,
            clock,
            Markup(self.picture.body.decode()),
        )
        colours = "".join(f"--{name}:{c};" for name, c in palette(options.accent, options.panel)._asdict().items())
        scene = tagged(repr((self.link.event, self.link.scene, options.content())))[1].strip('"')
        return tag(
            classes(f"div.frame.at-{options.place or 'top'}", right=options.right),
            panel,
            style=colours,
            data_scene=scene,
            data_size=options.size,
            data_seconds=options.seconds,
        )


class Order(NamedTuple):
    """A frame that lacks only its picture."""

    job: Job | None = None
    frame: Frame = Frame()
    desk: Desk | None = None
    stakes: Future[Picture] | None = None  # the first of its boards' stakes, while they are being worked out
    is_restless: bool = False  # it can change with time alone

    def filled(self, picture: Picture) -> Frame:
        frame, clock = self.frame, None
        if self.desk and frame.link and picture.more.timed:
            clock = self.desk.clock(frame.link.event, picture.more.timed, time.time() - frame.delay)
        return frame._replace(picture=picture, clock=clock)


def orders(sources: Collection[Source]) -> dict[Source, Order | InputError]:
    """It reads no results, and asks once for all the channels and once for all the events. Raises StoreError."""
    ids = {source.channel for source in sources if isinstance(source, Air)}
    desks = {id: read_desk(each.desk) for id, each in library.store().channels.among(ids).items()} if ids else {}
    shots = (shot for desk in desks.values() for shot in (desk.preview, *desk.on_air) if shot)
    heads = library.heads({shot.event for shot in shots} | {each.event for each in sources if isinstance(each, Link)})
    found: dict[Source, Order | InputError] = {}
    for source in sources:
        link = _on(source, desks.get(source.channel), heads) if isinstance(source, Air) else source
        try:
            found[source] = _order(source, link, heads.get(link.event) if link else None, desks)
        except InputError as error:
            found[source] = error
    return found


def order_for(source: Source) -> Order:
    """Raises InputError."""
    if isinstance(order := orders([source])[source], InputError):
        raise order
    return order


def _on(air: Air, desk: Desk | None, events: Collection[str]) -> Link | None:
    if not (desk and (shot := desk.preview if air.preview else desk.showing(time.time(), events))):
        return None
    return Link(shot.event, shot.scene, desk.options_for(shot))


def _order(source: Source, link: Link | None, head: Head | None, desks: dict[str, Desk]) -> Order:
    """The hold binds everyone here, editors too, since a browser source on the host's own machine is still on air."""
    if isinstance(source, Air) and not (link and head):
        if source.channel not in desks:
            raise UnknownEvent(NO_CHANNEL)
        return Order(frame=Frame(link), is_restless=bool(desks[source.channel].on_air[1:]))
    if not (link and head):
        raise UnknownEvent(NO_EVENT)
    moment, options = moment_of(link.event, head, link.options.delay, head.hold), link.options.content()
    stakes, coming = latest(stakes_job(moment, options)) if link.scene == "boards" else (None, None)
    frame, desk = Frame(link, delay=moment.delay), None
    if isinstance(source, Air):
        desk = desks[source.channel]
        frame = frame._replace(title=desk.title, logo=desk.logo and f"/air/{source.channel}/logo?{desk.logo}")
    is_timed = desk and (desk.on_air[1:] or (link.scene == "match" and moment.delay))
    is_restless = bool(coming or is_timed or moment.revision != head.revision)
    return Order(scene_job(moment, link.scene, options, stakes), frame, desk, None if stakes else coming, is_restless)
