"""The job that makes each picture: a scene, the stakes of its boards, a card or the API's JSON."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from engine import words
from engine.errors import InputError
from engine.exports.data import report_data
from engine.store.events import Head

from ..shell import library
from ..shell.replies import tagged
from . import scenes
from .boards import Stakes, boards_of, top_boards
from .desk import Desk, read_desk
from .graphic import Graphic
from .making import Job, Picture
from .options import CARDS, SCENES, Options
from .page_markup import page_markup
from .palette import palette
from .scene import Scene

QUICK: dict[str, Callable[[Scene], Graphic | None]] = {
    "standings": scenes.standings,
    "bracket": scenes.bracket,
    "match": scenes.scoreboard,
    "player": scenes.player,
    "compare": scenes.compare,
    "prizes": scenes.prizes,
    "podium": scenes.podium,
}


class Moment(NamedTuple):
    """An event as it was so many seconds ago."""

    event: str
    name: str
    revision: int
    delay: int

    def scene(self, options: Options) -> Scene:
        report = library.report(self.event, self.revision)
        stage = options.stage if options.stage in report.stages else library.opening_stage(self.event, report)
        return Scene(self.name, report, report.stages[stage], options)

    def job(self, what: object, make: Callable[[], Picture], slow: bool = False, more: object = None) -> Job:
        return Job(self.event, (self.event, self.delay, what), (self, more), make, slow)


class About(NamedTuple):
    """What a scene's picture says of itself."""

    kind: str = ""
    timed: str = ""


def moment_of(event: str, head: Head, asked: int | None, hold: int) -> Moment:
    delay = max(hold, library.stream_delay(event, head.revision) if asked is None else asked)
    return Moment(event, head.name, library.behind(event, head, delay), delay)


def graphic_of(moment: Moment, scene: str, options: Options, stakes: Stakes | None = None) -> Graphic | None:
    shown = moment.scene(options)
    if scene in QUICK:
        return QUICK[scene](shown)
    if scene == "boards":
        return top_boards(shown, stakes)
    from . import estimates  # NumPy is loaded only for these

    forecast = estimates.forecast_of(moment.event, moment.revision, shown.stage.stage.id)
    return {"odds": estimates.odds, "needs": estimates.needs, "pairings": estimates.pairings}[scene](shown, forecast)


def scene_job(moment: Moment, scene: str, options: Options, stakes: Picture | None = None) -> Job:
    if scene not in SCENES:
        raise InputError(f"There is no such scene. The scenes are {', '.join(SCENES)}.")

    def make() -> Picture:
        graphic = graphic_of(moment, scene, options, stakes.more if stakes else None)
        about = About(graphic.kind, graphic.timed) if graphic else About()
        return Picture(*tagged(page_markup(graphic, options)), about)

    return moment.job((scene, options), make, scene not in (*QUICK, "boards"), stakes and stakes.etag)


def stakes_job(moment: Moment, options: Options) -> Job:
    def make() -> Picture:
        from . import estimates

        shown, found = moment.scene(options), None
        if pairs := [each.players for each in boards_of(shown)[1] if each.is_open]:
            forecast = estimates.forecast_of(moment.event, moment.revision, shown.stage.stage.id)
            found = estimates.stakes(shown, forecast, pairs)
        return Picture(*tagged(repr(found)), found)

    return moment.job(("stakes", options.stage, options.rows * options.pages), make, slow=True)


def data_job(moment: Moment, stage: str | None) -> Job:
    def make() -> Picture:
        return Picture(*tagged(json.dumps(report_data(library.report(moment.event, moment.revision), stage))))

    return moment.job(("data", stage), make)


def card_job(moment: Moment, scene: str, options: Options, is_square: bool, channel: str) -> Job:
    """With a `channel`, the card has its title, logo and colours."""
    if scene not in CARDS:
        raise InputError(f"There is no such picture. The pictures are {', '.join(CARDS)}.")
    desk = Desk(accent=options.accent, panel=options.panel)
    if channel and (found := library.store().channels.among([channel])):
        desk = read_desk(found[channel].desk)
    content, today = options.content()._replace(ticker=0, pages=1, place=""), datetime.now(UTC).date()

    def make() -> Picture:
        from .card import Card  # Pillow is loaded only for these

        if (graphic := graphic_of(moment, scene, content)) is None:
            raise InputError("There is no such player in this stage, or nobody to compare them with.")
        dated = f"A sample, with invented players · {words.day(today)}"
        if saved := library.saved(moment.event, moment.revision):
            then = datetime.fromtimestamp(saved.changed, UTC)
            dated = f"Results as of {words.day(then)}, {then:%H:%M} UTC"
        logo = library.store().channels.logo(channel) if desk.logo else b""
        return Picture(*tagged(Card(graphic, palette(desk.accent, desk.panel), dated, desk.title, logo).png(is_square)))

    look = desk.accent, desk.panel, desk.title, desk.logo
    return moment.job(("card", scene, content, is_square, look), make, slow=True, more=today)
