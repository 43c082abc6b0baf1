"""Channels, pushed frames, pictures to post, and what waiting viewers cost."""

import io
import os
import re
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from engine.errors import InputError
from engine.memory import MEGABYTE, kept
from engine.store.caps import Caps
from engine.store.events import Store
from pages.overlay import estimates, making, pictures
from pages.overlay.canvas import Canvas
from pages.overlay.desk import Clock, Desk, Shot, change_desk
from pages.overlay.options import CARDS
from pages.overlay.scene import chosen_match, clock_name
from pages.shell import library
from pages.ui.markup import ASSETS
from sample_data.catalogue import SAMPLES
from tests.pages.broadcast import channel_showing, names, new_client, saved
from tests.pages.long_names import TITLE, with_long_names
from tests.scoresheet import sheet

TIMED = "sample-bullet-championship-midway"


@pytest.fixture
def client():
    with new_client() as opened:
        yield opened


@pytest.fixture
def now(monkeypatch):
    """Sets the time, in seconds from the start of the test."""
    start = time.time()

    def set_to(seconds):
        monkeypatch.setattr(time, "time", lambda: start + seconds)
        return start + seconds

    return set_to


def next_frame(socket):
    while not (message := socket.receive_json()):
        pass
    return message


def test_results_takes_and_hides_are_pushed(client):
    one, other = saved("A-B 1-0"), saved("C-D 0-1")
    channel = channel_showing((one, "standings"))
    with client.websocket_connect(f"/air/{channel}/live") as socket:
        assert names(next_frame(socket)["html"]) == ["A", "B"]
        library.store().change(one, 1, "Corrected", sheet("A-B 0-1"))
        assert names((pushed := next_frame(socket))["html"]) == ["B", "A"]
        assert client.get(f"/air/{channel}/picture", headers={"If-None-Match": pushed["etag"]}).status_code == 304
        change_desk(channel, lambda desk: desk.but(on_air=(Shot(event=other),)))
        assert names(next_frame(socket)["html"]) == ["D", "C"]
        change_desk(channel, lambda desk: desk.but(on_air=()))
        assert next_frame(socket)["html"] == ""


def test_a_channel_gives_away_neither_its_key_nor_its_event(client):
    id = saved("A-B 1-0")
    channel = channel_showing((id, "standings"), title="<b>Knight</b> TV")
    page = client.get(f"/air/{channel}").text
    assert "&lt;b&gt;Knight" in page and id not in page
    assert library.store().channels.among([channel])[channel].key not in page
    assert client.post(f"/air/{channel}").status_code == 405
    assert client.get("/air/nope").status_code == client.get("/air/nope/logo").status_code == 404
    library.store().delete(id)
    assert client.get(f"/air/{channel}/picture").text == ""


def test_the_deletion_of_an_event_that_has_just_gone_on_air_is_pushed(client):
    id = saved("A-B 1-0")
    with client.websocket_connect(f"/air/{channel_showing((id, 'standings'))}/live") as socket:
        assert names(next_frame(socket)["html"]) == ["A", "B"]
        library.store().delete(id)
        assert next_frame(socket)["html"] == ""


def test_a_poll_that_waits_for_a_writer_holds_up_nobody(client):
    id = saved("A-B 1-0")
    (path,) = Path(os.environ["CROSSTABLE_HOME"]).glob("*.sqlite*")
    with closing(sqlite3.connect(path)) as writer, ThreadPoolExecutor() as pool:
        writer.execute("BEGIN EXCLUSIVE")
        poll = pool.submit(client.get, f"/overlay/{id}/standings/picture")
        assert not wait([poll], timeout=0.3).done
        assert client.get("/crosstable/logo.svg").status_code == 200
        writer.rollback()
        assert names(poll.result()) == ["A", "B"]


def test_a_rotation_goes_by_the_clock(client, now):
    one, other = saved("A-B 1-0"), saved("C-D 1-0")
    channel = channel_showing((one, "standings"), (other, "standings"), since=now(0), turn=10)
    for seconds, first in ((1, "A"), (11, "C"), (19, "C"), (21, "A")):
        now(seconds)
        assert names(client.get(f"/air/{channel}/picture"))[0] == first


def test_a_deleted_event_loses_its_turn(client, now):
    one, other = saved("A-B 1-0"), saved("C-D 1-0")
    channel = channel_showing((one, "standings"), (other, "standings"), since=now(0), turn=10)
    library.store().delete(one)
    for seconds in (1, 11):
        now(seconds)
        assert names(client.get(f"/air/{channel}/picture")) == ["C", "D"]


def test_a_match_clock_is_delayed_with_its_channel(client, now):
    stage = library.report(TIMED, 0).stage("main")
    name, channel = clock_name(stage, chosen_match(stage, "")), channel_showing((TIMED, "match"), delay=30)
    for clock in (Clock(now(0), 600, True), Clock(now(100), 500, False)):
        change_desk(channel, lambda desk, clock=clock: desk.with_clock(TIMED, name, clock))
    for seconds, face in ((20, None), (110, 'data-left="520.00" data-running'), (140, 'data-left="500.00">')):
        now(seconds)
        shown = client.get(f"/air/{channel}/picture").text
        assert face in shown if face else "data-left" not in shown


def test_a_visitor_has_only_so_many_channels(home):
    channels = Store(home, Caps(channels=1)).channels
    first = channels.create("someone", "{}")
    with pytest.raises(InputError, match="at most 1 channels"):
        channels.create("someone", "{}")
    assert channels.of("someone") == [first] and not first.opens_with("guess")
    assert channels.revoke(first.id) != first.key


def test_a_stored_desk_of_format_6_still_opens():
    desk = Desk.model_validate_json(
        '{"version":1,"delay":20,"on_air":[{"event":"e","scene":"player","stated":{"pin":["a"],"rows":3,"player":"7"}}],'
        '"clocks":{"e m":[[5.0,60.0,true,0,""]]}}'
    )
    options = desk.options_for(desk.showing(0, {"e"}))
    assert (options.pin, options.rows, options.player, options.delay) == (("a",), 3, "7", 20)
    assert desk.clock("e", "m", 15).left_at(15) == 50


def test_an_unchanged_poll_needs_no_report_however_many_links_are_open(client, monkeypatch):
    ids = [saved("A-B 1-0") for _ in range(20)]
    paths = [f"/overlay/{id}/standings/picture?rows={rows}" for id in ids for rows in range(1, 6)]
    etags = {path: client.get(path).headers["etag"] for path in (*paths, *(f"/api/events/{id}" for id in ids))}
    monkeypatch.setattr(library, "report", None)
    monkeypatch.setattr(Store, "load", None)
    assert {client.get(path, headers={"If-None-Match": etag}).status_code for path, etag in etags.items()} == {304}


def test_a_cache_is_bounded_by_the_size_of_what_it_holds():
    made = []
    make = kept(1, len)(lambda number, size: made.append(number) or bytes(size))
    for size, again in ((100, 0), (MEGABYTE // 10, 200)):
        for number in [*range(200)] * 2:
            make(number, size)
        assert len(made) == 200 + again
        made.clear()


def test_a_slow_picture_delays_nobody_and_the_last_one_stands_in(client, monkeypatch):
    slow, other = saved("A-B 1-0, C-D 1-0"), saved("E-F 1-0")
    path = f"/overlay/{slow}/odds/picture"
    before = client.get(path).text
    go_on, calls, odds = threading.Event(), [], estimates.odds
    monkeypatch.setattr(estimates, "odds", lambda *given: calls.append(1) or (go_on.wait(60) and odds(*given)))
    library.store().change(slow, 1, "Corrected", sheet("A-B 0-1, C-D 0-1"))
    try:
        with ThreadPoolExecutor(45) as viewers:
            assert {reply.text for reply in viewers.map(client.get, [path] * 45)} == {before}
        assert names(client.get(f"/overlay/{other}/standings/picture")) == ["E", "F"]
        assert names(client.get(f"/overlay/{slow}/standings/picture"))[0] in "BD"
        assert client.get(path).text == before
    finally:
        go_on.set()
    with client.websocket_connect(path.replace("picture", "live")) as socket:
        while next_frame(socket)["html"] == before:
            pass
    assert len(calls) == 1


def test_a_picture_from_long_ago_never_stands_in(client, monkeypatch):
    id = saved("A-B 1-0, C-D 1-0")
    client.get(path := f"/overlay/{id}/odds/picture")
    monkeypatch.setattr(making, "_STILL_SHOWN", 0)
    library.store().change(id, 1, "Corrected", sheet("E-F 1-0, G-H 1-0"))
    assert set(names(client.get(path))) <= set("EFGH")


def test_running_out_of_memory_on_a_route_is_a_message(client, monkeypatch):
    monkeypatch.setattr(pictures, "report_data", lambda *given: bytes(2**60))
    reply = client.get(f"/api/events/{saved('A-B 1-0')}")
    assert reply.status_code == 503 and "run out of memory" in reply.json()["error"]


@pytest.fixture
def painted(monkeypatch):
    """The words of the last card, after a check that none of their ink is outside it."""
    from PIL.ImageDraw import ImageDraw

    found, text, paint = [], ImageDraw.text, Canvas.paint

    def noted(draw, at, words, fill, font, anchor):
        left, top, right, bottom = draw.textbbox(at, words, font, anchor)
        assert left >= 0 and top >= 0 and right <= draw.im.size[0] and bottom <= draw.im.size[1], words
        found.append(words)
        text(draw, at, words, fill, font, anchor)

    monkeypatch.setattr(ImageDraw, "text", noted)
    monkeypatch.setattr(Canvas, "paint", lambda canvas: found.clear() or paint(canvas))
    return found


@pytest.mark.parametrize("scene", CARDS)
@pytest.mark.parametrize(("shape", "ratio"), [("wide", 16 / 9), ("square", 1)])
def test_a_card_is_titled_dated_and_whole(client, painted, now, scene, shape, ratio):
    now(1_800_000_030 - time.time())
    id = with_long_names(
        library.store(), "sample-speed-championship-2025" if scene == "bracket" else "sample-arena-kings"
    )
    reply = client.get(f"/card/{id}/{scene}.png?shape={shape}&panel=ffffff")
    image = Image.open(io.BytesIO(reply.content))
    assert (reply.headers["content-type"], image.getpixel((2, 2))) == ("image/png", (255, 255, 255))
    assert image.width / image.height == pytest.approx(ratio, abs=0.01)
    assert TITLE in " ".join(painted) and "as of 15 January 2027, 08:00 UTC" in " ".join(painted)
    assert library.report(id, 1).stage().rows[0].player in "".join(painted) or scene == "compare"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.id)
def test_every_card_of_every_sample(client, painted, sample):
    for at, scene in enumerate(CARDS):
        assert client.get(f"/card/{sample.id}/{scene}.png?shape={('wide', 'square')[at % 2]}").status_code == 200
        assert sample.name in " ".join(painted) and "invented players" in " ".join(painted)


def test_a_card_that_cannot_be_drawn_says_why(client):
    id = saved("A-B 1-0")
    assert "no such player" in client.get(f"/card/{id}/player.png?player=Z").json()["error"]
    assert "The pictures are standings" in client.get(f"/card/{id}/odds.png").json()["error"]
    assert client.get("/card/nope/standings.png").status_code == 404


def test_an_overlay_uses_nothing_that_chromium_103_lacks():
    newer = r":has\(|color-mix|[^-\w(](scale|translate|rotate):|\.style\.(scale|translate)"
    newer += r"|@container|cq[wh]\b|subgrid|[sdl]v[wh]\b"
    newer += r"|text-wrap|[^&]&[.:]|oklch|toSorted|toReversed|groupBy|checkVisibility|withResolvers|startViewTransition"
    files = [*ASSETS.glob("overlay*"), ASSETS / "countdown.js"]
    assert len(files) == 4 and not [found[0] for path in files if (found := re.search(newer, path.read_text()))]
